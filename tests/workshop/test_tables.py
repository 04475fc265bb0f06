import re
from copy import deepcopy
from html import unescape
from random import Random

import pytest

from campaign.workshop import drafts
from campaign.workshop.findings import findings_in
from campaign.workshop.tables import pins, ranges
from campaign.workshop.tables.editor import value_at
from campaign.workshop.tables.merging import EditorForm
from scenarios.pin_campaign import packs
from scenarios.pin_campaign.checks import complete, examine
from tests.workshop.sheets import Tab

POLAND = complete(packs.read("poland_1939"))


class Maker:
    def __init__(self, client, draft):
        self.client, self.draft = client, draft

    def open(self, page):
        return Tab(self.client, f"{self.draft.get_absolute_url()}{page}/")

    @property
    def pack(self):
        self.draft.refresh_from_db()
        return self.draft.document

    @property
    def errors(self):
        return [each.text for each in findings_in(self.pack) if each.is_error]

    def rolls(self, table="awards"):
        return {row["name"]: row["rolls"] for row in self.pack[table]}


@pytest.fixture
def making(member, client_for):
    return lambda pack: Maker(client_for("maker"), drafts.create(member("maker"), pack))


@pytest.fixture
def maker(making):
    return making(POLAND)


def rows_of(pack):
    tables = {"awards": pack["awards"], "espionage": pack["espionage"], "groups": pack["lists"]["groups"]}
    return [(page, row["id"]) for page, rows in tables.items() for row in rows]


def editors_of(pack):
    rows = (pins.ROW_PAGES[page](pack, key) for page, key in rows_of(pack))
    return [*(build(pack) for build in pins.PAGES.values()), *rows]


def leaves(value, path=()):
    if isinstance(value, dict) and value:
        return [leaf for key, each in value.items() for leaf in leaves(each, (*path, key))]
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [leaf for at, each in enumerate(value) for leaf in leaves(each, (*path, at))]
    return [path]


def beside(tab, anchor):
    found = re.search(rf'id="{anchor}-findings">(.*?)</div>', tab.text, re.DOTALL)
    return unescape(found[1]) if found else ""


def test_saving_any_page_of_poland_unchanged_changes_nothing(maker):
    for page in [*pins.PAGES, *(f"{page}/{key}" for page, key in rows_of(POLAND))]:
        tab = maker.open(page)
        assert len(set(tab.ids)) == len(tab.ids), page
        assert maker.client.post(tab.address, tab.values).status_code == 302, page
    assert (maker.pack, maker.draft.revision) == (POLAND, 1)


def test_each_field_gives_back_the_value_that_it_shows():
    for editor in editors_of(POLAND):
        form = EditorForm(editor, POLAND)
        for name, card, cell in editor.cells():
            held, shown = value_at(POLAND, (*card.path, *cell.path)), form.initial[name]
            if held is not None and cell.at != "grant":
                back = cell.field.clean(shown if isinstance(shown, list | bool | None) else str(shown))
                assert back == held, name


def test_every_value_outside_the_map_has_a_field():
    cells = {(*card.path, *cell.path) for editor in editors_of(POLAND) for _name, card, cell in editor.cells()}
    covered = cells | {cell[:-1] for cell in cells}
    elsewhere = {"format", "id", "name", "summary", "credit", "points", "words", "towns", "maps", "backdrop"}
    # Ids follow names, a band's kind is chosen by adding it, and these two categories may have no limits.
    missing = {path for path in leaves(POLAND) if path not in covered and path[0] not in elsewhere}
    limits = ("least", "most", "least_count", "most_count")
    fixed = {("lists", category, limit) for category in ("headquarters", "aircraft") for limit in limits}
    assert {path for path in missing if path[-1] not in ("id", "outcome")} == fixed


def test_an_award_is_added_into_the_gap_that_another_left(maker):
    table = maker.open("awards").send(press="remove plus_50")
    assert "41–50" in beside(table, "at-awards-4-rolls-0")
    row = table.send(press="add")
    typed = {"name": "Naval guns", "text": "A cruiser <b>fires</b>.", "lasts": "loan", "grant": "on"}
    typed |= {"grant.points": "80", "grant.unit_for.soviet": "Marat", "text_for.polish": "Wicher fires."}
    table = row.send({f"new_award.{name}": value for name, value in typed.items()}, "done")
    award = maker.pack["awards"][5]
    assert (award["id"], award["rolls"], award["lasts"]) == ("naval_guns", [41, 50], "loan")
    assert (award["grant"]["points"], award["grant"]["unit_for"]) == (80, {"soviet": "Marat"})
    assert (award["text_for"], maker.errors) == ({"polish": "Wicher fires."}, [])
    assert "80 points of troops" in table.text
    row = table.send(press="edit naval_guns")
    assert "<b>fires" not in row.text
    row.send({"naval_guns.grant": [], "naval_guns.text_for.polish": ""})
    assert [maker.pack["awards"][5][field] for field in ("grant", "text_for")] == [None, {}]


