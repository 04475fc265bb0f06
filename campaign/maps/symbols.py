"""The marks that stand on towns, drawn in pixels about the origin."""

from functools import lru_cache

from django.utils.safestring import SafeString

from campaign.maps.svg import INK, PAPER
from scenarios.core.maps import Side

# Half the side of the square that each kind of mark stays within.
DOT = 4.0
PIN = {"capital": 10.0, "city": 9.0, "town": 7.5}
BUSY = 12.0
"""The radius of the mark for a battle, or for two pins on one town."""
PIECE = 15.0
"""The radius of the picture that stands on every place between equal sides."""

SHAPES = {
    "circle": "M-8.2 0a8.2 8.2 0 1 0 16.4 0a8.2 8.2 0 1 0-16.4 0z",
    "square": "M-7.2-7.2H7.2V7.2H-7.2z",
    "diamond": "M0-9.6 9.6 0 0 9.6-9.6 0z",
    "triangle": "M0-9.4 9.4 7.4H-9.4z",
    "hexagon": "M-9.2 0-4.6-8H4.6L9.2 0 4.6 8H-4.6z",
    "wedge": "M0 9.4 9.4-7.4H-9.4z",
    "plus": "M-3.5-9H3.5V-3.5H9V3.5H3.5V9H-3.5V3.5H-9V-3.5H-3.5z",
    "spark": "M-8.6-8.6 0-4.4 8.6-8.6 4.4 0 8.6 8.6 0 4.4-8.6 8.6-4.4 0z",
    "hourglass": "M-7.8-8.6H7.8L2.6 0 7.8 8.6H-7.8L-2.6 0z",
    "dome": "M-9.4 6V3.2a9.4 9.4 0 0 1 18.8 0V6z",
    "heart": "M0 9-7.7.6A5.1 5.1 0 1 1 0-5.4 5.1 5.1 0 1 1 7.7.6z",
    "chevron": "M0-9.2 8.6-1.6V8.6L0 2-8.6 8.6V-1.6z",
}
BATTLE = {
    "circle": (1.34, "scale(1)"),
    "square": (1.3, "scale(1)"),
    "diamond": (1.24, "scale(.74)"),
    "triangle": (1.2, "translate(0 3)scale(.64)"),
    "hexagon": (1.24, "scale(.95)"),
    "wedge": (1.2, "translate(0 -3)scale(.64)"),
    "plus": (1.26, "scale(.62)"),
    "spark": (1.26, "scale(.8)"),
    "hourglass": (1.26, "scale(.8)"),
    "dome": (1.2, "translate(0 .6)scale(.8)"),
    "heart": (1.2, "scale(.76)"),
    "chevron": (1.24, "translate(0 -2.4)scale(.64)"),
}
"""How much each shape grows to mark a battle, and how the swords fit into it."""
STAR = "M0-5.4 1.3-1.7 5.1-1.7 2.1.7 3.2 4.4 0 2.1-3.2 4.4-2.1.7-5.1-1.7-1.3-1.7z"
STRIPES = "M-4.2.6.6-4.2M-3.6 3.6 3.6-3.6M-.6 4.2 4.2-.6"
BLADES = "M-5.2-5.2 5 5M5.2-5.2-5 5"
GUARDS = "M1.3 4.9 4.9 1.3M-1.3 4.9-4.9 1.3"


@lru_cache(maxsize=256)
def pin(side: Side, rank: str = "town", provisional: bool = False) -> str:
    shape = SHAPES[side.shape]
    if provisional:
        body = (
            f'<path d="{shape}" fill="#fff" stroke="{side.colour}" stroke-width="2"/>'
            f'<path d="{STRIPES}" stroke="{side.colour}" stroke-width="1.3"/>'
        )
    else:
        body = f'<path d="{shape}" fill="{side.colour}" stroke="#fff" stroke-width="1.8"/>'
        body += {"capital": f'<path d="{STAR}" fill="#fff"/>', "city": '<circle r="2.2" fill="#fff"/>'}.get(rank, "")
    return f'<g transform="scale({PIN[rank] / 10.7:.2f})" stroke-linejoin="round">{body}</g>'


def swords(side: Side | None = None, steel: str = "#fff") -> str:
    """Return the mark for a battle, in the shape of the side that attacks."""
    shape, colour = (side.shape, side.colour) if side else ("circle", INK)
    grown, blades = BATTLE[shape]
    return (
        f'<path d="{SHAPES[shape]}" transform="scale({grown})" fill="{colour}" stroke="#fff" stroke-width="1.2" '
        f'stroke-linejoin="round"/><path d="{BLADES}{GUARDS}" transform="{blades}" stroke="{steel}" '
        'stroke-width="1.6" stroke-linecap="round"/>'
    )


def dot(x: str, y: str, rank: str, classes: str = "") -> str:
    """Return the dot for a town with no pin. It is smaller than any pin, which hides it."""
    fill = PAPER if rank == "town" else INK
    return f'<circle class="map-dot{classes}" cx="{x}" cy="{y}" r="2.6" fill="{fill}"/>'


def icon(content: str, radius: float) -> SafeString:
    return SafeString(
        f'<svg class="symbol" viewBox="{-radius} {-radius} {2 * radius} {2 * radius}" width="14" height="14" '
        f'aria-hidden="true">{content}</svg>'
    )


def symbol(side: Side) -> SafeString:
    """Return a side's shape in its colour, for running text. The pale edge keeps it visible on a dark bar."""
    shape = f'<path d="{SHAPES[side.shape]}" fill="{side.colour}" stroke="#fff" stroke-width="1.4"/>'
    return icon(shape, 10.5)
