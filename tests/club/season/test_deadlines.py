import pytest
from icalendar import Calendar

from campaign.club import deletion
from campaign.club.season import closing
from tests.club.season.clubs import seats_of

WEEKLY = {"at": "2027-03-10T09:00:00Z", "every_days": 7}


def test_a_bound_closes_at_its_deadline_and_not_before(club):
    club.set_deadline(**WEEKLY)
    club.report()
    club.at("2027-03-10 08:59")
    assert club.closes == (1, "2027-03-10 09:00")
    club.at("2027-03-10 09:00")
    club.work()
    assert club.closes == (2, "2027-03-17 09:00")
    assert [each["status"] for each in club.everything("first", "battles/")] == ["resolved"]
    assert [each["by"] for each in club.everything("first", "log/") if each["type"] == "bound_closed"] == [None]


def test_with_no_result_it_is_extended_and_the_umpire_is_told(club, post, subscribe, client_for):
    subscribe("umpire")
    club.set_deadline(**WEEKLY)
    club.pair("first", "second")
    club.at("2027-03-10 09:00")
    club.at("2027-03-10 09:10")
    assert (club.closes, club.deadline["extensions"]) == ((1, "2027-03-17 09:00"), 1)
    said = "No result was reported by its deadline. It now closes on Wednesday 17 March at 09:00."
    assert said in post.to("umpire")[-1].get_content()
    assert said in client_for("umpire").get(club.page + "desk/").text
    assert not club.told("first", "season")
    club.patch("umpire", "deadline/")
    assert not club.told("umpire", "season")


def test_a_dispute_that_was_carried_over_is_no_result(club):
    club.set_deadline(**WEEKLY)
    battle = club.report()
    club.do(seats_of(battle)[1][0], "dispute", battle=battle["id"], reason="No")
    club.at("2027-03-10 09:00")
    club.at("2027-03-17 09:00")
    assert club.closes == (2, "2027-03-24 09:00")


@pytest.mark.parametrize("rule", [WEEKLY, {"after_nights": "09:00"}])
def test_a_long_outage_closes_one_bound_and_summer_time_keeps_the_hour(poland, rule):
    poland.set_deadline(**rule)
    poland.report()
    poland.at("2027-04-06 19:00")
    poland.work()
    assert (poland.closes, poland.deadline["extensions"]) == ((2, "2027-04-07 09:00"), 0)
    assert poland.deadline["at"] == "2027-04-07T08:00:00Z"


def test_an_hour_that_the_clocks_skip_shifts_one_close_only(poland):
    poland.set_deadline(at="2027-03-21T01:30", every_days=7)
    poland.at("2027-03-21 01:30")
    assert poland.closes == (1, "2027-03-28 02:30")
    poland.at("2027-03-28 02:30")
    assert poland.closes == (1, "2027-04-04 01:30")


def test_one_that_does_not_repeat_is_extended_by_a_week_and_ends_with_its_bound(poland):
    poland.set_deadline(at="2027-03-10T09:00:00Z", every_days=None)
    poland.at("2027-03-10 09:00")
    assert poland.closes == (1, "2027-03-17 09:00")
    poland.report()
    poland.at("2027-03-17 09:00")
    assert poland.closes == (2, None)


@pytest.mark.parametrize(
    ("rule", "by_hand", "then"),
    [
        (WEEKLY, "2027-03-09 22:00", "2027-03-17 09:00"),
        (WEEKLY, "2027-03-04 12:00", "2027-03-10 09:00"),
        ({"after_nights": "09:00"}, "2027-03-09 22:00", "2027-03-17 09:00"),
        ({"after_nights": "09:00"}, "2027-03-09 19:35", "2027-03-10 09:00"),
        ({"at": WEEKLY["at"]}, "2027-03-04 12:00", None),
    ],
)
def test_a_close_by_hand_leaves_the_next_bound_its_time(poland, rule, by_hand, then):
    poland.set_deadline(**rule)
    poland.at(by_hand)
    poland.close()
    assert poland.closes == (2, then)
    poland.work()
    assert poland.closes == (2, then)


