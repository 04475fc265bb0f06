"""Q17: changing the partners at a booked table, which Map Room does as replies come in."""

from collections.abc import Iterator
from typing import Any

from scenarios.battles.seats import own_battle
from scenarios.conquest.messages import actions as a
from scenarios.conquest.messages import events as e
from scenarios.conquest.play import booking
from scenarios.conquest.state import ROLES, Battle, Fight, Role, State
from scenarios.core.i18n import _
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import Viewer


def misfit(state: State, battle: Battle, role: Role, player: int) -> tuple[int, ...] | None:
    """Rank a seat for one more partner: one of his own side first, and then the emptiest."""
    seat = battle.seats[role]
    if len(seat.players) > a.MOST_PARTNERS:
        return None
    return not state.pack.solo and state.people[player].side != seat.side, len(seat.players)


def name_partners(battle: Battle, role: Role, partners: tuple[int, ...]) -> a.SeatPartners:
    return a.SeatPartners(battle=battle.id, role=role, partners=partners)


def seated(state: State, action: a.SeatPartners, actor: Viewer) -> Event:
    """Return the change. The seat's points are worked out again, since a partner brings his own bonuses."""
    battle, _seat = own_battle(state, action.battle, actor)
    if battle.status != "booked":
        raise Refusal(Objection("state", "Q17", _("Partners are named before the result is reported.")))
    fields = {name: value for role in ROLES for name, value in _seat_fields(battle, role, action)}
    unbooked = state.with_battle(battle.revised("cancelled"))
    seat = booking.drawn_up(unbooked, a.ConquestPairing(**fields, place=battle.place)).seats[action.role]
    fight = Fight.of(battle.but(seats=battle.seats | {action.role: seat}))
    return e.PartnersSeated(battle=fight, role=action.role, seat=seat)


def _seat_fields(battle: Battle, role: Role, action: a.SeatPartners) -> Iterator[tuple[str, Any]]:
    leader, *partners = battle.seats[role].players
    yield role, leader
    yield f"{role}_partners", action.partners if role == action.role else partners
    yield f"{role}_side", battle.seats[role].side


def partners_in(event: Event, role: Role) -> tuple[int, ...]:
    if isinstance(event, e.BattleBooked | e.PartnersSeated):
        return event.battle.players[role][1:]
    return ()
