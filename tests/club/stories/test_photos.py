import io
import os

import pytest
from django.test import Client
from django.utils import timezone
from PIL import Image

from campaign.club.stories import cleanup, photos
from campaign.club.stories.models import Photo, WriteUp, erase_contributions
from campaign.files import pictures
from tests.club.stories.samples import MARKER, png, quarters, saved, upload

pytestmark = pytest.mark.both_databases
STORY = "battles/1/story/"


def send(club, *files, who="german", **fields):
    return club.api(who).post(club.url + "battles/1/photos/", {**fields, "file": files}, format="multipart")


def files_in(data):
    return [file for file in data.rglob("*") if file.is_file()]


@pytest.fixture
def fought(club):
    club.fight()
    return club


def test_a_photo_is_shown_only_once_it_is_clean_and_the_original_is_gone(fought, develop, data, client_for):
    [photo] = send(fought, upload(width=3000), caption=" The\nbridge <3 ").json()["photos"]
    assert (photo["status"], photo["caption"]) == ("waiting", "The bridge <3")
    waiting = fought.api("german").get(photo["picture"])
    assert (waiting.status_code, waiting.content) == (202, b"")
    assert fought.api("pole").get(photo["picture"]).status_code == 404
    assert fought.get("pole", STORY).json()["photos"] == []
    develop()
    replies = [fought.api("pole").get(photo[size]) for size in ("picture", "thumbnail")]
    assert [Image.open(io.BytesIO(reply.content)).width for reply in replies] == [2048, 720]
    assert [MARKER in file.read_bytes() for file in files_in(data)] == [False, False]
    assert fought.api("pole").get(photo["picture"], headers={"If-None-Match": replies[0]["ETag"]}).status_code == 304
    assert "The bridge &lt;3" in client_for("pole").get(fought.page + "battles/1/").text


@pytest.mark.one_database
def test_only_those_who_may_see_the_campaign_fetch_its_photos(found, develop, client_for):
    private, public = found(), found(public=True)
    codes = {}
    for club in (private, public):
        club.fight()
        codes[club] = send(club, upload()).json()["photos"][0]["id"]
    develop()
    for size in (".jpg", "/small.jpg"):
        for root in (private.page, private.url):
            address = f"{root}photos/{codes[private]}{size}"
            allowed = client_for("soviet").get(address)
            assert allowed.status_code == 200 and "private" in allowed["Cache-Control"]
            assert client_for("stranger").get(address, headers={"If-None-Match": allowed["ETag"]}).status_code == 404
            assert Client().get(address).status_code in (302, 404)
        for root in (public.page, public.url):
            assert Client().get(f"{root}photos/{codes[public]}{size}").status_code == 200
            assert Client().get(f"{root}photos/{codes[private]}{size}").status_code == 404


def test_bad_files_cost_neither_the_good_ones_nor_the_text(fought, client_for, data):
    largest = saved(quarters()).ljust(pictures.MOST_BYTES)
    files = [
        upload("first.jpg"),
        upload("huge.jpg", largest + b"x" * 100_000),
        upload("bomb.png", png(40_000, 40_000, 1, 0, b"\0")),
        upload("<b>list.jpg", b"Name,Points"),
        upload("largest", largest),
    ]
    reply = client_for("german").post(fought.page + STORY, {"text": "We crossed.", "photos": files})
    assert reply.status_code == 422 and "We crossed." in reply.text
    for words in ("huge.jpg:</b> It is over 20 MB", "bomb.png:</b> It is 40,000", "&lt;b&gt;list.jpg:</b> It is not"):
        assert words in reply.text
    assert (WriteUp.objects.count(), Photo.objects.count(), len(files_in(data))) == (1, 2, 2)


@pytest.mark.one_database
def test_the_api_says_which_files_it_refused(fought):
    assert send(fought, upload(data=b"x" * (pictures.MOST_BYTES + 1))).status_code == 413
    assert send(fought, upload(data=b"x")).status_code == 422
    assert send(fought).status_code == 422
    assert send(fought, upload(), caption="x" * 201).status_code == 422
    assert fought.post("german", "battles/1/photos/", file="x").status_code == 422
    assert send(fought, upload(), who="soviet").status_code == 403
    mixed = send(fought, upload("notes.txt", b"x"), upload()).json()
    assert len(mixed["photos"]) == 1 and [each["field"] for each in mixed["refused"]] == ["notes.txt"]


