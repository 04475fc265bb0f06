"""One printable page for each player, since the hall may have no signal."""

from scenarios.pin_campaign.battle_view import battle_view
from scenarios.pin_campaign.lists import access
from scenarios.pin_campaign.pack import enemy_of
from scenarios.pin_campaign.pages.lists import lines_of, seat_asked
from scenarios.pin_campaign.pages.reference import bands
from scenarios.pin_campaign.state import State
from scenarios.showing import Ask, Context

ROOMY_LINES = 16
"""Units and awards beyond which the page is set smaller."""


def briefing(ask: Ask[State]) -> Context | None:
    """Anyone may have either seat's, but a list is on it only for those who may see that list."""
    if not (found := seat_asked(ask)):
        return None
    (battle, role), state = found, ask.state
    shown = battle_view(state, battle, ask.viewer)
    seat, enemy = shown.seats[role], shown.seats[enemy_of(role)]
    kinds = {(each.role, award.kind) for each in (seat, enemy) for award in each.awards}
    return {
        "battle": shown,
        "seat": seat,
        "enemy": enemy,
        "seats": (seat, enemy),
        "holds": access.holds(state, battle, role, ask.viewer),
        "lines": lines_of(state, battle, role, ask),
        "scoring": state.pack.scoring,
        "bands": bands(state),
        "crowded": len(kinds) + len(seat.list.units if seat.list else ()) > ROOMY_LINES,
    }
