"""Fetches a ledger's latest entries and its seals once, for all viewers of one version of a campaign."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import attrgetter

from django.db.models import Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.game import serialize, topics
from campaign.game.dice import NO_BOUND
from campaign.models import Campaign, Entry, Seal
from scenarios.core.messages import Events

BEFORE_THE_OPEN_BOUND = 20
"""This many earlier entries are fetched too, so that a bound which has just opened has headlines."""


class Recent:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.scenario = serialize.scenario_of(campaign)
        self._events: dict[int, Events] = {}

    @property
    def ledger(self) -> QuerySet[Entry]:
        """Return the entries up to the head that was read, since the state cannot explain any later ones."""
        return self.campaign.entries.filter(number__lte=self.campaign.head)

    def about(self, topic: str) -> QuerySet[Entry]:
        return topics.entries_about(self.campaign.pk, topic, up_to=self.campaign.head)

    @cached_property
    def entries(self) -> list[Entry]:
        """Return the latest entries, oldest first and with no gap, starting a little before the open bound."""
        first = Subquery(self.campaign.entries.filter(bound=self.campaign.bound).values("number")[:1])
        found = self.ledger.filter(number__gte=Coalesce(first, self.campaign.head + 1) - BEFORE_THE_OPEN_BOUND)
        return list(found.defer("action", "key", "body_digest"))

    @cached_property
    def seals(self) -> list[Seal]:
        return list(self.campaign.seals.all())

    def seal(self, number: int) -> Seal:
        """Return a seal by number. All are fetched only when it is not one of those in use."""
        return self._seals_in_use.get(number) or next(seal for seal in self.seals if seal.number == number)

    @property
    def secret_seal(self) -> Seal:
        """Return the seal of the next secret roll. A restore adds one to those that are kept back until the end."""
        return max((seal for seal in self._seals_in_use.values() if seal.bound == NO_BOUND), key=attrgetter("number"))

    @cached_property
    def _seals_in_use(self) -> dict[int, Seal]:
        campaign = self.campaign
        kept_back = Q(bound=NO_BOUND, number__range=(campaign.secret_seal, campaign.seal))
        return {seal.number: seal for seal in campaign.seals.filter(Q(number=campaign.seal) | kept_back)}

    def newest_first(self) -> Iterator[Entry]:
        yield from reversed(self.entries)
        if self.entries and self.entries[0].number > 1:
            yield from serialize.newest_first(self.ledger.filter(number__lt=self.entries[0].number))

    def of_bound(self, bound: int) -> Iterable[Entry]:
        if bound == self.campaign.bound:
            return (entry for entry in self.entries if entry.bound == bound)
        return self.ledger.filter(bound=bound)

    def of_chapter(self, chapter: int) -> Iterable[Entry]:
        if chapter == self.campaign.seal:
            return (entry for entry in self.entries if entry.chapter == chapter)
        return self.ledger.filter(chapter=chapter)

    def events_of(self, entry: Entry) -> Events:
        """Return an entry's standing events. One that was taken back keeps them, so that no line or cursor moves."""
        if entry.number in self._events:
            return self._events[entry.number]
        standing = entry.events if entry.taken_back or entry.replaced is None else entry.replaced
        events = serialize.parse_events(self.scenario, standing)
        if entry.bound == self.campaign.bound:
            self._events[entry.number] = events
        return events
