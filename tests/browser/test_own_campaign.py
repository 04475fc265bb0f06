"""From a picture to a campaign of the club's own, and its first two nights."""

import pytest
from playwright.sync_api import expect

from tests.browser.moves import fill_sheet, follow, pins_on_map, press, says
from tests.browser.test_three_bounds import SEND, book, join
from tests.support.browser import look_at
from tests.workshop.mapping.moves import drag, new_pack, place, saved, tap, tool, towns_on, upload_coast
from tests.workshop.mapping.samples import TOWNS


def test_an_umpire_builds_twelve_towns_on_a_picture_and_his_club_plays_two_bounds(site, open_page):
    server = site()
    umpire = open_page(server.owner_link)
    new_pack(umpire)
    draw_the_map(umpire)
    follow(umpire, "Overview")
    follow(umpire, "Start a campaign")
    umpire.get_by_label("Name of the campaign").fill("Spring")
    press(umpire, "Start the campaign")
    invitation = umpire.locator("#invitation").inner_text()
    red = join(open_page(invitation, phone=True), "red", "Red", "First Corps")
    blue = join(open_page(invitation, phone=True), "blue", "Blue", "Coast Guard")

    follow(red, "Pick a town")
    expect(red.get_by_role("radio")).to_have_count(2)
    red.locator("[data-town=saltmarsh] .map-target").tap()
    press(red, "Jump off here")
    # Saltmarsh borders on Kingsbridge only by the umpire's own link.
    for bound, town in enumerate(("Kingsbridge", "Highcastle"), 1):
        follow(red, "Map")
        book(red, town, "blue")
        follow(red, "Report the result")
        fill_sheet(red, losses={"Blue": 30})
        press(red, SEND)
        follow(blue, "Map")
        press(blue, "Confirm the result")
        follow(umpire, "Map")
        follow(umpire, "Close the bound")
        press(umpire, f"Close bound {bound}")
        says(umpire, f"{town} falls to First Corps")
        look_at(umpire, f"own-gazette-{bound}")

    follow(umpire, "Map")
    held = {town for town, note in pins_on_map(umpire).items() if "First Corps" in note}
    assert held == {"saltmarsh", "kingsbridge", "highcastle"}
    expect(umpire.locator(".map-places a")).to_have_count(12)
    expect(umpire.locator(".map-front")).to_have_count(1)
    assert umpire.request.get(f"{umpire.url}map.jpg").headers["content-type"] == "image/jpeg"
    look_at(umpire, "own-map")
    follow(red, "Map")
    look_at(red, "own-map")
    follow(red, "Pick a target")
    expect(red.locator("main")).not_to_contain_text(" km")
    assert "Each agrees with its ledger" in server.run("verify").stdout


def draw_the_map(page):
    upload_coast(page)
    for name, at in (TOWNS | {"Oakham": (1000, 640)}).items():
        place(page, name, at)
    drag(page, (1000, 640), TOWNS["Oakham"])
    says(page, "has no jump-off")
    tool(page, "Cities")
    for name in ("Highcastle", "Eastcliff", "Blackwood"):
        tap(page, TOWNS[name])
    tool(page, "Red jump-offs")
    for name in ("Saltmarsh", "Gullhaven"):
        tap(page, TOWNS[name])
    tool(page, "Links")
    tap(page, TOWNS["Saltmarsh"])
    tap(page, TOWNS["Kingsbridge"])
    tap(page, (470, 415))
    saved(page, 12)
    look_at(page, "own-links")
    tool(page, "Towns")
    tap(page, TOWNS["Highcastle"])
    page.get_by_label("Kind").select_option("Capital")
    saved(page, 12)
    says(page, "This map can be played")
    look_at(page, "own-editor")
    assert towns_on(page) == {name: pytest.approx(at, abs=3) for name, at in TOWNS.items()}
