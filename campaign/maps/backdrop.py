"""The layers that never change: sea, countries, rivers, territories and links."""

from campaign.maps.layout import Layout
from campaign.maps.svg import INK, MARGIN, PAPER, WATER, Pen, blend, line, wash

NEUTRAL = "#e6e0cc"
RIVER = "#78a7bd"
RIVER_WIDTH = {1: 1.6, 2: 1.05, 3: 0.7}
RIPPLES = ((27, "#cddfe5"), (25, WATER), (17, "#d3e4e8"), (15, "#c8dce3"), (8, "#d6e6ea"))
"""Strokes laid under the land, widest first, which leave lines in the sea that follow the coast."""
FADE = 150
VEIL = 0.25


def backdrop_svg(layout: Layout) -> str:
    left, top, right, bottom = layout.frame
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {right - left} {bottom - top}" '
        f'preserveAspectRatio="none" fill="none" stroke-linejoin="round" stroke-linecap="round">'
        f"{draw_backdrop(layout, Pen())}</svg>"
    )


def surround(layout: Layout) -> str:
    """Return the colour of whatever lies beyond the backdrop."""
    return WATER if layout.hexes and not layout.picture else MARGIN


def draw_backdrop(layout: Layout, pen: Pen) -> str:
    """Return the SVG of every fixed layer except the map's picture."""
    scenery = layout.scenery
    if layout.picture:
        return _over_picture(layout, pen)
    if layout.hexes:
        return _island(layout, pen)
    left, top, right, bottom = layout.frame
    # Drawn just inside the frame, or a thread of colour would show beyond the fade.
    frame = f'x="{left + 8}" y="{top + 8}" width="{right - left - 16}" height="{bottom - top - 16}"'
    lands = "".join(f'<path d="{land.path}" fill="{_tint(layout, land.side)}"{pen.steady}/>' for land in scenery.lands)
    ribbon = blend(layout.defender.colour if layout.defender else INK, "#4a3c28", 0.45)
    return "".join(
        [
            f'<defs><path id="map-home" d="{scenery.home}"{pen.steady}/>',
            f'<clipPath id="map-frame"><rect {frame}/></clipPath></defs><g clip-path="url(#map-frame)">',
            f'<rect {frame} fill="{WATER if lands else MARGIN}"/>',
            *(pen.draw(scenery.coast, colour, width) for width, colour in RIPPLES if lands),
            f"<g {pen.stroke('#9a937f', 0.8)}>{lands}</g>",
            *(pen.draw(scenery.ribbon, ribbon, width, 0.11) for width in (15, 9, 5)),
            f'<use href="#map-home" fill="{PAPER}"/>',
            pen.draw(_hairlines(layout), "#e2d6b6", 0.8),
            pen.draw(scenery.links, "#77633a", 1.3, 0.85, dashes=(1.2, 3.4)),
            pen.draw(scenery.boundaries, "#7d5a8c", 4.5, 0.13),
            *(pen.draw(path, RIVER, RIVER_WIDTH[rank], 0.9) for rank, path in scenery.rivers),
            pen.draw(scenery.boundaries, "#7d5a8c", 0.9, 0.5, dashes=(7, 4, 1, 4)),
            f'<use href="#map-home" {pen.stroke("#54462e", 1.2)}/></g>',
            _fade(layout) if lands else "",
        ]
    )


def _island(layout: Layout, pen: Pen) -> str:
    """Return the fixed layers for a board of hexes. The sea behind it is left to the page or the file."""
    scenery = layout.scenery
    return "".join(
        [
            f'<defs><path id="map-home" d="{scenery.home}"{pen.steady}/></defs>',
            *(f'<use href="#map-home" {pen.stroke(colour, width)}/>' for width, colour in RIPPLES),
            f'<use href="#map-home" fill="{PAPER}" {pen.stroke("#54462e", 3)}/>',
            f'<use href="#map-home" fill="{PAPER}"/>',
            pen.draw(_hairlines(layout), "#c4b58c", 1),
            pen.draw(scenery.links, "#77633a", 1.3, 0.85, dashes=(1.2, 3.4)),
            pen.draw(scenery.barriers, INK, 4),
        ]
    )


def _over_picture(layout: Layout, pen: Pen) -> str:
    """Return the fixed layers for a map with a picture: a veil, and pale-edged lines that show on any ground."""
    left, top, right, bottom = layout.frame
    scenery = layout.scenery
    return "".join(
        [
            f'<path d="M{left} {top}H{right}V{bottom}H{left}z" fill="{PAPER}" fill-opacity="{VEIL}"/>',
            pen.draw(_hairlines(layout) + scenery.home, PAPER, 2, 0.3),
            pen.draw(_hairlines(layout) + scenery.home, INK, 0.7, 0.3),
            pen.draw(scenery.links, PAPER, 3.4, 0.6),
            pen.draw(scenery.links, INK, 1.5, 0.85, dashes=(1.6, 3.4)),
            scenery.barriers and pen.draw(scenery.barriers, INK, 4),
        ]
    )


def _hairlines(layout: Layout) -> str:
    return "".join(
        line([edge.start, edge.end])
        for site in layout.sites
        for edge in site.edges
        if edge.beyond and edge.beyond > site.id
    )


def _tint(layout: Layout, side: str | None) -> str:
    return blend(wash(layout.side[side].colour), "#e2ded4", 0.11) if side and side in layout.side else NEUTRAL


def _fade(layout: Layout) -> str:
    """Return gradients that fade the map into the margin, to hide where its data stops in a wide or tall box."""
    left, top, right, bottom = layout.frame
    west, north, east, south = layout.theatre
    parts: list[str] = []
    for axis, edge, depth in (
        ("x", left, max(1, min(FADE, west - left))),
        ("x", right, -max(1, min(FADE, right - east))),
        ("y", top, max(1, min(FADE, north - top))),
        ("y", bottom, -max(1, min(FADE, bottom - south))),
    ):
        across = "y" if axis == "x" else "x"
        key, solid = f"map-fade-{len(parts)}", edge + depth // 8
        strip = (
            f"M{edge - depth} {top}H{edge + depth}V{bottom}H{edge - depth}z"
            if axis == "x"
            else f"M{left} {edge - depth}V{edge + depth}H{right}V{edge - depth}z"
        )
        parts.append(
            f'<linearGradient id="{key}" gradientUnits="userSpaceOnUse" {axis}1="{solid}" '
            f'{axis}2="{edge + depth}" {across}1="0" {across}2="0"><stop stop-color="{MARGIN}"/>'
            f'<stop offset="1" stop-color="{MARGIN}" stop-opacity="0"/></linearGradient>'
            f'<path d="{strip}" fill="url(#{key})"/>'
        )
    return "".join(parts)
