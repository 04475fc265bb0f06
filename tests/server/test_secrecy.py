import pytest
from django.test import Client

from tests.server.secrecy import differences
from tests.support.club import CAST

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


def test_his_own_side_does_see_it(negating, client_for):
    assert {"/api/v1/campaigns/same/", "/c/same/dispatches/"} <= set(differences(negating, client_for("german2")))
