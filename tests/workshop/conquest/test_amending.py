"""The umpire changes a running campaign's pack in the workshop."""

import pytest

from scenarios.conquest.authoring import amending
from tests.scenarios.conquest.clubs import start
from tests.workshop.conquest.conftest import Author
from tests.workshop.sheets import Tab


@pytest.fixture
def club(found):
    club, _cast = start(found, "hex-empires", 4, house_rules={"last_round": 12})
    return club


@pytest.fixture
def editor(club, client_for):
    return lambda: Author(client_for("umpire"), client_for("umpire").post(f"/packs/of/{club.slug}/").url)


def applying(he):
    return Tab(he.client, f"{he.root}apply/", form="afterword")


def commit(he):
    return applying(he).send({"reason": "Agreed at the club"})


def pack_of(club):
    return club.get("umpire", "pack/").json()


def win(club):
    place = club.state("guards")["targets"][0]
    club.do(
        "umpire", "already_played", attacker="guards", defender="lancers", place=place, winner="attacker", confirm=True
    )
    club.do("umpire", "close_bound", bound=club.state()["bound"])
    return place


def test_a_change_holds_from_now_on_and_a_correction_works_across_it(club, editor):
    place, he = win(club), editor()
    assert he.row("places", place)["holder"] == "red"
    assert "You have changed nothing yet" in applying(he).text
    he.answer("extras", press="add counters").send({"row.name": "fame", "row.win-win": 2})
    assert "Counters added: fame." in applying(he).text
    assert len(pack_of(club)["counters"]) == 1
    assert applying(he).send({"reason": ""}).status == 422
    sent = applying(he)
    assert [sent.send({"reason": "Agreed at the club"}).address for _twice in range(2)] == [f"{club.page}rules/"] * 2
    assert [
        line["detail"].count("Agreed at the club")
        for line in club.everything("umpire", "log/")
        if line["type"] == "pack_changed"
    ] == [1]
    win(club)
    club.do("umpire", "amend", battle=1, winner="defender", reason="The wrong way round")
    assert {each["player"]: each["counters"].get("fame", 0) for each in club.state()["people"][:2]} == {
        "guards": 2,
        "lancers": 0,
    }
    assert "/apply/" not in he.client.get("/packs/").text + he.client.get("/new/").text
    assert club.api("umpire").get("/api/v1/packs/").json()["results"] == []


def test_what_history_may_name_keeps_its_id_and_is_retired_not_removed(club, editor):
    he = editor()
    he.answer("extras/counter-gold", {"row.name": "silver"})
    he.answer("extras", press="retire purchases fortify")
    middle = he.row("places", "d4")
    he.do("shape", cut=["d4"], add=[[middle["x"], -1000]])
    commit(he)
    pack = pack_of(club)
    assert [(each["id"], each["name"]) for each in pack["counters"]] == [("gold", "silver")]
    assert [each["id"] for name in ("places", "purchases") for each in pack[name] if each["retired"]] == [
        "d4",
        "fortify",
    ]
    assert len(club.state()["places"]) == 37
    he.do("shape", add=[[middle["x"], middle["y"]]])
    commit(he)
    assert sum("d4" in link for link in pack_of(club)["links"]) == 6
    assert he.client.get(club.page).status_code == 200
    for edit in (
        {"type": "generate", "seed": 1},
        {"type": "clear"},
        {"type": "paint", "towns": ["d4"], "holder": "red"},
    ):
        assert he.send(edit).status_code == 422


def test_a_fort_that_was_built_is_shown_and_stays_until_he_paints_over_it(club, editor):
    def kind():
        return next(each["kind"] for each in club.state()["places"] if each["id"] == place)

    place = next(each["id"] for each in club.state()["places"] if (each["holder"], each["kind"]) == ("red", "open"))
    club.do("umpire", "adjust", side="red", counter="gold", by=150, reason="A loan")
    club.do("guards", "buy", purchase="fortify", place=place)
    he = editor()
    assert he.row("places", place)["kind"] == "fort"
    he.answer("ending", {"ending.score": 14})
    commit(he)
    assert (kind(), next(each["kind"] for each in pack_of(club)["places"] if each["id"] == place)) == ("fort", "open")
    he.do("paint", towns=[place], kind="open")
    assert "not Fort." in applying(he).text
    commit(he)
    assert kind() == "open"


