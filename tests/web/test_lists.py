"""Force lists through the API, and through the pages with no script."""

from io import BytesIO

import pytest

from tests.scenarios.pin_campaign.units import units
from tests.support.forms import form_in, words_in

CALCULATOR = "/api/v1/scenarios/poland-1939/calculators/force-list/"
LIST = "battles/1/list/"


def saved(club, who="german", role="invader"):
    force = club.state(who)["battles"][-1]["seats"][role]["list"]
    return force and [(unit["name"], unit["category"], unit["points"]) for unit in force["units"]]


def upload(client, club, data, battle=1):
    file = BytesIO(data)
    file.name = "list.csv"
    return client.post(f"{club.page}battles/{battle}/import/", {"_read": "1", "_sheet": file})


def test_the_calculator_takes_the_published_fields_with_no_login(client):
    force = [{"name": "Staff", "category": "hq", "points": 50}]
    force += [{"name": "Rifles", "category": "rifle_battalions", "points": 499}]

    def judge(group):
        return client.post(CALCULATOR, {"group": group, "allowance": 1000, "units": force}, "application/json")

    answer = judge("soviet_rifle").json()
    assert (answer["legal"], [(each["rule"], each["points"]) for each in answer["problems"]]) == (False, [("P22", 1)])
    force[1]["points"] = 500
    assert (judge("soviet_rifle").json()["legal"], judge("soviet_rifle").json()["problems"]) == (True, [])
    assert judge("soviet_navy").status_code == 422


@pytest.mark.parametrize(
    ("group", "category", "allowance", "legal", "illegal", "words"),
    [
        ("german_infantry", "artillery", 1000, 250, 251, "251 points, and the most is 250."),
        ("polish_infantry", "heavy_artillery", 650, 97, 98, "98 points, and the most is 97."),
        ("polish_cavalry", "cavalry", 650, 163, 162, "162 points, and the least is 163."),
    ],
)
def test_a_share_is_exact_and_told_in_points(client, group, category, allowance, legal, illegal, words):
    def judge(points):
        force = units("hq 0", f"{category} {points}")
        given = {"group": group, "allowance": allowance}
        typed = {f"units.{n}.{name}": value for n, unit in enumerate(force) for name, value in unit.items()}
        answer = client.post(CALCULATOR, given | {"units": force}, "application/json").json()
        page = words_in(client.post("/calculators/poland-1939/force-list/", given | typed))
        assert ("Not legal" not in page) == answer["legal"]
        assert all(each["text"] in page for each in answer["problems"])
        return [each["text"] for each in answer["problems"]]

    assert judge(legal) == []
    [told] = judge(illegal)
    assert (words in told, "%" in told) == (True, False)


def test_the_builder_asks_only_what_a_rule_needs(club, client_for):
    club.book()
    german = form_in(client_for("german").get(club.page + LIST + "?group=german_armoured"), "save_list")
    page = client_for("pole").get(club.page + LIST + "?group=polish_infantry").text
    assert sum(name.endswith(".count") for name in german) == 3
    assert [word for word in ("Paratroops", "Elite", "Aircraft", "Tank support") if word in page] == []


def test_a_list_is_saved_legal_or_not_and_a_bad_figure_loses_nothing(club, client_for):
    club.book()
    german, address = client_for("german"), club.page + LIST
    form = form_in(german.get(address + "?group=german_infantry"), "save_list") | {"group": "german_infantry"}
    form |= {"units.1.name": "I Battalion", "units.1.points": "800", "units.2.name": "Guns", "units.2.points": "4o"}
    refused = german.post(address, form)
    assert (refused.status_code, "Unit 2, points: “4o” is not a whole number." in refused.text) == (422, True)
    assert {"I Battalion", "800", "Guns", "4o"} <= set(map(str, form_in(refused, "save_list").values()))
    page = german.post(address, form | {"units.2.points": "40", "then": "lock"}, follow=True)
    assert saved(club) == [("I Battalion", "foot_infantry", 800), ("Guns", "artillery", 40)]
    assert "800 points, and the most is 750. Move out 50." in page.text


