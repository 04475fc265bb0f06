"""Saving, copying, downloading and uploading packs."""

import io
import json
import tracemalloc
from base64 import b64encode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from PIL import Image

from campaign.club.members import account_deletion
from campaign.files import map_pictures
from campaign.models import Campaign
from campaign.workshop import drafts, files
from campaign.workshop.models import Draft, Step
from campaign.workshop.parsers import PackParser
from scenarios.core.maps import Picture
from tests.transfer.games import exported, first, made_up, records_of
from tests.workshop.samples import many_towns, put, twelve_towns

pytestmark = pytest.mark.both_databases
PACKS = "/api/v1/packs/"


@pytest.fixture
def api(api_for):
    return api_for("maker")


def upload(api, data, address=PACKS):
    return api.post(address, {"file": SimpleUploadedFile("x.json", data)}, format="multipart")


def download(api, made):
    assert made.status_code == 201, made.content
    return api.get(f"{made['Location']}file/").content


def pictured(padding=0):
    Image.new("RGB", (300, 200), "olive").save(png := io.BytesIO(), "PNG")
    data = b64encode(png.getvalue() + bytes(padding)).decode()
    pack = twelve_towns() | {"name": "Łódź «1» 雪 🐉"}
    put(pack, "backdrop.picture", {"digest": "0" * 64, "width": 300, "height": 200, "data": data})
    return pack


