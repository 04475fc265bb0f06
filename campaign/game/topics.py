"""Keeps the index by which a ledger's entries are found from what they are about."""

from collections.abc import Iterable
from itertools import islice

from django.db.models import QuerySet

from campaign.models import LONGEST_TOPIC, Entry, Topic
from scenarios.core.messages import Events

ROWS_AT_A_TIME = 300


def of(events: Events) -> set[str]:
    return {topic for event in events for topic in event.topics()}


def add(campaign_id: int, entries: Iterable[tuple[int, Iterable[str]]]) -> None:
    """Store the topics of some entries, each given with its number."""
    rows = (
        Topic(campaign_id=campaign_id, name=name, entry=number)
        for number, names in entries
        for name in sorted({name[:LONGEST_TOPIC] for name in names})
    )
    while batch := list(islice(rows, ROWS_AT_A_TIME)):
        Topic.objects.bulk_create(batch)


def replace(campaign_id: int, entries: dict[int, Events]) -> None:
    """Store the topics of corrected entries in place of their old ones."""
    Topic.objects.filter(campaign=campaign_id, entry__in=entries).delete()
    add(campaign_id, ((number, of(events)) for number, events in entries.items()))


def entries_about(campaign_id: int, topic: str, *, up_to: int | None = None) -> QuerySet[Entry]:
    """Return the entries whose standing events have this topic. One that was taken back keeps its topics."""
    found = Topic.objects.filter(campaign=campaign_id, name=topic[:LONGEST_TOPIC])
    # Given a range of the entries themselves, SQLite would walk it rather than use the index.
    numbers = (found if up_to is None else found.filter(entry__lte=up_to)).values("entry")
    return Entry.objects.filter(campaign=campaign_id, number__in=numbers)