def test_a_stale_list_is_refused_with_its_rows_on_screen(club, client_for):
    club.book()
    german, address = client_for("german"), club.page + LIST
    form = form_in(german.get(address + "?group=german_infantry"), "save_list") | {"group": "german_infantry"}
    club.do("german", "save_list", battle=1, group="german_infantry", units=units("hq 0"), then="lock")
    refused = german.post(address, form | {"units.1.name": "I Battalion", "units.1.points": "90"})
    assert (refused.status_code, 'value="I Battalion"' in refused.text) == (409, True)


def test_a_copy_keeps_units_and_costs_and_drops_the_spent_award(found, client_for):
    club = found(dice="table")
    battle = club.win_awards(36)
    force = units("hq 30", "foot_infantry 300 x3", "air_support 90")
    club.do("german", "save_list", battle=battle, group="german_infantry", units=force, then="lock")
    club.do("umpire", "report", battle=battle, invader={}, pole={}, confirm=True)
    club.close()
    address, german = f"{club.page}battles/{club.book(start=None, town='kutno')}/list/", client_for("german")
    page = german.post(address, form_in(german.get(address), "save_list") | {"copy": str(battle)}, follow=True)
    assert saved(club) == [("hq", "hq", 30), ("foot_infantry", "foot_infantry", 300)]
    assert "Air support is not in play now" in page.text
    assert saved(club, "pole") is None


def test_units_are_remembered_for_that_player_alone_even_from_a_cancelled_battle_elsewhere(found, client_for):
    first, second = found(), found(name="Winter")
    force = units("artillery 48 x4 gun=3 name=Howitzers")
    first.do("german", "save_list", battle=first.book(), group="german_infantry", units=force)
    first.do("umpire", "cancel", battle=1)
    second.book()
    german, address = client_for("german"), second.page + LIST
    form = form_in(german.get(address + "?group=german_infantry"), "save_list")
    form = {name: value for name, value in form.items() if not name.startswith("units.")}
    german.post(
        address, form | {"group": "german_infantry", "units.2.name": "howitzers", "units.2.category": "artillery"}
    )
    assert saved(second) == [("howitzers", "artillery", 48)]
    assert [each["campaign"] for each in second.get("german", "lists/").json()["lists"]] == [None, "autumn"]
    assert second.get("pole", "lists/").json() == {"lists": [], "units": []}


def test_places_that_he_has_not_accepted_do_not_crowd_out_his_lists(club, found, monkeypatch):
    monkeypatch.setattr("campaign.game.reading.history.MOST_OWN_CAMPAIGNS", 1)
    club.do("german", "save_list", battle=club.book(), group="german_infantry", units=units("hq 0"))
    found(name="Unasked", cast={"german": "german"}, accepted=False)
    assert [each["battle"] for each in club.get("german", "lists/").json()["lists"]] == [1]


@pytest.mark.parametrize("encoding", ["cp1250", "utf-8-sig"])
def test_an_upload_is_previewed_and_asks_about_unknown_categories(club, client_for, encoding):
    club.book()
    text = "Nazwa;Kategoria;Punkty\nSztab;HQ;30\n15 Pułk Ułanów;Kawaleria;240\nDziała;Horse artillery;60\n"
    pole = client_for("pole")
    page = upload(pole, club, text.encode(encoding))
    assert (page.context["group"].id, "Which category is “Kawaleria”?" in page.text) == ("polish_cavalry", True)
    assert saved(club, "pole", "pole") is None
    answers = {"group": "polish_cavalry", "meaning.1.is": "cavalry"}
    pole.post(club.page + "battles/1/import/", form_in(page, "save_list") | answers)
    expected = [("Sztab", "hq", 30), ("15 Pułk Ułanów", "cavalry", 240), ("Działa", "horse_artillery", 60)]
    assert saved(club, "pole", "pole") == expected


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"Name,Category,Points\na,hq,1\nb,artillery,2\nc,artillery,abc\n", "Row 4"),
        (b"Name,Category,Points\n" + b"a,artillery,1\n" * 501, "500"),
        (b"x" * 1_100_000, "1 MB"),
    ],
    ids=["a bad cell", "too many rows", "too many bytes"],
)
def test_a_bad_upload_is_named_and_saves_nothing(club, client_for, data, words):
    club.book()
    refused = upload(client_for("german"), club, data)
    assert (refused.status_code, words in words_in(refused), saved(club)) == (422, True, None)


