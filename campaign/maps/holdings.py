"""The layers that change on a board of equal sides: each side's ground, the viewer's targets, and the pieces."""

from collections.abc import Iterable, Mapping
from math import atan2, degrees, dist

from django.utils.safestring import SafeString

from campaign.maps.arrows import arrow, stops
from campaign.maps.fronts import outline
from campaign.maps.layout import Hexes, Layout, Site
from campaign.maps.pieces import HEX_HEIGHT, SIGHTS, Piece, badge, draw_piece, pictures, piece_scale
from campaign.maps.stacks import Stack, stacks
from campaign.maps.svg import INK, PAPER, Pen, blend, is_pale, on_plane, percent, text, wash
from campaign.maps.symbols import PIECE
from campaign.maps.textures import element_id, hatching, textured
from scenarios.core.maps import Side, Situation

TILE = 10
TEXTURES = (
    ("M2.5 2.5h.1M7.5 7.5h.1", 2),
    ("M0 2.5h10M0 7.5h10", 0.9),
    ("M2.5 0v10M7.5 0v10", 0.9),
    ("M0 5.5h10M5.5 0v10", 1),
    ("M2.5 5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0", 1),
    ("M0 5q2.5-4 5 0t5 0", 1.1),
    ("M3 3l4 4M7 3 3 7", 1.1),
    ("M3 0l4 5-4 5", 1.1),
    ("M.5 2.5h4M5.5 7.5h4", 1.5),
    ("M0 .5h10M0 5.5h10M2.5 .5v5M7.5 5.5V10", 0.8),
    ("M2.5 6.5 5 3l2.5 3.5", 1.3),
    ("M2.5 .5v4M7.5 5.5v4", 1.5),
)
"""One texture for each side's ground, since the tints look alike in grey. Slanting lines mean provisional."""
TINT = 0.34
SWATCH = 34
"""The width of a side's key in the legend."""


def tint(side: Side) -> str:
    """Return the colour that is laid thinly over a side's ground: brighter than its own, but still as dark or pale."""
    return blend(wash(side.colour), side.colour, 0.45)


def swatch(side: Side, index: int) -> SafeString:
    """Return a side's key in the legend: its shape, and a patch of its ground."""
    texture, weight = TEXTURES[index % len(TEXTURES)]
    tiles = "".join(f'<path d="{texture}" transform="translate({x} {y})"/>' for x in (0, TILE) for y in (0, TILE))
    return SafeString(
        f'<svg class="symbol map-swatch" viewBox="0 0 {SWATCH} 14" width="{SWATCH}" height="14" aria-hidden="true">'
        f'<g transform="translate(7 7)scale(.62)">{badge(side)}</g><svg x="15" width="19" height="14">'
        f'<path d="M0 0h19v14H0z" fill="{blend(tint(side), PAPER, TINT)}" stroke="{side.colour}" stroke-width="2"/>'
        f'<g fill="none" stroke="{_ink(side)}" stroke-width="{weight}" stroke-linecap="round" opacity=".6">{tiles}</g>'
        "</svg></svg>"
    )


def _ink(side: Side) -> str:
    return blend(side.colour, INK, 0.55 if is_pale(side.colour) else 0.85)


def draw_holdings(layout: Layout, situation: Situation, pen: Pen) -> str:
    standing, sides = stacks(layout, situation), layout.sides_in(situation)
    targets = [layout.site[town] for town in situation.targets if town in layout.site]
    pieces = {town: _piece(stack, sides) for town, stack in standing.items()}
    drawn = {piece: draw_piece(piece, on_hex=bool(layout.hexes)) for piece in dict.fromkeys(pieces.values())}
    marks = {town: drawn[piece] for town, piece in pieces.items()}
    if layout.hexes:
        above = on_plane(
            _hex_targets(layout.hexes, targets)
            + _hex_attacks(layout, layout.hexes, standing.values(), sides)
            + _on_hexes(layout.hexes, standing, marks)
        )
    else:
        above = _on_towns(layout, standing, marks, targets, sides, pen)
    return (
        f'<g data-overlay="" data-bound="{situation.bound}" data-targets="{" ".join(site.id for site in targets)}">'
        f"<defs>{pictures({piece.symbol for piece in drawn})}</defs>"
        f"{_ground(layout, standing, sides, pen)}{hatching(layout, situation, pen)}{above}</g>"
    )


def _piece(stack: Stack, sides: Mapping[str, Side]) -> Piece:
    holder, winner, attacker = (sides[mark.side] if mark else None for mark in stack.marks)
    feature = stack.feature
    return Piece(feature.symbol if feature else "plain", bool(feature and feature.home), holder, winner, attacker)


def _ground(layout: Layout, standing: Mapping[str, Stack], sides: Mapping[str, Side], pen: Pen) -> str:
    """Return each side's tint, which is deeper on its homes, then its texture, then the line round its ground."""
    holders = {town: stack.pin.side for town, stack in standing.items() if stack.pin}
    homes = {town: side for town, side in holders.items() if (feature := standing[town].feature) and feature.home}
    tints, textures, lines = [], [], []
    for index, side in enumerate(sides.values()):
        ground, _front = outline(layout, holders, side.id)
        if not ground:
            continue
        key, colour = element_id(ground), tint(side)
        tints.append(
            f'<defs><path id="{key}" d="{ground}"{pen.steady}/><clipPath id="{key}-clip"><use href="#{key}"/>'
            f'</clipPath></defs><use data-ground="{side.id}" href="#{key}" fill="{colour}" fill-opacity="{TINT}"/>'
        )
        if layout.hexes and (home := outline(layout, homes, side.id)[0]):
            tints.append(f'<path d="{home}" fill="{colour}" fill-opacity=".25"/>')
        texture, weight = TEXTURES[index % len(TEXTURES)]
        textures.append(textured(key, texture, weight, _ink(side), TILE, ".36"))
        # Each side keeps to its own half of the line, so both show where two meet.
        lines.append(
            f'<g clip-path="url(#{key}-clip)"><use href="#{key}" {pen.stroke(colour, 12, 0.16)}/>'
            f'<use class="map-front" href="#{key}" {pen.stroke(side.colour, 5)}/>'
            f'<use href="#{key}" {pen.stroke(INK, 1.2, 0.7)}/></g>'
        )
    return f'{on_plane("".join(tints))}<g fill="none">{"".join(textures)}</g>{on_plane("".join(lines))}'


