"""One player's part in a campaign of battles: his record against each opponent, and his photos.

A record goes with a place on the roster, as the standings do, so a successor takes it over. Photos stay their taker's.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.http import Http404

from campaign.club.stories import contributions
from campaign.club.stories.models import Photo
from campaign.game.reading import Reading
from scenarios.core.i18n import plain
from scenarios.core.model import Model


class HeadToHead(Model):
    """A player's record against one opponent. A battle with partners counts against each of the other side."""

    player: str
    number: int
    name: str
    played: int
    won: int = 0
    drawn: int = 0
    lost: int = 0


@dataclass(frozen=True)
class Career:
    battles: list[int]
    """The numbers of those that have been resolved, newest first."""
    opponents: list[HeadToHead]
    """The most often met come first."""
    photos: list[contributions.Signed[Photo]]


def career_of(reading: Reading, number: int) -> Career:
    place = next((each for each in reading.roster if each.number == number), None)
    if place is None:
        raise Http404
    encounters = list(reading.theatre.chronicle.encounters(reading.ask(), number))
    outcomes: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for encounter in encounters:
        for opponent in encounter.opponents:
            outcomes[opponent][encounter.outcome] += 1
    names = reading.viewer.names
    opponents = [
        HeadToHead(player=names[each].username, number=each, name=names[each].name, played=record.total(), **record)
        for each, record in outcomes.items()
    ]
    photos = contributions.photos_in(reading).filter(contributions.written_by(place), status=Photo.READY)
    return Career(
        battles=[each.battle for each in encounters],
        opponents=sorted(opponents, key=lambda each: (-each.played, plain(each.name))),
        photos=[contributions.signed(reading, each) for each in photos.reverse()],
    )
