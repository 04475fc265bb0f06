"""Corrections and rulings in a pin campaign, through its pages and the API."""

import re

import pytest
from django.utils import timezone

from campaign.game import audit, ledger
from campaign.models import Entry, Pin
from tests.scenarios.pin_campaign.units import units
from tests.support.club import figures
from tests.support.forms import form_in, words_in

pytestmark = pytest.mark.quick


@pytest.fixture
def at_table(found):
    return found(dice="table")


def command(club, id):
    return next(each for each in club.state("pole")["commands"] if each["id"] == id)


def kinds(club, id):
    return [award["kind"] for award in command(club, id)["awards"]]


def preview_and_send(umpire, address, type, **typed):
    """As a browser with no script would. Gives the preview."""
    form = form_in(umpire.get(address), type) | {"reason": "A slip of the thumb"} | typed
    seen = umpire.post(address, form | {"_preview": ""})
    assert seen.status_code == 200, seen.context["objections"]
    previewed = re.search(r'name="previewed" value="(\w+)"', seen.text)[1]
    assert umpire.post(address, form | {"previewed": previewed}).status_code == 302
    return " ".join(seen.context["preview"].lines)


def lock_list(club, battle, points):
    force = units("hq 50", "foot_infantry 700", f"artillery {points - 950}", "regimental_support 200")
    club.do("german", "save_list", battle=battle, group="german_infantry", units=force, then="lock")


def test_a_win_cut_to_40_after_its_plus_50_was_used_in_a_list(at_table, client_for):
    club = at_table
    later = club.win_awards(45, 61)
    lock_list(club, later, 1050)
    club.do("umpire", "report", battle=later, confirm=True, **figures())
    club.work()
    fielded = club.get("pole", f"battles/{later}/").json()["seats"]["invader"]["list"]
    assert fielded["units"]

    said = preview_and_send(client_for("umpire"), club.page + "battles/1/amend/", "amend", **{"destroyed.invader": 40})
    assert "no longer holds Plus 50" in said
    assert "So does the list that Third Army fielded there." in said

    first = club.get("pole", "battles/1/").json()
    assert (first["outcome"], first["rolls"], first["score"]["invader"]) == ("winning_draw", [], 40)
    assert (kinds(club, "2-german"), command(club, "2-german")["stance"]) == ([], "blitzkrieg")
    assert Pin.objects.get(town="plock").side == "german"
    pole = client_for("pole")
    shown = words_in(pole.get(club.page + "commands/2-german/"))
    assert ("Plus 50" in shown, "Stance Blitzkrieg Pins 2" in shown) == (False, True)
    drawn = [town["properties"] for town in club.get("pole", "map.geojson").json()["features"]]
    held = {pin["town"]: pin["side"] for pin in club.state("pole")["pins"]}
    assert {town["town"]: town["side"] for town in drawn if town["side"]} == held
    assert "Pinned by <b>Third Army" in pole.get(club.page + "towns/plock/").text
    assert club.get("pole", f"battles/{later}/").json()["seats"]["invader"]["list"] == fielded
    trace = next(line["detail"] for line in club.everything("pole", "log/") if line["type"] == "result_reported")
    assert re.fullmatch(r"Third Army 200, .* 0\. Corrected by the umpire to: Third Army 40, .* 0\.", trace)
    assert audit.faults(club.campaign.pk) == []


def test_a_defeat_reported_on_the_wrong_battle_is_voided(at_table, client_for):
    club, umpire = at_table, client_for("umpire")
    battle = club.win_awards(81)
    before, pole = club.state("pole")["commands"], client_for("pole")

    def standings():
        ranking = words_in(pole.get(club.page + "standings/")).partition("Invading commands")[2]
        return ranking, club.get("pole", "standings.csv").content

    first = standings()
    club.do("german", "report", battle=battle, **figures(0, 40))
    club.do("pole", "confirm", battle=battle)
    club.close()
    assert (kinds(club, "2-german"), command(club, "2-german")["stance"]) == ([], "meeting")
    assert all(now != then for now, then in zip(standings(), first, strict=True))

    said = preview_and_send(umpire, club.page + f"battles/{battle}/void/", "void")
    assert "now holds Divisional asset" in said
    assert club.state("pole")["commands"] == before
    assert standings() == first
    assert "since struck out by the umpire" in pole.get(club.page + f"battles/{battle}/").text
    assert audit.faults(club.campaign.pk) == []


