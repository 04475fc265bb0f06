"""Where the night's battles are fought."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scenarios.battles import matching
from scenarios.core.people import SYSTEM
from scenarios.pin_campaign.apply.campaign import apply
from scenarios.pin_campaign.messages.night import NightBattle
from scenarios.pin_campaign.night import booking
from scenarios.pin_campaign.pack import Kind
from scenarios.pin_campaign.play import ground, joining, stance
from scenarios.pin_campaign.state import Command, State


class Place(NamedTuple):
    kind: Kind
    jump_off: str | None
    town: str


def places(state: State, invader: Command) -> Iterator[Place]:
    """Yield everywhere that an invader could fight if his were the only battle."""
    starts: Sequence[str | None] = ground.jump_offs(state, invader) or [None]
    for start in starts:
        after = apply(state, joining.jumped_off(state, invader, start)) if start else state
        for kind in stance.kinds(state, invader):
            yield from (Place(kind, start, town) for town in ground.towns_for(after, invader, kind))


def allot(state: State, pairs: Sequence[tuple[Command, int]]) -> list[NightBattle]:
    """Return a battle for each pair, in an order that can be booked. A pair is left out only if no town is open."""
    state, starts = _jump_off(state, [invader for invader, _pole in pairs])
    kinds = {invader.player: stance.kinds(state, invader)[0] for invader, _pole in pairs}
    first = matching.share_out(
        {each.player: ground.towns_for(state, each, kinds[each.player]) for each, _pole in pairs}
    )
    battles = []
    # P7 lets an invader look further afield only once his own targets are taken, so those who missed out come last.
    for invader, pole in sorted(pairs, key=lambda pair: pair[0].player not in first):
        player = invader.player
        if town := first.get(player) or next(iter(ground.towns_for(state, invader, kinds[player])), None):
            battle = NightBattle(invader=player, pole=pole, town=town, kind=kinds[player], jump_off=starts.get(player))
            battles.append(battle)
            state = booking.pencilled_in(state, booking.alone(battle), SYSTEM)
    return battles


def _jump_off(state: State, invaders: Sequence[Command]) -> tuple[State, dict[int, str]]:
    starts = {}
    for invader in invaders:
        if free := ground.jump_offs(state, invader):
            starts[invader.player] = _roomiest(state, free)
            state = apply(state, joining.jumped_off(state, invader, starts[invader.player]))
    return state, starts


def _roomiest(state: State, towns: Sequence[str]) -> str:
    """Return the jump-off that is out of other invaders' way and has the most targets to itself."""
    free, contested = ground.open_towns(state), ground.linked(state, ground.invaded(state))
    return min(towns, key=lambda town: (town in contested, -len(state.board.neighbours[town] & free - contested), town))