@pytest.mark.parametrize("encoding", ["cp1250", "utf-8-sig"])
def test_a_word_for_points_from_a_polish_excel_names_its_row_and_leaves_the_saved_list(club, client_for, encoding):
    club.do("pole", "save_list", battle=club.book(), group="polish_cavalry", units=units("hq 5"))
    text = "Nazwa;Kategoria;Punkty\r\nSztab;HQ;30\r\nUłani;Kawaleria;240\r\nDziała;Horse artillery;abc\r\n"
    refused = upload(client_for("pole"), club, text.encode(encoding))
    assert (refused.status_code, saved(club, "pole", "pole")) == (422, [("hq", "hq", 5)])
    assert "Row 4" in words_in(refused) and "“abc”" in words_in(refused)


def test_pasted_rows_can_be_added_and_the_longest_list_goes_through_the_builder(club, client_for):
    club.do("german", "save_list", battle=club.book(), group="german_armoured", units=units("hq 5"))
    german, address = client_for("german"), club.page + "battles/1/import/"
    page = german.post(address, {"_read": "1", "_pasted": "Panzer I\tPanzers\t1\n" * 499})
    german.post(address, form_in(page, "save_list") | {"group": "german_armoured", "keep": "on"})
    form = form_in(german.get(club.page + LIST), "save_list") | {"group": "german_armoured"}
    assert german.post(club.page + LIST, form).status_code == 302
    assert len(saved(club)) == 500


def test_a_download_keeps_names_as_text_and_uploads_as_the_same_list(club, client_for):
    force = units("hq 0 name==1+1", "panzers 90 x3 armour=D gun=5 reconnaissance name=Brześć")
    before = club.do("german", "save_list", battle=club.book(), group="german_armoured", units=force)
    reply = club.get("german", "battles/1/invader.csv")
    assert "P%C5%82ock.csv" in reply["Content-Disposition"]
    assert '"=1+1' not in reply.text
    assert club.get("pole", "battles/1/invader.csv").status_code == 404
    german = client_for("german")
    form = form_in(upload(german, club, reply.content), "save_list") | {"group": "german_armoured"}
    german.post(club.page + "battles/1/import/", form)
    first, again = (state["battles"][0]["seats"]["invader"]["list"] for state in (before, club.state("german")))
    assert (again["units"], again["revision"]) == (first["units"], 2)


@pytest.mark.parametrize(("rolls", "asked"), [((45,), 0), ((81,), 1), ((81, 86), 2)])
def test_the_result_form_asks_about_a_loan_or_fighter_cover_only_when_one_was_there(found, client_for, rolls, asked):
    club = found(dice="table")
    page = client_for("pole").get(f"{club.page}battles/{club.win_awards(*rolls)}/report/")
    assert page.text.count('name="spent[]"') == asked


@pytest.mark.parametrize("page", ["list", "import"])
@pytest.mark.parametrize("fields", [{"units.0.category.x": "a"}, {"units.0.category[]": "hq"}, {"copy": "99"}])
def test_a_misshapen_form_leaves_the_list_alone(club, client_for, page, fields):
    club.do("german", "save_list", battle=club.book(), group="german_infantry", units=units("hq 5"))
    form = {"type": "save_list", "battle": 1, "group": "german_infantry", "units.0.name": "a", **fields}
    reply = client_for("german").post(
        f"{club.page}battles/1/{page}/", form | ({} if "copy" in fields else {"_preview": ""})
    )
    assert reply.status_code in (200, 409, 422)
    assert saved(club) == [("hq", "hq", 5)]
