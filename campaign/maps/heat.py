"""A heat map: each town's ground shaded by a figure from 0 to 100."""

from collections.abc import Mapping
from typing import NamedTuple

from campaign.maps.backdrop import draw_backdrop
from campaign.maps.fronts import outline
from campaign.maps.labels import Tier, place_labels
from campaign.maps.layout import PLANE, Layout
from campaign.maps.standalone import draw_picture
from campaign.maps.svg import INK, MARGIN, PAPER, Pen, percent, text
from campaign.maps.svg_text import names, region_name, town_name
from campaign.maps.symbols import dot


class Shade(NamedTuple):
    least: int
    most: int
    colour: str


SHADES = (
    Shade(0, 9, "#fffdf4"),
    Shade(10, 29, "#fbdf9d"),
    Shade(30, 49, "#f2ae5c"),
    Shade(50, 69, "#dc7638"),
    Shade(70, 89, "#ad3f27"),
    Shade(90, 100, "#671a1d"),
)
"""Each is clearly darker than the last, so that the order shows in greyscale and to any eye."""
WIDTHS = {"small": 380, "large": 760}
"""The widths, in pixels, for which names are placed. The page's style shows one set."""


def heat_svg(layout: Layout, figures: Mapping[str, int], label: str, picture_url: str) -> str:
    """Return a heat map as SVG, for use inside a page."""
    left, top, right, bottom = layout.theatre
    view = f'x="{left}" y="{top}" width="{right - left}" height="{bottom - top}"'
    labels = "".join(_labels(layout, name, width * PLANE // (right - left)) for name, width in WIDTHS.items())
    picture = draw_picture(layout, picture_url) if layout.picture else ""
    return (
        f'<svg class="heat" viewBox="{left} {top} {right - left} {bottom - top}" role="img" aria-label="{text(label)}">'
        f'<rect {view} fill="{MARGIN}"/><g fill="none" stroke-linejoin="round" stroke-linecap="round">'
        f"{picture}{draw_backdrop(layout, Pen())}{_ground(layout, figures)}</g>{labels}</svg>"
    )


def _ground(layout: Layout, figures: Mapping[str, int]) -> str:
    """Return the shaded ground. It is nearly opaque, or a dark patch of a picture would pass for a higher figure."""
    shaded = {town: next(s.colour for s in SHADES if figure <= s.most) for town, figure in figures.items()}
    outlines = [(shade.colour, *outline(layout, shaded, shade.colour)) for shade in SHADES]
    grounds = "".join(f'<path d="{ground}" fill="{colour}"/>' for colour, ground, _front in outlines if ground)
    fronts = "".join(front for _colour, _ground, front in outlines)
    return f'<g opacity=".88">{grounds}</g>{Pen().draw(fronts, INK, 0.6, 0.5)}'


def _labels(layout: Layout, name: str, size: int) -> str:
    placed = place_labels(layout.sites, layout.regions, Tier(size, size), layout.theatre, {})
    named = {label.town for label in placed.labels}
    dots = "".join(dot(percent(site.x), percent(site.y), site.rank) for site in layout.sites if site.id in named)
    content = [region_name(layout.regions[index]) for index in placed.regions]
    content += [town_name(layout.site[town], dx, dy, anchor) for town, dx, dy, anchor, _near in placed.labels]
    return (
        f'<svg class="{name}" width="{PLANE}" height="{PLANE}" viewBox="0 0 {size} {size}" overflow="visible">'
        f'<g stroke="{PAPER}" stroke-width="3.4">{dots}</g><g stroke="{INK}" stroke-width="1.1">{dots}</g>'
        f"{names(content, heavy=True)}</svg>"
    )
