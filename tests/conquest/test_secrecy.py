"""Q16: two conquests that differ only in one seat's force list give everyone else the same replies."""

from functools import partial

import pytest
from django.test import Client

from tests.conquest.club import CAST, SECRET
from tests.game.secrecy import differences, replies, shows_at

UNITS = [{"name": SECRET, "points": 1234}]
PROBES = [
    *({"type": "save_list", "battle": 2, "role": "attacker", "revision": n} for n in (0, 1)),
    {"type": "report", "battle": 2, "winner": "defender", "revision": 2},
    {"type": "confirm", "battle": 2},
    {"type": "cancel", "battle": 2},
    {"type": "close_bound", "bound": 2},
    {"type": "end_campaign", "bound": 2},
    {"type": "void", "battle": 1, "reason": "To see"},
    {"type": "change_house_rule", "rule": "force_lists", "value": False, "reason": "To see"},
]


@pytest.fixture
def listing(found):
    """The list is filed in round 1, for a battle that carries over. It is too large, which only its owner is told."""

    def play(files, stage="reported"):
        club = found(cast={**CAST, "umpire": "green"}, public=True, house_rules={"force_lists": True})
        club.fight(place="pit")
        battle = club.book(place="keep")
        if files:
            club.do("red", "save_list", battle=battle, units=UNITS)
        club.close()
        if stage == "reported":
            club.do("red", "report", battle=battle, winner="attacker")
        elif stage == "called off":
            club.do("umpire", "cancel", battle=battle)
        return club

    return play


@pytest.mark.parametrize(("who", "stage"), [("blue", "reported"), ("umpire", "booked"), (None, "called off")])
def test_a_list_shows_nowhere_to_anyone_else(listing, client_for, who, stage):
    assert differences(partial(listing, stage=stage), client_for(who) if who else Client(), PROBES) == []


def test_its_owner_sees_it_and_everyone_does_once_the_result_is_confirmed(listing, client_for):
    assert shows_at(listing, client_for("red"), "/api/v1/campaigns/same/", "/c/same/battles/2/list/")
    club = listing(True)
    club.do("blue", "confirm", battle=2)
    seen = replies(club, Client(), only=["/api/v1/campaigns/same/battles/2/", "/c/same/battles/2/"])
    assert [SECRET in text for _status, _tag, text in seen.values()] == [True, True]
