"""An import gives nobody a place because of his name, unless the importer says that it is the same person."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from campaign.game import audit
from campaign.models import Campaign
from tests.game.test_roster import people, umpires
from tests.transfer import games

pytestmark = pytest.mark.both_databases


@pytest.fixture
def file(club, monkeypatch):
    monkeypatch.setattr("campaign.transfer.exports.upload_check.check", lambda *given, **options: None)
    return SimpleUploadedFile("autumn.maproom.json", games.exported(games.mid_game(club)))


def opens_for(club):
    return [who for who in games.CAST if club.get(who).status_code == 200]


def go_to_the_copy(club):
    games.move_to(club, Campaign.objects.latest("pk"))


@pytest.mark.parametrize(("flags", "let_in"), [([], []), (["--same-people"], games.CAST)])
@pytest.mark.one_database
def test_the_command(club, file, tmp_path, flags, let_in):
    (tmp_path / "file").write_bytes(file.read())
    call_command("import", tmp_path / "file", *flags, stdout=io.StringIO(), stderr=(notes := io.StringIO()))
    go_to_the_copy(club)
    assert opens_for(club) == let_in
    assert notes.getvalue().count("/join/") == len(games.CAST) - len(let_in)


@pytest.mark.parametrize(("fields", "let_in"), [({}, ["pole"]), ({"same_people": "true"}, games.CAST)])
def test_the_route(club, file, fields, let_in):
    assert club.api("pole").post("/api/v1/imports/", {"file": file, **fields}, format="multipart").status_code == 201
    go_to_the_copy(club)
    assert opens_for(club) == let_in
    assert [who for who in let_in if club.get(who).json()["accepted"]] == ["pole"]


def test_the_page_gives_places_only_to_those_who_are_ticked(club, file, member, client_for):
    pole = client_for("pole")
    asked = pole.post("/import/", {"file": file}, follow=True)
    go_to_the_copy(club)
    assert opens_for(club) == ["pole"]
    assert [each.username for _place, each in asked.context["namesakes"]] == games.CAST
    assert "checked" not in asked.text and "Say who is who" in pole.get(club.page + "players/").text
    pole.post(club.page + "who-is-who/", {"same": [member(who).pk for who in ("umpire", "pole")]})
    assert opens_for(club) == ["umpire", "pole"]
    assert [each["username"] for each in club.get("pole").json()["players"]] == ["umpire", "#2", "#3", "pole"]
    assert (umpires(club), people(club)["pole"]["side"]) == (["umpire", "pole"], "polish")
    assert audit.faults(club.campaign.pk) == []

    club.do("pole", "look", reason="Play has begun")
    assert pole.post(club.page + "who-is-who/", {"same": member("german").pk}).status_code == 409
    assert "german" not in opens_for(club)


@pytest.mark.parametrize("how", ["page", "route", "taking out"])
@pytest.mark.one_database
def test_an_imported_umpire_with_no_account_can_be_removed(club, member, client_for, how):
    records = games.records_of(games.exported(club))
    games.first(records, "player", number=1)["username"] = "elsewhere"
    games.move_to(club, games.imported(games.made_up(records), umpire=member("pole")))
    if how == "page":
        client_for("pole").post(club.page + "players/1/", {"_do": "dismiss"})
    elif how == "route":
        club.post("pole", "umpires/", username="#1", umpire=False)
    else:
        club.api("pole").delete(club.url + "players/%231/")
    assert umpires(club, "pole") == ["pole"]