def resaved(data):
    text, pack = data.decode(), json.loads(data)
    plain = json.dumps(pack, ensure_ascii=False, indent=4)
    yield data
    yield from (plain.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"))
    yield text.replace("\n", "\r\n").encode() + b"\r\n\x1a"
    yield json.dumps({"$schema": "pack.schema.json", **pack}, sort_keys=True, separators=(",", ":")).encode()
    yield text.replace(".0,", ",").encode()


@pytest.mark.parametrize("sent", [{"source": "scenario:poland-1939"}, {"pack": pictured()}], ids=["poland", "pictured"])
def test_a_pack_survives_download_and_upload_unchanged_however_it_was_saved(api, api_for, sent, settings, tmp_path):
    data = download(api, api.post(PACKS, sent))
    settings.MEDIA_ROOT, other = tmp_path / "another site", api_for("other")
    for saved in resaved(data):
        assert download(other, upload(other, saved)) == data


def test_a_file_in_an_old_code_page_keeps_its_letters(api):
    text = json.dumps(twelve_towns() | {"name": "Forêt de Cérisy"}, ensure_ascii=False)
    assert upload(api, text.encode("cp1252")).json()["name"] == "Forêt de Cérisy"


def test_a_file_with_mistakes_opens_as_a_draft_and_comes_back_the_same(api):
    pack = twelve_towns()
    put(pack, "invaders.0.colour", "red")
    made = upload(api, files.write(pack))
    assert (made.json()["ready"], made.json()["findings"][0]["path"]) == (False, ["invaders", 0, "colour"])
    assert json.loads(download(api, made)) == pack


def test_a_damaged_or_newer_file_is_refused_with_the_cause(api, client_for, club, monkeypatch):
    good, nameless = files.write(twelve_towns()), pictured()
    put(nameless, "backdrop.picture.data", None)
    causes = {
        b" \n": "is empty",
        good[:-2] + b",}": "cannot be read at line",
        b"// Ours\n" + good: "a pack begins with {",
        good[:-40]: "cut short",
        good.replace(b'"name":', b'"name"', 1): "at line 4",
        good.replace(b'"format": 1', b'"format": 2, "magic": 1'): "newer Map Room",
        good.replace(b'"summary"', b'"name"'): "twice",
        good.replace(b'"rolls": [1, 25]', b'"rolls": 1'): "awards.0.rolls",
        b'{"format":' + b"[" * 5000: "nested too deeply",
        b'{"units": []}': "not a pack",
        b"id,name\n": "not a pack",
        b"PK\x03\x04\x14\x00\x00\x00\x08\x01": "zip file",
        exported(club): "exported campaign",
        json.dumps(many_towns(2001)).encode(): "the most is 2,000",
        json.dumps(nameless).encode(): "picture cannot be used",
    }
    for data, cause in causes.items():
        for reply in (upload(api, data), client_for("maker").post("/packs/upload/", {"file": io.BytesIO(data)})):
            assert (reply.status_code, cause in reply.text) == (422, True), cause
    assert upload(api, b"[" + b"[]," * 300_000).status_code == 413
    monkeypatch.setattr(files, "MOST_BYTES", 100)
    assert (upload(api, good).status_code, api.post(PACKS, {"pack": twelve_towns()}).status_code) == (413, 413)
    assert not Draft.objects.exists()


@pytest.mark.one_database
def test_a_pack_larger_than_an_ordinary_request_starts_a_campaign(api):
    reply = api.post("/api/v1/campaigns/", {"name": "Autumn", "pack": pictured(padding=3 * 2**20)})
    assert reply.status_code == 201, reply.content
    assert len(Campaign.objects.get().pack.document) < 20_000
    assert api.post(PACKS, {"pack": many_towns(2000)}).json()["ready"]


@pytest.mark.one_database
def test_a_large_picture_is_never_held_more_than_twice(tmp_path):
    pack = files.take(pictured())
    map_pictures.file_of(Picture(**pack["backdrop"]["picture"]), sharp=True).write_bytes(bytes(20 * 2**20))
    size = (file := tmp_path / "large.pack.json").write_bytes(files.write(pack))
    (request := tmp_path / "request.json").write_bytes(b'{"pack": %s}' % file.read_bytes())
    for path, way in ((file, files.read), (request, PackParser().parse), (file, lambda _file: files.write(pack))):
        with path.open("rb") as opened:
            tracemalloc.start()
            way(opened)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        assert peak < 2.5 * size


def test_words_that_look_like_a_pictures_place_stay_words(api):
    pack = pictured() | {"summary": '"data": null, "data":null'}
    saved = json.loads(download(api, api.post(PACKS, {"pack": pack})))
    played = api.get(api.post("/api/v1/campaigns/", {"name": "Autumn", "pack": saved})["Location"] + "pack/").json()
    assert (played, played["summary"]) == (saved, pack["summary"])
    assert played["backdrop"]["picture"]["data"].startswith("/9j/")


def test_a_pack_is_renamed_replaced_undone_and_deleted_only_by_its_maker(api, api_for):
    made = api.post(PACKS, {"pack": pictured()})
    address, other = made["Location"], api_for("other")
    renamed = api.patch(address, {"revision": 1, "name": "Côte d'Azur"}).json()
    assert (renamed["name"], renamed["pack"]["id"]) == ("Côte d'Azur", "cote-dazur")
    assert api.patch(address, {"revision": 1, "name": "Late"}).status_code == 409
    assert api.patch(address, {"revision": 2, "pack": renamed["pack"] | {"points": 9}}).json()["pack"]["points"] == 9
    assert api.post(f"{address}undo/", {"revision": 3}).json()["pack"] == renamed["pack"]
    assert [each["name"] for each in api.get(PACKS).json()["results"]] == ["Côte d'Azur"]
    assert other.get(PACKS).json()["results"] == []
    assert {other.get(address).status_code, other.delete(address).status_code} == {404}
    assert other.post(PACKS, {"source": f"pack:{made.json()['id']}"}).status_code == 422
    assert other.post(PACKS, {"pack": renamed["pack"]}).status_code == 422, "a picture's name is not the picture"
    assert (api.delete(address).status_code, api.get(address).status_code) == (204, 404)


def test_a_campaigns_pack_is_copied_by_those_who_can_see_it(found, api, client_for):
    club = found(pack=twelve_towns(), cast={"red": "red"})
    source = {"source": f"campaign:{club.slug}"}
    assert api.post(PACKS, source).status_code == 422
    assert client_for("red").post("/packs/", source).status_code == 302
    assert Draft.objects.get().document == twelve_towns() | {"id": "copy-of-the-marches", "name": "Copy of The Marches"}


def test_a_member_keeps_only_so_many_and_a_double_tap_makes_one(client_for, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 2)
    replies = [client_for("maker").post("/packs/", {"name": "Crete", "_key": key}) for key in "aabc"]
    assert [reply.status_code for reply in replies] == [302, 302, 302, 409]
    assert 'value="Crete"' in replies[-1].text
    assert Draft.objects.count() == 2


def test_a_stale_form_keeps_what_was_typed_and_can_then_be_sent(member, client_for):
    draft, client = drafts.create(member("maker"), twelve_towns()), client_for("maker")
    typed = {field.name: field.initial for field in client.get(draft.get_absolute_url()).context["form"]}
    assert client.post(draft.get_absolute_url(), typed | {"revision": 1, "name": "Crete"}).status_code == 302
    late = client.post(draft.get_absolute_url(), typed | {"revision": 1, "name": "Sicily"})
    assert (late.status_code, 'value="Sicily"' in late.text, 'name="revision" value="2"' in late.text) == (409, 1, 1)


def test_an_erased_account_takes_its_packs_and_leaves_its_campaigns(member, api):
    draft = drafts.change(drafts.create(member("maker"), twelve_towns()), 1, "x", lambda pack: pack.update(points=9))
    assert api.post("/api/v1/campaigns/", {"name": "Autumn", "saved_pack": draft.pk}).status_code == 201
    account_deletion.erase(draft.owner)
    assert (Draft.objects.count(), Step.objects.count(), Campaign.objects.get().pack.name) == (0, 0, "The Marches")


def test_any_member_can_import_a_campaign_with_its_own_pack_if_the_pack_is_sound(found, api, tmp_path):
    records = records_of(exported(found(pack=pictured(), cast={"red": "red"})))
    pack = first(records, "campaign")["pack"]
    pack["name"] = "From another club"
    assert upload(api, made_up(records), "/api/v1/imports/").json()["pack_name"] == "From another club"
    pack["awards"].pop()
    (file := tmp_path / "gap.json").write_bytes(made_up(records))
    with pytest.raises(CommandError, match="no row is for 91–100"):
        call_command("import", file)
