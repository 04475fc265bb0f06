from functools import partial
from itertools import count
from uuid import UUID

import pytest
from django.test import Client

from campaign.club.nights.models import Feed
from campaign.club.season.tasks import keep_time
from campaign.game.editions import raise_edition
from tests.game.secrecy import differences, replies, shows_at
from tests.scenarios.pin_campaign.units import units
from tests.support.club import CAST
from tests.support.forms import words_in

PROBES = [
    {"type": "close_bound", "bound": 1},
    {"type": "end_campaign", "bound": 1},
    {"type": "void", "battle": 1, "reason": "To see"},
    {"type": "void", "battle": 2, "reason": "To see"},
    *({"type": "negate", "battle": 1, "target": 2, "was": was} for was in (0, 2)),
]


@pytest.fixture
def negating(found):
    def play(negates):
        club = found(cast={**CAST, "german2": "german", "umpire": "soviet"}, public=True)
        club.both_invaders_win()
        club.do("german2", "jump_off", town="wielun")
        if negates:
            club.do("german", "negate", battle=1, target=2)
        return club

    return play


@pytest.mark.parametrize("who", ["soviet", "pole", "umpire", None])
def test_a_negation_shows_nowhere_to_the_other_sides(negating, client_for, who):
    assert differences(negating, client_for(who) if who else Client(), PROBES) == []


def test_a_query_is_tried_on_the_pages_that_read_it(listing, client_for):
    tried = replies(listing(True, "locked"), client_for("german"))
    assert {"/c/same/?bound=1", "/c/same/battles/2/list/?role=pole"} <= set(tried)
    assert "/c/same/rules/?bound=1" not in tried


def test_his_own_side_does_see_it(negating, client_for):
    assert shows_at(negating, client_for("german2"), "/api/v1/campaigns/same/", "/c/same/dispatches/")


LIST_PROBES = [
    *({"type": kind, "battle": 2, "role": "invader"} for kind in ("lock_list", "unlock_list", "approve_list")),
    {"type": "save_list", "battle": 2, "role": "invader", "group": "german_infantry", "revision": 1},
    {"type": "enter_roll", "value": 1, "player": "german"},
    {"type": "declare_reconnaissance", "battle": 2, "role": "invader"},
    {"type": "pick_figures", "battle": 2, "role": "invader", "first": "tanks", "second": "infantry"},
    {"type": "answer_question", "battle": 2, "answer": "None"},
    {"type": "report", "battle": 2, "invader": {}, "pole": {"destroyed": 900}, "lost": ["2.1"]},
    {"type": "close_bound", "bound": 2},
    {"type": "void", "battle": 1, "reason": "To see"},
]
PLAIN = {"group": "german_infantry", "units": units("hq 0")}
SCOUTING = {"group": "german_armoured", "units": units("hq 20", "panzers 400 x8", "machine_gun_battalion 90")}


@pytest.fixture
def listing(found):
    """The German holds intelligence, and what he files differs."""

    def play(other, stage):
        club = found(cast={**CAST, "german2": "german", "umpire": "soviet"}, public=True, dice="table")
        battle = club.win_awards(66, 45)
        if other or stage != "draft":
            club.do("german", "save_list", battle=battle, **SCOUTING if other else PLAIN)
        if stage != "draft":
            club.do("german", "lock_list", battle=battle)
        if other and stage == "rolled":
            club.do("german", "enter_roll", value=4)
            club.do("german", "pick_figures", battle=battle, first="tanks", second="infantry")
        if stage == "rolled":
            club.close()
        return club

    return play


@pytest.mark.parametrize(
    ("who", "stage"),
    [
        ("pole", "draft"),
        ("pole", "locked"),
        pytest.param("pole", "rolled", marks=pytest.mark.quick),
        ("german2", "rolled"),
        ("umpire", "locked"),
        (None, "rolled"),
    ],
)
def test_a_list_and_its_intelligence_show_nowhere_to_anyone_else(listing, client_for, who, stage):
    assert differences(partial(listing, stage=stage), client_for(who) if who else Client(), LIST_PROBES) == []


