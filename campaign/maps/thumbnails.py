"""Draws a small picture of a board, without names."""

from campaign.maps.backdrop import draw_backdrop, surround
from campaign.maps.layout import PLANE, Layout
from campaign.maps.overlays import draw_overlay
from campaign.maps.svg import Pen, on_plane
from scenarios.core.maps import Situation

DRAWN_AT = 520
"""The plane's size in the drawing's own units. A page shrinks it, so that lines and marks come out fine."""
SHAPE = 3 / 2


def thumbnail(layout: Layout, situation: Situation | None = None) -> str:
    """Return an SVG file of the theatre, half as wide again as it is high, to be shown in an `img`."""
    left, top, right, bottom = (units * DRAWN_AT / PLANE for units in layout.theatre)
    height = round(max(bottom - top, (right - left) / SHAPE))
    if layout.scenery.lands:
        # A little is cut from the top and bottom, rather than show where the countries stop.
        height = min(height, round((layout.frame[2] - layout.frame[0]) * 0.94 * DRAWN_AT / PLANE / SHAPE))
    width = round(height * SHAPE)
    x, y = round((width - left - right) / 2), round((height - top - bottom) / 2)
    pen = Pen(DRAWN_AT)
    changing = draw_overlay(layout, (situation or Situation(bound=0)).but(targets=()), pen)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">'
        f'<rect width="100%" height="100%" fill="{surround(layout)}"/>'
        f'<svg x="{x}" y="{y}" width="{DRAWN_AT}" height="{DRAWN_AT}" overflow="visible">'
        f"{on_plane(draw_backdrop(layout, pen))}{changing}</svg></svg>"
    )
