"""A file that is damaged, newer or made up is refused with the cause, and leaves nothing behind."""

import io
from base64 import b64encode
from random import Random

import pytest
from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command

from campaign.club.stories.models import Photo
from campaign.transfer.exports import extras
from campaign.transfer.exports.envelope import ExportError
from tests.transfer.games import exported, first, imported, jpeg, made_up, mid_game, move_to, records_of

pytestmark = pytest.mark.both_databases


def everything():
    files = (path for path in settings.DATA_DIR.rglob("*") if path.is_file() and path.parent != settings.DATA_DIR)
    return {model: model.objects.count() for model in apps.get_models()}, set(files)


def refusal(data):
    before = everything()
    with pytest.raises(ExportError) as caught:
        imported(data)
    assert everything() == before
    return str(caught.value)


@pytest.mark.one_database
def test_damage_is_named(found):
    data = exported(mid_game(found()))
    for bad, cause in [
        (b"", "empty"),
        (b"name,points\n", "not a campaign"),
        (b"PK\3\4", "maproom restore"),
        (data.replace(b'"version":2', b'"version":3', 1), "format 3, from a newer"),
        (data.replace(b"Miscounted", b"Miscounter"), "checksum"),
        (data.replace(b'"kind":"seal"', b'"kind":"zeal"'), "checksum"),
        (data.replace(b'{"kind":"player"', b'{"kind"}"player"', 1), "line 3"),
        (data + data, "cannot be read at line"),
        (data[:50] + b"[" * 100_000, "damaged"),
        *((data[:length], "cut short") for length in (52, 5000, len(data) - 100, len(data) - 5)),
    ]:
        assert cause in refusal(bad)


@pytest.mark.one_database
def test_any_changed_byte_is_noticed(found):
    data, chance = exported(found(scenario="groza-1941", cast={})), Random(1)
    for _try in range(60):
        at = chance.randrange(len(data))
        with pytest.raises(ExportError):
            imported(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])


def test_a_file_that_was_made_up_is_refused(found):
    data = exported(mid_game(found()))
    for kind, change, cause in [
        ("campaign", {"ledger_format": 99}, "newer Map Room"),
        ("campaign", {"scenario": "kursk-1943"}, "no scenario “kursk-1943”"),
        ("campaign", {"name": "a\nBcc: b"}, "one line"),
        ("campaign", {"time_zone": "../../zone"}, "time zone"),
        ("campaign", {"house_rules": {"nonsense": 1}}, "house rules"),
        ("campaign", {"pack": {}}, "The pack"),
        ("player", {"username": "POLE"}, "someone twice"),
        ("entry", {"number": 2}, "entry 1 is out of place"),
        ("entry", {"takes_back": 1}, "entry 1 is out of place"),
        ("entry", {"events": [{"type": "nuked"}]}, "Entry 1 cannot be read"),
        ("entry", {"events": []}, "do not add up"),
        ("entry", {"at": "9999-12-31T23:59:59-12:00"}, "out of range"),
        ("seal", {"secret": "guess"}, "does not match its hash"),
        ("roll", {"sides": 999_999_999}, "does not follow from the secret"),
        ("roll", {"seal": 9}, "cannot have been rolled"),
        ("night", {"place": "\0"}, "place"),
        ("write_up", {"battle": 99}, "never booked"),
        ("write_up", {"player": 99}, "nobody on the roster"),
        ("photo", {"jpeg": "?"}, "not valid"),
    ]:
        records = records_of(data)
        first(records, kind).update(change)
        assert cause in refusal(made_up(records)), change


def test_a_bad_photo_takes_the_good_ones_files_with_it(found):
    records = records_of(exported(mid_game(found())))
    drawing = b64encode(b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>').decode()
    assert "photo 2 cannot be used" in refusal(made_up([*records, first(records, "photo") | {"jpeg": drawing}]))


def test_markup_and_pictures_go_through_the_sanitisers(found, client_for):
    club = mid_game(found())
    records, script = records_of(exported(club)), "<script>alert(1)</script>"
    first(records, "photo").update(caption=script, jpeg=b64encode(jpeg(comment=script) + script.encode()).decode())
    first(records, "write_up").update(text=f"Bold {script} [x](javascript:alert(1))")
    first(records, "campaign").update(name=script)
    first(records, "player", number=2).update(titles={"german": script, "polish": script})
    move_to(club, imported(made_up(records)))
    assert extras.prepare_photos(club.campaign) == []
    assert b"script" not in Photo.objects.get(player__campaign=club.campaign).picture_file.read_bytes()
    pages = "".join(
        client_for("pole").get(club.page + page).text for page in ("", "battles/1/", "gazette/1/", "players/")
    )
    assert "Bold" in pages
    assert script not in pages
    assert 'href="javascript' not in pages


@pytest.mark.one_database
def test_the_commands_name_what_is_missing(club, tmp_path):
    for command, cause in [
        (["export", "spring"], "The newest here are: autumn"),
        (["import", tmp_path / "absent"], "No such file"),
        (["restore", "daily.zip"], "There is no file daily.zip. This site keeps its own backups in .*backups$"),
        (["import", tmp_path], "Is a directory"),
        (["import", tmp_path, "--umpire", "nobody"], "Nobody here is called"),
    ]:
        with pytest.raises(CommandError, match=cause):
            call_command(*command, stdout=io.StringIO())
