"""The preview of an uploaded list, with no script."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.accounts.models import RememberedCategory, Token
from campaign.club.members import account_deletion
from scenarios.core.presentation import Page
from scenarios.registry import SCENARIOS
from tests.files.spreadsheets.samples import HEADER, workbook
from tests.scenarios.pin_campaign.units import units
from tests.support.forms import words_in
from tests.support.sheet_previews import preview_form
from tests.web.test_lists import saved

UPLOAD = "battles/1/import/upload/"
ROWS = "Name,Category,Qty,Points\nStaff,HQ,1,30\nGuns,Kanonen,3,40\n"


class Player:
    def __init__(self, client, address):
        self.client, self.address = client, address

    def upload(self, data, **fields):
        file = SimpleUploadedFile("list", data.encode() if isinstance(data, str) else data)
        return self.client.post(self.address, {"_read": "1", "_sheet": file, **fields})

    def send(self, preview, choices=None, **fields):
        return self.client.post(self.address, preview_form(preview, choices) | fields)


@pytest.fixture
def german(club, client_for):
    club.book()
    return Player(client_for("german"), club.page + UPLOAD)


def test_a_name_a_figure_and_a_row_can_be_changed_before_anything_is_saved(club, german):
    preview = german.upload(ROWS + "Tanks,Armour,1,many\nTrucks,,1,5")
    assert (preview.status_code, german.send(preview).status_code, saved(club)) == (422, 422, None)
    german.send(preview, {"cell.2.A": "Stab", "cell.4.D": "70", "row.3": "skip", "row.5": "skip"})
    assert [(name, points) for name, _category, points in saved(club)] == [("Stab", 30), ("Tanks", 70)]


def test_another_meaning_for_a_column_is_shown_before_it_is_saved(club, german):
    again = german.send(german.upload(ROWS), {"column.D": "each"})
    assert ("2 units, 150 points." in words_in(again), saved(club)) == (True, None)
    german.send(again)
    assert [points for *_words, points in saved(club)] == [30, 120]


def test_a_list_that_disagrees_with_its_total_is_saved_only_once_he_has_answered(club, german):
    preview = german.upload(ROWS + "Total,,,99")
    assert "Our total 70 The file's total 99 differs" in words_in(preview)
    assert (german.send(preview).status_code, saved(club)) == (422, None)
    german.send(preview, {"total": "70"})
    assert len(saved(club)) == 2


def test_a_subtotal_that_his_change_has_made_a_unit_is_shown_before_it_is_saved(club, german):
    preview = german.upload("Name,Category,Points\nCore,,30\nA,Infantry,10\nB,Infantry,20")
    again = german.send(preview, {"total": "30", "cell.3.C": "15"})
    assert ("now read in another way" in words_in(again), saved(club)) == (True, None)
    german.send(preview, {"total": "60"})
    assert [points for *_words, points in saved(club)] == [30, 10, 20]


def test_what_he_said_of_one_sheet_does_not_hold_for_another(club, german):
    preview = german.upload(workbook([HEADER, ["Staff", "HQ", 5]], [HEADER, ["Stab", "HQ", 7]]))
    german.send(german.send(preview, {"sheet": "Tab 2", "row.2": "skip"}))
    assert saved(club) == [("Stab", "hq", 7)]


def test_guessed_accents_are_said_to_be_and_can_be_changed(german):
    preview = german.upload("Name,Points\nDowództwo pułku,5".encode("cp1250"))
    assert "accents were guessed, as Windows-1250" in words_in(preview)
    assert "pu³ku" in words_in(german.send(preview, {"encoding": "cp1252"}))
    assert "guessed" not in words_in(german.upload("Name,Points\nDowództwo pułku,5"))


def test_a_preview_that_was_tampered_with_is_refused(german):
    assert "Choose the file again" in words_in(german.send(german.upload(ROWS), _carried="x"))


def test_a_list_that_was_saved_meanwhile_is_not_replaced_unseen(club, german):
    preview = german.upload(ROWS)
    club.do("german", "save_list", battle=1, group="german_infantry", units=units("hq 5"))
    refused = german.send(preview)
    assert (refused.status_code, saved(club)) == (409, [("hq", "hq", 5)])
    german.send(refused)
    assert len(saved(club)) == 2


def test_a_category_is_remembered_for_him_alone_and_goes_with_his_account(club, german, member, client_for):
    german.send(german.upload(ROWS, group="german_infantry"), **{"meaning.1.is": "artillery"})
    again = german.upload(ROWS.replace("Guns,Kanonen,3,40", "Mortars,KANONEN,1,9"))
    assert "As you chose before" in words_in(again)
    german.send(again)
    assert saved(club)[1] == ("Mortars", "artillery", 9)
    assert "As you chose" not in words_in(Player(client_for("pole"), german.address).upload(ROWS))
    bearer = {"Authorization": f"Bearer {Token.issue(member('german'), 'reader', may_write=False)}"}
    file = SimpleUploadedFile("list", ROWS.encode())
    reply = german.client.post("/api/v1/force-lists/read/", {"file": file}, headers=bearer)
    assert reply.json()["remembered"] == {"kanonen": ["artillery"]}
    account_deletion.erase(member("german"))
    assert not RememberedCategory.objects.exists()


def test_any_page_takes_a_list_with_one_include_and_one_flag(club, client_for, monkeypatch):
    def read(ask):
        return {**ask.typed, "units": [{"name": r["name"], "points": r["points"], "category": "hq"} for r in ask.rows]}

    page = Page("partials/list_upload.html", lambda ask: {}, read=read, takes_spreadsheets=True)
    monkeypatch.setitem(SCENARIOS["poland-1939"].pages, "plain", page)
    player = Player(client_for("german"), club.page + "plain/upload/")
    assert f'formaction="{player.address}"' in player.client.get(club.page + "plain/").text
    preview = player.upload("Staff (45)\nGuns (50)", type="save_list", battle=club.book(), group="german_infantry")
    assert ("Armour" in preview.text, saved(club)) == (False, None)
    player.send(preview)
    assert saved(club) == [("Staff", "hq", 45), ("Guns", "hq", 50)]
