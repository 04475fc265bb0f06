"""Size, nesting and rate. The figures are those of docs/reference/limits.md."""

import io
import json

import pytest
from django.db import connection
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, resolve

from campaign.accounts.models import Member
from campaign.game import invitations
from campaign.infra import rate_limits
from campaign.models import Campaign
from campaign.site import route_limits
from campaign.site.request_limits import Guard
from tests.support.club import figures
from tests.support.members import PASSWORD

MB = 2**20
VICTORY = "/api/v1/scenarios/leningrad-1941/calculators/victory/"
FORM = "application/x-www-form-urlencoded"


class Endless(io.RawIOBase):
    taken = 0

    def read(self, size=-1):
        self.taken += size
        return b" " * size


def claim(client, address, size):
    """The status for a body of this size, and how much of it was read."""
    body = Endless()
    reply = client.generic("POST", address, CONTENT_LENGTH=str(size), CONTENT_TYPE="text/plain", **{"wsgi.input": body})
    return reply.status_code, body.taken


def use_up(rate, spender, leaving=0):
    for _each in range(rate.most - leaving):
        rate_limits.spend(rate, spender)


def test_every_route_with_a_limit_of_its_own_exists():
    named = {
        *route_limits.LARGER_AFTER_LOGIN,
        *route_limits.COSTLY_TO_READ,
        *route_limits.COSTLY_TO_WRITE,
        *route_limits.DOORS,
    }
    assert named | route_limits.UNCOUNTED <= set(get_resolver().reverse_dict)


def test_an_oversized_body_is_refused_unread(club, client, client_for):
    for address in ("/login/", club.page, club.url + "actions/", VICTORY):
        for sender in (client, client_for("umpire")):
            assert claim(sender, address, 5 * MB // 2 + 1) == (413, 0), address
    assert "2.5 MB at most" in client.post("/login/", {"username": "x" * 3 * MB}).text


def test_photos_and_imports_may_be_larger_but_only_after_login(club, client, client_for, api_for):
    story = f"battles/{club.fight()}/"
    pages = {f"{club.page}{story}story/": 241 * MB, "/import/": 201 * MB}
    api = {f"{club.url}{story}photos/": 241 * MB, "/api/v1/imports/": 201 * MB}
    sheets = (
        (client_for("pole"), f"{club.page}battles/1/import/upload/"),
        (club.api("pole"), "/api/v1/force-lists/read/"),
    )
    for sender, address in sheets:
        assert claim(sender, address, 20 * MB)[0] != 413
        assert claim(sender, address, 21 * MB + 1) == claim(client, address, 3 * MB) == (413, 0)
    for sender, larger in ((client_for("pole"), pages), (club.api("pole"), api)):
        for address, most in larger.items():
            assert claim(sender, address, 100 * MB)[0] != 413
            assert claim(sender, address, most + 1) == claim(client, address, 3 * MB) == (413, 0)
    assert claim(api_for("pole", may_write=False), "/api/v1/imports/", 3 * MB) == (413, 0)
    assert "/login/?next=/import/" in client.post("/import/", {"file": "x" * 3 * MB}).text


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("[" * 31 + "]" * 31, 422, "whole number"),
        ("[" * 32 + "]" * 32, 422, "32 deep"),
        ('{"a":' * 50_000 + "1" + "}" * 50_000, 422, "32 deep"),
        (json.dumps([0] * 19_998), 422, "whole number"),
        (json.dumps([0] * 19_999), 413, "20000 values"),
    ],
    ids=range(5),
)
def test_json_has_a_depth_and_a_breadth(client, text, status, words):
    reply = client.post(VICTORY, f'{{"bid": {text}}}', content_type="application/json")
    assert (reply.status_code, words in reply.json()["detail"]) == (status, True)


def test_a_form_with_too_many_fields_is_told_the_limit(client, db):
    for reply in (client.post("/login/", "a=1&" * 6001, content_type=FORM), client.get("/login/?" + "a&" * 6001)):
        assert (reply.status_code, "6000 fields" in reply.text) == (413, True)


@pytest.mark.parametrize("logged_in", [True, False])
def test_300_pages_at_one_address_can_poll_all_evening(clock, logged_in):
    request, guard = RequestFactory().get("/c/autumn/tag/"), Guard(None)
    request.resolver_match = resolve(request.path)
    people = [Member(pk=number if logged_in else None) for number in range(1, 301)]
    for _poll in range(100):
        clock.now += 3
        for request.user in people:
            assert guard.process_view(request) is None
    # Nothing is owed beyond the last round, so any number of further rounds would pass too.
    assert max(rate_limits._clear_at.values()) < clock.now + 3


def test_counting_adds_no_query(club, client_for, clock, settings):
    def queries():
        page, api, counts = client_for("pole"), club._api_for("pole"), []
        for sender, address in ((page, club.page + "tag/"), (page, club.page), (api, club.url)):
            sender.get(address)
            with CaptureQueriesContext(connection) as made:
                assert sender.get(address).status_code == 200
            counts.append(len(made))
        return counts

    guarded = queries()
    settings.MIDDLEWARE = [each for each in settings.MIDDLEWARE if "guard" not in each]
    assert guarded == queries()


