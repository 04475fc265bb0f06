"""The past of one campaign, as one viewer may read it. `reading` is its only maker."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaign import dice, stored
from campaign.models import Campaign, Entry
from scenarios.contract import Game
from scenarios.model import Model
from scenarios.people import Viewer
from scenarios.showing import Line
from scenarios.words import listed

ENTRIES_AT_A_TIME = 40


class Dispatch(Line):
    """A line of history."""

    bound: int
    at: datetime
    type: str
    by: str | None
    """Who acted, or nobody when the product did."""


class RollView(Model):
    number: int
    key: str
    bound: int
    sides: int
    value: int
    source: str
    secret_hash: str
    secret: str | None


class SealView(Model):
    bound: int
    secret_hash: str
    secret: str | None


@dataclass(frozen=True)
class History:
    campaign: Campaign
    state: Game
    viewer: Viewer

    def at(self, bound: int) -> Any:
        if bound == 0:
            return stored.start_of(self.campaign)
        if bound >= self.state.bound:
            return self.state if bound == self.state.bound else None
        closed = self.campaign.closed_bounds.filter(number=bound).first()
        return closed and stored.state_from(self.campaign, closed.state)

    def battle(self, number: int) -> Mapping[str, Any] | None:
        facts: Mapping[str, Any] | None = (
            self.campaign.battles.filter(number=number).values_list("facts", flat=True).first()
        )
        return facts

    def battles(self, *, topic: str | None = None, bound: int | None = None) -> list[Mapping[str, Any]]:
        found = _about(self.campaign.battles.reverse(), topic)
        return list((found if bound is None else found.filter(bound=bound)).values_list("facts", flat=True))

    def battles_after(self, number: int, most: int) -> list[tuple[int, Mapping[str, Any]]]:
        return list(self.campaign.battles.filter(number__gt=number).values_list("number", "facts")[:most])

    def lines(self, *, topic: str | None = None, news: bool = False, most: int = 200) -> list[Dispatch]:
        entries = _newest_first(_about(self._entries(), topic))
        told = (line for entry in entries for line in reversed(self._narrate(entry, topic)))
        return list(islice((line for line in told if line.news or not news), most))

    def bound_lines(self, bound: int) -> list[Dispatch]:
        """Oldest first. A line's place in this list is its address, so no ledger number ever shows."""
        return [line for entry in self._entries().filter(bound=bound) for line in self._narrate(entry)]

    def seals(self, bounds: Iterable[int]) -> dict[int, SealView]:
        return {
            seal.bound: SealView(
                bound=seal.bound,
                secret_hash=dice.commitment(seal.secret),
                secret=seal.secret if dice.revealed(self.campaign, seal.bound) else None,
            )
            for seal in self.campaign.seals.filter(bound__in=set(bounds))
        }

    def rolls(self, *, after: int = 0, bound: int | None = None, most: int = 1000) -> list[RollView]:
        found = self.campaign.rolls.filter(number__gt=after)
        rolls = list((found if bound is None else found.filter(bound=bound))[:most])
        seals = self.seals(roll.bound for roll in rolls)
        return [
            RollView(
                number=roll.number,
                key=roll.key,
                sides=roll.sides,
                value=roll.value,
                source="table" if roll.thrown else "server",
                **dict(seals[roll.bound]),
            )
            for roll in rolls
        ]

    def _entries(self) -> QuerySet[Entry]:
        """Not those that have arrived since the state was read, which it could not explain."""
        return self.campaign.entries.filter(number__lte=self.campaign.head)

    def _narrate(self, entry: Entry, topic: str | None = None) -> list[Dispatch]:
        scenario = stored.scenario_of(self.campaign)
        events = (e for e in stored.standing_events(scenario, entry) if topic is None or topic in e.topics())
        told = [(event.type, line) for event in events if (line := scenario.narrate(self.state, event, self.viewer))]
        if told and entry.waived:
            text = _("The umpire sets aside %(rules)s for this") % {"rules": listed(entry.waived)}
            told.insert(1, ("rule_waived", Line(text=text, link=told[0][1].link)))
        by = None if entry.player is None else self.viewer.names[entry.player].username
        return [Dispatch(**dict(line), bound=entry.bound, at=entry.at, type=kind, by=by) for kind, line in told]


def _about(found: QuerySet[Any], topic: str | None) -> QuerySet[Any]:
    return found if topic is None else found.filter(topics__contains=stored.topics_text([topic]))


def _newest_first(entries: QuerySet[Entry]) -> Iterator[Entry]:
    batch = list(entries.reverse()[:ENTRIES_AT_A_TIME])
    while batch:
        yield from batch
        if len(batch) < ENTRIES_AT_A_TIME:
            return
        batch = list(entries.filter(number__lt=batch[-1].number).reverse()[:ENTRIES_AT_A_TIME])
