"""Backing up and restoring real sites."""

import http.cookiejar
import io
import json
import os
import re
import shutil
import stat
import threading
import urllib.parse
import urllib.request
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from campaign.site import housekeeping
from campaign.transfer import scratch
from campaign.transfer.backups import tables
from tests.support.club import CAST, figures
from tests.support.members import PASSWORD
from tests.transfer.games import jpeg

pytestmark = pytest.mark.both_databases
API = "/api/v1/campaigns/"
LATER_MIGRATION = """
from django.db import migrations, models

def shout(apps, editor):
    for night in apps.get_model("nights", "Night").objects.all():
        night.venue = night.venue.upper()
        night.save()

class Migration(migrations.Migration):
    dependencies = [("nights", "0001_initial")]
    operations = [
        migrations.RenameField("night", "place", "venue"),
        migrations.AddField("night", "tables", models.IntegerField(default=4)),
        migrations.RunPython(shout),
    ]
"""


class Browser:
    def __init__(self):
        self.opener = urllib.request.build_opener(
            urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar()), urllib.request.ProxyHandler({})
        )

    def get(self, url, data=None):
        with self.opener.open(url, data) as reply:
            return reply.read().decode()

    def send(self, url, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(url))[1]
        return self.get(url, urllib.parse.urlencode({"csrfmiddlewaretoken": token, **fields}).encode())


def act(site, tokens, who, type, **fields):
    reply = site.request(f"{API}autumn/actions/", {"type": type, **fields}, token=tokens[who])
    assert reply.status == 200, reply.body


def played(site, tokens):
    """What everyone sees of the game, which leaves out what a restore adds: new secrets, and its own dispatch."""

    def seen(token, path):
        reply = site.request(f"{API}autumn/{path}", token=token).json()
        if "results" not in reply:
            return {name: reply[name] for name in ("state", "players", "offers", "pending")}
        lines = (each for each in reply["results"] if each.get("type") != "site_restored")
        return [each | {"secret": None} if path == "rolls/" else each for each in lines]

    paths = ("", "log/", "rolls/", "battles/", "?bound=1")
    return {(who, path): seen(token, path) for who, token in tokens.items() for path in paths}


def start_a_campaign(site, tokens, name):
    return site.request(API, {"name": name, "scenario": "groza-1941"}, token=tokens["umpire"]).status


@pytest.mark.postgres
@pytest.mark.redis
def test_a_busy_sqlite_site_moves_to_postgresql_with_its_owed_work(site):
    # With Redis and no worker, what is owed stays owed.
    old = site(redis=True, start=False, migrated=True)
    old.start()
    tokens, phone = old.tokens("umpire", *CAST), Browser()
    phone.send(old.run("adduser", "german").stdout.split()[-1], password=PASSWORD)
    old.request(API, {"name": "Autumn", "scenario": "poland-1939"}, token=tokens["umpire"])
    for name, side in CAST.items():
        old.request(f"{API}autumn/players/", {"username": name, "side": side}, token=tokens["umpire"])
    act(old, tokens, "german", "jump_off", town="mlawa")
    for battle, town in enumerate(("plock", "kutno"), 1):
        act(old, tokens, "german", "book", invader="german", pole="pole", town=town)
        act(old, tokens, "german", "report", battle=battle, **figures(200, 0))
        act(old, tokens, "pole", "confirm", battle=battle)
        if battle == 1:
            act(old, tokens, "umpire", "close_bound", bound=1)
    (old.data / "uploads/photos").mkdir(parents=True, exist_ok=True)
    (old.data / "uploads/photos/bridge.jpg").write_bytes(jpeg())
    before, file = played(old, tokens), old.folder / "club.zip"
    assert before["pole", ""]["pending"]

    statuses, done = [], threading.Event()

    def keep_writing():
        while not done.wait(0.1) and len(statuses) < 3000:
            statuses.append(start_a_campaign(old, tokens, f"Game {len(statuses)}"))

    writer = threading.Thread(target=keep_writing)
    writer.start()
    try:
        old.run("backup", file)
    finally:
        done.set()
        writer.join()
    assert set(statuses) == {201}
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    new = site(postgres=True, redis=True, start=False)
    new.run("restore", file)
    new.start()
    assert played(new, tokens) == before
    assert (new.data / "uploads/photos/bridge.jpg").read_bytes() == jpeg()
    assert "logged in as <strong>german" in phone.get(new.url + "/account/")
    assert "Your campaigns" in Browser().send(new.url + "/login/", username="german", password=PASSWORD)
    assert start_a_campaign(new, tokens, "Spring") == 201, "the sequences go on from the restored rows"
    new.start_worker()
    new.worker.wait_for(lambda: not new.request(f"{API}autumn/", token=tokens["pole"]).json()["pending"])
    finished = played(new, tokens)
    assert len(finished["pole", ""]["state"]["battles"][0]["rolls"]) >= 2

    new.run("backup", file)
    old.stop()
    old.run("restore", file, "--overwrite")
    old.start()
    assert played(old, tokens) == finished
    old.run("verify")


