"""Two campaigns that differ only in one side's secrets give everyone else the same replies."""

import re

import pytest
from django.test import Client

from campaign.models import Campaign, Entry, Invitation, Seal, new_code
from tests.server.routes import api_addresses, page_addresses
from tests.support.club import CAST

RANDOM = r'name="(csrfmiddlewaretoken|_key)" value="[^"]*"'


def replies(club, client):
    """With what must differ between any two campaigns made the same."""
    Campaign.objects.exclude(slug=club.slug).update(slug="away")
    Entry.objects.update(at="1939-09-01T04:45Z")
    Seal.objects.update(secret="same")
    Invitation.objects.all().delete()
    Invitation.objects.create(campaign=club.campaign, code="same")
    Campaign.objects.filter(slug=club.slug).update(slug="same", stamp=new_code())
    club.slug, club.url, club.page = "same", "/api/v1/campaigns/same/", "/c/same/"
    found = {}
    for address in [*api_addresses(club), *page_addresses(club)]:
        for query in ("", "?bound=1"):
            reply = client.get(address + query)
            found[address + query] = (reply.status_code, reply.get("ETag"), re.sub(RANDOM, "", reply.text))
    for action in PROBES:
        reply = client.post(club.url + "actions/?preview=true", action, content_type="application/json")
        found[str(action)] = (reply.status_code, reply.text)
    return found


PROBES = [
    {"type": "close_bound", "bound": 1},
    {"type": "end_campaign", "bound": 1},
    {"type": "void", "battle": 1, "reason": "To see"},
    {"type": "void", "battle": 2, "reason": "To see"},
    *({"type": "negate", "battle": 1, "target": 2, "was": was} for was in (0, 2)),
]


def differences(found, client, secret):
    seen = []
    for hidden in (False, True):
        club = found(cast={**CAST, "german2": "german", "umpire": "soviet"}, public=True)
        club.both_invaders_win()
        if hidden:
            secret(club)
        club.do("german2", "jump_off", town="wielun")
        seen.append(replies(club, client))
    assert sum(reply[0] == 200 for reply in seen[0].values()) > 60
    return [address for address in seen[0] if seen[0][address] != seen[1][address]]


def negate(club):
    club.do("german", "negate", battle=1, target=2)


@pytest.mark.parametrize("who", ["soviet", "pole", "umpire", None])
def test_a_negation_shows_nowhere_to_the_other_sides(found, client_for, who):
    assert differences(found, client_for(who) if who else Client(), negate) == []


def test_his_own_side_does_see_it(found, client_for):
    assert {"/api/v1/campaigns/same/", "/c/same/dispatches/"} <= set(differences(found, client_for("german2"), negate))
