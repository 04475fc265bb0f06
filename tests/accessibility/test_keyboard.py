"""A whole battle by keyboard alone, with script and without."""

import pytest
from playwright.sync_api import expect

from tests.accessibility.axe import NARROWEST
from tests.accessibility.keyboard import FAULT, go, pick, tab_to, type_into
from tests.browser.moves import says
from tests.support.club import figures


def skip_the_map(page):
    tab_to(page, page.get_by_role("link", name="Skip the map"))
    page.keyboard.press("Enter")


@pytest.mark.parametrize(
    "options",
    [{}, {"viewport": NARROWEST}, {"viewport": NARROWEST, "java_script_enabled": False}],
    ids=["desktop", "narrow", "narrow, no script"],
)
def test_a_whole_battle_by_keyboard(club, visit, options):
    script = options.get("java_script_enabled", True)
    german = visit(club, "german", phone=False, **options)
    go(german, "link", "Pick a town")
    skip_the_map(german)
    pick(german, "town", "mlawa")
    go(german, "button", "Jump off here")
    go(german, "link", "Pick a target")
    pick(german, "town", "plock")
    pick(german, "pole", "pole")
    go(german, "button", "Book the battle")

    go(german, "link", "Force list")
    tab_to(german, german.get_by_role("link", name="Infantry group"))
    with german.expect_navigation():
        german.keyboard.press("Enter")
    if script:
        tab_to(german, german.get_by_role("button", name="+ Add a unit"))
        german.keyboard.press("Enter")
    type_into(german, german.get_by_label("Unit", exact=True), "Staff")
    type_into(german, german.get_by_label("Points", exact=True), 50)
    go(german, "button", "Save")
    says(german, "50 of 1,000 points")

    go(german, "link", "Map")
    go(german, "link", "Report the result")
    for tile, holder in enumerate(("invader", "invader", "pole")):
        pick(german, f"tile.{tile}", holder)
    type_into(german, german.get_by_label("Polish losses"), 180)
    type_into(german, german.get_by_label("German losses"), 120)
    go(german, "button", "Send to your opponent to confirm")
    says(german, "280 to 170")

    pole = visit(club, "pole", phone=False, **options)
    go(pole, "button", "Confirm the result")
    club.work()
    if not script:
        german.reload()
    [roll] = club.state()["battles"][0]["rolls"]
    says(german, "Awards to Third Army")
    expect(german.locator(".card.award .die")).to_have_text(str(roll))
    go(german, "link", "Check these dice")


def test_the_check_notices_a_focus_that_is_unmarked_or_covered(club, visit):
    page = visit(club, "german", "battles/", phone=False)
    tab_to(page, page.get_by_role("link", name="Standings"))
    page.evaluate("Object.assign(document.querySelector('main').style, { position: 'fixed', inset: 0 })")
    assert page.evaluate(FAULT).startswith("covered")
    page.evaluate("document.activeElement.style.outline = 'none'")
    assert page.evaluate(FAULT).startswith("not marked")


def test_a_live_refresh_keeps_the_focus(club, visit):
    club.book()
    page = visit(club, "pole", "battles/1/", phone=False)
    watcher = visit(club, "umpire", "battles/1/", phone=False)
    # Each force has one of these, and it must be the same one afterwards.
    second = watcher.locator("summary", has_text="Doubles").nth(1)
    tab_to(watcher, second)
    tab_to(page, page.get_by_role("link", name="Report the result"))

    club.do("german", "cancel", battle=1)
    says(watcher, "has asked to call this battle off")
    expect(second).to_be_focused()
    club.do("pole", "keep_battle", battle=1)
    club.do("german", "report", battle=1, **figures(40))
    # His link has gone, so he goes on from the part of the page where it was.
    says(page, "40 to 0")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Confirm the result")).to_be_focused()


def test_the_list_builder_keeps_the_focus_and_waits_for_a_choice(club, visit):
    club.book()
    page = visit(club, "german", "battles/1/list/?group=german_infantry", phone=False)
    tab_to(page, page.get_by_role("button", name="+ Add a unit"))
    page.keyboard.press("Enter")
    page.keyboard.type("Staff")
    type_into(page, page.get_by_label("Points", exact=True), 50)
    finish = page.locator("#finish button")
    finish.focus()
    says(page, "50 of 1,000 points")
    assert page.evaluate("Boolean(document.activeElement.closest('#finish'))")

    group = page.get_by_label("Battle group")
    tab_to(page, group)
    page.keyboard.press("ArrowDown" if group.evaluate("(each) => each.selectedIndex") == 0 else "ArrowUp")
    go(page, "button", "Work it out")
    expect(group).not_to_have_value("german_infantry")


def test_a_town_is_opened_from_the_map_and_closed_again(club, visit):
    page = visit(club, "german", phone=False)
    town = page.locator(".map-places a").nth(3)
    tab_to(page, town)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Close")).to_be_focused()
    page.keyboard.press("Escape")
    expect(town).to_be_focused()
