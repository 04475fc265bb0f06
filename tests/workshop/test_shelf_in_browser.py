"""A pack from another club is uploaded, put right and played, in Chromium."""

from playwright.sync_api import expect

from campaign.workshop import files
from tests.browser.moves import click
from tests.support.members import PASSWORD
from tests.transfer.test_in_browser import look
from tests.workshop.samples import put, twelve_towns


def test_upload_put_right_download_start_and_delete(site, open_page, tmp_path):
    club = site()
    page = open_page(club.owner_link, allow_status=[422])
    page.set_default_timeout(60_000)
    page.get_by_label("Username").fill("umpire")
    page.get_by_label("Password").fill(PASSWORD)
    click(page.get_by_role("button", name="Create the account"))
    page.goto(club.url)
    look(page, "home")
    page.get_by_role("link", name="Your packs").click()
    page.get_by_label("Name").fill("Normandy 1944")
    click(page.get_by_role("button", name="Make a new pack"))
    expect(page.get_by_role("link", name="Draw the map")).to_be_visible()

    pack = twelve_towns(4) | {"summary": "Four houses covet the Marches.", "points": 0}
    put(pack, "invaders.1.shape", "circle")
    (file := tmp_path / "marches.pack.json").write_bytes(files.write(pack))
    page.get_by_role("link", name="Packs", exact=True).click()
    page.get_by_label("The pack's file").set_input_files({"name": "x.json", "mimeType": "", "buffer": b'{"format": 2}'})
    click(page.get_by_role("button", name="Upload the pack"))
    expect(page.get_by_text("from a newer Map Room")).to_be_visible()
    look(page, "packs")
    page.get_by_label("The pack's file").set_input_files(file)
    click(page.get_by_role("button", name="Upload the pack"))
    look(page, "pack-with-findings")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert (download.value.suggested_filename, download.value.path().read_bytes()) == (file.name, file.read_bytes())

    page.get_by_role("link", name="Go to the first").click()
    page.get_by_label("Points for a battle").fill("750")
    page.get_by_text("The words of your campaign").click()
    page.get_by_label("The attacking stance").fill("crusade")
    click(page.get_by_role("button", name="Save"))
    overview = page.url
    page.get_by_role("link", name="Start a campaign").click()
    look(page, "pack-start")
    page.get_by_label("Name of the campaign").fill("Spring")
    click(page.get_by_role("button", name="Start the campaign"))

    page.goto(overview)
    page.get_by_role("link", name="Delete").click()
    click(page.get_by_role("button", name="Delete it for good"))
    expect(page.get_by_text("The pack “The Marches” is deleted.")).to_be_visible()
    page.goto(club.url + "/c/spring/rules/")
    expect(page.locator("#P9")).to_contain_text("starts with the crusade")
    expect(page.locator("#P11")).to_contain_text("750")
    look(page, "pack-rules")
    page.goto(club.url + "/c/spring/standings/")
    look(page, "pack-standings")
