"""Draws the map as one self-contained file, for download and for print."""

from textwrap import wrap
from typing import Literal

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.maps.backdrop import draw_backdrop, surround
from campaign.maps.labels import Tier, place_labels, text_width
from campaign.maps.layout import PLANE, Bounds, Hexes, Layout, Site
from campaign.maps.legend import Key, legend
from campaign.maps.overlays import draw_overlay
from campaign.maps.pieces import piece_scale
from campaign.maps.stacks import stacks
from campaign.maps.svg import INK, PAPER, Pen, on_plane, percent, text
from campaign.maps.svg_text import SANS, SERIF, hex_names, names, region_name, town_name
from campaign.maps.symbols import BUSY, DOT, PIECE, dot
from scenarios.core.maps import Situation

FILE_SIZE = 1200
EQUAL_SIZES = (800, 1600)
"""The least and greatest size of a board of equal sides, which grows with its places so that names can be read."""
LOCATOR = (480, 340)
NEIGHBOUR_DISTANCE = 95
"""How far a typical town is from its nearest neighbour on a locator map or between equal sides, in pixels."""
EDGE = 14

Layer = Literal["fixed", "changing"]
"""The changing layer is transparent, and is laid over the fixed one with their bottom edges aligned."""


def standalone_svg(
    layout: Layout,
    situation: Situation,
    title: str,
    around: str | None = None,
    picture: str = "",
    only: Layer | None = None,
) -> str:
    """Return an SVG file of the whole theatre or, with `around`, of a small locator map centred on that town.

    `picture` is the map's picture, as a data: URL.
    """
    # A file is passed round, so it does not show what one viewer can attack.
    situation = situation.but(targets=())
    size, view = _locator(layout, layout.site[around]) if around else _theatre(layout)
    left, top, right, bottom = (round(units * size / PLANE) for units in view)
    width, height = right - left, bottom - top
    heading, head = _heading(title, situation, width, 15 if around else 24)
    keys, depth = _keys(legend(layout, situation), width)
    if not layout.defender:
        # This legend changes in play, so it stands above the map, where a replay's frames may differ in height.
        heading += f'<g transform="translate({EDGE} {head - 15})">{keys}</g>'
        head, keys, depth = head + depth - 4, "", 0
    footing, foot = _footing(layout, width, keys, depth)
    full_width, full_height = width + 2 * EDGE, head + height + foot
    pen = Pen(size)
    box = f'x="{EDGE}" y="{head}" width="{width}" height="{height}"'
    plane = f'<svg {box}><svg x="{-left}" y="{-top}" width="{size}" height="{size}" overflow="visible">'
    fixed = changing = ""
    if only != "changing":
        fixed = (
            f'<rect width="100%" height="100%" fill="{PAPER}"/><rect {box} fill="{surround(layout)}"/>'
            f"{plane}{on_plane(draw_picture(layout, picture) + draw_backdrop(layout, pen))}</svg></svg>"
            f'<g transform="translate({EDGE} {head + height})">{footing}</g>'
        )
    if only != "fixed":
        dots, labels = (
            _hexes(layout, layout.hexes, pen, around) if layout.hexes else _towns(layout, situation, size, view, around)
        )
        changing = (
            f"{heading}{plane}{dots}{draw_overlay(layout, situation, pen)}{labels}</svg></svg>"
            f'<rect {box} fill="none" stroke="{INK}"/>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{full_width}" height="{full_height}" '
        f'viewBox="0 0 {full_width} {full_height}" role="img" font-family="{SANS}" fill="{INK}">'
        f"<title>{text(title)}</title>{fixed}{changing}</svg>"
    )


def draw_picture(layout: Layout, address: str) -> str:
    left, top, right, bottom = layout.frame
    place = f'x="{left}" y="{top}" width="{right - left}" height="{bottom - top}"'
    return address and f'<image href="{text(address)}" {place} preserveAspectRatio="none"/>'


