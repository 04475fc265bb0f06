"""The season's pages, as an umpire and a player use them on their phones."""

from playwright.sync_api import expect

from campaign.club.season import reply_links
from tests.browser.conftest import visit  # noqa: F401
from tests.browser.moves import choose, fill, follow, press, says
from tests.club.season.clubs import PLAYERS, SeasonClub
from tests.support.browser import look_at_both_widths

STORY = "# House rules\n- Painted armies **only**\n- Dice on the floor are thrown again\n\n# So far\nRed took the mine."


def test_an_umpire_sets_a_season_going_and_players_answer(api_for, clock, visit, open_page, live_server, member):  # noqa: F811
    club = SeasonClub(api_for, clock, "conquest")
    umpire = visit(club, "umpire", "desk/", allow_status=[422])
    follow(umpire, "Deadline and pairing")
    expect(umpire.get_by_label("Next on")).to_be_hidden()
    choose(umpire, "Every so many days")
    fill(umpire, {"Next on": "2027-02-10"})
    press(umpire, "Set the deadline")
    says(umpire, "That time has passed")
    look_at_both_widths(umpire, "season-refused")
    choose(umpire, "The morning after")
    press(umpire, "Set the deadline")
    umpire.get_by_label("Book battles").select_option("3")
    press(umpire, "Save")
    press(umpire, "Pause")
    press(umpire, "Resume")
    says(umpire, "closes on Wednesday 10 March at 09:00")
    look_at_both_widths(umpire, "season")

    follow(umpire, "Back to the desk")
    follow(umpire, "Announcements")
    fill(umpire, {"Tell your players": "The hall opens at **seven** from now on. [Map](https://hall.test/)"})
    umpire.get_by_label("Keep it on").check()
    press(umpire, "Preview")
    press(umpire, "Announce")
    look_at_both_widths(umpire, "announcements")
    umpire.get_by_role("link", name="Change, pin or delete").click()
    look_at_both_widths(umpire, "announcement")
    umpire.goto(live_server.url + club.page + "about/")
    umpire.get_by_role("textbox").fill(STORY)
    press(umpire, "Save")
    look_at_both_widths(umpire, "about")

    player = visit(club, "first")
    press(player, "I'm coming")
    expect(player.get_by_role("button", name="I'm coming")).to_have_attribute("aria-pressed", "true")
    says(player, "The hall opens at seven")
    look_at_both_widths(player, "season-front")
    link = reply_links.path(member("second"), club.campaign.nights.first())
    reminded = open_page(live_server.url + link, phone=True, java_script_enabled=False)
    press(reminded, "I'm coming")
    says(reminded, "You are coming, second")
    look_at_both_widths(reminded, "reply-link")
    club.reply(1, *PLAYERS[2:5])
    umpire.goto(live_server.url + club.page + "nights/1/reply/")
    press(umpire, "No sixth")
    look_at_both_widths(umpire, "replies")

    club.at("2027-03-06 19:30")
    says(player, "Report the result")
    club.at("2027-03-10 09:00")
    umpire.goto(live_server.url + club.page + "desk/")
    says(umpire, "has been extended")
    look_at_both_widths(umpire, "desk-extended")
    club.close()
    player.goto(live_server.url + club.page + "gazette/1/")
    look_at_both_widths(player, "gazette-announced")
