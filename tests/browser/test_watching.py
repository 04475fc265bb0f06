"""Looking around the sample campaign, with no account."""

from playwright.sync_api import expect

from tests.browser.moves import follow, pins_on_map, press, says
from tests.support.browser import look_at_both_widths

PAGES = ["battles/", "battles/3/", "standings/", "commands/2-german/", "commands/7-polish/", "dispatches/", "rules/"]
PAGES += ["players/", "towns/", "towns/warszawa/", "dice/?bound=1"]


def test_a_visitor_replays_the_sample_and_reads_every_page(site, open_page):
    server = site()
    page = open_page(server.url, phone=True)
    look_at_both_widths(page, "front")
    press(page, "Look around a sample")
    expect(page.locator(".replay output")).to_have_text("Bound 6, now")
    look_at_both_widths(page, "sample")

    page.get_by_label("Bound to show").fill("2")
    expect(page.locator(".replay output")).to_have_text("Bound 2")
    then = server.request("/api/v1/campaigns/sample/?bound=2").json()["state"]["pins"]
    assert set(pins_on_map(page)) == {pin["town"] for pin in then}
    page.get_by_label("Bound to show").fill("0")
    expect(page.locator(".replay output")).to_have_text("The start")
    assert len(pins_on_map(page)) == 14
    page.get_by_label("Bound to show").fill("4")
    press(page, "Replay the campaign")
    expect(page.locator(".replay output")).to_have_text("Bound 6, now")

    taken = next(pin["town"] for pin in reversed(then) if pin["player"])
    page.locator(f"[data-town={taken}] .map-target").click()
    expect(page.locator(".town-card")).to_contain_text("History")
    look_at_both_widths(page, "town-card")
    press(page, "Close")
    expect(page.locator(".town-card")).to_be_hidden()

    follow(page, "As a table")
    page.get_by_label("Find a town").fill("Lodz")
    press(page, "Find")
    expect(page.locator("tbody tr")).to_have_count(1)
    says(page, "Łódź")

    for address in PAGES:
        assert page.goto(f"{server.url}/c/sample/{address}").ok
        look_at_both_widths(page, "sample-" + address.replace("/", "-").partition("?")[0].strip("-"))
