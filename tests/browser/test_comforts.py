"""What scripts add to the pages: copying a link, finding a fault, and fitting the map to paper."""

from playwright.sync_api import expect

from campaign.accounts.models import Member, PasswordReset
from tests.browser.moves import click, press, says

MEASURE_ON_PAPER = """matchMedia("print").addEventListener("change", ({ matches }) => {
  if (matches) window.fitted = document.querySelector("[data-map]").classList.contains("is-fitted");
})"""


def test_a_password_link_is_copied_and_a_reload_does_not_replace_it(club, visit):
    Member.objects.filter(username="umpire").update(is_superuser=True)
    page = visit(club, "umpire", "passwords/", permissions=["clipboard-read", "clipboard-write"])
    click(page.get_by_role("button", name="Make a link").first)
    page.wait_for_load_state()
    press(page, "Copy the link")
    says(page, "Copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.locator("#reset-link").inner_text()
    page.reload()
    assert PasswordReset.objects.count() == 1


def test_a_refused_form_opens_at_its_fault(club, visit):
    page = visit(club, "umpire", "players/", allow_status=[422])
    page.get_by_text("Add another umpire").click()
    page.locator("#umpire input[type=text]").fill("nobody")
    press(page, "Make him an umpire")
    expect(page.locator("#umpire [aria-invalid=true]")).to_be_in_viewport()


def test_a_phone_that_shows_one_front_prints_the_whole_map(club, visit):
    club.book()
    page = visit(club, "german")
    expect(page.locator("[data-map].is-live:not(.is-fitted)")).to_be_visible()
    page.evaluate(MEASURE_ON_PAPER)
    page.pdf(format="A4")
    assert page.evaluate("window.fitted") is True