@pytest.mark.django_db(transaction=True)
def test_a_backup_has_every_table_as_it_stood_at_one_moment(found, tmp_path, monkeypatch, settings):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    settings.MEDIA_ROOT.mkdir()
    (settings.MEDIA_ROOT / "going.jpg").write_bytes(b"picture")
    club, dump, added = found(scenario="groza-1941", cast={}), tables.dump, []

    def write():
        added.append(club.api("umpire").post(API, {"name": "More", "scenario": "groza-1941"}).status_code)
        (settings.MEDIA_ROOT / "going.jpg").unlink(missing_ok=True)
        connection.close()

    def dump_while_others_write(model):
        writer = threading.Thread(target=write)
        writer.start()
        writer.join()
        return dump(model)

    monkeypatch.setattr(tables, "dump", dump_while_others_write)
    call_command("backup", tmp_path / "club.zip", stdout=io.StringIO())
    with ZipFile(tmp_path / "club.zip") as zipped:
        saved = json.loads(zipped.read("manifest.json"))["tables"]
        assert zipped.read("uploads/going.jpg") == b"picture"
    assert added == [201] * len(saved)
    assert set(saved) == {model._meta.label_lower for model in apps.get_models(include_auto_created=True)}
    assert [saved[f"campaign.{name}"]["rows"] for name in ("campaign", "player", "seal")] == [1, 1, 2]


@pytest.mark.django_db(transaction=True)
@pytest.mark.one_database
def test_a_failed_backup_leaves_the_last_one_alone(tmp_path, monkeypatch):
    def full_disk(model):
        raise OSError(28, "No space left on device")

    (tmp_path / "club.zip").write_bytes(b"PK, from last week")
    (tmp_path / "notes.txt").write_text("Minutes")
    monkeypatch.setattr(tables, "dump", full_disk)
    for name, cause in [
        ("club.zip", "No space"),
        ("notes.txt", "not a backup"),
        ("a/b.zip", "No such"),
        ("", "not a file"),
    ]:
        with pytest.raises(CommandError, match=cause):
            call_command("backup", tmp_path / name)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "club.zip": "PK, from last week",
        "notes.txt": "Minutes",
    }


def repacked(data, change):
    """With sound checksums, after `change` has had the manifest and the other members."""
    with ZipFile(io.BytesIO(data)) as zipped:
        members = {name: zipped.read(name) for name in zipped.namelist()}
    manifest = json.loads(members.pop("manifest.json"))
    change(manifest, members)
    with ZipFile(out := io.BytesIO(), "w") as zipped:
        for name, content in {**members, "manifest.json": json.dumps(manifest)}.items():
            zipped.writestr(name, content)
    return out.getvalue()


def contents(file):
    with ZipFile(file) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist() if name != "manifest.json"}


