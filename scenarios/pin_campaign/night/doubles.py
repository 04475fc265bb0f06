"""Seating as partners those whom the pairing leaves over (P2)."""

from collections.abc import Iterable, Sequence

from scenarios.core.messages import Event
from scenarios.pin_campaign.messages.actions import MOST_PARTNERS, NamePartners
from scenarios.pin_campaign.messages.events import PartnersNamed
from scenarios.pin_campaign.messages.night import NightBattle
from scenarios.pin_campaign.pack import ROLES, Role
from scenarios.pin_campaign.state import Battle, State


def _misfit(state: State, invader: int, role: Role, partners: int, player: int) -> tuple[int, ...] | None:
    """Rank a seat for one more partner: the emptiest first, and then one on the side that he would wish to win."""
    leading, own = state.invading(invader), state.invading(player)
    ally = leading is not None and own is not None and leading.side == own.side
    if partners >= MOST_PARTNERS or (ally and role == "pole" and not state.rules.poles_against_own_side):
        return None
    return partners, ally != (role == "invader")


def with_partners(state: State, battles: Sequence[NightBattle], left_over: Iterable[int]) -> list[NightBattle]:
    seats: dict[tuple[int, Role], list[int]] = {(at, role): [] for at in range(len(battles)) for role in ROLES}
    for player in left_over:
        costs = {
            (at, role): cost
            for (at, role), partners in seats.items()
            if (cost := _misfit(state, battles[at].invader, role, len(partners), player)) is not None
        }
        if costs:
            seats[min(costs, key=costs.__getitem__)].append(player)
    return [
        battle.but(invader_partners=tuple(seats[at, "invader"]), pole_partners=tuple(seats[at, "pole"]))
        for at, battle in enumerate(battles)
    ]


def misfit(state: State, battle: Battle, role: Role, player: int) -> tuple[int, ...] | None:
    return _misfit(state, state.leader(battle, "invader"), role, len(battle.partners[role]), player)


def name_partners(battle: Battle, role: Role, partners: tuple[int, ...]) -> NamePartners:
    return NamePartners(battle=battle.id, role=role, partners=partners)


def partners_in(event: Event, role: Role) -> tuple[int, ...] | None:
    return event.partners if isinstance(event, PartnersNamed) and event.role == role else None
