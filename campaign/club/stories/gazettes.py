"""A gazette for each closed bound. Nothing of it is stored, so it always shows the history as it now stands."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.club.stories import contributions
from campaign.game.reading import Reading, read_invited
from campaign.game.reading.log import Dispatch
from campaign.http.campaign_pages import campaign_view, number_in, show
from scenarios.core.club_night import Statistic
from scenarios.core.presentation import Context

GAZETTES_A_PAGE = 12


@dataclass
class Gazette:
    """One closed bound's gazette. It is passed round and printed, so it shows an onlooker's view whoever asks."""

    reading: Reading
    bound: int

    def __post_init__(self) -> None:
        self.reading = read_invited(self.reading.campaign)
        if not 1 <= self.bound <= self.reading.campaign.last_closed:
            raise Http404

    @property
    def stage(self) -> str:
        return self.reading.scenario.stage(self.reading.state, self.bound)

    @cached_property
    def lines(self) -> list[Dispatch]:
        told = self.reading.log.of_bound(self.bound)
        return [line for line in told if not line.taken_back and line.type != "taken_back"]

    @property
    def news(self) -> list[Dispatch]:
        return [line for line in self.lines if line.news]

    @cached_property
    def corrections(self) -> list[Dispatch]:
        return self.reading.log.corrections_to(self.bound)

    @property
    def closed(self) -> datetime | None:
        """Return when the bound closed. Corrections are skipped, as those made after the end fall in the last bound."""
        return next((line.at for line in reversed(self.lines) if line not in self.corrections), None)

    @cached_property
    def headline(self) -> tuple[str, str]:
        if theatre := self.reading.scenario.theatre:
            return theatre.chronicle.headline(*self._states, self.reading.viewer.names)
        # A turn's last line often only announces the next turn.
        following = self.bound < self.reading.state.bound
        coming = self.reading.scenario.stage(self.reading.state, self.bound + 1) if following else None
        public = (line for line in reversed(self.news) if line not in self.corrections)
        lead = next((line for line in public if not (coming and coming in line.text)), None)
        return (lead.text, lead.detail) if lead else (_("%(stage)s is over") % {"stage": self.stage}, "")

    @cached_property
    def score(self) -> list[Statistic]:
        """Return the score as the bound closed."""
        night = self.reading.scenario.club_night
        return list(night.score(self._states[1], self.reading.viewer)) if night else []

    @cached_property
    def contents(self) -> Context:
        """Return the context for the scenario's own gazette template."""
        reading, theatre = self.reading, self.reading.scenario.theatre
        ask = reading.ask(str(self.bound))
        return theatre.chronicle.gazette(ask, *self._states) if theatre else {}

    @cached_property
    def _states(self) -> tuple[Any, Any]:
        return self.reading.history.at(self.bound - 1), self.reading.history.at(self.bound)


@require_safe
@campaign_view
def index(request: HttpRequest, reading: Reading) -> HttpResponse:
    last = reading.campaign.last_closed
    newest = min(number_in(request, "bound") or last, last)
    earlier = max(newest - GAZETTES_A_PAGE, 0)
    gazettes = [Gazette(reading, bound) for bound in range(newest, earlier, -1)]
    return show(
        request, reading, "club/stories/gazettes.html", {"gazettes": gazettes, "earlier": earlier, "live": True}
    )


@require_safe
@campaign_view
def gazette(request: HttpRequest, reading: Reading, bound: int) -> HttpResponse:
    found, theatre = Gazette(reading, bound), reading.scenario.theatre
    context = {
        **found.contents,
        "gazette": found,
        "live": True,
        "previous": Gazette(reading, bound - 1) if bound > 1 else None,
        "next": Gazette(reading, bound + 1) if bound < reading.campaign.last_closed else None,
        "own_battles": [
            each.id for each in found.contents.get("battles", ()) if contributions.fought_in(reading, each.id)
        ],
    }
    return show(
        request, reading, theatre.chronicle.gazette_template if theatre else "club/stories/gazette.html", context
    )
