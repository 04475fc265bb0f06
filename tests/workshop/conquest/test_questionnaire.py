import json
import os
import re
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from jsonschema import validate

from campaign.workshop.findings import findings_in
from campaign.workshop.models import Draft
from campaign.workshop.outlines import outline_of
from campaign.workshop.tables import conquest
from scenarios.conquest.packs import PRESETS
from tests.workshop.sheets import Tab

ROUNDS = int(os.environ.get("MAPROOM_TEST_SEEDS", "1"))
HOSTILE = "{0}%s<i onx='\"&{{x}}"


def pages_of(document):
    under = [f"{page}/{key}" for page, key in conquest.UNDER]
    rows = [each.rstrip("/") for page in ("ground", "extras") for each in conquest.EDITORS.addresses(document, page)]
    places = [each for each in rows if "place-" in each]
    return [*conquest.PAGES, *under, "ground/list", *places[:2], *(each for each in rows if each not in places)]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_has_no_findings_and_saving_its_short_pages_changes_nothing(author, preset):
    he = author(preset)
    assert findings_in(he.document) == []
    for page in pages_of(he.document):
        editor = conquest.EDITORS.build(he.document, None, *f"{page}/".split("/")[:2])
        parts = [part for card in editor.cards for part in card.parts if part.shown != "folded"]
        assert sum(len(part.cells) for part in parts) <= (26 if page == "ground/list" else 12), page
        he.answer(page)
    he.draft.refresh_from_db()
    assert (he.draft.revision, he.draft.scenario) == (1, "conquest")


def test_the_sentence_beside_an_answer_is_the_players_own_and_follows_typing_unsaved(author, found):
    he, sentence = author("hex-empires"), "Whoever trails adds 25 for each point of score that he is behind, up to 200."
    tab, club = he.open("extras/catch-up"), found(scenario="conquest", preset="hex-empires", cast={})
    assert sentence in tab.text
    assert sentence in he.client.get(f"{club.page}rules/").text
    reply = he.client.post(tab.address, tab.values | {"catch-up.underdog.step": 40, "_do": "say"})
    assert reply.json() == {"catch-up": [sentence.replace("25", "40")]}
    assert he.document["underdog"]["step"] == 25


def test_a_mechanism_is_switched_on_with_what_it_needs_and_off_again(author):
    he = author("ladder")
    tab = he.answer("extras", press="income on")
    assert "Pays 10 gold each round." in tab.send().text
    he.answer("extras/income", {"kind-rung.income.gold": "2D6 × 10"})
    assert he.row("kinds", "rung")["income"] == {"gold": "2d6x10"}
    refused = he.open("extras/income").send({"kind-rung.income.gold": "lots"})
    assert (refused.status, refused.values["kind-rung.income.gold"]) == (422, ["lots"])
    he.answer("extras", press="add purchases")
    he.answer("extras", press="income off")
    assert [each.text.partition(":")[0] for each in findings_in(he.document)] == ["Nothing pays for “Reinforcements”"]
    assert "The umpire can hand out gold." in he.answer("extras/counter-gold", {"row.by_umpire": "on"}).text
    assert findings_in(he.document) == []
    he.answer("extras", press="remove counters gold")
    assert (he.document["purchases"], findings_in(he.document)) == ([], [])


def test_what_names_a_row_follows_its_new_name(author):
    he = author("hex-empires")
    he.answer("extras/counter-gold", {"row.name": "Złoty", "row.win-win": 30})
    he.answer("ground/kind-fort", {"row.name": "Castle"})
    he.answer("sides", {"side-red.name": "Blue Lagoon", "side-yellow.name": "Lost", "who.count": "3"})
    assert he.row("kinds", "mine")["income"] == {"zloty": "2d6x10"}
    assert he.document["results"][0]["winner"] == {"zloty": 30}
    assert (
        he.row("purchases", "fortify").items()
        >= {"counter": "zloty", "effect": {"do": "kind", "of": ["open"], "to": "castle"}}.items()
    )
    assert {place["holder"] for place in he.document["places"]} == {None, "blue_lagoon", "blue", "green"}
    assert he.client.get(f"{he.root}extras/counter-gold/").url == f"{he.root}extras/counter-zloty/"


def test_a_table_keeps_every_roll_as_rows_and_dice_change_and_a_gap_can_be_closed(author):
    he, page = author("league"), "extras/table-random_events"

    def limits():
        (table,) = he.document["tables"]
        return table["dice"], [row["up_to"] for row in table["rows"]]

    he.answer("extras", press="add tables")
    he.answer(page, {"row.dice": "d12"})
    assert limits() == ("d12", [2, 10, 12])
    he.answer(page, press="add")
    assert limits() == ("d12", [3, 6, 9, 12])
    he.answer(page, {"row.dice": "d3"})
    assert limits() == ("d4", [1, 2, 3, 4])
    he.answer(page, press=he.open(page).buttons[-3])
    assert limits() == ("d4", [1, 2, 4])
    assert "There is a gap: no row has a roll above 3." in he.answer(page, {"row-2.up_to": 3}).text
    he.answer(page, press="close")
    assert (limits()[1][-1], findings_in(he.document)) == (4, [])


