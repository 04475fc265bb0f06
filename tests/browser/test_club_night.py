"""A club night in a browser, from ticking names to the gazette."""

import re

from playwright.sync_api import expect

from tests.browser.moves import fill, fill_sheet, follow, press, says
from tests.support.browser import DESKTOP, PHONE, look_at, print_out
from tests.support.club import figures

NINE = {
    **dict.fromkeys(("third", "fourth", "eighth", "tenth"), "german"),
    **dict.fromkeys(("minsk", "kiev", "dnieper"), "soviet"),
    **dict.fromkeys(("pomorze", "modlin"), "polish"),
}
PROJECTORS = ({"width": 1920, "height": 1080}, {"width": 1024, "height": 768})
# A click on a label sends a second one to its field, at the same instant.
COUNT_CLICKS = """
addEventListener("click", (event) => {
  const what = event.target.closest("label, a, button") ?? event.target;
  if (event.timeStamp !== window.lastClick) noteClick(what.outerHTML);
  window.lastClick = event.timeStamp;
}, true);
window.print = () => document.body.dataset.printed = "yes";
"""


def counting_clicks(page):
    """Every click that the browser sees, in any of this person's tabs."""
    clicks = []
    page.context.expose_function("noteClick", lambda what: clicks.append(what))
    page.context.add_init_script(COUNT_CLICKS)
    page.reload()
    return clicks


def check_wall(wall, name):
    """Nobody can scroll a projector."""
    for size in PROJECTORS:
        wall.set_viewport_size(size)
        for part in ("html", ".wall-panel"):
            wall.wait_for_function(
                "(css) => (e => e.scrollHeight <= e.clientHeight)(document.querySelector(css))", arg=part
            )
        look_at(wall, name)


def check_page(page, name):
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size["viewport"])
        look_at(page, name)


def matter(desk, battle):
    return desk.locator(".matter", has_text=battle["title"])


def test_a_night_for_nine_takes_the_umpire_at_most_fifteen_clicks(found, visit):
    club = found(cast=NINE)
    umpire = visit(club, "umpire")
    clicks = counting_clicks(umpire)
    follow(umpire, "Desk")
    check_page(umpire, "desk-before")
    follow(umpire, "Tick who came")
    for name in NINE:
        umpire.get_by_role("checkbox", name=name).check()
    check_page(umpire, "who-came")
    press(umpire, "Propose pairings")
    says(umpire, "Without a battle")
    check_page(umpire, "pairings")
    press(umpire, "Book them all")
    press(umpire, "Print them all")
    expect(umpire.locator("body")).to_have_attribute("data-printed", "yes")
    check_page(umpire, "briefings")
    assert len(re.findall(rb"/Type\s*/Page\b", print_out(umpire, "briefings"))) == 8
    follow(umpire, "Back to the desk")
    with umpire.context.expect_page() as opened:
        follow(umpire, "Wall display")
    wall = opened.value
    follow(wall, "Show the join code")
    expect(wall.get_by_role("img", name="The invitation as a QR code")).to_be_visible()

    agreed, unconfirmed, disputed, unreported = battles = club.state()["battles"]
    assert len({battle[role] for battle in battles for role in ("invader", "pole")}) == 8
    assert not any(battle["own_side"] for battle in battles)
    player = visit(club, agreed["invader"], f"battles/{agreed['id']}/report/")
    fill_sheet(player, losses={"Polish": 240})
    player.locator("form[method=post] .button:not(.quiet)").last.click()
    says(player, "to confirm it")
    club.do(agreed["pole"], "confirm", battle=agreed["id"])
    club.do(unconfirmed["invader"], "report", battle=unconfirmed["id"], **figures(120, 0))
    club.do(disputed["pole"], "report", battle=disputed["id"], **figures(0, 80))
    club.do(disputed["invader"], "dispute", battle=disputed["id"], reason="The tanks were not a whole battalion.")
    club.work()
    expect(wall.locator(".wall-tables li").nth(0)).to_contain_text("240")
    expect(wall.locator(".wall-tables li").nth(2)).to_contain_text("Disputed")
    expect(wall.locator(f"[data-at={agreed['town']}]")).to_have_attribute("data-note", re.compile("provisional"))
    check_wall(wall, "wall")

    expect(matter(umpire, disputed)).to_contain_text("not a whole battalion")
    expect(matter(umpire, unconfirmed)).to_contain_text(f"Waiting for {unconfirmed['pole']}.")
    check_page(umpire, "desk")
    matter(umpire, disputed).get_by_role("button", name="Confirm as reported").click()
    expect(matter(umpire, disputed)).to_have_count(0)
    matter(umpire, unreported).get_by_role("link", name="Enter the result").click()
    umpire.get_by_label("Polish losses, in points").click()
    umpire.keyboard.type("60")
    umpire.locator("form[method=post] .button:not(.quiet)").last.click()
    says(umpire, "Results in: 4 of 4")
    follow(umpire, "Close the bound")
    press(umpire, "Close bound 1")
    expect(umpire).to_have_url(re.compile("/gazette/1/$"))
    for battle in battles:
        says(umpire, battle["town_name"])
    assert [battle["status"] for battle in club.everything("umpire", "battles/")] == ["resolved"] * 4

    ticks = [each for each in clicks if 'name="present[]"' in each]
    assert len(ticks) == len(NINE)
    assert len(clicks) - len(ticks) == 14
    expect(wall.locator("h1")).to_contain_text("Bound 2")
    follow(wall, "Hide the join code")
    expect(wall.locator(".qr")).to_have_count(0)
    check_wall(wall, "wall-closed")


