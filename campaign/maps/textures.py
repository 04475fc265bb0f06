"""Fills that are measured in pixels, so that they do not grow with the zoom."""

from zlib import crc32

from campaign.maps.fronts import outline
from campaign.maps.layout import PLANE, Layout
from campaign.maps.svg import Pen, on_plane, wash
from scenarios.core.maps import Situation


def element_id(content: str) -> str:
    """Return an element id made from its content, so that two maps on a page cannot use each other's definitions."""
    return f"map-{crc32(content.encode()):x}"


def textured(ground: str, texture: str, weight: float, colour: str, tile: int = 8, opacity: str = ".4") -> str:
    """Return a texture clipped to the path whose id is `ground`. One with curves needs a parent whose fill is none."""
    pattern = element_id(texture + colour)
    return (
        f'<pattern id="{pattern}" width="{tile}" height="{tile}" patternUnits="userSpaceOnUse"><path d="{texture}" '
        f'stroke="{colour}" stroke-width="{weight}" stroke-linecap="round" stroke-opacity="{opacity}"/>'
        f'</pattern><clipPath id="{ground}-area" clipPathUnits="objectBoundingBox">'
        f'<use href="#{ground}" transform="scale({1 / PLANE})"/></clipPath>'
        f'<rect width="100%" height="100%" fill="url(#{pattern})" clip-path="url(#{ground}-area)"/>'
    )


def hatching(layout: Layout, situation: Situation, pen: Pen) -> str:
    """Return stripes over the ground that each side has won provisionally."""
    winners = {mark.town: mark.side for mark in situation.provisional if mark.town in layout.site}
    parts = []
    for side in layout.sides_in(situation).values():
        ground, _front = outline(layout, winners, side.id)
        if not ground:
            continue
        key, hatch = element_id("won" + ground), element_id(side.colour)
        # A rectangle in pixels, cut to the ground's shape, keeps the stripes from growing with the zoom.
        parts.append(
            f'<pattern id="{hatch}" width="7" height="7" patternUnits="userSpaceOnUse" '
            f'patternTransform="rotate(45)"><rect width="2.2" height="7" fill="{wash(side.colour)}"/></pattern>'
            f'<clipPath id="{key}" clipPathUnits="objectBoundingBox">'
            f'<path d="{ground}" transform="scale({1 / PLANE})"/></clipPath>'
            f'<rect data-hatched="{side.id}" width="100%" height="100%" fill="url(#{hatch})" '
            f'fill-opacity=".45" clip-path="url(#{key})"/>' + on_plane(pen.draw(ground, side.colour, 1, 0.6))
        )
    return "".join(parts)
