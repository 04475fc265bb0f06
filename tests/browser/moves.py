"""What people do in a browser, in the words on the page."""

import re

from playwright.sync_api import expect

from tests.support.members import PASSWORD

# Long enough for several polls on a busy machine.
expect.set_options(timeout=20_000)


def press(page, name):
    click(page.get_by_role("button", name=name, exact=True).first)


def click(button):
    button.click()
    _arrive(button.page)


def follow(page, name):
    link = page.get_by_role("link", name=name, exact=True)
    if "/desk/" in page.url and not link.count():
        page.locator("details.desk-tools", has=page.get_by_text(name, exact=True)).locator("summary").click()
    link.first.click()
    _arrive(page)


def _arrive(page):
    """Any form, and a link to a result's form, try the signal before they leave the page."""
    if page.locator("[aria-busy=true]").count():
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.wait_for_load_state()


def sign_up(page, username):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)


def fill(page, fields):
    for label, value in fields.items():
        page.get_by_label(label, exact=True).fill(str(value))


def choose(page, name):
    page.get_by_role("radio", name=re.compile(f"^\\s*{re.escape(name)}")).first.check()


def fill_sheet(page, *, tiles=(), losses=None, headquarters=()):
    """`tiles` is how many times each is tapped: once for the invader and twice for the defender."""
    for index, taps in enumerate(tiles):
        for _tap in range(taps):
            page.locator(".tile").nth(index).click()
    for side, points in (losses or {}).items():
        page.get_by_label(f"{side} losses, in points").fill(str(points))
    for side in headquarters:
        page.get_by_role("checkbox", name=f"{side} headquarters").check()


def says(page, text):
    expect(page.locator("main")).to_contain_text(text)


def pins_on_map(page):
    """Each marked town, and what its tooltip says."""
    marks = page.locator("[data-overlay] [data-at]").evaluate_all("all => all.map(m => [m.dataset.at, m.dataset.note])")
    return dict(marks)