def test_rows_keep_their_odds_when_they_move_and_gaps_close_at_a_press(maker):
    table = maker.open("awards").send(press="up elite_upgrade")
    assert list(maker.rolls().items())[:2] == [("Elite upgrade", [1, 10]), ("Assault unit", [11, 15])]
    assert "close" not in table.buttons
    table = table.send({"assault_unit.rolls.1": "12", "ammunition_dump.rolls.1": "97"})
    assert len(maker.errors) == 2
    assert "<span>2</span>&nbsp;%" in table.text
    table.send(press="close")
    assert (maker.rolls()["Assault unit"], maker.rolls()["Ammunition dump"]) == ([11, 15], [96, 100])
    maker.open("espionage").send(press="fit 12")
    assert list(maker.rolls("espionage").values()) == [[1, 2], [3, 4], [5, 6], [7, 8], [9, 10], [11, 12]]


def test_closing_and_fitting_always_give_a_whole_table():
    chance = Random(7)
    for _table in range(300):
        top = chance.choice([3, 6, 20, 100, 130])
        rows = [{"rolls": [chance.randint(0, top), chance.randint(0, top)]} for _row in range(chance.randint(1, 20))]
        fitted = deepcopy(rows)
        ranges.close_gaps(rows)
        ranges.fit(fitted, 20)
        at, rolls = ranges.make_room(grown := deepcopy(rows))
        grown.insert(at, {"rolls": rolls})
        for table, dice in ((rows, ranges.DICE), (grown, ranges.DICE), (fitted, [20])):
            faces = [face for row in table for face in range(row["rolls"][0], row["rolls"][1] + 1)]
            assert faces in [list(range(1, die + 1)) for die in dice]
            assert all(map(ranges.faces, table))


def test_no_run_of_buttons_and_new_names_leaves_a_clash_of_ids_or_a_loose_reference():
    chance, pack = Random(3), complete(packs.blank())
    names = ["Aircraft", "HQ", "Guns", "Recruits", "Support", "Red", "Nobody", "Танки", "x" * 60]
    for _press in range(400):
        page, key = chance.choice([*((page, "") for page in pins.PAGES), *rows_of(pack)[-4:]])
        editor = pins.ROW_PAGES[page](pack, key) if key else pins.PAGES[page](pack)
        named = [(card, cell) for _name, card, cell in editor.cells() if cell.at in ("name", "adjective")]
        for card, cell in chance.sample(named, min(2, len(named))):
            cell.write(pack, card.path, chance.choice(names))
            card.after({cell.at})
        if buttons := [
            button for each in (*editor.cards, *editor.stacks) for button in each.buttons if button.possible
        ]:
            chance.choice(buttons).do()
        pack = complete(pack)
        loose = [each for each in examine(pack) if each.path[-1] in ("id", "side", "sides", "permits", "text_for")]
        assert loose == []


def test_bad_input_keeps_all_that_was_typed_and_saves_none_of_it(maker):
    typed = {"plus_50.rolls.0": "forty", "plus_75.name": "Reserves", "pioneers.name": ""}
    tab = maker.open("awards").send(typed, "remove bridging")
    assert (tab.status, maker.pack) == (422, POLAND)
    assert {name: tab.values[name][0] for name in typed} == typed
    assert "Enter a whole number" in tab.text
    tab.send({"plus_50.rolls.0": "41", "pioneers.name": "Pioneers"})
    assert maker.rolls()["Reserves"] == [51, 55]


def test_two_tabs_clash_only_over_one_field_and_neither_loses_its_typing(maker):
    one, other, third = (maker.open("awards") for _tab in range(3))
    one.send({"plus_50.rolls.1": "48"}, "up elite_upgrade")
    other.send({"plus_75.rolls.0": "49"})
    assert [maker.rolls()[name] for name in ("Plus 50", "Plus 75", "Assault unit")] == [[41, 48], [49, 55], [11, 15]]
    clash = third.send({"plus_50.rolls.1": "47", "pioneers.name": "Sappers"})
    assert (clash.status, clash.values["plus_50.rolls.1"], clash.values["plus_75.rolls.0"]) == (409, ["47"], ["49"])
    assert "changed to “48” elsewhere" in clash.text
    clash.send()
    assert (maker.rolls()["Plus 50"], maker.rolls()["Sappers"]) == ([41, 47], [56, 60])


def test_typing_in_a_row_that_has_gone_is_shown_and_goes_into_no_other(maker):
    row = maker.open("awards/plus_50")
    maker.open("awards").send(press="remove plus_50")
    before, gone = maker.pack, row.send({"plus_50.text": "An evening's work"})
    assert (gone.status, maker.pack) == (409, before)
    assert "An evening's work" in unescape(gone.text)
    assert maker.open("awards/plus_50").status == 404


