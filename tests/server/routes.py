"""Every address that reads one campaign, worked out from the URL table so that a new one cannot be missed."""

import re

from campaign.api.urls import urlpatterns as api_routes
from campaign.web.urls import urlpatterns as web_routes
from scenarios.registry import SCENARIOS

ITEMS = {
    "battles": ["1", "2", "3"],
    "towns": ["plock", "luck"],
    "commands": ["2-german", "2-polish", "3-soviet", "4-polish"],
    "players": ["2", "3"],
}


def _filled(pattern):
    if "*" not in pattern:
        return [pattern]
    return [pattern.replace("*", item) for item in ITEMS[pattern.partition("/")[0]]]


def _under(routes, prefix):
    patterns = (str(route.pattern) for route in routes)
    return [re.sub(r"<\w+:\w+>", "*", each.removeprefix(prefix)) for each in patterns if each.startswith(prefix)]


def api_addresses(club):
    return [club.url + each for pattern in _under(api_routes, "campaigns/<slug:slug>/") for each in _filled(pattern)]


def page_addresses(club):
    own = [f"{address}/" for address in SCENARIOS[club.campaign.scenario].pages if address]
    return [club.page + each for pattern in [*_under(web_routes, "c/<slug:slug>/"), *own] for each in _filled(pattern)]
