"""The figures that the presets promise. Their maps, missions, boons, cards and comebacks are free to be tuned."""

from collections import Counter

import pytest

from scenarios.conquest.packs import PRESETS
from tests.scenarios.conquest.packs import CONQUEST, pack

MECHANISMS = ("front", "deal", "more_decks", "most_for_good", "underdog", "counters", "tallies", "rewarded")
MECHANISMS += ("purchases", "tables", "force_lists", "places")


def start(played):
    return Counter((place.holder, place.kind, place.home) for place in played.places if place.holder)


def figures(played):
    return {kind.id: (kind.value, kind.defence) for kind in played.kinds}


@pytest.mark.parametrize(
    ("name", "sides", "reach", "uses"),
    [
        ("two-sided-front", "allies axis", "adjacent", "places counters"),
        ("hex-empires", "red blue green yellow", "adjacent", "places counters underdog purchases"),
        ("territory-cards", "", "anywhere", "places counters deal more_decks purchases tables"),
        ("ladder", "red blue", "anywhere", "places front"),
        ("league", "", "anywhere", "counters tallies rewarded"),
    ],
)
def test_a_preset_uses_only_the_mechanisms_that_it_names(name, sides, reach, uses):
    played = pack(name)
    assert (list(played.side), played.reach) == (sides.split(), reach)
    assert {each for each in MECHANISMS if getattr(played, each)} == set(uses.split())
    assert [grade.takes for grade in played.results] == [True]
    assert name == "league" or [step.points for step in played.schedule] == [1000]
    assert all(place.value is None and place.defence is None for place in played.places)


def test_normandy():
    played = pack("two-sided-front")
    assert start(played) == {
        ("allies", "beach", True): 5,
        ("allies", "town", False): 3,
        ("axis", "city", True): 2,
        ("axis", "town", False): 2,
    }
    assert figures(played) == {"beach": (1, 0), "town": (1, 0), "city": (3, 100)}
    assert 20 <= sum(place.kind != "beach" for place in played.places) <= 28


@pytest.mark.parametrize("sides", range(2, 7))
def test_each_hex_empire_starts_with_a_home_and_two_hexes(sides):
    played = CONQUEST.admit_pack(PRESETS["hex-empires"].pack(sides))
    assert len(played.sides) == sides
    assert figures(played) == {"open": (1, 0), "mine": (1, 0), "fort": (1, 100), "city": (2, 0)}
    assert Counter(place.holder for place in played.places if place.holder) == dict.fromkeys(played.side, 3)
    assert sorted((x.holder, x.kind) for x in played.places if x.home) == sorted((x, "city") for x in played.side)


def test_each_card_is_worth_one_and_has_a_boon_or_credits():
    played = pack("territory-cards")
    cards = [played.kind[place.kind].but(**place.differences) for place in played.places]
    assert (len(cards), played.map) == (26, "none")
    assert all(card.value == 1 and (card.boon or set(card.income) == {"credits"}) for card in cards)


def test_each_rung_has_its_own_mission():
    played = pack("ladder")
    assert [place.holder for place in played.places] == ["red", "red", None, "blue", "blue"]
    assert len({place.mission for place in played.places if place.mission and not place.home}) == 5