def test_a_ruled_allowance_shows_the_list_as_over_and_tells_its_owner_alone(club, client_for):
    battle = club.book()
    lock_list(club, battle, 1000)
    said = preview_and_send(client_for("umpire"), club.page + "battles/1/allowances/", "set_allowances", invader=980)
    assert "980 points for Third Army, and 600 for" in said
    seen = club.get("german").json()
    assert seen["todo"][0]["title"] == "Your list for Płock is not legal"
    seat = seen["state"]["battles"][0]["seats"]["invader"]
    assert [each["points"] for each in seat["working"]] == [1000, -20]
    assert "not legal" not in club.get("pole").content.decode()
    club.do("german", "unlock_list", battle=battle)


def test_rail_sabotage_shows_a_locked_list_as_over_on_its_owners_pages(at_table, client_for):
    club, pole = at_table, client_for("pole")
    battle, force = club.win_awards(76), units("hq 200", "infantry 375")
    club.do("pole", "save_list", battle=battle, group="polish_infantry", units=force, then="lock")
    assert "not legal" not in words_in(pole.get(club.page))
    club.do("german", "enter_roll", value=2)
    assert "Your list for Kutno is not legal" in words_in(pole.get(club.page))
    assert "575 points, and the allowance is 500" in words_in(pole.get(f"{club.page}battles/{battle}/list/"))


def test_a_correction_shows_a_locked_list_as_over_on_its_owners_pages(at_table, client_for):
    club, german = at_table, client_for("german")
    battle = club.win_awards(45)
    lock_list(club, battle, 1050)
    assert "not legal" not in words_in(german.get(club.page))
    preview_and_send(client_for("umpire"), club.page + "battles/1/amend/", "amend", **{"destroyed.invader": 40})
    assert "Your list for Kutno is not legal" in words_in(german.get(club.page))
    assert "1,050 points, and the allowance is 1,000" in words_in(german.get(f"{club.page}battles/{battle}/list/"))


def test_120_battles_of_one_moment_are_each_listed_once_while_more_are_added(club):
    def add(count):
        with ledger.writing(club.campaign.pk) as book:
            umpire = book.as_player(book.roster[0])
            for _each in range(count):
                booking = {"type": "book", "invader": 2, "pole": 4, "town": "plock"}
                for sent in (booking, {"type": "cancel", "battle": book.state.next_battle}):
                    book.take(book.scenario.sent_action.validate_python(sent), umpire)
        Entry.objects.update(at=moment)

    moment = timezone.now()
    club.do("german", "jump_off", town="mlawa")
    add(120)
    firsts = {path: club.get("pole", path).json() for path in ("battles/", "log/")}
    add(5)
    whole = {
        path: first["results"] + club.everything("pole", path + first["next"].partition(path)[2])
        for path, first in firsts.items()
    }
    assert [battle["id"] for battle in whole["battles/"]] == list(range(1, 126))
    booked = [line["link"] for line in whole["log/"] if line["type"] == "battle_booked"]
    assert booked == [f"battles/{number}/" for number in range(1, 126)]


@pytest.mark.parametrize("cursor", ["x", "-1", "1.", "9" * 30, "1.2.3.4", "²", "1\0"])
def test_a_bad_cursor_is_refused_by_every_listing(club, cursor):
    for address in (*(club.url + path for path in ("battles/", "log/", "rolls/")), "/api/v1/campaigns/"):
        assert club.api("pole").get(address, {"cursor": cursor}).status_code == 422, address


