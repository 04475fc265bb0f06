"""Players say whether they are coming to a night."""

import re

import pytest
from django.test import Client

from campaign.club.nights.models import Reply
from campaign.club.season import reply_links
from tests.club.season.clubs import PLAYERS, SeasonClub

SIX = PLAYERS[:6]


def ticked(client, club):
    return sorted(re.findall(r'name="present\[\]" value="(\w+)" checked', client.get(club.page + "pairings/").text))


def test_one_tap_on_the_front_page_replies(club, client_for):
    first = client_for("first")
    assert f'action="{club.page}nights/1/reply/"' in first.get(club.page).text
    after = first.post(club.page + "nights/1/reply/", {"coming": "yes", "front": "1"}, follow=True)
    assert "You are coming on Tuesday 9 March at 19:30." in after.text
    club.reply(1, "second", coming=False)
    said = club.get("second", "nights/1/reply/").json()
    assert (said["coming"], said["yes"], said["no"], len(said["unanswered"])) == (False, ["first"], ["second"], 5)


def test_a_reminders_link_needs_no_login_and_a_preview_of_it_changes_nothing(poland, post, subscribe, member):
    subscribe("second", "fourth")
    poland.reply(1, "fourth", coming=False)
    for time in ("07 19:00", "07 19:29"):
        poland.at(f"2027-03-{time}")
    assert not post.mails
    for time in ("07 19:30", "07 19:40", "08 12:00"):
        poland.at(f"2027-03-{time}")
    [mail] = post.mails
    assert mail["Subject"] == "Autumn: Are you coming on Tuesday 9 March at 19:30?"
    link, phone = (
        re.search(r"https://maproom.test(/reply/\S+)", mail.get_content())[1],
        Client(enforce_csrf_checks=True),
    )
    assert "Are you coming, second?" in phone.get(link + "?coming=yes").text
    assert phone.head(link).status_code == 200
    assert poland.get("second", "nights/1/reply/").json()["coming"] is None
    assert "You are coming, second" in phone.post(link, {"coming": "yes", "player": 2}, follow=True).text
    assert poland.get("second", "nights/1/reply/").json()["yes"] == ["second"]
    assert not poland.told("second", "reply")
    poland.do("second", "leave", player="second")
    assert "You no longer play" in phone.get(link).text

    owner = member("second")
    assert phone.post(link.replace(f"/{owner.pk}.", f"/{member('first').pk}."), {"coming": "no"}).status_code == 404
    owner.set_password("another one altogether")
    owner.save()
    assert phone.get(link).status_code == 404


@pytest.mark.parametrize("how", ["over", "cancelled"])
def test_an_old_link_does_not_give_away_where_the_club_meets(poland, member, how):
    poland.patch("umpire", "nights/1/", place="12 Mill Lane", note="The key is under the mat")
    link = reply_links.path(member("second"), poland.campaign.nights.get(number=1))
    assert "12 Mill Lane" in Client().get(link).text
    if how == "cancelled":
        poland.patch("umpire", "nights/1/", cancelled=True)
    else:
        poland.at("2027-03-10 12:00")
    page = Client().get(link).text
    assert (f"That night is {how}." in page, "Mill Lane" in page, "under the mat" in page) == (True, False, False)


def test_nobody_is_asked_once_the_night_has_begun(poland, member):
    poland.at("2027-03-08 12:00")
    assert member("second").notices.count() == len(poland.told("second", "reply")) == 1
    poland.at("2027-03-09 19:30")
    assert not member("second").notices.exists()


def test_replies_that_cannot_count_are_refused(poland):
    poland.patch("umpire", "nights/2/", cancelled=True)
    poland.at("2027-03-10 12:00")
    tried = [
        poland.put("first", "nights/1/reply/", coming=True),
        poland.put("first", "nights/2/reply/", coming=True),
        poland.put("first", "nights/99/reply/", coming=True),
        poland.put("first", "nights/3/reply/", coming="yes"),
        poland.put("first", "nights/3/reply/", coming=True, player="second"),
        poland.put("umpire", "nights/3/reply/", coming=True),
    ]
    assert [each.status_code for each in tried] == [409, 409, 404, 422, 403, 403]
    assert not Reply.objects.exists()
    assert poland.put("umpire", "nights/3/reply/", coming=True, player="second").json()["yes"] == ["second"]


def test_a_night_on_another_day_is_asked_about_afresh(poland):
    poland.reply(1, "first")
    poland.patch("umpire", "nights/1/", time="19:00")
    assert poland.get("first", "nights/1/reply/").json()["coming"]
    poland.patch("umpire", "nights/1/", day="2027-03-11")
    assert poland.get("first", "nights/1/reply/").json()["coming"] is None


def test_an_onlooker_is_not_told_who_is_coming(api_for, clock, client):
    club = SeasonClub(api_for, clock, "poland-1939", public=True)
    pages = [club.page, club.page + "nights/", club.url, club.url + "nights/", club.url + "log/"]

    def seen():
        return [re.sub(r'<meta name="live"[^>]*>', "", client.get(page).text) for page in pages]

    before = seen()
    club.reply(1, "first")
    club.reply(1, "second", coming=False)
    assert seen() == before


def test_the_replies_tick_the_pairing_form_until_the_umpire_has_ticked_it(club, client_for):
    umpire = client_for("umpire")
    club.reply(1, "first", "second", "third")
    club.reply(1, "fourth", coming=False)
    club.reply(2, "fifth")
    club.at("2027-03-09 19:40")
    assert ticked(umpire, club) == ["first", "second", "third"]
    assert club.get("umpire", "pairings/").json()["action"]["present"] == ["first", "second", "third"]
    club.pair("first", "second")
    club.reply(1, "sixth")
    assert ticked(umpire, club) == ["first", "second", "sixth"]
    assert not club.get("umpire", "season/").json()["pair_days"]


def test_deleting_a_night_does_not_count_its_replies_as_nights(poland, client_for):
    poland.reply(1, *SIX)
    uid = poland.campaign.nights.get(number=1).uid
    page = client_for("umpire").post(poland.page + "nights/", {"_do": "delete", "night": uid}, follow=True)
    assert "1 night is deleted." in page.text


def test_a_deleted_nights_number_is_not_used_again(poland, client_for):
    uid = poland.campaign.nights.get(number=8).uid
    client_for("umpire").post(poland.page + "nights/", {"_do": "delete", "night": uid})
    poland.post("umpire", "nights/", day="2027-06-01", time="19:30")
    assert [poland.put("first", f"nights/{n}/reply/", coming=True).status_code for n in (8, 9)] == [404, 200]


@pytest.mark.parametrize("path", ["deadline/", "season/", "nights/1/reply/"])
def test_a_board_game_has_no_season(found, path):
    assert found(scenario="groza-1941", cast={}).get("umpire", path).status_code == 404