def test_a_member_who_asks_too_fast_holds_up_nobody_else(club, member, client_for, clock):
    use_up(rate_limits.REQUESTS, member("pole").pk)
    refused, page = club.get("pole"), client_for("pole").get(club.page)
    assert (refused.status_code, refused["Retry-After"], refused.json()["status"]) == (429, "1", 429)
    assert (page.status_code, page["Retry-After"], "Try again in 1 second." in page.text) == (429, "1", True)
    assert club.get("german").status_code == 200
    clock.now += 1
    assert club.get("pole").status_code == 200


def test_a_stranger_who_floods_the_halls_address_shuts_no_door(club, client, clock):
    use_up(rate_limits.STRANGERS, "127.0.0.1")
    assert client.get("/", headers={"X-Forwarded-For": "192.0.2.1", "Cookie": "sessionid=forged"}).status_code == 429
    for door in ("/login/", "/healthz", invitations.link(club.campaign.pk).get_absolute_url()):
        assert client.get(door).status_code == 200
    assert client.post("/login/", {"username": "pole", "password": PASSWORD}, follow=True).status_code == 200


def test_a_form_that_came_too_fast_is_kept_unless_another_site_sent_it(club, member, client_for, clock):
    use_up(rate_limits.WRITES, member("german").pk)
    head, phone = club.campaign.head, client_for("german")
    for origin, kept in (("http://testserver", True), ("http://elsewhere.example", False)):
        reply = phone.post(club.page, "type=jump_off&town=mlawa", content_type=FORM, headers={"Origin": origin})
        assert (reply.status_code, 'name="town" value="mlawa"' in reply.text) == (429, kept)
    assert (club.campaign.head, phone.get(club.page).status_code) == (head, 200)


@pytest.mark.parametrize(
    ("method", "address", "who", "rate"),
    [
        ("POST", VICTORY, None, rate_limits.CALCULATIONS),
        ("GET", "/calculators/leningrad-1941/victory/", None, rate_limits.CALCULATIONS),
        ("POST", "/api/v1/force-lists/read/", None, rate_limits.FILES),
        ("GET", "/api/v1/campaigns/autumn/battles.csv", None, rate_limits.FILES),
        ("POST", "/sample/", None, rate_limits.SAMPLES),
        ("POST", "/api/v1/campaigns/autumn/actions/?preview=true", "umpire", rate_limits.WRITES),
        *[("POST", each, "umpire", rate_limits.CAMPAIGNS) for each in ("/new/", "/import/", "/c/autumn/export/")],
        *[("POST", f"/api/v1/{each}/", "umpire", rate_limits.CAMPAIGNS) for each in ("campaigns", "imports")],
        ("POST", "/api/v1/campaigns/autumn/export/", "umpire", rate_limits.CAMPAIGNS),
    ],
)
def test_costly_work_has_its_own_rate(found, member, client_for, clock, monkeypatch, method, address, who, rate):
    monkeypatch.setattr("campaign.game.sample.play", lambda **options: None)
    found(public=True, cast={})
    clock.now += 3600
    sender = client_for(who) if who else Client()
    use_up(rate, member(who).pk if who else "127.0.0.1", leaving=1)
    first, second = sender.generic(method, address), sender.generic(method, address)
    assert (first.status_code == 429, second.status_code, "Retry-After" in second) == (False, 429, True)
    assert Campaign.objects.count() == 1


def test_a_kept_result_that_meets_a_limit_is_told_which(club, member, client_for, clock):
    report, german = f"{club.page}battles/{club.book()}/report/", member("german").pk
    clock.now += 3600
    use_up(rate_limits.WRITES, german)
    reply = client_for("german").post(report, {"type": "report", "battle": 1}, headers={"X-Typed-By": str(german)})
    assert (reply.status_code, "data-cause" in reply.text) == (429, True)


def test_previews_of_corrections_are_counted(club, member, client_for, clock):
    amend = {"type": "amend", "battle": club.fight(), "reason": "Miscounted", **figures(10, 0)}
    use_up(rate_limits.CORRECTIONS, member("umpire").pk, leaving=1)
    assert [club.post("umpire", "actions/?preview=true", **amend).status_code for _try in range(2)] == [200, 429]
    page = client_for("umpire").post(club.page, {"type": "void", "battle": 1, "reason": "Not played"})
    assert (page.status_code, page["Retry-After"]) == (429, "2")
    club.close()


def test_an_invitation_makes_only_so_many_accounts_an_hour(club, clock):
    invitation = invitations.link(club.campaign.pk)
    use_up(rate_limits.SIGN_UPS, invitation.code, leaving=1)
    form = {"side": "polish", "password": PASSWORD}
    made, refused = (Client().post(invitation.get_absolute_url(), form | {"username": n}) for n in ("narew", "modlin"))
    assert (made.status_code, refused.status_code, refused["Retry-After"]) == (302, 429, "12")
    assert 'value="modlin"' in refused.text
    assert not Member.objects.named("modlin").exists()


def test_rates_can_be_turned_off_and_their_memory_is_bounded(clock, settings):
    for spender in range(rate_limits.MOST_REMEMBERED + 10):
        rate_limits.spend(rate_limits.FILES, spender)
    assert len(rate_limits._clear_at) == rate_limits.MOST_REMEMBERED
    use_up(rate_limits.FILES, "script")
    with pytest.raises(rate_limits.TooFast):
        rate_limits.spend(rate_limits.FILES, "script")
    settings.RATE_LIMITS = False
    rate_limits.spend(rate_limits.FILES, "script")
