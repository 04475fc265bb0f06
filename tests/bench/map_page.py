"""The map page against the floor, with its queries and its weight."""

from itertools import cycle, islice

from tests.bench import weights
from tests.bench.measures import Figure, medians, ratio

READS_A_TURN = 10
MOST_QUERIES = 8


def figures(site, slug, turns):
    club, queries = site.clubs[slug], site.seeded[slug]["queries"]
    yield from _unchanged(club, turns * READS_A_TURN)
    yield from _after_a_result(club, turns)
    yield Figure("map page, queries", queries["unchanged"], "", MOST_QUERIES)
    yield Figure("the same, the first after an action", queries["action"], "", MOST_QUERIES)
    yield Figure("the same, the first after a reply or an announcement", queries["edition"], "", MOST_QUERIES)
    page, everything = weights.first_visit(site.url, club.players[0])
    yield Figure("first visit, everything", everything / 1000, "kB", 200)
    yield Figure("first visit, the page itself", page / 1000, "kB", 40)


def _unchanged(club, reads):
    etags = {each: each.state().etag for each in club.players}
    ms = medians(
        islice(cycle(zip(club.players)), reads),
        floor=lambda one: one.open("/floor/").seconds,
        page=lambda one: one.watch().seconds,
        poll=lambda one: one.poll().seconds,
        api_poll=lambda one: one.state(etags[one]).seconds,
    )
    yield Figure("the floor", ms["floor"], "ms")
    yield ratio("map page, unchanged, against the floor", ms["page"], ms["floor"], 4)
    yield ratio("a page's poll, against the floor", ms["poll"], ms["floor"])
    yield ratio("a REST client's poll, against the floor", ms["api_poll"], ms["floor"])


def _after_a_result(club, battles):
    def reported():
        battle = club.book()
        club.report(battle)
        return battle, *club.onlookers(battle)[:2]

    ms = medians(
        (reported() for _battle in range(battles)),
        resolved=lambda battle, first, second: club.confirm(battle),
        first=lambda battle, first, second: first.open(first.page).seconds,
        floor=lambda battle, first, second: first.open("/floor/").seconds,
        second=lambda battle, first, second: second.open(second.page).seconds,
    )
    yield ratio("map page, a member's first after a change, against the floor", ms["first"], ms["floor"], 5)
    yield ratio("the same for the next member, when the map has been drawn", ms["second"], ms["floor"], 5)
    yield Figure("from a confirmation until it is resolved", ms["resolved"], "ms", 200)
