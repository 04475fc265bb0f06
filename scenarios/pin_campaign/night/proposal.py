"""The pairings that the umpire is offered for those who came."""

from collections.abc import Sequence
from dataclasses import replace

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
from scenarios.core.i18n import _
from scenarios.core.messages import Refusal
from scenarios.core.presentation import Ask
from scenarios.pin_campaign.apply import turnout
from scenarios.pin_campaign.messages.night import NightBattle
from scenarios.pin_campaign.night import doubles, matching, towns
from scenarios.pin_campaign.night.booking import against_present, people_in
from scenarios.pin_campaign.night.matching import Entrant
from scenarios.pin_campaign.play import battle_terms, booking
from scenarios.pin_campaign.state import Command, State, Turnout


def pairing_history(ask: Ask[State]) -> PairingHistory:
    return recall(ask, partners_meet=False)


def players(state: State) -> list[int]:
    """Return everyone who can be paired."""
    return sorted({each.player for each in state.commands.values() if state.plays(each.player)})


def free_among(state: State, present: Sequence[int]) -> list[int]:
    return sorted(set(present) & set(players(state)) - turnout.playing(state, set(present)))


def free_invaders(state: State, among: Sequence[int]) -> dict[int, Command]:
    waiting = (each for each in booking.waiting_invaders(state) if each.player in among)
    return {each.player: each for each in waiting if any(towns.places(state, each))}


def battles_for(state: State, present: Sequence[int], past: PairingHistory, apart: Apart = ()) -> list[NightBattle]:
    free = free_among(state, present)
    invaders = free_invaders(state, free)
    entrants = [_entrant(state, player, player in invaders, past, present) for player in free]
    while True:
        pairs = matching.pair_off(entrants, past.meetings, own_side=state.rules.poles_against_own_side, apart=apart)
        battles = towns.allot(state, [(invaders[invader], pole) for invader, pole in pairs])
        if len(battles) == len(pairs):
            return doubles.with_partners(state, battles, sorted(set(free).difference(*pairs)))
        # The open towns have run out. One invader who found none defends or sits out, and the rest try again.
        placed = {battle.invader for battle in battles}
        unlucky = max(invader for invader, _pole in pairs if invader not in placed)
        entrants = [replace(each, may_invade=False) if each.player == unlucky else each for each in entrants]


def _entrant(state: State, player: int, may_invade: bool, past: PairingHistory, present: Sequence[int]) -> Entrant:
    own, run = state.invading(player), state.turnout.get(player, Turnout()).run
    side, has_played = own.side if own else None, player in turnout.with_a_game(state, set(present))
    return Entrant(player, side, may_invade, run, past.defended[player], past.partnered[player], has_played)


def remarks(state: State, invader: int, pole: int, past: PairingHistory) -> tuple[str, ...]:
    said = []
    if (
        (one := state.invading(invader))
        and (other := state.defending(pole))
        and battle_terms.same_side(state, one, other)
    ):
        said.append(_("Both invade for the same side."))
    return (*said, *rematch(past.met(invader, pole), state.bound_word))


def check_present(ask: Ask[State], present: Sequence[int]) -> None:
    check_night(ask.state, present, "P27")
    if objections := list(against_present(ask.state, tuple(present), ask.viewer)):
        raise Refusal(objections)


def propose(ask: Ask[State], present: Sequence[int], apart: Apart = ()) -> ProposedNight:
    check_present(ask, present)
    state, names, past = ask.state, ask.viewer.names, pairing_history(ask)
    came = sorted(set(present)) or expected(ask, state.present)
    battles, free = battles_for(state, came, past, apart), free_among(state, came)
    paired = {player for battle in battles for player in people_in(battle)}
    return ProposedNight(
        action=proposed_action(ask, came, battles),
        remarks=tuple(remarks(state, battle.invader, battle.pole, past) for battle in battles),
        sitting_out=tuple(names[player].username for player in free if player not in paired),
        already_playing=tuple(names[player].username for player in came if player not in free),
    )