def test_choosing_another_tables_opponent_swaps_the_two_and_a_clash_is_shown(found, visit):
    cast = {"third": "german", "tenth": "german", "pomorze": "polish", "modlin": "polish", "lodz": "polish"}
    club = found(cast=cast)
    page = visit(club, "umpire", "pairings/?" + "&".join(f"present[]={name}" for name in cast))
    first, second = page.get_by_label("Against third"), page.get_by_label("Against tenth")
    before = first.input_value(), second.input_value()
    first.select_option(before[1])
    assert (second.input_value(), first.input_value()) == before
    own_town = page.get_by_label("Town for tenth").input_value()
    page.get_by_label("Town for tenth").select_option(page.get_by_label("Town for third").input_value())
    expect(page.get_by_role("status")).to_have_text("Two battles are for one town.")
    page.get_by_label("Town for tenth").select_option(own_town)
    page.get_by_label("Tonight for").select_option(label="Partner of third")
    press(page, "Book them all")
    says(page, "4 briefings")
    assert sorted(len(battle["seats"]["invader"]["partners"]) for battle in club.state()["battles"]) == [0, 1]


def test_the_wall_holds_a_club_of_thirty(found, visit):
    cast = {f"army-{n}": ("german", "soviet", "polish")[n % 3] for n in range(30)}
    club = found(cast=cast, house_rules={"map": "full"})
    action = club.get("umpire", "pairings/", data={"present": list(cast)}).json()["action"]
    for battle in club.do("umpire", **action)["battles"][::2]:
        club.do(battle["invader"], "report", battle=battle["id"], **figures(220, 100))
    wall = visit(club, "umpire", "wall/?join=1", phone=False)
    expect(wall.locator(".wall-tables li")).to_have_count(15)
    check_wall(wall, "wall-thirty")


def test_a_board_game_has_a_desk_a_wall_and_dates(found, visit):
    club = found(scenario="hof-gap-1985", cast={"seventh": "nato", "guards": "wp"})
    page = visit(club, "umpire", timezone_id="Europe/Warsaw")
    follow(page, "Desk")
    says(page, "Waiting for seventh.")
    check_page(page, "desk-board")
    follow(page, "Club nights")
    fill(page, {"Date": "2087-03-25", "How many nights": 3, "Place": "The drill hall"})
    check_page(page, "dates-new")
    press(page, "Add")
    says(page, "Europe/Warsaw")
    follow(page, "Change 25 March 2087")
    check_page(page, "date")
    press(page, "Cancel this night")
    says(page, "Cancelled")
    check_page(page, "dates")
    player = visit(club, "guards")
    says(player, "Tuesday 1 April, 19:30")
    says(player, "Tuesday 25 March is cancelled.")
    look_at(player, "next-night")
    check_wall(visit(club, "guards", "wall/", phone=False), "wall-board")


def test_a_phone_shows_the_campaigns_name_beside_the_badge_and_the_desk(found, visit):
    page = visit(found(name="Autumn in Brześć", cast={"umpire": "german", "pole": "polish"}), "umpire", phone=True)
    for part in (".duties a", ".to-desk", ".brand"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    name = page.locator("#crumb").get_by_text("Autumn in Brześć")
    assert name.evaluate("e => e.clientWidth > 0 && e.scrollWidth <= e.clientWidth")
