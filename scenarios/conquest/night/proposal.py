"""The battles that the umpire is offered for those who came."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from scenarios.battles.matching import Apart
from scenarios.battles.night import (
    PairingHistory,
    ProposedNight,
    check_night,
    expected,
    proposed_action,
    recall,
    rematch,
)
from scenarios.conquest import phrases
from scenarios.conquest.messages.actions import ConquestPairing
from scenarios.conquest.night.seating import Seating
from scenarios.conquest.night.stakes import Stakes
from scenarios.conquest.play import booking, naming
from scenarios.conquest.state import ROLES, State
from scenarios.core.i18n import _, ngettext
from scenarios.core.people import Names
from scenarios.core.presentation import Ask


def players(state: State) -> list[int]:
    return sorted(filter(state.plays, state.people))


def at_a_table(state: State, present: Collection[int]) -> set[int]:
    """Return the players with a battle still to fight. One against somebody who has not come does not count."""
    booked = (battle for battle in state.tonight if battle.status == "booked")
    here = (battle for battle in booked if all(state.leader(battle, role) in present for role in ROLES))
    return {player for battle in here for player in battle.players}


def finished(state: State) -> set[int]:
    """Return those who came, have fought, and have no other battle waiting."""
    fought = {player for battle in state.tonight if battle.status != "booked" for player in battle.players}
    return fought.intersection(state.present) - at_a_table(state, state.present)


def still_here(state: State) -> list[int]:
    """Return whom to pair latecomers with, unless the umpire says otherwise: all who came and have not finished."""
    return sorted(set(filter(state.plays, state.present)) - finished(state))


def battles_for(
    state: State, present: Collection[int], past: PairingHistory, apart: Apart = ()
) -> list[ConquestPairing]:
    sides = {player: state.people[player].side for player in set(present) - at_a_table(state, present)}
    if len(sides) < 2:
        return []
    stakes = Stakes(state)
    seating = Seating(sides, past, stakes, apart)
    commanders = seating.commanders()
    places = stakes.allot({one: (seating.choices[one, other], sides[other]) for one, other in commanders})
    fought_for = [
        stakes.stand_in(sides[one], places.get(one)) if sides[one] == sides[other] else (sides[one], sides[other])
        for one, other in commanders
    ]
    battles = []
    for table, named in zip(seating.with_partners(commanders, fought_for), fought_for, strict=True):
        fields: dict[str, Any] = {"place": places.get(table[0][0])}
        for role, (leader, *partners), side in zip(ROLES, table, named, strict=True):
            stands_in = None if side == sides[leader] else side
            fields |= {role: leader, f"{role}_partners": partners, f"{role}_side": stands_in}
        battles.append(ConquestPairing(**fields))
    return battles


def has_stakes(state: State) -> bool:
    return bool(state.pack.places) and not state.pack.front


def remarks(state: State, battle: ConquestPairing, past: PairingHistory, names: Names) -> Iterator[str]:
    """Yield what is less than ideal about a battle."""
    yield from rematch(past.met(battle.attacker, battle.defender), state.bound_word)
    for role in ROLES:
        (leader, *partners), side = battle.players(role), booking.side_of(state, battle, role)
        for player in booking.stand_ins_of(state, battle, role):
            yield _("{name} stands in for {side}.", name=names[player].name, side=phrases.side(state, side, names))
        if partners:
            words = {"name": names[leader].name, "who": phrases.people(partners, names)}
            yield ngettext("{who} partners {name}.", "{who} partner {name}.", len(partners), **words)
    if has_stakes(state) and battle.place is None:
        yield _("No {place} is at stake.", place=state.pack.words.place)


def propose(ask: Ask[State], present: Sequence[int], apart: Apart = ()) -> ProposedNight:
    state, names = ask.state, ask.viewer.names
    check_night(state, present, "Q13")
    for player in present:
        naming.playing(state, player, ask.viewer, "present")
    came, past = sorted(set(present)) or expected(ask, still_here(state)), recall(ask)
    battles, busy = battles_for(state, came, past, apart), at_a_table(state, came)
    return ProposedNight(
        action=proposed_action(ask, came, battles),
        remarks=tuple(tuple(remarks(state, battle, past, names)) for battle in battles),
        sitting_out=() if battles else tuple(names[player].username for player in came if player not in busy),
        already_playing=tuple(names[player].username for player in came if player in busy),
    )