@pytest.mark.parametrize("closed", [True, False], ids=["an old bound", "the open bound"])
@pytest.mark.parametrize("correction", [{"type": "void"}, {"type": "amend", **figures(0, 10)}], ids=["void", "amend"])
def test_a_polling_client_learns_of_a_correction(club, closed, correction):
    club.fight(score=(200, 0))
    if closed:
        club.close()
    seen = club.get("pole")
    club.do("umpire", battle=1, reason="The wrong table", **correction)
    assert club.get("pole", headers={"If-None-Match": seen["ETag"]}).status_code == 200
    since = club.everything("pole", f"log/?cursor={seen.json()['log_cursor']}")
    assert [(line["type"], line["link"]) for line in since] == [("result_corrected", "battles/1/")]


def test_a_mistyped_die_is_corrected_everywhere_and_verify_passes(at_table, client_for):
    club = at_table
    club.win_awards(45)
    preview_and_send(client_for("umpire"), club.page + "battles/1/dice/", "amend_roll", value=54)
    assert (kinds(club, "2-german"), club.get("pole", "battles/1/").json()["rolls"]) == (["plus_75"], [54])
    assert [(roll["value"], roll["first_typed"]) for roll in club.everything("pole", "rolls/")] == [(54, 45)]
    assert club.state()["battles"][0]["allowance"]["invader"] == 1075
    assert audit.faults(club.campaign.pk) == []


def test_a_ruling_is_held_to_its_preview_and_keeps_what_was_typed(club, client_for):
    umpire, address = client_for("umpire"), club.page + "rulings/pin/"
    form = form_in(umpire.get(address), "set_pin") | {"town": "mlawa", "holder": "3-soviet", "reason": "A raid"}
    previewed = umpire.post(address, form | {"_preview": ""}).context["preview"].fingerprint
    club.do("german", "jump_off", town="mlawa")
    stale = umpire.post(address, form | {"previewed": previewed})
    assert stale.status_code == 409
    assert all(typed in stale.text for typed in ('value="A raid"', 'value="mlawa" selected', '"3-soviet" selected'))
    assert Pin.objects.get(town="mlawa").side == "german"
    assert client_for("german").get(address).status_code == 404


def test_anyone_reads_the_record_and_the_umpire_finds_any_old_battle(found, client, client_for):
    club = found(public=True)
    club.both_invaders_win()
    club.close()
    club.fight(start=None, town="kutno")
    club.do("umpire", "amend_points", battle=1, points=800, reason="<b>A short night</b>")
    club.do("umpire", "set_stance", command="3-soviet", stance="meeting", reason="Out of fuel")
    record = client.get(club.page + "corrections/")
    assert [line.detail for line in record.context["lines"]] == ["Out of fuel", "<b>A short night</b>"]
    assert "<b>A short" not in record.text

    def finds(**asked):
        return [each.id for each in client_for("umpire").get(club.page + "corrections/", asked).context["found"]]

    assert (finds(find="Luck"), finds(find="german"), finds(find="3")) == ([2], [3, 1], [3])
    assert (finds(find="third plock"), finds(bound=1), finds(find="Paris")) == ([1], [2, 1], [])


def test_an_umpire_adds_an_award_of_his_own_and_every_page_copes_with_it(club, client_for):
    umpire = client_for("umpire")
    typed = {"type": "add_award", "name": "Painted army", "text": "", "bonus": "25", "lasts": "kept", "reason": "Due"}
    assert umpire.post(f"{club.page}rulings/award/", typed | {"_next": "rulings/grant/"}).url.endswith("grant/")
    assert '<option value="own.1">Painted army' in umpire.get(f"{club.page}rulings/grant/").text
    club.do("umpire", "grant_award", command="2-german", kind="own.1", reason="Finished")
    battle = club.book()
    club.do("german", "save_list", battle=battle, group="german_infantry", units=[])
    for page in ("rules/", f"battles/{battle}/", "commands/2-german/", "dispatches/"):
        assert "Painted army" in client_for("german").get(club.page + page).text, page
    assert "1,025" in client_for("german").get(f"{club.page}battles/{battle}/list/").text