def test_its_owner_does_see_it(listing, client_for):
    addresses = "/c/same/battles/2/list/", "/c/same/battles/2/briefing/", "/api/v1/campaigns/same/lists/"
    assert shows_at(partial(listing, stage="rolled"), client_for("german"), *addresses)


def test_a_marker_is_nowhere_until_the_reveal_and_a_3_gives_the_tanks_alone(found, client_for):
    def hits(who):
        client = client_for(who)
        seen = {request: reply[-1] for request, reply in replies(club, client).items()}
        feed = club.get(who, "calendar/").json()["url"]
        seen |= {each: client.get(each).text for each in ("/", "/api/v1/campaigns/", "/api/v1/notices/", feed)}
        exports = [client.post(club.page + "export/", {"_do": "download"}), club.post(who, "export/")]
        assert [reply.status_code for reply in exports] == [403, 403]
        return [request for request, text in seen.items() if "Zubr" in text]

    club = found(dice="table")
    battle = club.win_awards(66)
    club.do("pole", "claim_mechanised", battle=battle)
    force = units("hq 0 name=Zubr", "tanks 173 x7 name=Zubr", "artillery 61 x4")
    club.do("pole", "save_list", battle=battle, group="polish_armoured", units=force, then="lock")
    club.do("german", "declare_reconnaissance", battle=battle)
    seat = club.do("german", "enter_roll", value=3)["battles"][0]["seats"]["invader"]
    assert seat["intelligence"] == [
        {"die": 3, "figures": {"tanks": 7}, "labels": {"tanks": "Tanks"}, "question": None, "answer": None}
    ]
    learnt = words_in(client_for("german").get(f"{club.page}battles/{battle}/"))
    assert "Tanks: 7" in learnt
    assert [secret for secret in ("Artillery", "173", "234") if secret in learnt] == []
    assert [roll["sides"] for roll in club.everything("pole", "rolls/")] == [100]
    club.close()
    club.do("german", "report", battle=battle, invader={}, pole={})
    assert hits("german") == hits("soviet") == []
    club.do("pole", "confirm", battle=battle)
    assert "/api/v1/campaigns/same/battles/2/pole.csv" in hits("soviet")
    club.do("umpire", "end_campaign", bound=3)
    assert [roll["sides"] for roll in club.everything("pole", "rolls/")] == [100, 6]


def test_a_seasons_reminders_and_bookings_tell_nothing_of_a_negation(negating, client_for, clock, monkeypatch):
    def play(negates):
        clock.set("2027-03-01 12:00")
        club = negating(negates)
        # Each edition is random, so the twins count theirs, and one more in either would still show.
        monkeypatch.setattr("campaign.game.editions.new_edition", map(str, count(1)).__next__)
        umpire = club.api("umpire")
        club.post("umpire", "nights/", day="2027-03-02", time="19:30", time_zone="Europe/London")
        umpire.put(club.url + "deadline/", {"at": "2027-03-03T09:00"})
        umpire.put(club.url + "season/", {"pair_days": 1})
        for who in ("german", "german2", "pole"):
            club.api(who).put(club.url + "nights/1/reply/", {"coming": True})
        clock.set("2027-03-02 10:00")
        keep_time.do(club.campaign.pk)
        clock.set("2027-03-02 23:00")
        keep_time.do(club.campaign.pk)
        assert [battle["status"] for battle in club.state()["battles"]] == ["resolved", "resolved", "booked"]
        assert b'"deadline"' in club.api("pole").get("/api/v1/notices/").content
        club.campaign.nights.update(uid=UUID(int=1))
        Feed.objects.all().delete()
        Feed.objects.create(campaign=club.campaign, code="same")
        raise_edition(club.campaign.pk)
        return club

    assert differences(play, client_for("pole")) == []