@pytest.mark.parametrize("press", ["add", "remove pioneers", "down pioneers"])
def test_a_double_tap_counts_once(maker, press):
    tab = maker.open("awards")
    assert [tab.send(press=press).status for _tap in range(2)] == [200, 200]
    assert (maker.pack != POLAND, maker.draft.revision) == (True, 2)


def test_removing_a_side_leaves_no_mention_of_it_and_renaming_one_carries_them_all(maker):
    tab = maker.open("sides").send({"side-german.adjective": "Prussian"}, "remove soviet")
    pack = maker.pack
    assert maker.errors == []
    assert {town["frontier"] for town in pack["towns"]} == {None, "prussian"}
    assert {group["side"] for group in pack["lists"]["groups"]} == {"polish", "prussian"}
    assert pack["awards"][3]["grant"]["unit_for"] == {"prussian": "StuG III A", "polish": "R-35"}
    assert (pack["lists"]["aircraft_for"], pack["lists"]["traits"][0]["sides"]) == (["prussian"], ["prussian"])
    assert not [button for button in tab.buttons if button.startswith("remove")]


def test_new_invaders_lack_only_their_jump_offs_and_stop_at_four(maker):
    tab = maker.open("sides").send(press="add").send(press="add")
    assert "add" not in tab.buttons
    assert len(maker.pack["invaders"]) == 4
    assert {each.page for each in findings_in(maker.pack)} <= {"map", "sides"}
    assert all("jump" in text for text in maker.errors)


def test_a_category_is_known_by_its_new_name_and_minimums_are_judged(maker):
    tab = maker.open("groups").send(press="copy soviet_rifle")
    tab = tab.send({"category-artillery.name": "Siege mortars", "category-artillery.least": "60"}, "add")
    categories = maker.pack["lists"]["groups"][-1]["categories"]
    assert [each["id"] for each in categories[2:]] == ["siege_mortars", "regimental_assets", "new_category"]
    assert "110 %" in tab.text
    assert "above its maximum" in beside(tab, "at-lists-groups-9-categories-2-least")
    assert maker.pack["lists"]["groups"][:-1] == POLAND["lists"]["groups"]


def test_awards_follow_a_trait_and_classes_are_tidied(maker):
    typed = {"trait-elite.name": "Guards", "classes.armour": "h, m l", "best.best_armour": "m"}
    maker.open("restrictions").send(typed, "remove assault_engineers")
    assert [award["permits"] for award in maker.pack["awards"][:2]] == [None, "guards"]
    assert (maker.pack["lists"]["classes"]["armour"], maker.errors) == (["H", "M", "L"], [])


def test_bands_and_ratios(maker):
    tab = maker.open("scoring").send({"attack.shares.pole": "5"}, "remove winning_draw-0")
    assert "the invader has 1,000 and the defender 500" in tab.text
    tab = tab.send({"outstanding-0.margin": "40"}, "add winning_draw")
    assert [band["margin"] for band in maker.pack["scoring"]["bands"]] == [1, 51, 40]
    assert "more than the 51" in beside(tab, "at-scoring-bands-2-margin")


def test_a_wrong_upload_shows_every_finding_at_its_anchor_and_is_not_altered_unasked(making):
    pack = deepcopy(POLAND)
    pack["defender"].update(colour='"><script>', name="two\nlines", people="")
    pack["awards"][0].update(id="a/b", permits="nothing", rolls=[-4, 900], text_for={"roman": "Ave"})
    pack["awards"][2].update(id="elite_upgrade")
    pack["lists"]["groups"][0].update(side="roman")
    pack["lists"].update(aircraft_for=["roman"], best_gun="9")
    pack["lists"]["headquarters"].update(most=5)
    del pack["fields"]["meeting"]
    maker = making(pack)
    rows = ["awards/a_b", "awards/elite_upgrade~2", "groups/german_infantry"]
    tabs = {page: maker.open(page) for page in [*pins.PAGES, *rows]}
    for finding in findings_in(maker.pack):
        assert finding.text in unescape(tabs[finding.page].text)
        assert finding.anchor in tabs[finding.page].ids, finding
    for tab in tabs.values():
        assert "><script>" not in tab.text
        assert maker.client.post(tab.address, tab.values).status_code == 302
    assert maker.pack == pack


def test_a_refusal_leads_to_the_first_box_that_is_wrong(making):
    tab = making(deepcopy(POLAND)).open("awards")
    last_roll = [name for name in tab.values if name.endswith(".rolls.1")][-1]
    refused = tab.send({last_roll: "many"})
    [place] = re.findall(r'marked below\. <a href="#([^"]+)">Show me', refused.text)
    assert place in refused.ids
    assert last_roll in place
