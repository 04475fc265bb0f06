"""A season in an export and in a backup. tests/transfer/test_round_trip.py compares what everyone is shown."""

import pytest

from campaign.transfer.exports.envelope import ExportError
from tests.club.season.clubs import PLAYERS
from tests.transfer.games import exported, first, imported, made_up, move_to, records_of


@pytest.fixture
def running(poland):
    poland.set_deadline(after_nights="09:00")
    poland.put("umpire", "season/", pair_days=3)
    poland.report()
    poland.reply(2, *PLAYERS)
    poland.post("umpire", "announcements/", text="Subs are due")
    return poland


def test_an_imported_season_runs_on_and_announces_nothing_again(running, post, subscribe):
    file = exported(running)
    running.campaign.delete()
    subscribe("first")
    move_to(running, imported(file))
    running.at("2027-03-13 19:30")
    assert (running.closes, running.seated) == ((2, "2027-03-17 09:00"), sorted(PLAYERS))
    assert not [mail for mail in post.mails if "Subs" in mail["Subject"]]


def test_an_overdue_bound_holds_the_pairing_in_an_export_too(running):
    file = exported(running)
    running.clock.set("2027-03-14 12:00")
    move_to(running, imported(file))
    move_to(running, imported(exported(running)))
    running.work()
    assert not running.tables


def test_an_import_does_not_book_again_what_was_called_off(poland):
    poland.put("umpire", "season/", pair_days=3)
    poland.reply(1, "first", "second")
    poland.at("2027-03-07 12:00")
    poland.do("umpire", "cancel", battle=1)
    move_to(poland, imported(exported(poland)))
    poland.work()
    assert not poland.tables


def test_a_night_that_a_restore_undid_does_not_give_its_number_to_another(data_folder, poland, back_up, restore):
    file = back_up()
    poland.post("umpire", "nights/", day="2027-06-01", time="19:30")
    for day in (3, 4):
        poland.clock.set(f"2027-03-0{day} 12:00")
        restore(file)
    poland.post("umpire", "nights/", day="2027-06-08", time="19:30")
    assert poland.campaign.nights.last().number == 10


def test_an_import_does_not_give_a_deleted_nights_number_to_another(poland):
    assert poland.api("umpire").delete(f"{poland.url}nights/8/").status_code == 204
    move_to(poland, imported(exported(poland)))
    poland.post("umpire", "nights/", day="2027-06-08", time="19:30")
    assert poland.campaign.nights.last().number == 9


def test_a_deadline_that_passed_in_the_file_is_paused(running):
    file = exported(running)
    running.clock.set("2027-06-01 12:00")
    move_to(running, imported(file))
    running.work()
    assert (running.campaign.bound, running.deadline["paused"]) == (1, True)
    assert "is overdue" in running.told("umpire", "season")[0]


def test_a_restore_pauses_a_deadline_that_has_passed_and_repeats_no_announcement(
    data_folder, running, back_up, restore, post, subscribe, connect, hook
):
    subscribe("first")
    connect(running)
    running.clock.set("2027-03-10 08:00")
    running.post("umpire", "announcements/", text="Bring dice")
    file = back_up()
    for time in ("09:00", "09:10"):
        running.at(f"2027-03-10 {time}")
    assert running.campaign.bound == 2
    restore(file)
    for time in ("12:00", "13:00"):
        running.at(f"2027-03-10 {time}")
    assert (running.campaign.bound, running.deadline["paused"]) == (1, True)
    assert [mail["Subject"] for mail in post.mails].count("Autumn: Bring dice") == hook.lines.count("Bring dice") == 1
    running.patch("umpire", "deadline/", paused=False)
    assert running.closes == (1, "2027-03-17 09:00")


def test_made_up_records_are_refused_with_the_cause(running):
    file = exported(running)
    for kind, change, cause in [
        ("reply", {"night": 99}, "a reply is to no club night"),
        ("reply", {"player": 3}, "a reply twice"),
        ("deadline", {"after_nights": False}, "needs a date"),
        ("deadline", {"every_days": 0}, "every_days"),
        ("season", {"pair_days": 10**6}, "pair_days"),
    ]:
        first(records := records_of(file), kind).update(change)
        with pytest.raises(ExportError, match=cause):
            imported(made_up(records))
