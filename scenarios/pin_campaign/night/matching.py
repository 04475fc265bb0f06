"""Who fights whom. Anyone who invades can defend too, so this is a matching in a general graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from scenarios.battles.matching import Apart, Meetings, Met, Pair, cheapest_pairs


@dataclass(frozen=True)
class Entrant:
    player: int
    side: str | None
    """The side that he invades for, if any."""
    may_invade: bool
    run: int = 0
    """Nights in a row with a game or, below zero, without one."""
    defended: int = 0
    """How many more battles he has fought as a defender than as an invader."""
    partnered: int = 0
    """How often he has been a partner."""
    has_played: bool = False
    """Whether he has had a game in this bound."""


class Cost(NamedTuple):
    """The cost of a pairing. Each field is summed over the night, and counts only where those before it are equal."""

    second_games: int
    partnered: int
    """The pair's turns as partners, negated, so that whoever has been a partner most often commands."""
    run: int
    own_side: int
    rematches: int
    unevenness: int
    last_met: int


def pair_off(entrants: Sequence[Entrant], meetings: Meetings, *, own_side: bool, apart: Apart = ()) -> list[Pair]:
    """Return as many pairs as there can be, at the least cost. The order of `entrants` makes no difference."""
    options = _cheaper_ways_round(sorted(entrants, key=lambda each: each.player), meetings, own_side)
    return cheapest_pairs({pair: cost for pair, cost in options.items() if frozenset(pair) not in apart}, len(entrants))


def _cheaper_ways_round(entrants: Sequence[Entrant], meetings: Meetings, own_side: bool) -> dict[Pair, Cost]:
    options = {}
    for one, other in combinations(entrants, 2):
        ways = [
            (_cost(invader, pole, meetings), (invader.player, pole.player))
            for invader, pole in ((one, other), (other, one))
            if invader.may_invade and (own_side or invader.side != pole.side)
        ]
        if ways:
            cost, pair = min(ways)
            options[pair] = cost
    return options


def _cost(invader: Entrant, pole: Entrant, meetings: Meetings) -> Cost:
    met = meetings.get(frozenset((invader.player, pole.player)), Met())
    # How the sum of the squares of `defended` would change. Someone who only defends has no share to be fair about.
    unevenness = (1 - 2 * invader.defended) + (1 + 2 * pole.defended if pole.side else 0)
    turns = (invader.has_played + pole.has_played, -invader.partnered - pole.partnered, invader.run + pole.run)
    return Cost(*turns, int(invader.side == pole.side), met.times, unevenness, met.last_bound)