def test_a_repeat_adds_nothing_and_the_number_is_limited(fought, client_for, data):
    def post(widths):
        files = [upload(width=width) for width in widths]
        return client_for("german").post(fought.page + STORY, {"text": "Kept", "photos": files})

    assert "Only the first 12 files were read" in post(range(10, 130)).text
    assert post([10, 21]).status_code == 302
    assert "You have 12 photos of this battle" in post([22]).text
    assert (WriteUp.objects.count(), Photo.objects.count(), len(files_in(data))) == (1, 12, 12)
    assert send(fought, upload(), who="pole").status_code == 201


@pytest.mark.one_database
def test_the_form_is_guarded_against_forgery(fought, member, client_for):
    client = Client(enforce_csrf_checks=True)
    client.cookies = client_for("german").cookies
    assert client.post(fought.page + STORY, {"photos": [upload()]}).status_code == 403
    assert client.post(fought.url + "battles/1/photos/", {"file": [upload()]}).status_code == 403
    assert not Photo.objects.exists()


def test_captions_are_the_senders_and_removal_is_the_umpires_too(
    fought, develop, data, client_for, django_capture_on_commit_callbacks, member
):
    codes = [each["id"] for each in send(fought, *(upload(width=w) for w in (10, 20, 30))).json()["photos"]]
    develop()
    address = f"{fought.url}photos/{codes[0]}/"
    assert fought.api("umpire").patch(address, {"caption": "No"}).status_code == 403
    assert fought.api("german").patch(address, {"caption": "Dawn"}).json()["caption"] == "Dawn"
    client_for("pole").post(fought.page + STORY, {f"caption-{codes[0]}": "No"})
    client_for("german").post(fought.page + STORY, {f"caption-{codes[1]}": "Dusk"})
    assert [photo.caption for photo in Photo.objects.all()] == ["Dawn", "Dusk", ""]
    assert fought.api("pole").delete(address).status_code == 403
    with django_capture_on_commit_callbacks(execute=True):
        assert fought.api("umpire").delete(address).status_code == 204
        client_for("german").post(fought.page + STORY, {"remove": codes[1]})
    assert len(files_in(data)) == 2
    with django_capture_on_commit_callbacks(execute=True):
        erase_contributions(member("german").pk)
    assert files_in(data) == []


@pytest.mark.one_database
def test_a_file_that_will_not_decode_is_explained_to_its_sender_and_not_kept(fought, develop, data, client_for):
    send(fought, upload(data=saved(Image.effect_noise((200, 200), 60))[:5000]))
    develop()
    assert "damaged or cut short" in client_for("german").get(fought.page + STORY).text
    assert "does not show yet" in client_for("german").get(fought.page + "battles/1/").text
    assert fought.get("pole", STORY).json()["photos"] == [] and files_in(data) == []


def test_a_worker_that_is_lost_loses_no_photo(fought, develop, monkeypatch):
    send(fought, upload())

    def dies(*given):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(pictures, "shrink", dies)
        develop()
    develop()
    assert Photo.objects.get().status == "waiting", "it is still the first worker's"
    Photo.objects.update(due=timezone.now())
    develop()
    assert Photo.objects.get().status == "ready"


def test_a_photo_that_keeps_crashing_its_decoder_is_given_up_and_can_be_sent_again(fought, develop, monkeypatch, data):
    send(fought, upload())
    tries = []

    def crashes(*given):
        tries.append(given)
        raise pictures.Interrupted

    monkeypatch.setattr(pictures, "shrink", crashes)
    for _sweep in range(6):
        Photo.objects.update(due=timezone.now())
        develop()
    assert (len(tries), Photo.objects.get().status, files_in(data)) == (3, "failed", [])
    send(fought, upload())
    assert Photo.objects.get().status == "waiting"


def test_a_photo_removed_while_it_is_being_prepared_leaves_no_file(fought, develop, monkeypatch, data):
    send(fought, upload())
    shrink = pictures.shrink
    monkeypatch.setattr(pictures, "shrink", lambda *given: (Photo.objects.all().delete(), shrink(*given))[1])
    develop()
    assert files_in(data) == []


@pytest.mark.one_database
def test_an_original_that_a_crash_left_behind_is_cleared(fought, data):
    send(fought, upload())
    owed = Photo.objects.get().sent_file
    left, arriving = owed.with_name("left"), owed.with_name("arriving")
    left.touch()
    arriving.touch()
    for file in (owed, left):
        os.utime(file, (0, 0))
    cleanup.clear()
    assert set(files_in(data)) == {owed, arriving}


def test_a_campaign_has_a_limit_too(fought, monkeypatch):
    monkeypatch.setattr(photos, "MOST_A_CAMPAIGN", 1)
    send(fought, upload())
    assert "This campaign has 1 photos" in send(fought, upload(), who="pole").json()["detail"]