def test_the_morning_after_follows_the_nights(poland):
    poland.set_deadline(after_nights="08:00")
    assert poland.closes == (1, "2027-03-10 08:00")
    poland.patch("umpire", "nights/1/", day="2027-03-11")
    assert poland.closes == (1, "2027-03-12 08:00")
    poland.patch("umpire", "nights/1/", cancelled=True)
    assert poland.closes == (1, "2027-03-17 08:00")
    poland.report()
    poland.at("2027-03-05 12:00")
    poland.post("umpire", "nights/", day="2027-03-02", time="19:30")
    poland.work()
    assert poland.closes == (1, "2027-03-17 08:00")
    poland.at("2027-04-28 08:00")
    assert poland.closes == (2, None)
    poland.post("umpire", "nights/", day="2027-05-04", time="19:30")
    assert poland.closes == (2, "2027-05-05 08:00")


def test_a_paused_one_waits_and_resumes_at_its_next_time(poland):
    poland.set_deadline(**WEEKLY)
    poland.report()
    assert poland.patch("umpire", "deadline/", paused=True).json()["paused"]
    poland.at("2027-03-20 12:00")
    poland.patch("umpire", "deadline/", paused=False)
    poland.work()
    assert poland.closes == (1, "2027-03-24 09:00")


@pytest.mark.parametrize(("moved", "then"), [("03-08", "03-17"), ("03-12", "03-17"), ("03-16", "03-24")])
def test_moving_one_close_leaves_the_rule(poland, moved, then):
    poland.set_deadline(**WEEKLY)
    poland.report()
    poland.patch("umpire", "deadline/", at=f"2027-{moved}T18:00")
    poland.at(f"2027-{moved} 17:59")
    assert poland.campaign.bound == 1
    poland.at(f"2027-{moved} 18:00")
    assert poland.closes == (2, f"2027-{then} 09:00")


def test_a_deleted_deadline_closes_nothing(poland):
    poland.set_deadline(**WEEKLY)
    poland.report()
    assert poland.api("umpire").delete(poland.url + "deadline/").status_code == 204
    poland.at("2027-03-11 09:00")
    assert poland.closes == (1, None)


def test_a_new_zone_keeps_the_clock_but_a_first_zone_keeps_the_instant(poland, found):
    poland.set_deadline(**WEEKLY)
    poland.patch("umpire", "calendar/", time_zone="Europe/Warsaw")
    assert poland.deadline["at"] == "2027-03-10T08:00:00Z"
    plain = found(name="No zone")
    plain.api("umpire").put(plain.url + "deadline/", WEEKLY)
    plain.api("umpire").patch(plain.url + "calendar/", {"time_zone": "Europe/Warsaw"})
    assert plain.get("pole", "deadline/").json()["at"] == "2027-03-10T09:00:00Z"
    poland.at("2027-03-25 12:00")
    assert plain.get("pole", "deadline/").json()["at"] == "2027-03-31T08:00:00Z"


def test_whoever_owes_something_is_reminded_once_when_the_night_is_over(club, post, subscribe):
    club.put("umpire", "season/", ask=False)
    club.set_deadline(after_nights="09:00")
    (reporter,), (opponent,) = seats_of(club.report())
    subscribe(reporter, opponent)
    for time in ("09 22:00", "09 22:10", "09 22:29"):
        club.at(f"2027-03-{time}")
    post.mails.clear()
    assert not club.told(opponent, "deadline")
    for time in ("09 22:30", "09 23:00", "10 08:00"):
        club.at(f"2027-03-{time}")
    [mail] = post.mails
    assert mail["To"].startswith(opponent)
    assert mail["Subject"].endswith(" 1 closes on Wednesday 10 March at 09:00")
    assert f"Confirm the result: https://maproom.test{club.page}battles/1/" in mail.get_content()


def test_the_umpire_is_not_asked_to_close_what_closes_by_itself(poland):
    poland.fight("first", pole="second")
    assert poland.told("umpire", "close_bound")
    poland.set_deadline(**WEEKLY)
    assert not poland.told("umpire", "close_bound")


