"""Small pieces of SVG that every layer needs."""

import colorsys
import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from campaign.maps.layout import PLANE, XY

INK = "#2a2419"
PAPER = "#faf4e2"
MARGIN = "#e7e2d3"
WATER = "#c3d9e0"

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def text(words: str) -> str:
    """Escape text for HTML and for XML, which rejects a whole file for one control character."""
    return html.escape(NOT_XML.sub("", words))


def percent(units: float) -> str:
    """Return a coordinate as a percentage of the plane, for things that move with the zoom but keep their size."""
    return f"{units * 100 / PLANE:.4g}%"


def course(points: Sequence[XY]) -> str:
    steps = (f"{x - x0} {y - y0}" for (x0, y0), (x, y) in pairwise(points))
    return "l" + " ".join(steps).replace(" -", "-")


def line(points: Sequence[XY]) -> str:
    return f"M{points[0][0]} {points[0][1]}{course(points)}"


def blend(colour: str, base: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(base[1:]), strict=True)
    return "#" + bytes(round(one * share + other * (1 - share)) for one, other in pairs).hex()


def is_pale(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue > 140


def wash(colour: str) -> str:
    """Return a brighter colour of the same hue. A dark one laid thinly over cream paper would only look grey."""
    hue, _, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))
    parts = colorsys.hls_to_rgb(hue, 0.47, min(saturation * 1.9, 0.68))
    return "#" + bytes(round(part * 255) for part in parts).hex()


@dataclass(frozen=True)
class Pen:
    """Draws strokes measured in pixels along paths measured in plane units.

    A drawing of known size gets plain widths, because many SVG converters ignore `vector-effect`.
    """

    size: float | None = None

    @property
    def steady(self) -> str:
        return "" if self.size else ' vector-effect="non-scaling-stroke"'

    def stroke(self, colour: str, width: float, opacity: float = 1, dashes: Sequence[float] = ()) -> str:
        unit = PLANE / self.size if self.size else 1
        attributes = f'stroke="{colour}" stroke-width="{width * unit:.3g}"'
        if opacity < 1:
            attributes += f' stroke-opacity="{opacity}"'
        if dashes:
            attributes += f' stroke-dasharray="{" ".join(f"{dash * unit:.3g}" for dash in dashes)}"'
        return attributes

    def draw(self, path: str, colour: str, width: float, opacity: float = 1, dashes: Sequence[float] = ()) -> str:
        return f'<path d="{path}" {self.stroke(colour, width, opacity, dashes)}{self.steady}/>'


def on_plane(content: str) -> str:
    """Wrap content that is in plane units in an SVG element stretched to the plane's size."""
    return (
        f'<svg viewBox="0 0 {PLANE} {PLANE}" overflow="visible" fill="none" stroke-linejoin="round" '
        f'stroke-linecap="round">{content}</svg>'
    )