@pytest.mark.django_db(transaction=True)
def test_a_restore_is_all_or_nothing(found, member, tmp_path, settings, monkeypatch):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    file, now = tmp_path / "club.zip", tmp_path / "now.zip"
    settings.MEDIA_ROOT.mkdir()
    (settings.MEDIA_ROOT / "old.jpg").write_bytes(b"an old picture")
    club = found()
    club.fight()
    # Or the restore would add to its dispatches.
    club.do("umpire", "end_campaign", bound=1)
    monkeypatch.setattr("campaign.transfer.backups.campaigns.new_code", lambda same=club.campaign.epoch: same)
    call_command("backup", file)
    sound, then = file.read_bytes(), contents(file)
    member("latecomer")
    (settings.MEDIA_ROOT / "old.jpg").rename(settings.MEDIA_ROOT / "new.jpg")
    call_command("backup", now)
    before = contents(now)

    with pytest.raises(CommandError, match="add --overwrite"):
        call_command("restore", file)
    for bad, cause in [
        (b"", "empty"),
        (b'{"format":"maproom-campaign"', "maproom import"),
        (sound[:-200], "cut short"),
        (sound.replace(b"an old picture", b"an odd picture"), "old.jpg does not match its checksum"),
        (repacked(sound, lambda m, _: m.update(version=2, tables=None)), "format 2, from a newer"),
        (repacked(sound, lambda m, _: m["migrations"].append(["campaign", "9999_z"])), r"newer.*campaign\.9999_z"),
        (repacked(sound, lambda m, _: m["uploads"].append("../secret_key")), "not a path under the uploads"),
        (repacked(sound, lambda m, _: m["tables"].pop("campaign.pin")), r"campaign\.pin is not as"),
        (repacked(sound, lambda _, files: files.pop("uploads/old.jpg")), r"old\.jpg is missing"),
        (repacked(sound, lambda _, files: files.update({"tables/campaign.pin.jsonl": "[1]"})), "cannot be stored"),
        (repacked(sound, lambda _, files: files.update({"tables/campaign.pin.jsonl": ""})), "has 0 rows"),
    ]:
        file.write_bytes(bad)
        with pytest.raises(CommandError, match=cause):
            call_command("restore", file, "--overwrite")
    file.write_bytes(sound)
    (tmp_path / ".secret_key.restored").mkdir()
    with pytest.raises(CommandError, match="Is a directory"):
        call_command("restore", file, "--overwrite")
    (tmp_path / ".secret_key.restored").rmdir()
    call_command("backup", now)
    assert contents(now) == before

    call_command("restore", file, "--overwrite")
    call_command("backup", now)
    assert contents(now) == then


@pytest.mark.parametrize(
    "postgres", [pytest.param(False, marks=pytest.mark.one_database), pytest.param(True, marks=pytest.mark.postgres)]
)
def test_a_backup_restores_after_a_later_migration(site, found, tmp_path, transactional_db, postgres):
    campaign = found(scenario="groza-1941", cast={}).campaign
    campaign.nights.create(number=1, day="2039-09-01", time="19:30", minutes=180, place="The hall")
    call_command("backup", tmp_path / "club.zip")
    later = tmp_path / "later_migrations"
    shutil.copytree(Path(apps.get_app_config("nights").path) / "migrations", later)
    last = max(path.stem for path in later.glob("0*.py"))
    (later / "9000_later.py").write_text(LATER_MIGRATION.replace("0001_initial", last))
    (tmp_path / "later_settings.py").write_text(
        "from campaign.site.settings import *\nMIGRATION_MODULES = {'nights': 'later_migrations'}\n"
    )
    new = site(postgres=postgres, start=False)
    release = ["--pythonpath", tmp_path, "--settings", "later_settings"]
    new.run("restore", tmp_path / "club.zip", *release)
    new.run("backup", tmp_path / "later.zip", *release)
    with ZipFile(tmp_path / "later.zip") as zipped:
        columns = json.loads(zipped.read("manifest.json"))["tables"]["nights.night"]["columns"]
        night = dict(zip(columns, json.loads(zipped.read("tables/nights.night.jsonl")), strict=True))
    assert (night["venue"], night["tables"], night["time"]) == ("THE HALL", 4, "19:30:00")
    assert "nights.9000_later" in new.run("restore", tmp_path / "later.zip", "--overwrite", check=False).stderr


def test_a_folder_that_a_crash_left_is_cleared_and_one_in_use_is_not(db):
    with scratch.folder() as left, scratch.folder() as in_use:
        os.utime(left, (0, 0))
        housekeeping.tidy()
        assert (Path(left).exists(), Path(in_use).exists()) == (False, True)
