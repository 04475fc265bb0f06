"""Real processes, and the files that they leave: whole, private, backed up, and never restored under a server."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from zipfile import ZipFile

import psycopg
import pytest

from tests.support.processes import PATIENCE, wait_until

API = "/api/v1/campaigns/"
ON_BOTH = pytest.mark.parametrize("postgres", [False, pytest.param(True, marks=pytest.mark.postgres)])
AS_THE_FIRST_RELEASE_STOPPED = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.executescript("PRAGMA journal_mode=WAL; UPDATE accounts_member SET username = 'Only in the log'")
os._exit(0)
"""
STOPPED_IN_A_COMMIT = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None, timeout=60)
database.executescript("PRAGMA cache_size=1; BEGIN IMMEDIATE; DELETE FROM campaign_campaign; DELETE FROM campaign_map")
database.execute("CREATE TABLE spilled AS SELECT zeroblob(500000)")
os._exit(0)
"""


def start_a_campaign(club, token, name):
    assert club.request(API, {"name": name, "scenario": "groza-1941"}, token=token).status == 201


def backups(club, kind=""):
    return sorted((club.data / "backups").glob(f"*{kind}.zip"))


def manifest(file):
    with ZipFile(file) as zipped:
        return json.loads(zipped.read("manifest.json"))


def ask(file, query):
    with closing(sqlite3.connect(file)) as database:
        return database.execute(query).fetchone()[0]


def open_to_others(folder):
    return [path.name for path in folder.rglob("*") if path.stat().st_mode & 0o077]


def test_after_a_stop_one_private_file_is_the_whole_database(site, tmp_path):
    club = site(start=False)
    club.data.mkdir(mode=0o755)
    club.command = ["sh", "-c", 'umask 022 && exec "$@"', "sh", *club.command]
    club.start()
    start_a_campaign(club, club.tokens("umpire")["umpire"], "East")
    wait_until(lambda: backups(club), "the first backup")
    subprocess.run([sys.executable, "-c", STOPPED_IN_A_COMMIT, club.data / "maproom.sqlite3"], check=True)
    os.killpg(club.server.pid, signal.SIGINT)
    club.server.wait(PATIENCE)
    copy = shutil.copy(club.data / "maproom.sqlite3", tmp_path)
    assert ask(copy, "SELECT count(*) FROM campaign_campaign") == 1
    assert (ask(copy, "PRAGMA journal_mode"), list(club.data.glob("maproom.sqlite3-*"))) == ("delete", [])
    assert open_to_others(club.data) == []


def test_a_folder_as_the_first_release_left_it_opens_whole_and_becomes_private(site):
    club = site(start=False, migrated=True)
    club.tokens("umpire")
    file, photo = club.data / "maproom.sqlite3", club.data / "uploads/photos/bridge.jpg"
    subprocess.run([sys.executable, "-c", AS_THE_FIRST_RELEASE_STOPPED, file], check=True)
    photo.parent.mkdir(parents=True)
    photo.touch()
    for path in club.data.rglob("*"):
        path.chmod(0o755)
    assert (club.data / "maproom.sqlite3-wal").stat().st_size
    club.tokens("pole")
    assert (list(club.data.glob("maproom.sqlite3-*")), open_to_others(club.data)) == ([], [])
    assert ask(file, "SELECT username FROM accounts_member ORDER BY id") == "Only in the log"
    assert ask(file, "PRAGMA journal_mode") == "delete"


@ON_BOTH
def test_reading_never_migrates_and_every_migration_follows_a_backup(site, postgres):
    club = site(postgres=postgres, start=False)
    token = club.tokens("umpire")["umpire"]
    club.run("migrate")
    assert backups(club) == []
    club.run("migrate", "campaign", "0001")
    for command in (["verify"], ["export", "autumn"]):
        assert "from an earlier Map Room" in club.run(*command, check=False).stderr
    assert len(backups(club)) == 1

    (club.data / "backups").rename(club.data / "aside")
    (club.data / "backups").touch()
    assert "was not migrated" in club.run("adduser", "pole", check=False).stderr
    (club.data / "backups").unlink()

    club.start()
    [file] = backups(club, "before-upgrade")
    assert [name for app, name in manifest(file)["migrations"] if app == "campaign"] == ["0001_initial"]
    club.stop()
    club.run("restore", file, "--overwrite")
    club.start()
    start_a_campaign(club, token, "East")


@ON_BOTH
def test_the_latest_backup_restores_once_no_server_runs_and_what_it_replaces_is_kept(site, postgres):
    club = site(postgres=postgres, start=False, migrated=True)
    token = club.tokens("umpire")["umpire"]
    club.run("demo", "--players", "2", "--bounds", "1")
    club.start()
    [latest] = wait_until(lambda: backups(club), "the first backup")
    start_a_campaign(club, token, "Later")
    refused = club.run("restore", latest, "--overwrite", check=False)
    assert (refused.returncode, "Stop every one of them" in refused.stderr) == (1, True)

    club.server.kill()
    said = club.run("restore", latest, "--overwrite").stdout
    [replaced] = backups(club, "before-restore")
    assert (str(replaced) in said, manifest(replaced)["tables"]["campaign.campaign"]["rows"]) == (True, 2)
    assert "Campaigns checked: 1." in club.run("verify").stdout


@pytest.mark.postgres
@pytest.mark.redis
def test_a_worker_on_another_machine_keeps_a_restore_out_even_after_losing_its_connection(site):
    here = site(postgres=True, start=False)
    here.tokens("umpire")
    here.run("backup", file := here.folder / "club.zip")
    there = site(redis=True, env={"DATABASE_URL": here.env["DATABASE_URL"]}, start=False)
    there.start_worker()
    sharing = """SELECT pid FROM pg_locks JOIN pg_database ON oid = database
        WHERE locktype = 'advisory' AND mode = 'ShareLock' AND datname = current_database()"""
    assert "Stop every one" in here.run("restore", file, "--overwrite", check=False).stderr
    with psycopg.connect(here.env["DATABASE_URL"], autocommit=True) as database:
        [first] = database.execute(sharing).fetchall()
        database.execute("SELECT pg_terminate_backend(%s)", first)
        wait_until(lambda: set(database.execute(sharing).fetchall()) - {first}, "the lock to be taken again")
    there.worker.kill()
    here.run("restore", file, "--overwrite")


def test_a_database_that_cannot_be_backed_up_is_not_replaced_and_its_photos_outlast_it(site):
    club = site(start=False, migrated=True)
    club.tokens("umpire")
    club.run("backup", file := club.folder / "club.zip")
    (club.data / "uploads").mkdir(exist_ok=True)
    (photo := club.data / "uploads/later.jpg").touch()
    (club.data / "maproom.sqlite3").write_bytes(b"torn" * 5000)
    assert "move maproom.sqlite3 away" in club.run("restore", file, "--overwrite", check=False).stderr
    (club.data / "maproom.sqlite3").rename(club.data / "torn.sqlite3")
    assert "Members: 1" in club.run("restore", file).stdout
    assert photo.exists()
