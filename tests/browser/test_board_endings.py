"""Two people play Groza with no JavaScript. One adds a forgotten capture, and they agree to stop."""

from playwright.sync_api import expect

from campaign.game import audit
from tests.browser.moves import fill, follow, press, says
from tests.support.browser import look_at_both_widths as look
from tests.web.test_board_endings import groza


def test_a_forgotten_capture_is_added_and_the_game_ends_by_agreement(found, visit):
    club = groza(found, ["Galati"])
    axis = visit(club, "umpire", "corrections/", java_script_enabled=False)
    follow(axis, "Add a forgotten entry")
    look(axis, "forgotten-list")
    follow(axis, "The Soviets take a city")
    fill(axis, {"City": "Ploesti", "Reason, which everyone will see": "Nobody typed it"})
    axis.get_by_label("Size").select_option(label="Dot city")
    press(axis, "See what it would change")
    expect(axis.locator("#changes")).to_contain_text("The list of Soviet-held cities was none, now Ploesti.")
    look(axis, "forgotten-preview")
    press(axis, "Add the entry")
    says(axis, "Added later")
    look(axis, "forgotten-added")

    follow(axis, "Score")
    follow(axis, "End the game early")
    look(axis, "end-uncounted")
    fill(axis, {"Panzer divisions in the replacement pool": 2})
    press(axis, "Work out the verdict")
    look(axis, "end-choice")
    follow(axis, "Concede…")
    look(axis, "end-concede")
    follow(axis, "Not yet")
    press(axis, "Propose to end it")
    soviet = visit(club, "soviet")
    look(soviet, "end-asked")
    follow(soviet, "Answer")
    look(soviet, "end-answer")
    press(soviet, "Accept, and end the game")
    says(soviet, "The game is over")
    says(soviet, "Axis 0 − Soviet 19 = −19")
    look(soviet, "end-over")
    assert audit.faults(club.campaign.pk) == []
