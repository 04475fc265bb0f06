"""Boards of equal sides: their geometry, and what is drawn on them."""

import re
from io import BytesIO
from math import dist, sqrt
from typing import get_args
from xml.etree import ElementTree

import pytest
import resvg_py
from PIL import Image

from campaign.maps import geojson, map_html, map_parts, overlay, standalone_svg, survey, thumbnail
from campaign.maps.layout import PLANE
from campaign.maps.legend import legend
from scenarios.core.maps import Backdrop, Board, Feature, Mark, Situation, Symbol, Town
from tests.maps import samples
from tests.maps.equal_samples import SIDES, ground, played, side
from tests.maps.test_drawing import territory
from tests.maps.test_greyscale import alike

FOUR = (4,)
BOARDS = [FOUR, "normandy"]
MARKUP = '<b id="x">&{}'


def lattice(points, links=(), name="Hex"):
    towns = [Town(id=f"t{number}", name=name, x=x, y=y) for number, (x, y) in enumerate(points)]
    return Board(towns=towns, links=links, backdrop=Backdrop(), hexes=True)


def page(layout, situation, **options):
    parts = map_parts(layout, situation, backdrop_url="/b", town_url="/c/places/{}/".format, root="/c/", **options)
    return map_html(parts)


def painted(svg):
    return Image.open(
        BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg, background="#faf4e2", skip_system_fonts=True)))
    )


ROUNDED = [(87 * column, 100 * row + 50 * (column % 2)) for column in range(20) for row in range(3)]


@pytest.mark.parametrize(
    "points", [ROUNDED, [(y, x) for x, y in ROUNDED], [(0, 0), (0, 1)]], ids=["flat", "pointed", "two"]
)
def test_every_hex_is_regular_even_at_the_edge(points):
    layout = survey(lattice(points))
    for site in layout.sites:
        lengths = [dist(edge.start, end) for edge in site.edges for end in (edge.end, (site.x, site.y))]
        assert lengths == pytest.approx([layout.hexes.pitch / sqrt(3)] * 12, rel=0.02)
        assert all(
            dist((site.x, site.y), (other.x, other.y)) < 1.02 * layout.hexes.pitch
            for other in (layout.site[edge.beyond] for edge in site.edges if edge.beyond)
        )


@pytest.mark.parametrize("points", [[(0, 0), (100, 0), (0, 100), (100, 100)], [(0, 0), (0, 0), (0, 100)], [(5, 5)]])
def test_towns_off_any_lattice_get_the_ground_nearest_to_them(points):
    layout = survey(lattice(points))
    assert layout.hexes is None
    assert all(territory(site).area for site in layout.sites)


def test_between_hexes_only_a_missing_link_or_a_far_one_is_drawn():
    scenery = survey(lattice([(0, 0), (0, 100), (0, 200)], [("t0", "t1"), ("t2", "t0")])).scenery
    assert (scenery.links.count("M"), scenery.barriers.count("M")) == (1, 1)


@pytest.mark.parametrize("name", BOARDS)
def test_on_the_shipped_boards_places_are_linked_just_where_their_ground_touches(name):
    board, layout, _places, _sides = ground(name)
    touching = {frozenset((site.id, edge.beyond)) for site in layout.sites for edge in site.edges if edge.beyond}
    linked = {frozenset((town, other)) for town, others in board.neighbours.items() for other in others}
    # With that road the Axis have a city that the Allies can hardly contest.
    assert touching ^ linked == ({frozenset(("avranches", "coutances"))} if name == "normandy" else set())


@pytest.mark.parametrize("name", BOARDS)
def test_a_target_leads_to_booking_and_comes_first(name):
    situation = played(name)
    links = re.findall(r'<a href="(/c/[^"]+)"', page(ground(name)[1], situation))
    count = len(situation.targets)
    assert sorted(links[:count]) == sorted(f"/c/{situation.target_page}{town}" for town in situation.targets)
    assert sorted(links[count:]) == sorted(f"/c/places/{t}/" for t in ground(name)[0].town.keys() - situation.targets)


def test_a_picker_links_only_its_choices():
    assert re.findall(r'data-town="(\w+)"', page(ground(FOUR)[1], played(FOUR), choices=["d4"])) == ["d4"]


def test_the_legend_has_only_what_is_on_the_board():
    def keys(situation):
        return [f"{key.words} {key.more}".strip() for key in legend(ground("normandy")[1], situation)]

    assert keys(played("normandy", 0).but(targets=())) == ["Allies", "Axis", "Beach", "City", "Town", "Home"]
    later = keys(played("normandy").but(bound_word="week"))
    assert later[6:] == ["Battle", "Provisional until the week closes", "You can attack"]


