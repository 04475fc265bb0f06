from collections import Counter
from shutil import rmtree

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client

from campaign.workshop.findings import findings_in
from campaign.workshop.mapping import backing, edits
from campaign.workshop.models import Draft
from scenarios.conquest import hexes
from scenarios.conquest.authoring.examining import admit
from tests.transfer import games
from tests.workshop.conquest.conftest import Author
from tests.workshop.mapping.samples import coast
from tests.workshop.sheets import Tab


@pytest.mark.parametrize(("sides", "size", "shape"), [(6, 90, "hexagon"), (5, 70, "rectangle"), (0, 60, "hexagon")])
def test_a_generated_map_has_the_packs_own_kinds_and_a_start_for_each_side(author, sides, size, shape):
    he = author("hex-empires")
    he.answer("sides", {"who.count": str(sides)})
    he.answer("ground/kind-mine", {"row.name": "Farm"})
    he.answer("ground", press="add kinds")
    he.do("generate", seed=4, size=size, shape=shape)
    places = he.document["places"]
    assert abs(len(places) - size) <= 10
    assert {place["kind"] for place in places} == {"open", "farm", "fort", "city", "new_kind"}
    assert list(Counter(place["holder"] for place in places if place["holder"]).values()) == [3] * sides
    assert findings_in(he.document) == []


@pytest.mark.parametrize("page", ["ground", "map"])
def test_hexes_are_generated_outside_any_transaction_and_again_after_a_save_meanwhile(author, monkeypatch, page):
    he, real, depths = author("league" if page == "ground" else "hex-empires"), hexes.hex_map, []

    def interrupted(*given):
        depths.append(len(connection.atomic_blocks))
        if len(depths) == 1:
            he.answer("sides", {"who.count": "2"})
        return real(*given)

    monkeypatch.setattr(hexes, "hex_map", interrupted)
    if page == "ground":
        he.answer("ground", {"ground.map": "hexes"})
    else:
        edits.make(Draft.objects.get(), "", edits.GenerateHexes(type="generate", seed=2))
    assert depths == [len(connection.atomic_blocks)] * 2
    assert len(he.document["sides"]) == sum(place["home"] for place in he.document["places"]) == 2


def test_too_few_or_too_many_hexes_are_refused_and_kept_in_the_box(author):
    he = author("hex-empires")
    for size in (35, 501):
        reply = he.client.post(f"{he.url}towns/", {"generate": "", "size": size})
        assert (reply.status_code, "from 36 to 500 hexes" in reply.text, f'value="{size}"' in reply.text) == (
            422,
            True,
            True,
        )


def test_a_hex_that_is_cut_away_loses_its_links_and_one_that_is_added_gets_them(author):
    he = author("hex-empires")
    links, middle = len(he.document["links"]), he.row("places", "d4")
    shore = he.do("shape", cut=["d4"])["shore"]
    assert (len(he.document["places"]), len(he.document["links"])) == (36, links - 6)
    assert [middle["x"], middle["y"]] in [cell["at"] for cell in shore]
    for _twice in range(2):
        he.do("shape", add=[[middle["x"], middle["y"]]])
    assert (len(he.document["places"]), len(he.document["links"]), findings_in(he.document)) == (37, links, [])
    assert he.send({"type": "shape", "add": [[middle["x"], middle["y"] + 500]]}).status_code == 422
    assert he.send({"type": "change", "town": "d3", "place": [1, 1]}).status_code == 422


def test_painting_takes_only_what_the_pack_has(author):
    he = author("hex-empires")
    he.do("paint", towns=["d4", "gone"], kind="fort", holder="blue", home=True)
    assert he.row("places", "d4").items() >= {"kind": "fort", "holder": "blue", "home": True}.items()
    he.do("paint", towns=["d4"], holder="")
    assert he.row("places", "d4").items() >= {"holder": None, "home": False}.items()
    for marks in ({"kind": "castle"}, {"holder": "mauve"}):
        assert he.send({"type": "paint", "towns": ["d4"], **marks}).status_code == 422


