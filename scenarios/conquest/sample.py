"""Plausible evenings for a sample campaign."""

from collections.abc import Callable, Iterator
from random import Random

from scenarios.battles.actions import CloseBound
from scenarios.conquest.messages import actions as a
from scenarios.conquest.pack import in_use
from scenarios.conquest.play import buying, ground
from scenarios.conquest.state import ROLES, State
from scenarios.core.messages import Action
from scenarios.core.people import Names

WINNERS = ("attacker",) * 11 + ("defender",) * 7 + (None,) * 2
Move = tuple[int | None, Action]
"""Who acts, or None for the umpire, and what he does."""


def sides_for(state: State, players: int) -> list[str]:
    sides = list(state.pack.side) or [""]
    return [sides[at % len(sides)] for at in range(players)]


def evening(now: Callable[[], State], rng: Random, whole: bool = True) -> Iterator[Move]:
    """Yield an evening's moves. `now` returns the current state. Unless `whole`, it stops with battles unfought."""
    waiting = [player for player in now().people if now().plays(player)]
    rng.shuffle(waiting)
    for player in waiting:
        yield from _purchase(now(), player, rng)
    while waiting and not now().ended:
        if booking := _booking(now(), waiting.pop(), waiting, rng):
            waiting.remove(booking.defender)
            yield booking.attacker, booking
    battles = [battle for battle in now().tonight if battle.status == "booked"]
    for battle in battles if whole else battles[: (len(battles) + 1) // 2]:
        tallies = {
            role: {each.id: rng.randint(0, min(each.most, 2)) for each in in_use(now().pack.tallies)} for role in ROLES
        }
        report = a.ConquestReport(battle=battle.id, winner=rng.choice(WINNERS), tallies=tallies)
        yield now().leader(battle, "attacker"), report
        yield now().leader(battle, "defender"), a.ConquestConfirm(battle=battle.id)
    if whole and not now().ended:
        yield None, CloseBound(bound=now().bound)


def _purchase(state: State, player: int, rng: Random) -> Iterator[Move]:
    affordable = [each for each in in_use(state.pack.purchases) if not buying.hindrance(state, each, player, Names())]
    if affordable and not state.ended and rng.randrange(3) == 0:
        purchase = rng.choice(affordable)
        yield (
            player,
            a.Buy(purchase=purchase.id, place=rng.choice(buying.places_for(state, purchase, player) or [None])),
        )


def _booking(state: State, attacker: int, waiting: list[int], rng: Random) -> a.ConquestBook | None:
    """Return a battle against one of those waiting, for the most valuable stake that he can defend."""
    side = state.people[attacker].side
    defender = next((player for player in waiting if state.people[player].side != side), None)
    if defender is None:
        return None
    stakes = [id for id in ground.targets(state, side) if state.holders.get(id) in (None, state.people[defender].side)]
    rng.shuffle(stakes)
    best = max(stakes, key=lambda id: state.kind_of(id).value + bool(state.kind_of(id).income), default=None)
    return a.ConquestBook(attacker=attacker, defender=defender, place=best)