def test_no_word_of_polands_is_shown():
    layout, situation = ground(FOUR)[1], played(FOUR)
    words = re.sub("<[^>]*>", " ", page(layout, situation) + standalone_svg(layout, situation, ""))
    assert "Round 3" in words
    assert not re.findall(r"\b(?:pin|bound|town|invader|spearhead)s?\b", words, re.IGNORECASE)


@pytest.mark.parametrize("points", [[(0, 0), (0, 100)], [(0, 0), (70, 70)]], ids=["hexes", "free"])
def test_names_stay_text(points):
    layout = survey(lattice(points, name=MARKUP))
    mark = Mark(town="t0", side="red", label=MARKUP)
    situation = Situation(
        bound=1,
        sides=[side("red", "#aa0000", "circle", MARKUP)],
        pins=[mark],
        provisional=[mark],
        features=[Feature(town="t0", symbol="fort", name=MARKUP)],
        targets=["t1"],
        bound_word=MARKUP,
    )
    assert "<b " not in page(layout, situation)
    for svg in (standalone_svg(layout, situation, MARKUP), thumbnail(layout, situation)):
        assert not [each for each in ElementTree.fromstring(svg).iter() if each.tag.endswith("}b")]


def test_a_long_name_is_cut_to_its_hex():
    layout = survey(lattice([(0, 0), (0, 100)], name="The Very Long Marches of the West"))
    assert re.search(r'em">The Very Long…<', standalone_svg(layout, Situation(bound=1), "Map"))


@pytest.mark.parametrize("name", BOARDS)
def test_a_file_is_the_same_for_every_viewer(name):
    layout, situation = ground(name)[1], played(name)
    assert standalone_svg(layout, situation, "Map") == standalone_svg(layout, situation.but(targets=()), "Map")


@pytest.mark.parametrize("name", BOARDS)
def test_a_past_round_is_drawn_without_the_places_that_have_since_been_retired(name):
    layout, situation = ground(name)[1], played(name)
    gone = Mark(town="retired", side=situation.sides[0].id, label="", origin=layout.sites[0].id)
    then = situation.but(**{layer: (*getattr(situation, layer), gone) for layer in ("pins", "provisional", "battles")})
    assert standalone_svg(layout, then, "Map") == standalone_svg(layout, situation, "Map")


def test_a_replays_fixed_layer_fits_frames_with_a_longer_legend():
    def foot(situation, only):
        svg = ElementTree.fromstring(standalone_svg(ground(FOUR)[1], situation, "Map", only=only))
        window = svg.find("{*}svg")
        return svg.get("width"), int(svg.get("height")) - int(window.get("y")), svg.get("height")

    fixed, changing = foot(played(FOUR, 0), "fixed"), foot(played(FOUR).but(sides=SIDES), "changing")
    assert fixed[:2] == changing[:2] and fixed[2] != changing[2]


def test_geojson_has_each_hexs_kind_and_holder():
    board, layout, places, _sides = ground(FOUR)
    found = [each["properties"] for each in geojson(board, layout, played(FOUR, 0))["features"]]
    assert [(each["town"], each["kind"].lower(), each["home"], each["side"]) for each in found] == [
        (place["id"], place["kind"], place["home"], place["holder"]) for place in places
    ]


def test_a_thumbnail_of_any_board_has_one_shape_and_no_words():
    for svg in (thumbnail(samples.layout("club")), *(thumbnail(ground(name)[1], played(name)) for name in BOARDS)):
        width, height = painted(svg).size
        assert width / height == pytest.approx(1.5, abs=0.01)
        assert "<text" not in svg


def in_grey(beside=0, **marks):
    """What stands on the middle of three hexes, or the ground beside it."""
    layout = survey(lattice([(0, 0), (0, 100), (0, 200)]))
    sides = [each.but(colour="#336699") for each in SIDES]
    drawing = overlay(layout, Situation(bound=1, sides=sides, **marks))
    picture = painted(f'<svg xmlns="http://www.w3.org/2000/svg" width="300" height="300">{drawing}</svg>').convert("L")
    x, y = (units * 300 // PLANE for units in (layout.site["t1"].x, layout.site["t1"].y))
    return picture.crop((x - 15, y + beside - 20, x + 15, y + (beside or 20)))


def test_twelve_sides_of_one_colour_differ_in_their_marks_and_in_their_ground():
    marks = {each.id: [Mark(town="t1", side=each.id, label="")] for each in SIDES}
    grounds = {name: in_grey(38, pins=mark) for name, mark in marks.items()}
    assert alike(grounds | {"unheld": in_grey(38), "provisional": in_grey(38, provisional=marks["red"])}) == []
    assert alike({name: in_grey(battles=mark) for name, mark in marks.items()}) == []


def test_each_kind_has_its_own_picture_and_a_home_its_flag():
    features = [Feature(town="t1", symbol=symbol, name="") for symbol in get_args(Symbol)]
    features.append(features[0].but(home=True))
    assert alike({feature: in_grey(features=[feature]) for feature in features}) == []