def test_everyone_sees_it_and_the_calendar_has_it(club, client_for):
    club.set_deadline(at="2027-03-31T09:00", every_days=7)
    assert "1 closes on <b>Wednesday 31 March at 09:00</b>" in client_for("first").get(club.page).text

    def listed():
        feed = client_for("first").get(club.get("first", "calendar/").json()["url"])
        return [each for each in Calendar.from_ical(feed.text).walk("VEVENT") if "closes" in each["summary"]]

    [first] = listed()
    assert first["dtstart"].to_ical() == b"20270331T080000Z"
    club.patch("umpire", "deadline/", at="2027-04-01T09:00")
    [moved] = listed()
    assert (moved["uid"], moved["sequence"]) == (first["uid"], first["sequence"] + 1)
    club.patch("umpire", "deadline/", paused=True)
    assert not listed()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "at: This is needed"),
        ({"at": "2027-02-28T09:00:00Z"}, "That time has passed"),
        ({"at": "9999-12-31T23:59:00-12:00"}, "between 2000 and 2099"),
        ({"at": 1804669200}, "Write a date and a time"),
        ({"at": "2027-03-10"}, "Write a date and a time"),
        (WEEKLY | {"every_days": 0}, "every_days"),
        (WEEKLY | {"every_days": True}, "whole number"),
        (WEEKLY | {"after_nights": "09:00"}, "Leave out"),
    ],
)
def test_a_bad_deadline_is_refused_with_its_cause(found, clock, body, cause):
    club = found(cast={})
    reply = club.api("umpire").put(club.url + "deadline/", body)
    assert (reply.status_code, cause in reply.json()["detail"]) == (422, True)


def test_the_form_sets_it_and_keeps_what_was_typed(poland, client_for):
    umpire, typed = client_for("umpire"), {"_do": "set", "rule": "every", "time": "09:00", "every_days": "14"}
    refused = umpire.post(poland.page + "season/", typed | {"day": "2027-02-01"})
    assert (refused.status_code, "That time has passed" in refused.text) == (422, True)
    assert 'value="2027-02-01"' in refused.text
    umpire.post(poland.page + "season/", typed | {"day": "2027-04-07"})
    assert (poland.closes, poland.deadline["every_days"]) == ((1, "2027-04-07 09:00"), 14)
    umpire.post(poland.page + "season/", {"_do": "move", "move-day": "2027-04-08", "move-time": "10:00"})
    assert poland.closes == (1, "2027-04-08 10:00")


def test_a_close_that_fails_is_undone_and_paused_and_the_umpire_is_told(poland, monkeypatch):
    poland.set_deadline(**WEEKLY)
    poland.report()
    head, close = poland.campaign.head, closing._close_or_extend
    monkeypatch.setattr(closing, "_close_or_extend", lambda *given: [close(*given), 1 / 0])
    poland.at("2027-03-10 09:00")
    assert (poland.campaign.head, poland.deadline["paused"]) == (head, True)
    assert "could not close the bound" in poland.told("umpire", "season")[0]


def test_an_ended_campaign_has_none_and_a_reopened_one_is_paused(club):
    club.set_deadline(**WEEKLY)
    club.do("umpire", "end_campaign", bound=1)
    club.at("2027-03-20 09:00")
    assert club.deadline["at"] is None
    assert club.put("umpire", "deadline/", at="2027-05-01T09:00").status_code == 409
    club.do("umpire", "reopen", reason="One more")
    club.work()
    assert club.deadline["paused"]
    assert "was paused" in club.told("umpire", "season")[0]


def test_a_deleted_campaign_stands_still_and_comes_back_paused(poland, member):
    poland.set_deadline(**WEEKLY)
    poland.report()
    poland.api("umpire").delete(poland.url)
    poland.at("2027-03-12 09:00")
    deletion.bring_back(poland.slug, member("umpire"))
    poland.work()
    assert (poland.campaign.bound, poland.deadline["paused"]) == (1, True)