def test_a_side_that_has_taken_everything_and_gold_that_dries_up_stop_no_change(club, editor):
    pack = pack_of(club)
    for place in pack["places"]:
        place["retired"] = not place["home"] and place["holder"] != "red"
    club.do("umpire", "change_pack", pack=pack, reason="The sea has risen")
    he = editor()
    assert "Nothing pays for" in he.answer("extras", press="income off").text
    commit(he)
    assert [kind["income"] for kind in pack_of(club)["kinds"]] == [{}] * 4


def test_a_change_made_meanwhile_is_kept_and_one_after_the_preview_is_shown_first(club, editor):
    he = editor()
    he.answer("ground/kind-city", {"row.value": 3})
    seen, pack = applying(he), pack_of(club)
    pack["kinds"][3]["defence"] = 50
    club.do("umpire", "change_pack", pack=pack, reason="Walls")
    club.do("umpire", "give_place", place="d4", side="blue", reason="A treaty")
    again = seen.send({"reason": "Richer"})
    assert (again.status, again.values["reason"]) == (409, ["Richer"])
    again.send()
    assert pack_of(club)["kinds"][3].items() >= {"value": 3, "defence": 50}.items()
    assert club.get("umpire").json()["house_rules"]["last_round"] == 12


@pytest.mark.parametrize("last", [10, 14])
def test_the_ending_that_he_sees_and_changes_is_the_one_that_holds(club, editor, last):
    he = editor()
    assert he.open("ending").values["ending.last_round"] == ["12"]
    he.answer("ending", {"ending.last_round": last})
    commit(he)
    assert club.get("umpire").json()["house_rules"]["last_round"] == last


def test_the_preview_gives_the_old_figures_and_the_new(editor):
    he = editor()
    he.answer("wins", {"result-win.winner.gold": 20})
    he.answer("ending", {"ending.score": 14})
    he.answer("battles", {"step-0.points": 1500})
    he.answer("extras/catch-up", {"catch-up.underdog.most": 300})
    he.answer("extras/purchase-mercenaries", {"row.amount": 150})
    he.answer("sides", {"side-red.name": "Crimson"})
    shown = applying(he).text
    for line in (
        "Win: the winner gets 20 gold instead of nothing.",
        "The ending: winning score 14 instead of 12.",
        "1,500 from round 1 instead of 1,000 from round 1.",
        "25 a point up to 300 instead of 25 a point up to 200.",
        "“+150 points in the next battle” instead of “+100 points in the next battle”.",
        "name “Crimson” instead of “Red”.",
    ):
        assert line in shown


def test_a_kind_that_is_retired_stays_on_its_places_and_in_its_purchase(club, editor):
    he, before = editor(), pack_of(club)
    he.answer("ground", press="retire kinds fort")
    fort = next(place["id"] for place in before["places"] if place["kind"] == "fort")
    assert '<option value="fort" selected>' in he.client.get(f"{he.url}towns/?town={fort}").text
    commit(he)
    assert [pack_of(club)[name] for name in ("places", "purchases")] == [before["places"], before["purchases"]]
    assert "Fort" in he.client.get(f"{club.page}rules/").text.replace("Fortify", "").partition("<main")[2]


def test_removing_a_new_counter_does_not_remove_a_purchase_that_the_campaign_has(editor):
    he = editor()
    he.answer("extras", press="add counters")
    he.answer("extras/purchase-fortify", {"row.counter": "renown"})
    he.answer("extras", press="remove counters renown")
    assert [each["counter"] for each in he.document["purchases"]] == ["gold", "gold"]


@pytest.mark.parametrize(
    ("mine", "theirs", "merged"), [("bac", "abc", "bac"), ("abcd", "cab", "cabd"), ("adbc", "abce", "adbce")]
)
def test_the_order_of_a_front_is_kept_whoever_changed_it(mine, theirs, merged):
    def rungs(ids, holder=None):
        return [{"id": id, "holder": holder} for id in ids]

    assert (
        "".join(row["id"] for row in amending.merged(rungs("abc", "red"), rungs(mine, "red"), rungs(theirs))) == merged
    )
