"""Pages, actions and previews in a long campaign, against a usual one."""

from collections import defaultdict
from statistics import median

from tests.bench.measures import Figure, medians, ratio

MOST = 1.5
PAGES = {
    "map page": "",
    "standings": "standings/",
    "battles": "battles/",
    "a battle": "battles/1/",
    "a player's page": "people/2/",
    "players": "players/",
    "booking": "book/",
    "dispatches": "dispatches/",
    "dice": "dice/",
    "a gazette": "gazette/1/",
    "club nights": "nights/",
    "wall display": "wall/",
}
UMPIRES_PAGES = {"desk": "desk/", "pairings": "pairings/", "corrections": "corrections/"}


def figures(site, usual, long, options):
    taken = {usual: defaultdict(list), long: defaultdict(list)}
    for _turn in range(options.turns):
        for club, times in taken.items():
            for name, seconds in _one_battle(club):
                times[name].append(1000 * seconds)
    for name, times in taken[usual].items():
        yield ratio(f"{name}, long against usual", median(taken[long][name]), median(times), MOST)


def _one_battle(club):
    """Yield the seconds of each action of a battle, and then of each page when first opened after it."""
    battle = club.book()
    first, second = club.onlookers(battle)[:2]
    yield "a report", club.report(battle).seconds
    yield "a confirmation, until it is resolved", club.confirm(battle)
    for member, pages in ((first, PAGES), (club.umpire, UMPIRES_PAGES)):
        for name, address in pages.items():
            yield name, member.open(member.page + address).seconds
    yield "map page, unchanged", first.open(first.page).seconds
    yield "the API's state", second.state().seconds
    yield "the API's state, unchanged", second.state().seconds


def amending(site, usual, long, options):
    def preview_of(club):
        change = club.amendment()

        def preview():
            reply = club.umpire.act("amend", preview=True, battle=1, reason="Misheard", **change)
            assert reply.json()["changes"]
            return reply.seconds

        return preview

    ms = medians([()] * (1 + options.turns // 3), usual=preview_of(usual), long=preview_of(long))
    linear = options.long / options.usual
    yield Figure("preview of an amendment to bound 1", ms["usual"], "ms", 1000)
    yield ratio(f"the same, long against usual ({linear:g} is linear)", ms["long"], ms["usual"], linear)