def test_the_plain_forms_mark_a_hex_and_add_one_beside_it(author):
    he = author("hex-empires")
    address = f"{he.url}towns/?town=d1"
    assert "Add a hex to the north<" in he.client.get(address).text
    he.client.post(address, {"name": "Top", "kind": "mine", "holder": "green", "home": "on"})
    top = he.row("places", "d1")
    assert (
        top.items()
        >= {
            "name": "Top",
            "kind": "mine",
            "holder": "green",
            "home": True,
        }.items()
    )
    he.client.post(address, {"name": "Top", "shore": f"{top['x']} {top['y'] - 1000}"})
    assert len(he.document["places"]) == 38


SHEET = """Town;Lat;Lon;Type;Held by;Home;Mission;Worth
Caen;49,18;-0,37;CITY.;blue;yes;Hold the castle;4
Bayeux;49,28;-0,70;;Red;x;;
Carentan;49,30;-1,25;Bridge;nobody;;Cross the causeway;
"""


def test_a_spreadsheet_gives_places_with_their_terms_and_any_new_kind(author):
    he = author("blank:conquest")
    assert "These kinds are new, and will be worth 1 until you change them: Bridge." in he.preview(SHEET).text
    assert "Write one of the sides (Red, Blue)" in he.preview(SHEET.replace("nobody", "Axis")).text
    he.list(SHEET)
    pack = admit(he.document)
    assert [(each.lat, each.kind, each.holder, each.home, each.mission, each.value) for each in pack.places] == [
        (49.18, "city", "blue", True, "Hold the castle", 4),
        (49.28, "town", "red", True, None, None),
        (49.30, "bridge", None, False, "Cross the causeway", None),
    ]
    assert pack.neighbours["bayeux"] == {"caen", "carentan"}


@pytest.mark.parametrize("text", ["Card,Boon\nMint,Coins\nDocks,\n", "Name\nMint\nDocks\n", "Mint\nDocks"])
def test_a_spreadsheet_of_cards_needs_no_coordinates(author, text):
    he = author("territory-cards")
    he.list(text, keep="no")
    assert [(each.name, each.x) for each in admit(he.document).places] == [("Mint", None), ("Docks", None)]


def test_a_picture_goes_with_the_campaign_its_changes_its_export_and_a_backup(
    transactional_db, author, client_for, member, found, monkeypatch, settings, tmp_path
):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    he = author("blank:conquest")
    he.upload(coast())
    he.place(a=(100, 100), b=(700, 200), c=(400, 800))
    club = found(scenario="conquest", saved_pack=he.draft.pk, cast={}, public=True)
    he.client.post(f"{he.root}delete/")
    picture = he.client.get(f"{club.page}map.jpg?sharp").content
    assert picture.startswith(b"\xff\xd8")

    he = Author(he.client, he.client.post(f"/packs/of/{club.slug}/").url)
    assert he.upload(games.jpeg()).url == he.url
    he.place(d=(900, 700))
    Tab(he.client, f"{he.root}apply/", form="afterword").send({"reason": "A new town"})
    he.client.post(f"{he.root}delete/")
    pack = club.get("umpire", "pack/").json()
    pack["backdrop"]["picture"]["data"] = "AAAA"
    club.do("umpire", "change_pack", pack=pack | {"name": "Later"}, reason="A better name")
    pack["backdrop"]["picture"]["digest"] = "0" * 64
    assert "picture cannot be changed" in club.send("umpire", "change_pack", pack=pack, reason="Another's").text
    monkeypatch.setattr(backing, "A_DAY", -60)
    backing.clear_unused()

    exported = games.exported(club)
    call_command("backup", tmp_path / "site.zip")
    rmtree(tmp_path / "uploads/maps")
    copy = games.imported(exported, False, umpire=member("other"), uploaded=True)
    assert client_for("other").get(f"/c/{copy.slug}/map.jpg?sharp").content == picture
    rmtree(tmp_path / "uploads/maps")
    call_command("restore", tmp_path / "site.zip", overwrite=True)
    assert Client().get(f"{club.page}map.jpg?sharp").content == picture
    assert [place["id"] for place in Client().get(club.url).json()["state"]["places"]] == ["a", "b", "c", "d"]
