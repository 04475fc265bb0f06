"""The past of an export, kept in memory as the database would keep it, for the dry run to show."""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaign.transfer.exports.folding import Timeline
from scenarios.core.contract import Scenario
from scenarios.core.messages import Event
from scenarios.core.model import Model
from scenarios.core.people import Viewer
from scenarios.core.presentation import PastMoment, TypedEntry
from scenarios.engine import timeline


@dataclass(frozen=True)
class _Battle:
    bound: int
    topics: tuple[str, ...]
    facts: bytes


class Past:
    """Folds a ledger, and keeps its closed bounds and battles as compressed JSON."""

    def __init__(self, scenario: Scenario[Any], start: Any, entries: Timeline) -> None:
        self.scenario, self.start, self.entries = scenario, start, entries
        self.battles: dict[int, _Battle] = {}
        self._states: dict[int, tuple[bytes, Model]] = {}
        events = (event for entry in entries for event in entry.events)
        last = timeline.apply_events(scenario, start, events, self._keep)
        self._keep(last)
        self.state = self.at(last.bound)

    def at(self, bound: int) -> Any:
        """Return a bound's last state as the site would read it back, which validates figures that folding does not."""
        if bound not in self._states:
            return None
        packed, pack = self._states[bound]
        return self.scenario.state_type.model_validate(_unpacked(packed) | {"pack": pack})

    def _keep(self, state: Any) -> None:
        self._states[state.bound] = _packed(state), state.pack
        for each in self.scenario.theatre.battles(state) if self.scenario.theatre else ():
            self.battles[each.number] = _Battle(each.bound, each.topics, _packed(each.facts))


def _packed(record: Model) -> bytes:
    return zlib.compress(record.model_dump_json().encode(), 1)


def _unpacked(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))


@dataclass(frozen=True)
class MemoryHistory:
    """One viewer's `History` of a `Past`. It has no lines, since the dry run narrates them all."""

    past: Past
    viewer: Viewer

    def at(self, bound: int) -> Any:
        if bound == self.past.state.bound:
            return self.past.state
        return self.past.at(bound) if bound else self.past.start

    def battle(self, number: int) -> Mapping[str, Any] | None:
        return _unpacked(self.past.battles[number].facts) if number in self.past.battles else None

    def battles(
        self, *, topic: str | None = None, bound: int | None = None, most: int | None = None
    ) -> list[Mapping[str, Any]]:
        newest_first = (each for each in reversed(self.past.battles.values()) if bound in (None, each.bound))
        found = [each for each in newest_first if topic in (None, *each.topics)]
        return [_unpacked(each.facts) for each in found[:most]]

    def battle_topics(
        self, *, topic: str | None = None, most: int | None = None
    ) -> list[tuple[int, int, tuple[str, ...]]]:
        newest_first = reversed(self.past.battles.items())
        return [(n, each.bound, each.topics) for n, each in newest_first if topic in (None, *each.topics)][:most]

    def own_events(self, topic: str) -> Iterator[tuple[None, Event]]:
        entries = self.past.entries
        own = (entries[at] for at in reversed(range(len(entries))) if entries.players[at] == self.viewer.player)
        return ((None, event) for entry in own for event in entry.decided if topic in event.topics())

    def lines(self, *, topic: str | None = None, news: bool = False, most: int = 200) -> Sequence[Any]:
        return ()

    def typed_entries(self) -> Sequence[TypedEntry]:
        if not (retyping := self.past.scenario.retyping) or not self.viewer.player:
            return ()
        return retyping.typed_entries(self.past.start, self.past.entries[:], self.viewer)

    def past_moments(self) -> Sequence[PastMoment]:
        if not (retyping := self.past.scenario.retyping) or not self.viewer.player:
            return ()
        return retyping.past_moments(self.past.start, self.past.entries[:], self.viewer)
