"""Narrates a ledger's entries as lines of history for one viewer."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from campaign.game import serialize
from campaign.game.reading.recent import Recent
from campaign.models import Campaign, Entry
from scenarios.common.events import HAND_OVERS
from scenarios.common.places import viewer_before
from scenarios.core.contract import Game
from scenarios.core.i18n import listed
from scenarios.core.messages import Event, Refusal, TakeBack
from scenarios.core.people import Viewer
from scenarios.core.presentation import Line
from scenarios.engine import undo


class Dispatch(Line):
    """A line of history."""

    bound: int
    at: datetime
    type: str
    by: str | None
    """The username of whoever acted, or None if Map Room did."""
    taken_back: bool = False


@dataclass(frozen=True)
class Log:
    campaign: Campaign
    state: Game
    viewer: Viewer
    recent: Recent
    _latest: dict[tuple[bool, int], list[Dispatch]] = field(default_factory=dict, init=False)

    def lines(self, *, topic: str | None = None, news: bool = False, most: int = 200) -> list[Dispatch]:
        """Return the latest lines, newest first."""
        if topic is not None:
            return self._lines(serialize.newest_first(self.recent.about(topic)), topic, news, most)
        if (news, most) not in self._latest:
            self._latest[news, most] = self._lines(self.recent.newest_first(), None, news, most)
        return list(self._latest[news, most])

    def _lines(self, entries: Iterator[Entry], topic: str | None, news: bool, most: int) -> list[Dispatch]:
        told = (line for entry in entries for line in reversed(self.narrate(entry, topic)))
        return list(islice((line for line in told if not news or (line.news and not line.taken_back)), most))

    def of_bound(self, bound: int) -> list[Dispatch]:
        """Return one bound's lines, oldest first."""
        return [line for entry in self.recent.of_bound(bound) for line in self.narrate(entry)]

    def after(self, seen: tuple[int, ...]) -> Iterator[tuple[str, Dispatch]]:
        """Yield the lines after `seen` with their cursors (chapter, entry, line), which count only what he may see."""
        # Only those that have entries, since an imported file can number its seals as it likes.
        closed = self.recent.ledger.filter(chapter__gte=seen[0], chapter__lt=self.campaign.seal).order_by("chapter")
        for chapter in (*closed.values_list("chapter", flat=True).distinct(), self.campaign.seal):
            for count, entry in enumerate(self._counted(chapter), 1):
                lines = enumerate(self.narrate(entry), 1) if (chapter, count) >= seen[:2] else ()
                yield from ((f"{chapter}.{count}.{at}", line) for at, line in lines if (chapter, count, at) > seen)

    def cursor(self) -> str:
        """Return the cursor that comes after every line so far."""
        return f"{self.campaign.seal}.{len(self._counted(self.campaign.seal)) + 1}.0"

    def _counted(self, chapter: int) -> list[Entry]:
        """Return the entries that a cursor counts. One emptied by a correction stays, so that no cursor shifts."""

        def counts(entry: Entry) -> bool:
            if any(self._narrated(self.recent.events_of(self._subject(entry)))):
                return True
            return entry.replaced is not None and any(self._narrated(self._parsed(entry.events)))

        return list(filter(counts, self.recent.of_chapter(chapter)))

    def corrections_to(self, bound: int) -> list[Dispatch]:
        """Return the corrections that changed what this viewer is told of a bound, hiding any of secrets alone."""
        corrections = list(self.recent.ledger.filter(takes_back=None, bound__gte=bound).exclude(replacements={}))
        if not corrections:
            return []

        def lines(events: list[Any]) -> list[Line]:
            return [line for _kind, line in self._narrated(self._parsed(events))]

        said, found = {str(entry.number): entry.events for entry in self.recent.of_bound(bound)}, []
        for correction in corrections:
            changed = {number: events for number, events in correction.replacements.items() if number in said}
            if any(lines(events) != lines(said[number]) for number, events in changed.items()):
                found += self.narrate(correction)[:1]
            said |= changed
        return found

    def slip(self) -> str | None:
        """Return the text of the entry that this viewer could take back, if any."""
        newest_first = (
            (entry.number, undo.EntrySummary(entry.player, () if entry.taken_back else self.recent.events_of(entry)))
            for entry in self.recent.newest_first()
        )
        try:
            return undo.last_slip(self.recent.scenario, self.state, newest_first, TakeBack(), self.viewer).text
        except Refusal:
            return None

    def narrate(self, entry: Entry, topic: str | None = None) -> list[Dispatch]:
        subject = self._subject(entry)
        events = (event for event in self.recent.events_of(subject) if topic is None or topic in event.topics())
        told = list(self._narrated(events, self._viewer_after(subject.number)))
        if entry.takes_back:
            text = _("Taken back: %(text)s")
            told = [("taken_back", Line(text=text % {"text": x.text}, secret=x.secret)) for _kind, x in told[:1]]
        if told and entry.waived:
            text = _("The umpire sets aside %(rules)s for this") % {"rules": listed(entry.waived)}
            told.insert(1, ("rule_waived", Line(text=text, link=told[0][1].link)))
        # An umpire may change his own number by a hand-over, and someone who claims a place has none until it is made.
        names = self._viewer_after(entry.number - 1 if entry.umpire else entry.number).names
        by = None if entry.player is None else names[entry.player].username
        made: dict[str, Any] = {"bound": entry.bound, "at": entry.at, "by": by, "taken_back": entry.taken_back}
        return [Dispatch(**dict(line), type=kind, **made) for kind, line in told]

    def _subject(self, entry: Entry) -> Entry:
        """Return the entry whose events describe this one: itself or, for a take-back, the entry that it undoes."""
        return self.campaign.entries.get(number=entry.takes_back) if entry.takes_back else entry

    def _parsed(self, events: list[Any]) -> Iterable[Event]:
        return serialize.parse_events(self.recent.scenario, events)

    def _narrated(self, events: Iterable[Event], viewer: Viewer | None = None) -> Iterator[tuple[str, Line]]:
        narrate, viewer = self.recent.scenario.narrate, viewer or self.viewer
        return ((event.type, line) for event in events if (line := narrate(self.state, event, viewer)))

    def _viewer_after(self, number: int) -> Viewer:
        """Return the viewer, with each place named for whoever held it once the entry of this number was made."""
        made = bisect(self._hand_over_entries, number)
        return viewer_before(self.viewer, self.state.oversight.hand_overs[made:])

    @cached_property
    def _hand_over_entries(self) -> list[int]:
        if not self.state.oversight.hand_overs:
            return []
        return list(self.recent.about(HAND_OVERS).values_list("number", flat=True))
