"""The maps that the presets are played on."""

from collections import Counter
from math import dist

import networkx
import pytest

from scenarios.conquest.hexes import hex_map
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


@pytest.mark.parametrize(("count", "shape"), [(5, "hexagon"), (3, "rectangle")])
def test_without_symmetry_the_worth_nearest_to_each_side_is_within_a_point(count, shape):
    made = hex_map(SIDES[:count], 1, shape=shape)
    steps = {side: steps_from(made, side) for side in SIDES[:count]}
    worth = Counter()
    for place in made["places"]:
        (least, side), (next_least, _) = sorted((steps[side][place["id"]], side) for side in steps)[:2]
        worth[side] += (least < next_least) * (2 if place["kind"] == "city" else 1)
    assert max(worth.values()) - min(worth.values()) <= 1


@pytest.mark.parametrize("shape", ["hexagon", "rectangle"])
def test_the_largest_map_has_its_own_name_for_each_hex_and_links_just_the_neighbours(shape):
    made = hex_map(SIDES[:4], 3, 500, shape)
    at = {place["id"]: (place["x"], place["y"]) for place in made["places"]}
    assert 480 <= len(at) == len({place["name"] for place in made["places"]}) == len(made["places"]) <= 500
    touching = [(one, other) for one in at for other in at if one < other and dist(at[one], at[other]) < 1001]
    assert sorted(tuple(sorted(link)) for link in made["links"]) == sorted(touching)


def test_a_seed_decides_the_map():
    assert hex_map(SIDES[:4], 1) == hex_map(SIDES[:4], 1) != hex_map(SIDES[:4], 2)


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
