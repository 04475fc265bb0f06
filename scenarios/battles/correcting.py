"""How a correction revises a battle's recorded events.

Each ruleset has its own event classes, so they are known here by their `type`, which is the same in all.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from scenarios.core.messages import Event, Events
from scenarios.core.model import Model


def _of_type(events: Iterable[Event], *types: str) -> list[Any]:
    return [event for event in events if event.type in types]


def last_report(recorded: Iterable[Events], battle: int) -> Any:
    """Return the latest `result_reported` of a battle."""
    return [x for events in recorded for x in _of_type(events, "result_reported") if x.battle.id == battle][-1]


def amended(recorded: Sequence[Events], battle: int, amend: Callable[[Any], Model]) -> list[Events]:
    """Give a battle's last report the result that `amend` makes of it. The report remembers what it first said."""
    last = last_report(recorded, battle)
    result, first = amend(last), last.first or last.result
    corrected = last.but(result=result, first=None if first == result else first)
    return [tuple(corrected if event is last else event for event in events) for events in recorded]


def voided(recorded: Sequence[Events], battle: int, struck_out: Callable[..., Event]) -> list[Events]:
    """Drop a battle's disputes and confirmations, and replace each of its reports with a `struck_out` event."""

    def kept(events: Iterable[Any]) -> Iterator[Event]:
        for x in events:
            if x.type not in ("result_reported", "result_disputed", "result_confirmed") or x.battle.id != battle:
                yield x
            elif x.type == "result_reported":
                yield struck_out(battle=x.battle, result=x.first or x.result)

    return [tuple(kept(events)) for events in recorded]


def deserted_at_close(recorded: Events) -> set[int]:
    """Return the battles that a past close called off because a player had left.

    A replay calls off only these, since a void puts its battle in the umpire's hands.
    """
    return {event.battle.id for event in _of_type(recorded, "battle_cancelled") if event.by == "left"}
