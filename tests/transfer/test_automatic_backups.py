"""The daily backups, which of them are kept, and what an owner is told."""

import os
import shutil
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from campaign.accounts.models import Member
from campaign.infra import locks
from campaign.models import Campaign
from campaign.site import workers
from campaign.transfer.backups import automatic, folder, pruning, tables
from campaign.transfer.backups.archive import Manifest, TableSummary
from campaign.transfer.backups.folder import Backup, Kind
from tests.browser.moves import press
from tests.support.browser import look_at_both_widths
from tests.support.processes import race, wait_until

PAGE = "/site/backups/"
START = datetime(2039, 9, 1, 4, 45, tzinfo=UTC)


@pytest.fixture
def clock(monkeypatch):
    still = SimpleNamespace(now=datetime.now(UTC))
    monkeypatch.setattr("django.utils.timezone.now", lambda: still.now)
    return still


@pytest.fixture
def owner(data_folder, member, client_for):
    member("owner", is_superuser=True)
    return client_for("owner")


def kinds():
    return [each.kind for each in folder.listed()]


def test_one_is_made_a_day_however_many_workers_ask_and_whatever_the_clock_did(data_folder, clock):
    race(*[automatic.back_up_if_due] * 3)
    for hours, count in [(23, 1), (2, 2), (-100, 3), (1, 3)]:
        clock.now += timedelta(hours=hours)
        automatic.back_up_if_due()
        assert kinds() == [Kind.DAILY] * count


@pytest.mark.one_database
def test_the_sweep_goes_on_while_a_backup_takes_its_time(data_folder, monkeypatch):
    sweeps, begun, running = [], [], workers.Workers()
    monkeypatch.setattr(workers, "SWEEP_SECONDS", 0.01)
    monkeypatch.setattr(workers, "_sweep", lambda: sweeps.append(1) if len(sweeps) < 5 else running._stopping.set())
    monkeypatch.setattr(automatic, "back_up_if_due", lambda: (begun.append(1), wait_until(running._stopping.is_set)))
    running._keep_sweeping()
    running._backing_up.join()
    assert (len(sweeps), len(begun)) == (5, 1)


@pytest.mark.one_database
def test_the_owner_finds_the_latest_from_his_account_and_downloads_it(owner, client_for):
    automatic.back_up_if_due()
    [made] = folder.listed()
    link = f"{PAGE}{made.name}.zip"
    assert f'href="{PAGE}"' in owner.get("/account/").text
    assert f'formaction="{link}"' in owner.get(PAGE).text
    assert f'maproom restore "{made.path}" --overwrite' in owner.get(PAGE).text
    assert owner.post(link).getvalue() == made.path.read_bytes()
    assert client_for("pole").post(link).status_code == 403


def test_the_backup_from_before_there_was_an_owner_is_not_offered(data_folder, member, client_for):
    automatic.back_up_if_due()
    member("owner", is_superuser=True)
    page = client_for("owner").get(PAGE).text
    assert ("Download the latest" in page, "maproom restore" in page) == (False, False)


@pytest.mark.one_database
def test_the_site_that_a_restore_replaced_is_not_offered_as_the_latest(owner, restore, clock):
    automatic.back_up_if_due()
    clock.now += timedelta(hours=1)
    restore(folder.listed()[0].path)
    page = owner.get(PAGE).text
    assert ("Download the latest" in page, "not been backed up since" in page) == (False, True)
    clock.now += timedelta(hours=1)
    assert "Download the latest" in owner.post(PAGE, follow=True).text


def test_a_download_is_told_in_the_dispatches_as_an_export_is(club, owner, client_for):
    def told():
        return [each["text"] for each in club.everything("pole", "log/") if "backup" in each["text"]]

    automatic.back_up_if_due()
    link = f"{PAGE}{folder.listed()[0].name}.zip"
    assert (owner.get(link).status_code, client_for("pole").post(link).status_code, told()) == (405, 403, [])
    owner.post(link).close()
    Member.objects.filter(username="german").update(is_superuser=True)
    client_for("german").post(link).close()
    assert told() == [
        "An owner of the site, who is not in this campaign, downloads a backup",
        "german, as the site's owner, downloads a backup",
    ]
    assert "downloads a backup" in client_for("pole").get(club.page + "secrets/").text


@pytest.mark.one_database
def test_the_owner_alone_is_told_of_a_failure_until_a_backup_works(owner, client_for, monkeypatch):
    def refused(model):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as broken:
        broken.setattr(tables, "dump", refused)
        with pytest.raises(PermissionError):
            automatic.back_up_if_due()
        assert list(folder.path().iterdir()) == []
        assert "The backup is made" not in owner.post(PAGE, follow=True).text
    for address in ("/account/", PAGE):
        assert "The last backup failed. Permission denied" in owner.get(address).text
    assert "backup" not in client_for("pole").get("/account/").text.lower()
    assert "failed" not in owner.post(PAGE, follow=True).text
    assert kinds() == [Kind.REQUESTED]


@pytest.mark.one_database
def test_a_backup_does_not_take_the_last_of_the_disk(owner, data_folder, monkeypatch):
    (data_folder / "uploads").mkdir()
    (data_folder / "uploads/bridge.jpg").write_bytes(bytes(3_000_000))
    monkeypatch.setattr(shutil, "disk_usage", lambda _folder: SimpleNamespace(free=5_000_000))
    assert "too little room" in owner.post(PAGE, follow=True).text
    assert kinds() == []


