"""Each figure, with its goal."""

from dataclasses import dataclass
from itertools import cycle, islice
from statistics import median, quantiles

from tests.bench import crowd, weights
from tests.bench.members import figures

READS = 400
BATTLES = 30
PREVIEWS = 13


@dataclass
class Figure:
    name: str
    value: float
    unit: str
    goal: float | None = None
    beside: str = ""

    @property
    def missed(self):
        return self.goal is not None and self.value > self.goal

    def __str__(self):
        value = (
            f"{self.value:.2f}"
            if self.unit == "×"
            else f"{self.value:.{1 if 0 < self.value % 1 < self.value < 20 else 0}f}"
        )
        return f"{value} {self.unit}".strip() + (f" ({self.beside})" if self.beside else "") + " MISS" * self.missed


def medians(rounds, **requests):
    """In milliseconds. The requests take turns, so that whatever else the machine does falls on all alike."""
    taken = [[request(*given) for request in requests.values()] for given in rounds]
    return {name: 1000 * median(each) for name, each in zip(requests, zip(*taken, strict=True), strict=True)}


def ratio(name, one, other, goal=None):
    return Figure(name, one / other, "×", goal, f"{one:.1f} ms")


def reading(usual, long):
    etags = {each: each.state().etag for each in usual.players}
    ms = medians(
        islice(cycle(zip(usual.players, long.players, strict=True)), READS),
        floor=lambda one, old: one.open("/floor/").seconds,
        page=lambda one, old: one.open(one.page).seconds,
        long_page=lambda one, old: old.open(old.page).seconds,
        poll=lambda one, old: one.open(f"{one.page}tag/").seconds,
        api_poll=lambda one, old: one.state(etags[one]).seconds,
        state=lambda one, old: one.state().seconds,
        long_state=lambda one, old: old.state().seconds,
    )
    yield Figure("The floor", ms["floor"], "ms")
    yield ratio("Map page, against the floor", ms["page"], ms["floor"], 5)
    yield ratio("A page's poll, against the floor", ms["poll"], ms["floor"])
    yield ratio("A REST client's poll, against the floor", ms["api_poll"], ms["floor"])
    yield ratio("Map page, long against usual", ms["long_page"], ms["page"], 1.5)
    yield ratio("State, long against usual", ms["long_state"], ms["state"], 1.5)


def amending(usual, long, longer_by):
    def preview(club):
        change = {"battle": 1, "reason": "Miscounted", **figures(0, 300)}
        reply = club.umpire.act("amend", preview=True, **change)
        assert reply.json()["changes"]
        return reply.seconds

    ms = medians([()] * PREVIEWS, usual=lambda: preview(usual), long=lambda: preview(long))
    yield Figure("Preview of an amendment to bound 1", ms["usual"], "ms", 1000)
    yield ratio(f"The same, long against usual ({longer_by:g} is linear)", ms["long"], ms["usual"], longer_by)


def playing(usual, long):
    def battle_in(club):
        battle = club.book()
        onlookers = [each for each in club.players if each.name not in (battle["invader"], battle["pole"])]
        first, second = onlookers[:2]
        report, awards = club.report(battle).seconds, club.confirm(battle)
        return report, awards, first.open(first.page).seconds, second.state().seconds, first.open("/floor/").seconds

    taken = [(battle_in(usual), battle_in(long)) for _battle in range(BATTLES)]
    (action, awards, page, state, floor), old = (
        [1000 * median(each) for each in zip(*club, strict=True)] for club in zip(*taken, strict=True)
    )
    yield ratio("Map page, a member's first after a change, against the floor", page, floor)
    yield ratio("The same, long against usual", old[2], page, 1.5)
    yield ratio("State after a change, long against usual", old[3], state, 1.5)
    yield ratio("One action, long against usual", old[0], action, 1.5)
    yield Figure("From confirmation to awards", awards, "ms", 200)


def queries(counted):
    yield Figure("Map page, queries", counted["unchanged"], "", 8)
    yield Figure("The same, the first after a change", counted["changed"], "", 8)


def visiting(url, usual):
    page, everything = weights.first_visit(url, usual.players[0])
    yield Figure("First visit, everything", everything / 1000, "kB", 200)
    yield Figure("First visit, the page itself", page / 1000, "kB", 40)


def watching(clubs, seconds):
    waits, errors, battles = crowd.watch(clubs, seconds)
    members, work = sum(len(club.players) for club in clubs), f"{len(waits)} requests, {battles} battles"
    yield Figure(f"{members} members polling, errors", len(errors), "", 0, str(errors[0]) if errors else work)
    yield Figure(f"{members} members polling, p99", 1000 * quantiles(waits, n=100)[98], "ms", 250)
