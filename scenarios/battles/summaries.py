"""Who sat where at a battle and who won, kept in its topics.

Pairing and a player's record look at hundreds of battles, and the facts of each take too long to read.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from scenarios.battles.phrases import G
from scenarios.battles.state import B, BattleGame, R
from scenarios.core.presentation import Ask


class Summary(NamedTuple):
    number: int
    bound: int
    status: str
    seats: dict[str, list[int]]
    """The players in each seat, with the commander first."""
    winner: str | None


def topics_of(state: BattleGame[R, B], battle: B, winner: R | None) -> Iterator[str]:
    """Yield the topics from which a battle's summary is read, and by which each of its players finds it."""
    yield f"status:{battle.status}"
    yield from [f"winner:{winner}"] if winner else ()
    for role in battle.ROLES:
        for player in state.players_at(battle, role):
            yield from (f"{role}:{player}", f"player:{player}")


def summaries(ask: Ask[G], *, topic: str | None = None, most: int | None = None) -> Iterator[Summary]:
    """Yield the summaries of the battles with a topic, or of all, newest first."""
    for number, bound, topics in ask.history.battle_topics(topic=topic, most=most):
        values = defaultdict(list)
        for each in topics:
            name, _colon, value = each.partition(":")
            values[name].append(value)
        seats = {role: [*map(int, values[role])] for role in ask.state.BATTLE.ROLES}
        yield Summary(number, bound, values["status"][0], seats, next(iter(values["winner"]), None))
