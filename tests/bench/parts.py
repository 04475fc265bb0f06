"""The parts of the benchmark, each with the campaigns that it needs."""

from collections.abc import Callable
from dataclasses import dataclass

from tests.bench import closes, crowd, history, imports, map_page, weights
from tests.bench.measures import Figure

MOST_MEGABYTES = 300
RULESETS = {"poland": "Poland", "hexes": "Hex empires"}
MAPS = RULESETS | {"normandy": "Two-sided front"}


@dataclass(frozen=True)
class Part:
    title: str
    campaigns: Callable
    measure: Callable
    weighed_every: float | None = 0.5
    """The seconds between readings of the server's memory."""

    def figures(self, site, options):
        if self.weighed_every is None:
            yield from self.measure(site, options)
            return
        weights.use_every_library(next(iter(site.clubs.values())))
        with weights.Memory(site.servers[0].pid, self.weighed_every) as memory:
            yield from self.measure(site, options)
        yield Figure(f"Peak memory: {self.title}", memory.peak / 1e6, "MB", MOST_MEGABYTES)


def _poland(options):
    return {"poland": (12, options.usual)}


def _usual(options):
    return _poland(options) | {"hexes": (12, options.usual, "hex-empires")}


def _maps(options):
    return _usual(options) | {"normandy": (12, options.usual, "two-sided-front")}


def _usual_and_long(options):
    return _usual(options) | {f"long-{slug}": (12, options.long, *size[2:]) for slug, size in _usual(options).items()}


def _crowd(options):
    presets = [(), ("hex-empires",)]
    return {f"club-{number}": (10, options.usual, *presets[number % 2]) for number in range(options.clubs)}


def _map_page(site, options):
    for slug, name in MAPS.items():
        yield from _named(name, map_page.figures(site, slug, options.turns))


def _each_ruleset(figures):
    def measure(site, options):
        for slug, name in RULESETS.items():
            yield from _named(name, figures(site, site.clubs[slug], site.clubs[f"long-{slug}"], options))

    return measure


def _named(name, figures):
    for figure in figures:
        figure.name = f"{name}: {figure.name}"
        yield figure


def _watching(site, options):
    return crowd.figures([club for slug, club in site.clubs.items() if slug.startswith("club-")], options.seconds)


def _delivery(site, options):
    weights.start_a_slow_delivery(site.clubs["posting"], site.hook)
    return ()


PARTS = {
    "map": Part("the map page", _maps, _map_page),
    "history": Part("ten times the history", _usual_and_long, _each_ruleset(history.figures)),
    "crowd": Part("the crowd", _crowd, _watching),
    "previews": Part("previews of amendments", _usual_and_long, _each_ruleset(history.amending)),
    "close": Part("the largest conquest", lambda options: {"largest": (100, 2, "largest")}, closes.figures),
    "imports": Part("imports", _usual_and_long, _each_ruleset(imports.figures), 0.1),
    "pack": Part("the largest pack", _poland, imports.largest_pack, 0.1),
    "pack-import": Part("importing the largest pack's campaign", _poland, imports.largest_packs_campaign, 0.1),
    "chat": Part("posting to a chat service", lambda options: {"posting": (4, 1)}, _delivery),
    "thousand": Part("two web processes, with Redis", _crowd, _watching, None),
}
