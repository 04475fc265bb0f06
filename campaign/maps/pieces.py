"""The piece that stands on a place between equal sides: its kind's picture, its holder's shape and any battle."""

from functools import lru_cache
from typing import NamedTuple

from campaign.maps.glyphs import glyph
from campaign.maps.layout import PLANE, Layout
from campaign.maps.svg import INK, blend, is_pale
from campaign.maps.symbols import PIN, SHAPES, pin, swords
from scenarios.core.maps import Side, Symbol

HEX_HEIGHT = 58
"""A hex's height, in the units that a piece is drawn in."""
ROOMY = 44
"""The pixels between neighbours at which pieces are at full size. widget.js has the same figure."""

SIGHTS = (
    '<circle r="16.5" fill="#fff" fill-opacity=".75" stroke="#fff" stroke-width="4.6"/>'
    f'<path d="M-16.5 0a16.5 16.5 0 1 0 33 0 16.5 16.5 0 1 0-33 0M0-20.5v7M0 20.5v-7M-20.5 0h7M20.5 0h-7" fill="none" '
    f'stroke="{INK}" stroke-width="2.2"/>'
)
"""The mark of a place that the viewer can attack."""
HEX_SIGHTS = (
    f'<path d="M20 0 10 17.3h-20L-20 0l10-17.3h20z" fill="#fff" stroke="{INK}" stroke-width="3.4" '
    'stroke-dasharray="10 10" stroke-dashoffset="5" stroke-linejoin="round"/>'
)
"""The same for a hex, as the legend shows it."""
GRASS = (
    '<path d="M-8 3l-1.4-2.6M-6.6 3V-.6M-5.2 3l1.4-2.6M3-3 1.6-5.6M4.4-3v-3.6M5.8-3l1.4-2.6M2.6 6.4 1.6 4.4M3.8 6.4V3.6'
    'M5 6.4l1-2" stroke="#b3ab80" stroke-width=".7"/>'
)


class Piece(NamedTuple):
    symbol: Symbol
    home: bool
    holder: Side | None
    winner: Side | None
    attacker: Side | None


def piece_scale(layout: Layout, size: float) -> float:
    """Return how much pieces are magnified in a file, so that they fit between neighbours."""
    return max(0.4, min(1.45, layout.spacing * size / PLANE / ROOMY))


def flag(colour: str) -> str:
    """Return the flag that marks a home. Its pole stands on the origin."""
    path = 'd="M0 0v-13h9l-2.4 3L9-7H0" stroke-linejoin="round" stroke-linecap="round"'
    return (
        f'<path {path} fill="#fff" stroke="#fff" stroke-width="2.8"/>'
        f'<path {path} fill="{colour}" stroke="{INK}" stroke-width="1"/>'
    )


def badge(side: Side) -> str:
    """Return a side's shape. Its dark edge keeps a pale one clear in grey."""
    shape = f'd="{SHAPES[side.shape]}" stroke-linejoin="round"'
    return (
        f'<path {shape} stroke="#fff" stroke-width="4.4"/>'
        f'<path {shape} fill="{side.colour}" stroke="{blend(side.colour, INK, 0.45)}" stroke-width="1.3"/>'
    )


@lru_cache(maxsize=512)
def draw_piece(piece: Piece, *, on_hex: bool) -> str:
    """Return a piece about the origin. It needs its kind among the `pictures`.

    The holder stands to the right of the picture, and whoever is taking the place to the left. On plain ground they
    close up, and are larger.
    """
    plain = piece.symbol == "plain"
    rivals = (
        [f'<g transform="scale({10 / PIN["town"]:.2f})">{pin(piece.winner, provisional=True)}</g>']
        if piece.winner
        else []
    )
    if attacker := piece.attacker:
        rivals.append(f'<g transform="scale(1.15)">{swords(attacker, INK if is_pale(attacker.colour) else "#fff")}</g>')
    holder = badge(piece.holder) if piece.holder else ""
    if piece.home:
        holder = f'<g transform="scale(1.6)">{flag(piece.holder.colour if piece.holder else INK)}</g>{holder}'
    if plain:
        row = [*rivals, holder] if holder else rivals
        places = [(19 * index - 9.5 * (len(row) - 1), 0.0, 0.78) for index in range(len(row))]
    else:
        row, apart, level = [holder, *rivals], 17.5 if on_hex else 12.5, 4
        places = [(apart, level, 0.56), (-apart, level, 0.66), (-apart, level - 13, 0.66)]
    shown = f'<use href="#{picture_id(piece.symbol)}"/>'
    if plain and (row or on_hex):
        shown = "" if row else GRASS
    return shown + "".join(
        f'<g transform="translate({x:g} {y:g})scale({scale})">{mark}</g>'
        for mark, (x, y, scale) in zip(row, places, strict=False)
        if mark
    )


def pictures(symbols: set[Symbol]) -> str:
    """Return the definitions of these kinds' pictures."""
    return "".join(f'<g id="{picture_id(symbol)}">{glyph(symbol)}</g>' for symbol in sorted(symbols))


def picture_id(symbol: Symbol) -> str:
    return f"map-kind-{symbol}"
