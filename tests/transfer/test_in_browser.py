"""An owner's evening of housekeeping, in Chromium."""

from playwright.sync_api import expect

from tests.browser.moves import click, follow
from tests.support.browser import DESKTOP, PHONE, look_at
from tests.support.members import PASSWORD


def look(page, name):
    for screen in (DESKTOP, PHONE):
        page.set_viewport_size(screen["viewport"])
        look_at(page, name)


def test_export_import_a_password_link_and_deleting_an_account(site, open_page, tmp_path):
    club = site()
    page = open_page(club.owner_link, allow_status=[422])
    page.set_default_timeout(180_000)
    page.get_by_label("Username").fill("umpire")
    page.get_by_label("Password").fill(PASSWORD)
    click(page.get_by_role("button", name="Create the account"))
    page.goto(club.url + "/new/groza-1941/")
    page.get_by_label("Name of the campaign").fill("Brześć")
    click(page.get_by_role("button", name="Start the campaign"))
    guest = open_page(page.locator("#invitation").inner_text(), phone=True)
    guest.get_by_label("Username").fill("Жуков")
    guest.get_by_label("Password", exact=True).fill(PASSWORD)
    guest.get_by_role("radio").first.check()
    guest.locator("main form button.button").last.click()
    guest.wait_for_url("**/c/brzesc/")

    page.goto(club.url + "/c/brzesc/desk/")
    follow(page, "Forgotten passwords")
    click(page.get_by_role("button", name="Make a link"))
    look(page, "passwords")
    guest.goto(page.locator("#reset-link").inner_text())
    guest.get_by_label("New password").fill("another river crossing")
    click(guest.get_by_role("button", name="Set it and log in"))
    guest.get_by_role("link", name="Жуков").click()
    expect(guest.get_by_text("umpire made one on")).to_be_visible()
    look_at(guest, "account")

    page.get_by_role("link", name="Back to the desk").click()
    follow(page, "Export the campaign")
    look(page, "export")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download, and tell everyone").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    page.goto(club.url + "/account/")
    page.get_by_role("link", name="Members").click()
    look(page, "members")
    page.get_by_role("link", name="Жуков").click()
    look(page, "member")
    page.get_by_role("link", name="Delete the account").click()
    look(page, "delete")
    page.get_by_label("Your password").fill(PASSWORD)
    click(page.get_by_role("button", name="Delete it for good"))
    expect(page.get_by_role("status")).to_have_text("The account is deleted.")

    page.goto(club.url + "/new/")
    page.get_by_role("link", name="Import a campaign").click()
    page.get_by_label("The exported file").set_input_files(__file__)
    click(page.get_by_role("button", name="Import the campaign"))
    expect(page.get_by_role("alert")).to_contain_text("not a campaign exported")
    look(page, "import")
    page.get_by_label("The exported file").set_input_files(file)
    click(page.get_by_role("button", name="Import the campaign"))
    page.get_by_role("checkbox", name="You").check()
    look(page, "who-is-who")
    click(page.get_by_role("button", name="Go on to the players"))
    expect(page.get_by_role("status")).to_contain_text("to be claimed")
    look(page, "imported")