def test_he_is_told_when_nothing_has_even_tried_for_a_day(owner, clock):
    assert "No backup has been made" not in owner.get("/account/").text
    clock.now += timedelta(hours=26)
    assert "No backup has been made" in owner.get("/account/").text
    with locks.BACKUP.held():
        [said] = race(lambda: owner.post(PAGE, follow=True).text)
    assert "being made already" in said


def test_a_damaged_site_is_backed_up_apart_and_the_owner_is_told(owner, found):
    found().fight()
    Campaign.objects.get().entries.filter(number=3).delete()
    automatic.back_up_if_due()
    assert kinds() == [Kind.DAMAGED]
    assert "did not agree with its own history" in owner.get("/account/").text


@pytest.mark.one_database
def test_pruning_deletes_old_backups_and_drafts_and_nobody_elses_files(data_folder, clock):
    clock.now = START
    automatic.back_up_if_due()
    [first] = folder.listed()
    others = [folder.path() / name for name in ("mine.zip", "2039-08-01-000000-daily.zip", ".maproom-left.part")]
    for file in others:
        file.write_bytes(b"PK")
        os.utime(file, (0, 0))
    for day in range(2, 12):
        shutil.copy(first.path, Backup(START.replace(day=day), Kind.DAILY).path)
    clock.now = START.replace(day=13)
    automatic.back_up_if_due()
    assert [each.made.day for each in folder.listed() if each.manifest] == [13, 11, 10, 9, 8, 7, 6, 1]
    assert [file.exists() for file in others] == [True, True, False]
    assert "secret_key" in ZipFile(folder.listed()[0].path).namelist()


@pytest.mark.one_database
def test_the_first_month_keeps_a_backup_that_has_someone_in_it(data_folder, member, clock):
    for day in range(10):
        clock.now = START + timedelta(days=day)
        automatic.back_up_if_due()
        member("owner")
    assert [each.made.day for each in folder.listed()][7:] == [2]


def run_of(*made):
    """Prunes after each (hours from the start, kind, entries, migration), and returns the hours of those left."""
    kept = []
    for hours, kind, entries, migration in made:
        backup = Backup(START + timedelta(hours=hours), kind)
        holds = {
            "tables": {"campaign.entry": TableSummary(columns=[], rows=entries)},
            "migrations": [("campaign", migration)],
        }
        vars(backup)["manifest"] = Manifest(made=backup.made, uploads=[], **holds)
        kept = sorted([backup, *kept], key=lambda each: each.made, reverse=True)
        kept = [each for each in kept if each not in pruning.surplus(kept, backup.made)]
    return sorted((each.made - START) // timedelta(hours=1) for each in kept)


GOOD = [(24 * day, Kind.DAILY, 100 + day, "1") for day in range(7)]
GOOD_HOURS = {hours for hours, *_rest in GOOD}


def test_a_year_of_an_emptied_site_leaves_its_last_full_backup():
    kept = run_of(*GOOD, *((24 * day, Kind.DAILY, 0, "1") for day in range(7, 380)))
    assert (kept[0], len(kept)) == (24 * 6, 7 + 4 + 1)


@pytest.mark.parametrize("kind", [kind for kind in Kind if kind != Kind.DAILY])
def test_no_run_of_another_kind_pushes_out_a_daily_one_or_grows_for_ever(kind):
    kept = run_of(*GOOD, *((hours, kind, 500, "1") for hours in range(200, 5000, 20)))
    assert set(kept) >= GOOD_HOURS
    assert len(kept) <= 7 + 11


def test_an_upgrade_that_fails_at_every_restart_leaves_the_backup_from_before_it():
    tries = ((hours, Kind.BEFORE_UPGRADE, 0, "half") for hours in range(201, 400))
    assert run_of(*GOOD, (200, Kind.BEFORE_UPGRADE, 0, "1"), *tries)[7:] == [200, 399]


def test_many_restores_in_a_sitting_leave_the_site_that_the_first_replaced():
    assert run_of(*GOOD, *((hours, Kind.BEFORE_RESTORE, 0, "1") for hours in range(192, 202)))[7:] == [
        192,
        199,
        200,
        201,
    ]


def test_backups_that_a_wrong_clock_dated_ahead_take_no_real_ones_place():
    ahead = ((24 * day, Kind.DAILY, 0, "1") for day in range(4000, 4007))
    assert set(run_of(*ahead, *GOOD)) >= GOOD_HOURS


def test_the_page_in_a_browser(owner, found, live_server, open_page, data_folder):
    found()
    page = open_page(phone=True)
    page.context.add_cookies([{"name": "sessionid", "value": owner.cookies["sessionid"].value, "url": live_server.url}])
    automatic.back_up_if_due()
    (data_folder / "backup_failure").touch()
    page.goto(f"{live_server.url}/account/")
    look_at_both_widths(page, "account-backup-failed")
    page.get_by_role("link", name="See the backups").click()
    press(page, "Back up now")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the latest").click()
    assert "manifest.json" in ZipFile(download.value.path()).namelist()
    look_at_both_widths(page, "backups")
