"""Two campaigns that differ only in one side's secrets must give everyone else the same replies."""

import re
from collections.abc import Mapping
from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from django.http import QueryDict

from campaign.models import Campaign, Entry, Invitation, Seal, new_code
from campaign.web.typed import nested
from scenarios.core.presentation import Ask
from tests.web.routes import api_addresses, page_addresses

RANDOM = r'name="(csrfmiddlewaretoken|_key)" value="[^"]*"'
QUERIES = {"?bound=1": {"bound"}, "?bound=2&role=invader": {"bound", "role"}, "?role=pole": {"role"}}
"""Each is sent to the addresses that look for one of its names. To the others it would make no difference."""
EVERY_NAME = {"bound", "role"}


class WatchedQuery(QueryDict):
    """Notes the names that a view looks for."""

    def __init__(self, text="", **options):
        self.text, self.consulted = text, set()
        super().__init__(text, **options)

    def __getitem__(self, name):
        self.consulted.add(name)
        return super().__getitem__(name)

    def __contains__(self, name):
        self.consulted.add(name)
        return super().__contains__(name)

    def getlist(self, name, default=None):
        self.consulted.add(name)
        return super().getlist(name, default)

    def __iter__(self):
        self.consulted |= EVERY_NAME
        return super().__iter__()

    def __len__(self):
        self.consulted |= EVERY_NAME
        return super().__len__()

    def lists(self):
        self.consulted |= EVERY_NAME
        return super().lists()


class WatchedTyped(Mapping):
    """A scenario's page is handed a copy of the whole query. This copy notes which names the page looks for."""

    def __init__(self, typed, consulted):
        self._typed, self._consulted = typed, consulted

    def __getitem__(self, name):
        self._consulted.add(name)
        return self._typed[name]

    def __iter__(self):
        self._consulted |= EVERY_NAME
        return iter(self._typed)

    def __len__(self):
        self._consulted |= EVERY_NAME
        return len(self._typed)


@contextmanager
def watching_queries():
    """Have each request's `GET.consulted` hold the names that were looked for, by a view or by a scenario's page."""
    queries = []

    def unwatched_copy(query):
        queries.append(query)
        return nested(QueryDict(query.text))

    def watched_ask(*args, **options):
        ask = Ask(*args, **options)
        return replace(ask, typed=WatchedTyped(ask.typed, queries.pop().consulted)) if queries else ask

    with (
        patch("django.core.handlers.wsgi.QueryDict", WatchedQuery),
        patch("campaign.web.pages.nested", unwatched_copy),
        patch("campaign.game.reading.viewing.Ask", watched_ask),
    ):
        yield


def same_dice(club, secret_rolls="same"):
    """Makes the dice that are still to come fall alike in any two campaigns."""
    Seal.objects.filter(campaign=club.campaign).update(secret="same")
    Seal.objects.filter(campaign=club.campaign, number=0).update(secret=secret_rolls)


def replies(club, client, probes=(), only=None):
    """To every route and to a preview of each probe, with what must differ between two campaigns made the same."""
    Campaign.objects.filter(slug="same").exclude(slug=club.slug).update(slug=new_code())
    Entry.objects.update(at="1939-09-01T04:45Z")
    same_dice(club)
    Invitation.objects.all().delete()
    Invitation.objects.create(campaign=club.campaign, code="same")
    Campaign.objects.filter(slug=club.slug).update(slug="same", epoch="same", stamp=new_code())
    club.slug, club.url, club.page = "same", "/api/v1/campaigns/same/", "/c/same/"
    found = {}

    def fetch(address):
        reply = client.get(address)
        body = reply.getvalue().decode(errors="backslashreplace")
        found[address] = (reply.status_code, reply.get("ETag"), re.sub(RANDOM, "", body))
        return reply.wsgi_request

    if only:
        for address in only:
            fetch(address)
        return found
    with watching_queries():
        for address in [*api_addresses(club), *page_addresses(club)]:
            consulted = fetch(address).GET.consulted
            for query in (query for query, names in QUERIES.items() if names & consulted):
                fetch(address + query)
    assert {club.url + "?bound=1", club.page + "dispatches/?bound=1"} <= set(found)
    assert sum(reply[0] == 200 for reply in found.values()) > 20
    for action in [{"type": "take_back"}, *probes]:
        reply = client.post(club.url + "actions/?preview=true", action, content_type="application/json")
        found[str(action)] = (reply.status_code, reply.text)
    return found


def differences(play, client, probes=(), only=None):
    """`play(False)` and `play(True)` each give a campaign. Returns the requests whose replies differ."""
    one, other = (replies(play(which), client, probes, only) for which in (False, True))
    return [request for request in one | other if one.get(request) != other.get(request)]


def shows_at(play, client, *addresses):
    """Return whether the two campaigns differ at each of these addresses, as they must for the secret's owner."""
    return differences(play, client, only=addresses) == list(addresses)