def _about(stack: Stack) -> str:
    """Return the attributes from which the page's script reads what stands on a place."""
    return f'data-at="{stack.site.id}" data-note="{text(stack.note)}" data-state="{stack.state}"'


def _hex_targets(hexes: Hexes, targets: list[Site]) -> str:
    """Return a bright frame inside each hex that can be attacked, with heavy corners like a camera's sights."""
    if not targets:
        return ""
    side, width = hexes.pitch / 3**0.5, hexes.pitch * 0.05
    key = element_id(f"target {hexes.outline}")
    return (
        f'<defs><g id="{key}" transform="scale(.88)"><path d="{hexes.outline}" fill="#fff" fill-opacity=".35" '
        f'stroke="#fff" stroke-width="{1.9 * width:.1f}"/><path d="{hexes.outline}" stroke="{INK}" '
        f'stroke-width="{width:.1f}" stroke-dasharray="{side * 0.44:.1f} {side * 0.56:.1f}" '
        f'stroke-dashoffset="{side * 0.22:.1f}"/></g></defs>'
    ) + "".join(f'<use href="#{key}" x="{site.x}" y="{site.y}"/>' for site in targets)


def _hex_attacks(layout: Layout, hexes: Hexes, standing: Iterable[Stack], sides: Mapping[str, Side]) -> str:
    """Return a broken line round each hex that is being fought for, and an arrow over the edge that was crossed."""
    parts, unit = [], hexes.pitch / HEX_HEIGHT
    for stack in standing:
        if not stack.battle:
            continue
        site, colour, origin = stack.site, sides[stack.battle.side].colour, layout.site.get(stack.battle.origin or "")
        parts.append(
            f'<g transform="translate({site.x} {site.y})scale(.9)"><path d="{hexes.outline}" stroke="#fff" '
            f'stroke-width="{4.2 * unit:.1f}"/><path d="{hexes.outline}" stroke="{colour}" stroke-linecap="butt" '
            f'stroke-width="{2.6 * unit:.1f}" stroke-dasharray="{5 * unit:.1f} {2.5 * unit:.1f}"/></g>'
        )
        if origin and 0 < dist((origin.x, origin.y), (site.x, site.y)) < 1.1 * hexes.pitch:
            turn = degrees(atan2(site.y - origin.y, site.x - origin.x))
            x, y = (origin.x + site.x) // 2, (origin.y + site.y) // 2
            parts.append(
                f'<path d="M-7-3h6v-4l9 7-9 7V3h-6z" fill="{colour}" stroke="#fff" stroke-width="1.2" transform="'
                f'translate({x} {y})rotate({turn:.0f})scale({unit:.2f})"/>'
            )
    return "".join(parts)


def _on_hexes(hexes: Hexes, standing: Mapping[str, Stack], marks: Mapping[str, str]) -> str:
    """Return the pieces in plane units, so that they grow with their hexes. Each sort is defined once."""
    keys = {mark: element_id(f"{hexes.pitch}{mark}") for mark in dict.fromkeys(marks.values())}
    fit = f"scale({hexes.pitch / HEX_HEIGHT:.2f})translate(0 -3)"
    sorts = "".join(f'<g id="{key}" transform="{fit}">{mark}</g>' for mark, key in keys.items())
    return f"<defs>{sorts}</defs>" + "".join(
        f'<use href="#{keys[marks[town]]}" x="{stack.site.x}" y="{stack.site.y}" {_about(stack)}/>'
        for town, stack in standing.items()
    )


def _on_towns(
    layout: Layout,
    standing: Mapping[str, Stack],
    marks: Mapping[str, str],
    targets: list[Site],
    sides: Mapping[str, Side],
    pen: Pen,
) -> str:
    """Return the attacks' arrows and the pieces in pixels, so that they keep their size as the map is zoomed."""
    scale = piece_scale(layout, pen.size) if pen.size else 1
    fit, radius = f' transform="scale({scale:.2f})"' if pen.size else "", PIECE * scale
    aimed_at = {site.id for site in targets}
    keys = {mark: element_id(mark) for mark in dict.fromkeys([*marks.values(), SIGHTS])}
    parts = [stops([radius]), "<defs>", *(f'<g id="{key}">{mark}</g>' for mark, key in keys.items()), "</defs>"]
    for town, stack in standing.items():
        if stack.battle and (origin := layout.site.get(stack.battle.origin or "")):
            drawn = arrow(origin, stack.site, radius, sides[stack.battle.side].colour, True, pen)
            parts.append(f'<g data-arrow="{origin.id} {town}">{drawn}</g>')
    for town, stack in standing.items():
        sights = f'<use href="#{keys[SIGHTS]}"/>' if town in aimed_at else ""
        parts.append(
            f'<svg x="{percent(stack.site.x)}" y="{percent(stack.site.y)}" overflow="visible" {_about(stack)} '
            f'data-radius="{PIECE + 4 * bool(sights):g}"><g class="map-mark"{fit}>{sights}'
            f'<use href="#{keys[marks[town]]}"/></g></svg>'
        )
    return "".join(parts)
