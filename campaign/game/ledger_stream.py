"""Streams a campaign's whole ledger to the correction engine, a few entries at a time."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from campaign.game import serialize, topics
from campaign.models import Campaign, Entry
from scenarios.core.contract import TimelineEntry
from scenarios.engine import play


class StoredPast:
    """A stored ledger, followed by the unsaved steps in `owed`. Read it under the lock or in a snapshot."""

    def __init__(self, campaign: Campaign, state: Any, owed: Sequence[play.Step[Any]] = ()) -> None:
        self.campaign, self.scenario = campaign, serialize.scenario_of(campaign)
        self.state = owed[-1].after if owed else state
        self._owed = [TimelineEntry(step.action, step.events, step.events) for step in owed]

    @cached_property
    def start(self) -> Any:
        return serialize.start_of(self.campaign)

    def entries(self, topic: str | None = None) -> Iterator[tuple[int, TimelineEntry]]:
        """Yield every entry with its position, or only those that had this topic when they were first decided."""
        found = self.campaign.entries.all()
        if topic:
            # A corrected entry is indexed only by the topics of its new events.
            corrected = [number for number, first in self._first_topics.items() if topic in first]
            standing = topics.entries_about(self.campaign.pk, topic).filter(replaced__isnull=True)
            found = found.filter(number__in=[*corrected, *standing.values_list("number", flat=True)])
        yield from self._parsed(found)
        for at, entry in enumerate(self._owed, self.campaign.head):
            if not topic or topic in topics.of(entry.decided):
                yield at, entry

    def closed(self, bound: int) -> Any:
        return serialize.state_from(self.campaign, self.campaign.closed_bounds.get(number=bound).state)

    def battle(self, number: int) -> Mapping[str, Any] | None:
        facts: Mapping[str, Any] | None = (
            self.campaign.battles.filter(number=number).values_list("facts", flat=True).first()
        )
        return facts

    @cached_property
    def _first_topics(self) -> dict[int, set[str]]:
        corrected = self._parsed(self.campaign.entries.filter(replaced__isnull=False))
        return {at + 1: topics.of(entry.decided) for at, entry in corrected}

    def _parsed(self, entries: QuerySet[Entry]) -> Iterator[tuple[int, TimelineEntry]]:
        # From text straight to the rules' objects, which takes a third of the time of going by way of rows and dicts.
        action_in, events_in = self.scenario.stored_action.validate_json, self.scenario.stored_events.validate_json
        documents = map(serialize.as_text, ("action", "events", "replaced"))
        rows = serialize.oldest_first(entries, "player", "taken_back", *documents)
        for number, player, taken_back, action, first, replaced in rows:
            decided = events_in(first)
            events = decided if replaced is None else events_in(replaced)
            yield number - 1, TimelineEntry(action_in(action), decided, events, player, taken_back)
