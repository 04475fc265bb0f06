"""Every address that reads one campaign, worked out from the URL table so that a new one cannot be missed."""

import re

from django.urls import URLResolver, get_resolver

from scenarios.registry import SCENARIOS
from tests.scenarios.profiles import profile_of

ITEMS = {
    "nights": ["1"],
    "announcements": ["1"],
    "wall": ["none"],
    "calculators": ["force-list"],
    "gazette": ["1"],
    "photos": ["none"],
    "write-ups": ["1"],
    "battles": ["1"],
    "players": ["2", "3"],
    "people": ["2"],
}
ITEMS |= dict.fromkeys(("entries", "corrections"), ("end-turn-1", "plan-operation-1", "hide-vbk-1"))


def _filled(club, pattern):
    if pattern.endswith("*.csv"):
        return [each for role in ("invader", "pole") for each in _filled(club, pattern.replace("*.csv", f"{role}.csv"))]
    if "*" not in pattern:
        return [pattern]
    items = ITEMS | profile_of(club.campaign.scenario).page_items
    return [pattern.replace("*", item) for item in items[pattern.partition("/")[0]]]


def all_routes(resolver=None, prefix=""):
    """Each route of the site, as its whole pattern."""
    for route in (resolver or get_resolver()).url_patterns:
        pattern = prefix + str(route.pattern)
        yield from all_routes(route, pattern) if isinstance(route, URLResolver) else [pattern]


def _under(prefix):
    patterns = all_routes()
    return [re.sub(r"<\w+:\w+>", "*", each.removeprefix(prefix)) for each in patterns if each.startswith(prefix)]


def api_addresses(club):
    patterns = _under("api/v1/campaigns/<slug:slug>/")
    return [club.url + each for pattern in patterns for each in _filled(club, pattern)]


def page_addresses(club):
    own = [f"{address}/" for address in SCENARIOS[club.campaign.scenario].pages if address]
    patterns = [*_under("c/<slug:slug>/"), *own]
    return [club.page + each for pattern in patterns for each in _filled(club, pattern)]
