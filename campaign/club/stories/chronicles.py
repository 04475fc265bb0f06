"""The whole campaign on a few printable pages: the map by bounds, the standings, and the best of the write-ups."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from django.db.models import Count, Sum
from django.db.models.functions import Length
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.club.stories import contributions
from campaign.club.stories.gazettes import Gazette
from campaign.club.stories.models import Photo
from campaign.game.reading import Reading, read_invited
from campaign.http.campaign_pages import campaign_view, show
from scenarios.core.presentation import whole_number

MOST_CHAPTERS = 17
"""The most bounds that are told. With the map of the start, they make six rows of three."""
BEST = 6
MOST_CHOSEN = 40
WORTH_OF_A_PHOTO = 600
"""A photo counts for this many characters of a write-up."""


@dataclass
class CampaignChronicle:
    """A whole campaign's story. It is passed round and printed, so it shows an onlooker's view whoever asks."""

    reading: Reading

    def __post_init__(self) -> None:
        self.reading = read_invited(self.reading.campaign)
        if not (self.reading.scenario.theatre and self.reading.campaign.last_closed):
            raise Http404

    @cached_property
    def chapters(self) -> list[Gazette]:
        """Return the gazette of every bound or, in a long campaign, of bounds at even steps up to the last."""
        last = self.reading.campaign.last_closed
        steps = range(1, MOST_CHAPTERS + 1)
        return [Gazette(self.reading, bound) for bound in sorted({-(-last * step // MOST_CHAPTERS) for step in steps})]

    @cached_property
    def told(self) -> list[int]:
        """Return the battles that have a write-up or a photo, the most fully told first."""
        weights = Counter[int]()
        written = contributions.write_ups_in(self.reading).order_by().values_list("battle")
        weights.update(dict(written.annotate(length=Sum(Length("text")))))
        shown = contributions.photos_in(self.reading).filter(status=Photo.READY).order_by().values_list("battle")
        weights.update({battle: count * WORTH_OF_A_PHOTO for battle, count in shown.annotate(Count("pk"))})
        return sorted(weights, key=lambda battle: (-weights[battle], battle))

    def best(self, most: int = BEST) -> list[Mapping[str, Any]]:
        """Return the facts of the most fully told of the battles whose results stand."""
        stored = map(self.reading.history.battle, self.told)
        return list(islice((facts for facts in stored if facts and facts["status"] == "resolved"), most))


@require_safe
@campaign_view
def page(request: HttpRequest, reading: Reading) -> HttpResponse:
    found = CampaignChronicle(reading)
    best = {facts["id"]: facts for facts in found.best(MOST_CHOSEN)}
    ticked = {whole_number(each) for each in request.GET.getlist("battle")}
    chosen = [each for each in best if each in ticked] if "chosen" in request.GET else list(best)[:BEST]
    offered: list[Any] = [found.reading.battle_view(best[number]) for number in sorted(best)]
    context = {
        **(reading.scenario.pages["standings"].show(found.reading.ask()) or {}),
        "chronicle": found,
        "last": found.chapters[-1],
        "offered": offered,
        "chosen": chosen,
        "battles": [each for each in offered if each.id in chosen],
    }
    return show(request, reading, reading.theatre.chronicle.chronicle_template, context)
