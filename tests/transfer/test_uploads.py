"""Exporting and importing in the browser and the API. Each upload is checked in a real process."""

import gzip
import io
import json
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from campaign.models import Campaign
from campaign.transfer.exports import upload_check, uploads
from campaign.transfer.exports.envelope import ExportError
from tests.transfer.games import MARKER, exported, first, imported, made_up, mid_game, records_of

DOWNLOAD = {"_do": "download"}
FROZEN = Path(__file__).parents[1] / "frozen"


def upload(client, data, **headers):
    file = SimpleUploadedFile("autumn.json", data)
    return client.post("/api/v1/imports/", {"file": file, "same_people": "true"}, format="multipart", headers=headers)


def looks(club):
    return [line["text"] for line in club.everything("pole", "log/") if "downloads" in line["text"]]


def test_a_download_is_the_umpires_alone_and_everyone_is_told(found, client_for, api_for):
    club = mid_game(found(public=True))
    for client in (client_for("german"), client_for("stranger"), Client()):
        assert client.post(club.page + "export/", DOWNLOAD).status_code == 403
    assert club.post("german", "export/").status_code == 403
    assert api_for("umpire", may_write=False).post(club.url + "export/").status_code == 403
    assert MARKER not in client_for("umpire").get(club.page + "export/").text
    call_command("export", club.slug, stdout=io.StringIO())
    assert looks(club) == []
    for count, reply in enumerate(
        (client_for("umpire").post(club.page + "export/", DOWNLOAD), club.post("umpire", "export/")), 1
    ):
        assert "no-store" in reply["Cache-Control"]
        data = b"".join(reply.streaming_content)
        assert MARKER.encode() in data
        assert data.count(b'"type":"look"') == count
    assert len(looks(club)) == 2
    club.do("umpire", "end_campaign", bound=2)
    assert club.post("umpire", "export/").status_code == 200
    assert len(looks(club)) == 2


@pytest.mark.parametrize("name", ["Brześć", "Жуков", 'O\'Neill & "Sons" <3', "=1+1", "@everyone", "../CON"])
def test_any_name_gives_a_plain_file_name(found, name):
    reply = found(name=name, scenario="groza-1941", cast={}).post("umpire", "export/")
    assert re.fullmatch(r'attachment; filename="[a-z0-9][a-z0-9-]+\.maproom\.json"', reply["Content-Disposition"])
    assert first(json.loads(b"".join(reply.streaming_content))["records"], "campaign")["name"] == name


def test_whoever_uploads_becomes_an_umpire_once(found, api_for, client_for):
    data, visitor = exported(mid_game(found())), api_for("visitor")
    reply = upload(visitor, data, **{"Idempotency-Key": "once"})
    assert reply.status_code == 201, reply.text
    assert [(each["username"], each["umpire"]) for each in reply.json()["players"]] == [
        ("umpire", True),
        ("german", False),
        ("soviet", False),
        ("pole", False),
        ("visitor", True),
    ]
    assert upload(visitor, data, **{"Idempotency-Key": "once"}).json()["slug"] == reply.json()["slug"]
    assert Campaign.objects.count() == 2
    assert "visitor imported" in client_for("pole").get(f"/c/{reply.json()['slug']}/dice/").text


def with_event(data, type, change):
    records = records_of(data)
    entries = (each for each in records if each["kind"] == "entry")
    change(next(event for entry in entries for event in entry["events"] if event["type"] == type))
    return made_up(records)


def test_a_ledger_that_would_break_a_page_or_eat_the_memory_is_refused(club):
    battle = club.book()
    club.do("german", "report", battle=battle, invader={"destroyed": 40}, pole={"destroyed": 0})
    data = exported(club)
    nowhere = with_event(data, "result_reported", lambda event: event["battle"].update(town="atlantis"))
    reply = upload(club.api("german"), nowhere)
    assert (reply.status_code, "cannot be shown" in reply.text) == (422, True)
    reply = upload(club.api("german"), data.replace(b'"records":[', b'"records":[[' + b"[]," * 8_000_000 + b"0],"))
    assert (reply.status_code, "more memory" in reply.text) == (413, True)
    assert Campaign.objects.count() == 1
    assert imported(nowhere), "only an upload's check finds it"


def test_an_arrow_from_nowhere_is_refused(club, tmp_path):
    club.book()
    file = tmp_path / "campaign.json"
    file.write_bytes(
        with_event(exported(club), "battle_booked", lambda event: event["terms"].update(origin="atlantis"))
    )
    with pytest.raises(ExportError, match="cannot be shown") as refusal:
        upload_check.check_here(file, [], any_pack=True)
    assert refusal.value.__cause__.args[0].origin == "atlantis"


@pytest.mark.parametrize("frozen", sorted(FROZEN.glob("*/*.export.json.gz")), ids=lambda path: path.name)
def test_every_released_export_passes_the_check_with_no_database(frozen, tmp_path):
    file = tmp_path / "campaign.json"
    file.write_bytes(gzip.decompress(frozen.read_bytes()))
    upload_check.check_here(file, [], any_pack=True)


def test_a_check_that_does_not_end_is_a_refusal(tmp_path, monkeypatch):
    monkeypatch.setattr(upload_check, "DEADLINE_SECONDS", 0.01)
    with pytest.raises(ExportError, match="more memory or time"):
        upload_check.check(tmp_path / "campaign.json", [], any_pack=False)


def test_only_the_owner_may_bring_a_pack_of_his_own(found, member, api_for):
    club = found(scenario="groza-1941", cast={})
    records = records_of(exported(club))
    first(records, "campaign")["pack"]["summary"] = "From another release"
    assert "Only the site's owner" in upload(club.api("umpire"), made_up(records)).json()["detail"]
    member("owner", is_superuser=True)
    assert upload(api_for("owner"), made_up(records)).status_code == 201


def test_the_wrong_upload_is_refused_at_once(club, client_for, monkeypatch):
    api, data = club.api("pole"), exported(club)
    assert api.post("/api/v1/imports/", {"file": "x"}).status_code == 422
    assert upload(club.api(None), data).status_code == 401
    page = client_for("pole").post("/import/", {"file": SimpleUploadedFile("list.csv", b"name,points")})
    assert (page.status_code, "not a campaign exported" in page.text) == (422, True)
    with uploads._one_at_a_time:
        assert upload(api, data).status_code == 409
    monkeypatch.setattr(uploads, "MOST_BYTES", len(data) - 1)
    assert upload(api, data).status_code == 413
