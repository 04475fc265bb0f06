"""Arrows that stretch with the map while their heads and widths stay the same on the screen."""

from collections.abc import Iterable
from math import atan2, cos, degrees, hypot, sin

from campaign.maps.layout import PLANE, Site
from campaign.maps.svg import PAPER, Pen, percent

BOW = 0.2
"""The angle between an arrow's head and the straight line from its origin, in radians."""
LONGEST_BOW = 900
"""Longer arrows are bent less, so that they do not swing across other people's ground."""


def stops(radii: Iterable[float]) -> str:
    """Return the clip paths that end an arrow's shaft inside its head, one for each radius of target mark."""
    return "".join(
        f'<clipPath id="map-stop-{radius * 10:.0f}"><rect class="map-scaled" x="{radius + 6:g}" '
        'y="-9999" width="19999" height="19999"/></clipPath>'
        for radius in sorted(set(radii))
    )


def arrow(origin: Site, target: Site, radius: float, colour: str, dashed: bool, pen: Pen) -> str:
    """Return an arrow's SVG. It is drawn backwards from the target, along an x axis turned to lie on its head."""
    dx, dy = origin.x - target.x, origin.y - target.y
    length = hypot(dx, dy)
    if not length:
        return ""
    bow = BOW * min(1, LONGEST_BOW / length) * (1 if dx > 0 else -1)
    shaft = f"M0 0Q{length / 2:.0f} 0 {length * cos(bow):.0f} {length * sin(bow):.0f}"
    strokes = pen.draw(shaft, colour, 3, dashes=(5, 3.5) if dashed else ())
    return (
        f'<svg x="{percent(target.x)}" y="{percent(target.y)}" overflow="visible">'
        f'<g transform="rotate({degrees(atan2(dy, dx) - bow):.0f})">'
        f'<path class="map-scaled" d="M{radius + 0.5:g} 0l12-6-2.6 6 2.6 6z" fill="{colour}" '
        f'stroke="{PAPER}" stroke-width=".8" stroke-opacity=".7"/>'
        f'<g clip-path="url(#map-stop-{radius * 10:.0f})"><svg class="map-shaft" '
        f'viewBox="0 0 {PLANE} {PLANE}" overflow="visible" fill="none">{strokes}</svg></g></g></svg>'
    )
