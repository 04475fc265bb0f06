"""Adding to a map, or saving from an old tab, replaces and drops nothing without asking."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scenarios.pin_campaign import packs
from tests.support.forms import words_in
from tests.workshop.mapping.samples import coast
from tests.workshop.sheets import Tab

NORMANDY = "name,lat,lon,city,jump-off\nCaen,49.18,-0.37,yes,\nBayeux,49.28,-0.7,,Red\nFalaise,48.9,-0.2,,"
MORE = "Name,Latitude,Longitude\ncaen,49.2,-0.4\nBayeux,49.28,-0.7\nVire,48.84,-0.89"


@pytest.fixture
def normandy(maker, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    maker.list(NORMANDY)
    return maker


def towns(maker):
    return {town["name"]: (town["lat"], town["rank"], town["frontier"]) for town in maker.document["towns"]}


@pytest.mark.parametrize(
    ("choice", "changes"),
    [
        ("leave", {}),
        ("update", {"Caen": (49.2, "city", None)}),
        ("both", {"caen (2)": (49.2, "town", None)}),
    ],
)
def test_adding_towns_asks_about_those_that_are_there_and_keeps_their_marks(normandy, choice, changes):
    before, asked = towns(normandy), normandy.list(MORE, keep="yes")
    added = before | {"Vire": (48.84, "town", None)}
    assert (towns(normandy), "differ in the sheet: “Caen”." in words_in(asked)) == (before, True)
    for _tap in range(2):
        assert normandy.accept(asked, known=choice).status_code == 302
    assert towns(normandy) == added | changes


def test_a_form_opened_on_an_empty_map_asks_before_it_replaces_towns(maker):
    old = maker.preview("name,lat,lon\nVire,48.84,-0.89")
    maker.list(NORMANDY)
    before, asked = towns(maker), maker.accept(old)
    assert (towns(maker), "The pack has towns now" in words_in(asked)) == (before, True)


def test_replacing_a_maps_towns_asks_about_the_other_maps_and_the_borders(make):
    maker, sheet = make(packs.read("poland_1939")), "name,lat,lon\nCaen,49.18,-0.37\nVire,48.84,-0.89"
    before, full = maker.document, maker.links("full")
    asked = maker.list(sheet, keep="no")
    assert maker.document == before
    maker.accept(asked, rest="keep")
    assert (maker.links("club"), maker.links("full")) == ({"caenvire"}, full)
    assert maker.document["backdrop"] == before["backdrop"]


def test_a_town_that_is_added_again_does_not_lose_its_marks(normandy):
    before = towns(normandy)
    reply = normandy.client.post(f"{normandy.url}towns/", {"name": "Caen", "y": "49.18", "x": "-0.37", "rank": "town"})
    assert (towns(normandy), "has Caen already" in reply.text) == (before, True)


def test_a_town_that_another_tab_placed_first_is_not_dropped_in_silence(normandy):
    reply = normandy.send({"type": "place", "town": "caen", "name": "Caen", "place": (-1, 49)})
    assert (reply.status_code, "Caen" in reply.json()["said"], towns(normandy)["Caen"][0]) == (409, True, 49.18)


def test_a_towns_old_form_saves_only_what_was_changed_in_it(normandy):
    old = Tab(normandy.client, f"{normandy.url}towns/?town=falaise", form="card")
    normandy.do("change", town="falaise", rank="city", place=(-0.2, 48.8))
    old.send({"name": "Falaise Gap"})
    assert towns(normandy)["Falaise Gap"] == (48.8, "city", None)


def remove_picture(maker):
    assert maker.client.post(f"{maker.url}picture/", {"remove": ""}).status_code == 302


def test_latitudes_and_borders_come_back_when_the_picture_is_removed(make, settings, tmp_path):
    settings.MEDIA_ROOT, maker = tmp_path, make(packs.read("poland_1939"))
    before = maker.document
    maker.upload(coast((600, 400)))
    maker.upload(coast((300, 300)))
    maker.do("change", town="plock", place=(10, 10))
    remove_picture(maker)
    assert maker.document | {"maps": before["maps"]} == before


def test_they_come_back_in_a_downloaded_copy_and_a_town_placed_meanwhile_gets_its_own(normandy, make):
    before = towns(normandy)
    normandy.upload(coast((600, 400)))
    caen, falaise = (normandy.document["towns"][at] for at in (0, 2))
    normandy.place(midway=[(caen[axis] + falaise[axis]) / 2 for axis in "xy"])
    file = normandy.client.get(f"{normandy.draft.get_absolute_url()}download/").content
    there = normandy.client.post("/packs/upload/", {"file": SimpleUploadedFile("a.pack.json", file)}).url
    normandy.client.post(f"{there}map/picture/", {"remove": ""})
    normandy.draft = type(normandy.draft).objects.exclude(pk=normandy.draft.pk).get()
    assert towns(normandy) == before | {"Midway": (pytest.approx(49.04, abs=0.01), "town", None)}


def test_latitudes_that_were_uploaded_onto_a_picture_are_kept_too(maker, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    maker.upload(coast((600, 400)))
    maker.list(NORMANDY)
    remove_picture(maker)
    assert towns(maker)["Caen"] == (49.18, "city", None)


def test_a_picture_from_an_old_tab_does_not_replace_a_newer_one_unasked(normandy):
    old = Tab(normandy.client, f"{normandy.url}picture/", form="picture-form")
    normandy.upload(coast((600, 400)))
    asked = old.send({"picture": SimpleUploadedFile("map.png", coast((300, 300)))})
    assert (asked.status, normandy.document["backdrop"]["picture"]["width"]) == (409, 600)
