"""A restore turns the season's dates back, and says so to calendar apps and to whoever ran it."""

import re

import pytest

from campaign.club.nights import schedule
from tests.club.season.clubs import SeasonClub


@pytest.fixture
def season(data_folder, api_for, clock):
    clock.set("2027-03-02 12:00")
    club = SeasonClub(api_for, clock, "poland-1939")
    club.set_deadline(after_nights="09:00")
    return club


def test_calendar_apps_take_the_restored_dates_for_the_newer_ones(season, client, back_up, restore):
    def sequences():
        calendar = client.get(schedule.feed_of(season.campaign).get_absolute_url()).text
        return [int(each) for each in re.findall(r"SEQUENCE:(\d+)", calendar)]

    file, saved = back_up(), sequences()
    season.clock.set("2027-03-03 12:00")
    season.patch("umpire", "nights/1/", day="2027-03-11")
    seen = sequences()
    restore(file)
    moved = [then != since for then, since in zip(saved, seen, strict=True)]
    assert sum(moved) == 2, "the night and the deadline after it"
    assert [now - since for now, since in zip(sequences(), seen, strict=True)] == moved


def test_the_command_names_a_paused_deadline_and_its_advice_keeps_the_season_in_step(season, back_up, restore):
    battle, file = season.pair("first", "second"), back_up()
    assert "paused" not in restore(file)
    season.clock.set("2027-03-10 12:00")
    [said] = [line for line in restore(file).splitlines() if "paused" in line]
    assert said.endswith(": autumn")
    season.report(battle)
    season.do("umpire", "close_bound", bound=1)
    season.patch("umpire", "deadline/", paused=False)
    assert season.closes == (2, "2027-03-17 09:00")


def test_pairing_leaves_a_battle_that_must_be_entered_again_until_the_overdue_bound_is_closed(season, back_up, restore):
    assert season.put("umpire", "season/", pair_days=2).status_code == 200
    season.reply(1, "first", "second")
    season.at("2027-03-08 12:00")
    [fought], file = season.state()["battles"], back_up()
    season.clock.set("2027-03-15 12:00")
    restore(file)
    season.reply(2, "first", "fourth")
    season.at("2027-03-15 12:01")
    assert list(season.tables) == [fought["id"]]
    assert season.told("umpire", "season")[0].startswith("Bound 1 is overdue")
    season.report(fought)
    season.do("umpire", "close_bound", bound=1)
    season.at("2027-03-15 12:02")
    assert season.seated == ["first", "fourth"]
    assert season.told("umpire", "season")[0].endswith("Resume it.")