def test_a_button_whose_row_an_answer_removes_is_refused_and_the_answer_is_kept(author):
    tab = author("hex-empires").open("sides").send({"who.count": "2"}, "remove yellow")
    assert (tab.status, tab.values["who.count"], "removes Yellow" in tab.text) == (422, ["2"], True)


def test_cards_are_typed_as_a_plain_list(author):
    he = author("league")
    he.answer("ground", {"ground.map": "cards"})
    he.answer("ground/list", {"adding.new": "Docks: Arrive by boat: at night\n\nMint\nMint"})
    assert [(each["name"], each["boon"]) for each in he.document["places"]] == [
        ("Docks", "Arrive by boat: at night"),
        ("Mint", None),
        ("Mint 2", None),
    ]
    too_many = he.open("ground/list").send({"adding.new": "Hut\n" * 498})
    assert (too_many.status, "500 places at most" in too_many.text, len(he.document["places"])) == (422, True, 3)


@pytest.mark.parametrize("preset", PRESETS)
def test_any_preset_can_be_given_any_ground(author, preset):
    he = author(preset)
    he.answer("sides", {"who.count": "2"})
    for ground in ("points", "cards", "front", "hexes", "points", "none"):
        he.answer("ground", {"ground.map": ground})
        assert not he.document["places"] or not [each.text for each in findings_in(he.document) if each.is_error]


def test_a_file_fits_its_own_schema_and_opens_the_same_at_another_club(author, client_for):
    he, other = author("two-sided-front"), client_for("other")
    file = he.client.get(f"{he.root}download/")
    assert "normandy-1944.pack.json" in file["Content-Disposition"]
    assert json.loads(file.content).items() >= {"scenario": "conquest", "format": 1}.items()
    validate(json.loads(file.content), other.get("/api/v1/packs/schema/?scenario=conquest").json())
    copy = other.post("/packs/upload/", {"file": SimpleUploadedFile("n.pack.json", file.content)}).url
    assert other.get(f"{copy}download/").content == file.content
    assert "/c/spring/" in other.post(f"{copy}start/", {"name": "Spring", "dice": "server"}).url
    newer = SimpleUploadedFile("n.pack.json", file.content.replace(b'"format": 1', b'"format": 2'))
    assert "from a newer Map Room" in other.post("/packs/upload/", {"file": newer}).text


def test_each_scenario_has_only_its_own_pages(author):
    pins, conquered = author("scenario:poland-1939"), author("league")
    assert [pins.open("wins").status, conquered.open("awards").status, conquered.open("apply").status] == [404] * 3
    assert list(Draft.objects.order_by("pk").values_list("scenario", flat=True)) == ["poland-1939", "conquest"]


def typed_at_random(tab, chance):
    texts = ("", "0", "1", "2", "7", "-3", "500", "100000", "d6", "2d6x10", "雪", HOSTILE, "x" * 90, "gold")
    typed = {}
    for name in chance.choices([each for each in tab.values if "." in each] or [""], k=chance.randint(0, 2)):
        select = re.search(rf'<select name="{re.escape(name)}".*?</select>', tab.text, re.DOTALL)
        offered = (
            re.findall(r'value="(.*?)"', select[0])
            if select
            else re.findall(rf'"(?:radio|checkbox)" name="{re.escape(name)}"(?: value="(.*?)")?', tab.text)
        )
        typed[name] = chance.choice(offered or texts) or ("on" if offered and not select else "")
    return {name: value for name, value in typed.items() if name}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5 * ROUNDS))
def test_no_way_through_the_pages_breaks_one(author, seed):
    he, chance = author(list(PRESETS)[seed % 5]), Random(seed)
    for _step in range(40):
        tab = he.open(chance.choice(pages_of(he.document)))
        typed = typed_at_random(tab, chance)
        assert he.client.post(tab.address, tab.values | typed | {"_do": "say"}).status_code == 200
        following = tab.send(typed, chance.choice([None, "done", *tab.buttons]))
        assert following.status in (200, 302, 422), (tab.address, typed)
        assert "<i onx" not in following.text
        assert len(following.ids) == len(set(following.ids)), following.address
    for page in outline_of(he.document).tabs(he.document):
        assert Tab(he.client, f"{he.root}{page}/".replace("//", "/")).status == 200


def test_a_places_page_leads_back_to_its_page_of_the_list(author):
    he = author("hex-empires")
    listed = he.answer("ground/place-g4", {"row.holder": "red"}, press="done")
    assert (listed.address, "Held by Red" in listed.text) == (f"{he.root}ground/list-2/", True)
