import pytest

from scenarios.pin_campaign import packs

KITE = {"a": (0, 50), "b": (180, 50), "c": (90, 0), "d": (90, 100)}


def test_his_own_choices_outlive_later_proposals_until_he_asks_afresh(maker):
    maker.place(**KITE)
    assert maker.links() == {"ac", "ad", "bc", "bd", "cd"}
    maker.do("link", town="c", other="a", linked=False)
    maker.do("link", town="a", other="b", linked=True)
    # There the proposal would agree with him.
    maker.do("change", town="c", place=(400, 0))
    maker.do("change", town="c", place=KITE["c"])
    assert maker.links() >= {"ab", "ad", "bc", "bd"}
    assert "ac" not in maker.links()
    maker.do("propose")
    assert maker.links() == {"ac", "ad", "bc", "bd", "cd"}


def test_deleting_a_town_closes_the_gap_and_undo_sent_twice_is_one_step(maker):
    maker.place(a=(0, 0), b=(10, 0), c=(20, 0))
    revision = maker.do("remove", town="b")["revision"]
    assert maker.links() == {"ac"}
    for _again in range(2):
        assert maker.send("undo", revision=revision, key="k").json()["said"] == "Undone: Delete B"
    assert maker.links() == {"ab", "bc"}
    assert maker.send("undo", revision=revision, key="other").status_code == 409


def test_an_edit_sent_twice_is_one_step_and_one_for_a_deleted_town_is_refused(maker):
    maker.place(a=(0, 0))
    maker.place(a=(0, 0))
    assert maker.draft.steps.count() == 1
    assert maker.send({"type": "change", "town": "gone", "name": "X"}).status_code == 409


@pytest.mark.parametrize(
    "edit",
    [
        {"type": "place", "town": "<b>", "name": "B", "place": (1, 1)},
        {"type": "place", "town": "b", "name": " ", "place": (1, 1)},
        {"type": "change", "town": "a", "place": (1e30, 1)},
        {"type": "change", "town": "a", "frontier": "blue"},
        {"type": "link", "town": "a", "other": "a", "linked": True},
        "nonsense",
    ],
)
def test_nonsense_changes_nothing(maker, edit):
    maker.place(a=(0, 0))
    before = maker.document
    assert maker.send(edit).status_code == 422
    assert maker.document == before


def test_a_copy_of_poland_keeps_its_links_and_its_other_map(make):
    maker = make(packs.read("poland_1939"))
    club, full = maker.links("club"), maker.links("full")
    maker.do("change", "?map=club", town="plock", place=(19.71, 52.55))
    assert maker.links("club") == club
    drawing = maker.do("remove", "?map=club", town="plock")
    assert "plock" in drawing["reserved"]
    assert all(town["territory"] for town in drawing["towns"])
    assert (maker.links("full"), maker.draft.errors) == (full, 0)


@pytest.mark.parametrize(("lon", "countries"), [(-1, False), (20, True)])
def test_new_towns_on_a_copy_of_poland_keep_its_borders_only_if_they_lie_there(make, lon, countries):
    maker = make(packs.read("poland_1939"))
    maker.list(f"name,lat,lon,jump-off\nA,50,{lon},German\nB,51,{lon},Soviet", keep="no", rest="remove")
    assert [network["links"] for network in maker.document["maps"].values()] == [[["a", "b"]]]
    assert (bool(maker.document["backdrop"]["countries"]), maker.draft.errors) == (countries, 0)
    drawing = maker.do("clear")
    assert (drawing["towns"], drawing["borders"], drawing["undo"]) == ([], [], "Clear the map")


def test_a_draft_full_of_mistakes_still_opens(make):
    document = packs.blank()
    document["invaders"][0]["colour"] = '"><script>'
    document["towns"] = [
        {"id": "a", "name": "<i>", "lat": 999},
        {"id": "a", "name": ""},
        {"id": "b/", "name": "B", "x": 5},
    ]
    document["maps"]["main"]["links"] = [["a", "nowhere"], ["a", "a"]]
    document["backdrop"] = {"picture": {"digest": "../../x", "width": 0, "height": -1}}
    maker = make(document)
    for page in ("", "towns/", "towns/?town=a", "picture/", "sheet/"):
        text = maker.client.get(maker.url + page).text
        assert "Parts of the pack" in text
        assert '"><script>' not in text
        assert "<i>" not in text
    assert maker.client.get(f"{maker.url}picture.jpg").status_code == 404
    maker.do("remove", town="a")


def test_the_plain_forms_do_it_all(maker):
    towns = f"{maker.url}towns/"
    for name, x in (("A", "0"), ("B", "10,5"), ("C", "20"), ("C", "20")):
        assert maker.client.post(towns, {"name": name, "x": x, "y": "0", "rank": "town"}).status_code == 302
    change = {"name": "Alba", "x": "0", "y": "1", "rank": "city", "frontier": "red", "link": "c", "unlink": "b"}
    refused = maker.client.post(f"{towns}?town=a", change | {"y": "north"})
    assert refused.status_code == 422
    assert 'value="Alba"' in refused.text
    maker.client.post(f"{towns}?town=a", change)
    assert maker.links() == {"ac", "bc"}
    assert {"name": "Alba", "y": 1, "rank": "city", "frontier": "red"}.items() <= maker.document["towns"][0].items()
    maker.client.post(f"{towns}?town=b", change | {"remove": ""})
    assert maker.links() == {"ac"}


def test_a_sheet_across_the_date_line_is_linked_the_short_way(maker):
    maker.list("name,lat,lon\nA,-17,177\nB,-17,179\nC,-17,-179\nD,-17,177W")
    assert maker.links() == {"ab", "bc", "cd"}
    maker.do("place", town="e", name="E", place=(185, -17))
    assert maker.document["towns"][-1]["lon"] == -175
    assert maker.links() == {"ab", "bc", "cd", "de"}


def test_a_sheet_replaces_or_adds_and_a_bad_one_saves_nothing(maker):
    maker.list("name,lat,lon\nA,1,1\nB,1,2\nC,1,3")
    maker.do("link", town="a", other="c", linked=True)
    maker.list("name,lat,lon\nA,1,1\nC,1,3\nD,1,2", keep="no")
    maker.list("name,lat,lon\nE,1,4", keep="yes")
    assert maker.links() == {"ac", "ad", "cd", "ce"}
    before = maker.document
    assert "Row 3" in maker.list("name,lat,lon\nF,1,5\nG,one,6").text
    assert "cannot mix" in maker.list("name,x,y\nF,500,500", keep="yes", axes="up").text
    assert maker.document == before


def test_the_file_waits_in_the_form_while_a_question_is_answered(maker):
    asked = maker.list("name,x,y\nA,100,200\nB,300,400")
    assert maker.document["towns"] == []
    maker.accept(asked, axes="up")
    assert [(town["x"], town["y"]) for town in maker.document["towns"]] == [(100, -200), (300, -400)]


def test_a_client_can_edit_the_map(maker, api_for):
    address, api = f"/api/v1/packs/{maker.draft.pk}/map/", api_for("umpire")
    for town, place in KITE.items():
        assert api.post(address, {"type": "place", "town": town, "name": town, "place": place}).status_code == 200
    assert len(api.get(address).json()["links"]) == 5
    assert api_for("stranger").get(address).status_code == 404
