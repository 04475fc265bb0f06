"""The legend, which says what the marks mean."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.maps.glyphs import glyph
from campaign.maps.holdings import SWATCH, swatch
from campaign.maps.layout import Layout
from campaign.maps.pieces import HEX_SIGHTS, SIGHTS, flag
from campaign.maps.svg import INK
from campaign.maps.symbols import BUSY, PIN, icon, pin, swords
from scenarios.core.maps import Situation

HATCHED = (
    f'<path d="M-6-6H6V6H-6z" fill="#fff" stroke="{INK}" stroke-width=".8"/>'
    f'<path d="M-6-1-1-6M-6 4 4-6M-3 6 6-3M2 6 6 2" stroke="{INK}" stroke-width="1.3" opacity=".7"/>'
)


class Key(NamedTuple):
    icon: SafeString
    words: str
    more: str = ""
    """The rest of the explanation, shown where there is room."""
    width: int = 14


def legend(layout: Layout, situation: Situation) -> list[Key]:
    if not layout.defender:
        return list(_between_equals(layout, situation))
    return [
        *(Key(icon(pin(side), PIN["town"]), side.adjective) for side in layout.side.values()),
        Key(icon(swords(), BUSY), _("Battle")),
        Key(icon(HATCHED, PIN["town"]), _("Provisional"), _("until the bound closes")),
    ]


def _between_equals(layout: Layout, situation: Situation) -> Iterator[Key]:
    """Yield a key for each thing that is on the board, in the campaign's own words."""
    for index, side in enumerate(situation.sides):
        yield Key(swatch(side, index), side.name, width=SWATCH)
    for symbol, name in sorted({(each.symbol, each.name) for each in situation.features if each.symbol != "plain"}):
        yield Key(icon(glyph(symbol), 12.5), name)
    if any(feature.home for feature in situation.features):
        yield Key(icon(f'<g transform="translate(-4 7)scale(1.1)">{flag(INK)}</g>', 8), _("Home"))
    if layout.scenery.barriers:
        yield Key(icon(f'<path d="M-4 5 4-5" stroke="{INK}" stroke-width="3.4"/>', 8), _("No way across"))
    if situation.battles:
        yield Key(icon(swords(), BUSY), _("Battle"))
    if situation.provisional:
        until = _("until the %(round)s closes") % {"round": situation.bound_word or _("round")}
        yield Key(icon(HATCHED, PIN["town"]), _("Provisional"), until)
    if situation.targets:
        yield Key(icon(HEX_SIGHTS if layout.hexes else SIGHTS, 22), _("You can attack"))