def _theatre(layout: Layout) -> tuple[int, Bounds]:
    left, top, right, bottom = layout.theatre
    # A long thin theatre still needs room across for the title and the legend.
    least, most = (FILE_SIZE, FILE_SIZE) if layout.defender else EQUAL_SIZES
    size = min(max(least, NEIGHBOUR_DISTANCE * PLANE // layout.spacing), most)
    return size, (min(left, PLANE // 4), top, max(right, PLANE * 3 // 4), bottom)


def _locator(layout: Layout, site: Site) -> tuple[int, Bounds]:
    size = round(NEIGHBOUR_DISTANCE * PLANE / max(layout.spacing, 20))
    across, down = (round(pixels * PLANE / size / 2) for pixels in LOCATOR)
    return size, (site.x - across, site.y - down, site.x + across, site.y + down)


def _hexes(layout: Layout, hexes: Hexes, pen: Pen, around: str | None) -> tuple[str, str]:
    ring = ""
    if around:
        site = layout.site[around]
        ring = on_plane(f'<g transform="translate({site.x} {site.y})">{pen.draw(hexes.outline, INK, 5)}</g>')
    return "", ring + hex_names(hexes, layout.sites)


def _towns(layout: Layout, situation: Situation, size: int, view: Bounds, around: str | None) -> tuple[str, str]:
    standing = stacks(layout, situation)
    piece = 0 if layout.defender else PIECE * piece_scale(layout, size)
    marks = {town: piece or stack.radius for town, stack in standing.items()}
    first = [town for town, stack in standing.items() if stack.battle]
    ring = ""
    if around:
        site, first, marks[around] = layout.site[around], [around], max(piece, BUSY) + 5
        ring = (
            f'<circle cx="{percent(site.x)}" cy="{percent(site.y)}" r="{marks[around] - 1:g}" fill="#fff" '
            f'fill-opacity=".6" stroke-width="1.6"/>'
        )
    moves = ((mark.origin or "", stack.site) for stack in standing.values() for mark in stack.marks if mark)
    arrows = [(layout.site[origin], site) for origin, site in moves if origin in layout.site]
    placed = place_labels(layout.sites, layout.regions, Tier(size, size), view, marks, first, arrows)
    under = {town for label in placed.labels for town, reach in label.near.items() if reach == DOT}
    dots = "".join(dot(percent(s.x), percent(s.y), s.rank) for s in layout.sites if s.id not in under and not piece)
    content = [region_name(layout.regions[index]) for index in placed.regions]
    content += [town_name(layout.site[town], dx, dy, anchor) for town, dx, dy, anchor, _near in placed.labels]
    return f'<g stroke="{INK}" stroke-width="1.1">{ring}{dots}</g>', names(content, heavy=layout.busy)


def _heading(title: str, situation: Situation, width: int, size: int) -> tuple[str, int]:
    untitled = f"{capfirst(situation.bound_word) or _('Bound')} {situation.bound}"
    lines = wrap(title, int(width / size / 0.62)) or [untitled]
    step = round(size * 1.25)
    heading = "".join(
        f'<text x="{EDGE}" y="{6 + step * row}" font-family="{SERIF}" font-size="{size}" font-weight="700">'
        f"{text(words)}</text>"
        for row, words in enumerate(lines, 1)
    )
    return heading, step * len(lines) + 18


def _keys(keys: list[Key], width: int) -> tuple[str, int]:
    """Return the legend in rows, and the last row's baseline."""
    parts, x, y = [], 0.0, 22
    for key in keys:
        words = f"{key.words} {key.more}".strip()
        length = key.width + 5 + text_width(words, 12)
        if x and x + length > width:
            x, y = 0, y + 20
        parts.append(
            f'<g transform="translate({x:.0f} {y - 11})">{key.icon}'
            f'<text x="{key.width + 5}" y="11" font-size="12">{text(words)}</text></g>'
        )
        x += length + 14
    return "".join(parts), y


def _footing(layout: Layout, width: int, keys: str, depth: int) -> tuple[str, int]:
    parts, y = [keys], depth + 5
    for words in wrap(layout.credit, int(width / 5.2)):
        y += 13
        parts.append(f'<text y="{y}" font-size="10" fill="#655e4c">{text(words)}</text>')
    return "".join(parts), y + EDGE
