"""One printable page for each player, since the hall may have no signal."""

from scenarios.battles.pages import seat_asked
from scenarios.core.presentation import Ask, Context
from scenarios.pin_campaign.lists import access
from scenarios.pin_campaign.pack import ROLES, Role, enemy_of
from scenarios.pin_campaign.pages.lists import lines_of
from scenarios.pin_campaign.pages.reference import bands
from scenarios.pin_campaign.state import Battle, State
from scenarios.pin_campaign.views.battle_view import battle_view

ROOMY_LINES = 16
"""The number of units and awards beyond which the page is set in smaller type."""


def briefing(ask: Ask[State]) -> Context | None:
    """Return the context of one seat's briefing. Anyone may have it, but only those who may see the list get that."""
    found = seat_asked(ask)
    return _briefing(ask, *found) if found else None


def briefings(ask: Ask[State]) -> Context | None:
    """Return the context of both seats' briefings for every battle that is still to be fought."""
    if not ask.viewer.umpire:
        return None
    unfought = [battle for battle in ask.state.tonight if battle.status == "booked"]
    pages = [_briefing(ask, battle, role) for battle in unfought for role in ROLES]
    secret = any(page["lines"] or page["seat"].intelligence for page in pages)
    return {"briefings": pages, "secret": secret, "scoring": ask.state.pack.scoring, "bands": bands(ask.state)}


def _briefing(ask: Ask[State], battle: Battle, role: Role) -> Context:
    state = ask.state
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
