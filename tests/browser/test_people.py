"""The umpire's dealings with people, and with the campaign as a whole."""

import pytest
from playwright.sync_api import expect

from tests.browser import moves
from tests.browser.moves import click, follow
from tests.scenarios.pin_campaign.units import units
from tests.support.browser import look_at, look_at_both_widths
from tests.support.club import CAST


def press(page, name):
    click(page.get_by_role("button", name=name))


def from_the_desk(page, tool):
    follow(page, "Desk")
    follow(page, tool)


@pytest.mark.parametrize("phone", [True, False])
def test_the_umpire_looks_changes_a_rule_hands_on_and_reopens(found, visit, phone):
    club = found(cast={**CAST, "umpire": "soviet"})
    club.book()
    club.do("pole", "save_list", battle=1, group="polish_infantry", units=units("hq 0 name=Zubr"))
    page = visit(club, "umpire", phone=phone, java_script_enabled=not phone)

    from_the_desk(page, "Look at secrets")
    look_at(page, "secrets-asking")
    page.get_by_label("Whose secrets").select_option("pole")
    press(page, "Look, and tell everyone")
    expect(page.locator("#open")).to_contain_text("Zubr")
    look_at(page, "secrets-open")
    page.get_by_role("link", name="Back to the campaign").click()
    look_at(page, "secrets-map")
    press(page, "Stop looking")
    expect(page.locator("main")).not_to_contain_text("Zubr")

    from_the_desk(page, "Change a house rule")
    look_at(page, "house-rules")
    page.get_by_role("link", name="A winning draw counts").click()
    page.get_by_label("Reason").fill("Too few real victories")
    press(page, "See what it would change")
    look_at(page, "house-rule-preview")
    press(page, "Change the rule")
    expect(page.locator(".lines")).to_contain_text("“No” instead of “Yes”")

    page.get_by_role("link", name="Players", exact=True).click()
    page.get_by_role("link", name="Change : german").click()
    page.get_by_text("Leave the campaign").click()
    page.get_by_text("Hand the place on").click()
    look_at(page, "place")
    page.get_by_label("Who takes over").fill("Tenth")
    press(page, "Hand it on")
    expect(page.get_by_role("heading", name="Claim this place")).to_be_visible()
    page.get_by_role("link", name="Back to the players").click()
    look_at(page, "roster")

    club.do("umpire", "end_campaign", bound=1)
    from_the_desk(page, "Reopen the campaign")
    page.get_by_label("Reason").fill("One more night")
    press(page, "See what it would change")
    look_at(page, "reopen-preview")
    press(page, "Reopen it")
    expect(page.locator("#crumb")).to_contain_text("Bound 2")


def test_a_member_is_given_a_place_and_taken_out_and_the_campaign_is_deleted_and_brought_back(found, visit, member):
    found(name="Spring", scenario="poland-1939").do("umpire", "end_campaign", bound=1)
    club = found()
    member("tenth")
    umpire = visit(club, "umpire", "players/", allow_status=(422,))
    umpire.get_by_text("Add a player yourself").click()
    umpire.locator("#add").get_by_label("Name", exact=True).fill("Tenth")
    moves.choose(umpire, "German")
    moves.press(umpire, "Add the player")
    look_at_both_widths(umpire, "is-he-meant")
    moves.choose(umpire, "Yes")
    moves.press(umpire, "Add the player")

    tenth = visit(club, "tenth")
    look_at_both_widths(tenth, "offered-map")
    tenth.get_by_role("link", name="Accept or decline").click()
    look_at_both_widths(tenth, "offered-place")
    moves.follow(tenth, "Map Room")
    look_at_both_widths(tenth, "offered-home")
    moves.press(tenth, "Accept the place")
    expect(tenth.get_by_role("status").first).to_contain_text("Welcome to Autumn")
    tenth.close()

    umpire.get_by_role("link", name="Change : tenth").click()
    umpire.get_by_text("Take him out of the campaign").click()
    look_at_both_widths(umpire, "take-out")
    moves.press(umpire, "Take him out")
    expect(umpire.get_by_role("listitem").filter(has_text="tenth")).to_contain_text("No account")

    moves.follow(umpire, "Delete the campaign")
    look_at_both_widths(umpire, "delete-campaign")
    moves.press(umpire, "Delete the campaign")
    umpire.get_by_text("Ended campaigns (1)").click()
    umpire.get_by_text("Deleted campaigns (1)").click()
    look_at_both_widths(umpire, "deleted-home")
    click(umpire.get_by_role("button", name="Bring it back"))
    expect(umpire.locator("#crumb")).to_contain_text("Autumn")
