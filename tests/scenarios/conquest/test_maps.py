"""The maps that the presets are played on."""

from collections import Counter
from math import dist
from random import Random

import networkx
import pytest

from scenarios.conquest.hexes import hex_map
from scenarios.conquest.hexes.grid import Hex, cut
from scenarios.conquest.hexes.race import Race, Worth
from scenarios.conquest.normandy import normandy
from scenarios.core.maps import STOCK_SIDES, Backdrop

SIDES = [side for side, _colour, _shape in STOCK_SIDES]


def steps_from(made, side):
    held = {place["id"] for place in made["places"] if place["holder"] == side}
    return networkx.multi_source_dijkstra_path_length(networkx.Graph(made["links"]), held)


def outlook(made, side):
    """Count the places by kind, by whether they are held, and by how far they are from a side."""
    steps = steps_from(made, side)
    return Counter((steps[place["id"]], place["kind"], bool(place["holder"])) for place in made["places"])


@pytest.mark.parametrize("count", range(2, 7))
def test_each_side_has_a_home_and_two_hexes_a_mine_in_reach_and_a_rival_near(count):
    made = hex_map(SIDES[:count], seed=count)
    for side in SIDES[:count]:
        held = sorted((place["kind"], place["home"]) for place in made["places"] if place["holder"] == side)
        assert held == [("city", True), ("open", False), ("open", False)]
        seen = outlook(made, side)
        assert seen[1, "mine", False]
        assert min(steps for steps, _kind, held in seen if held and steps) in (2, 3)
    assert {place["kind"] for place in made["places"]} == {"open", "mine", "fort", "city"}


@pytest.mark.parametrize(("count", "shape"), [*((n, "hexagon") for n in (2, 3, 4, 6, 12)), (4, "rectangle")])
def test_on_a_symmetrical_map_every_side_sees_the_same(count, shape):
    made = hex_map(SIDES[:count], 7, shape=shape)
    assert all(outlook(made, side) == outlook(made, "red") for side in SIDES[1:count])


@pytest.mark.parametrize(("count", "size", "shape"), [(3, 40, "rectangle"), (5, 55, "hexagon"), (7, 90, "hexagon")])
def test_without_symmetry_each_side_has_the_same_prizes_nearest_and_about_the_same_room(count, size, shape):
    made = hex_map(SIDES[:count], 1, size, shape)
    steps = {side: steps_from(made, side) for side in SIDES[:count]}
    nearest = {side: Counter() for side in steps}
    for place in made["places"]:
        (least, side), (next_least, _) = sorted((steps[side][place["id"]], side) for side in steps)[:2]
        nearest[side][place["kind"]] += least < next_least
        assert next_least > 1 or not place["holder"], "no start touches another"
    room = [each.pop("open") for each in nearest.values()]
    assert all(each == nearest["red"] for each in nearest.values())
    assert max(room) - min(room) <= 2
    assert all(outlook(made, side)[1, "mine", False] for side in steps)


def test_a_race_is_even_between_like_starts_and_goes_to_the_side_with_a_city_in_reach():
    cells, starts = cut("hexagon", 37, 37), [(Hex(0, -6), Hex(0, -4), Hex(1, -5)), (Hex(0, 6), Hex(0, 4), Hex(-1, 5))]
    race, plain = Race(cells, starts, Random(1)), dict.fromkeys(cells, Worth(1))
    assert all(0.85 < north / south < 1.15 for north, south in race.leads(plain))
    assert all(north > 3 * south for north, south in race.leads(plain | {Hex(-1, -5): Worth(9)}))


@pytest.mark.parametrize("shape", ["hexagon", "rectangle"])
def test_the_largest_map_has_its_own_name_for_each_hex_and_links_just_the_neighbours(shape):
    made = hex_map(SIDES[:4], 3, 500, shape)
    at = {place["id"]: (place["x"], place["y"]) for place in made["places"]}
    assert 480 <= len(at) == len({place["name"] for place in made["places"]}) == len(made["places"]) <= 500
    touching = [(one, other) for one in at for other in at if one < other and dist(at[one], at[other]) < 1001]
    assert sorted(tuple(sorted(link)) for link in made["links"]) == sorted(touching)


@pytest.mark.parametrize("count", [3, 4])
def test_a_seed_decides_the_map(count):
    first = hex_map(SIDES[:count], 1, shape="rectangle")
    assert first == hex_map(SIDES[:count], 1, shape="rectangle") != hex_map(SIDES[:count], 2, shape="rectangle")


@pytest.mark.parametrize(
    ("sides", "size", "cause"),
    [
        (["red"], None, "from 2 to 12 different sides"),
        (["red", "red"], None, "from 2 to 12 different sides"),
        (SIDES[:4], 35, "from 36 to 500 hexes"),
        (SIDES[:4], 501, "from 36 to 500 hexes"),
    ],
)
def test_a_map_that_cannot_be_made_is_refused(sides, size, cause):
    with pytest.raises(ValueError, match=cause):
        hex_map(sides, 1, size)


def test_normandy_starts_level_and_all_of_it_can_be_reached():
    made = normandy()
    assert Counter((place["holder"], place["kind"], place["home"]) for place in made["places"] if place["holder"]) == {
        ("allies", "beach", True): 5,
        ("allies", "town", False): 3,
        ("axis", "city", True): 2,
        ("axis", "town", False): 2,
    }
    assert set(steps_from(made, "allies")) == {place["id"] for place in made["places"]}
    cities = [place["id"] for place in made["places"] if place["kind"] == "city" and not place["home"]]
    for side in ("allies", "axis"):
        assert sorted(steps_from(made, side)[city] for city in cities)[:2] == [1, 1]


def test_normandys_scenery_is_a_backdrop():
    made = normandy()
    backdrop = Backdrop(countries=made["land"], **{key: made[key] for key in ("rivers", "seas", "frame", "credit")})
    assert "GeoNames" in backdrop.credit
