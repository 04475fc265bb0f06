from itertools import combinations

import pytest
from playwright.sync_api import expect

from campaign.maps import overlay, standalone_svg
from scenarios.core.maps import Mark, Situation
from tests.maps import equal_samples
from tests.maps.pages import DESKTOP, PHONE, open_map
from tests.maps.samples import MAPS, board, campaign, layout

pytestmark = pytest.mark.browser

MEASURE = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((node) => {
    const style = getComputedStyle(node);
    return style.display !== "none" && style.visibility === "visible";
  });
  const box = (node) => node.getBoundingClientRect().toJSON();
  return {
    names: shown(".map-names text").map((node) => [node.textContent, box(node)]),
    marks: shown("[data-at]").map((node) => [node.dataset.at, box(node.firstElementChild)]),
    stage: box(document.querySelector(".map-stage, svg[role=img] > rect[fill=none]")),
  };
}"""


@pytest.fixture
def visit(new_context):
    """Opens a map, and fails the test on any script error or breach of the security policy."""
    errors = []

    def visit(name="club", box=DESKTOP, situation=None, *, script=True, touch=False, **options):
        page = new_context(java_script_enabled=script, has_touch=touch, reduced_motion="reduce").new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        return open_map(page, name, box, situation, **options)

    yield visit
    assert not errors


def touch(one, other):
    return all(one[a] < other[b] and other[a] < one[b] for a, b in (("left", "right"), ("top", "bottom")))


def legible_names(page, name):
    """The names on show, having checked that none is cut off or touches a name or another town's mark."""
    found = page.evaluate(MEASURE)
    names, stage = found["names"], found["stage"]
    assert [(a, b) for (a, one), (b, other) in combinations(names, 2) if touch(one, other)] == []
    marks = [(board(name).town[town].name, box) for town, box in found["marks"]]
    assert [(a, b) for a, one in names for b, other in marks if a != b and touch(one, other)] == []
    for words, box in names:
        assert stage["left"] <= box["left"] and box["right"] <= stage["right"], words
        assert stage["top"] <= box["top"] and box["bottom"] <= stage["bottom"], words
    return {words for words, _ in names}


def plane(page):
    return page.locator(".map-plane").bounding_box()


def middle(page, town):
    box = page.locator(f"[data-town={town}] .map-target").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, *fingers):
    """Each finger is a start and an end."""
    session = page.context.new_cdp_session(page)
    for step in range(9):
        points = [{"x": x + (to_x - x) * step / 8, "y": y + (to_y - y) * step / 8} for (x, y), (to_x, to_y) in fingers]
        session.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("box", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("name", MAPS)
def test_no_label_touches_another_at_any_zoom(visit, name, box):
    page = visit(name, box)
    assert {"Baltic Sea", "Lwów"} <= legible_names(page, name)
    for key in ["+", "ArrowLeft", "+", "ArrowDown", "+", "ArrowRight", "+", "+", "-"]:
        page.press(".map-stage", key)
        assert legible_names(page, name)


@pytest.mark.parametrize("name", MAPS)
def test_no_label_touches_another_without_script(visit, name):
    page = visit(name, (375, 1300), script=False)
    expect(page.locator(".map-controls")).to_be_hidden()
    for width in (260, 319, 320, 375, 459, 460, 600, 739, 740, 899, 900, 1200):
        page.set_viewport_size({"width": width, "height": 1400})
        assert len(legible_names(page, name)) >= (5 if width >= 320 else 3), width


@pytest.mark.parametrize("around", [None, "lodz"])
@pytest.mark.parametrize("name", MAPS)
def test_no_label_touches_another_in_the_file(page, name, around):
    page.set_content(standalone_svg(layout(name), campaign(name), "Poland 1939", around))
    assert "Łódź" in legible_names(page, name)


def test_small_towns_appear_as_the_map_grows(visit):
    assert "Kock" not in legible_names(visit("full", PHONE), "full")
    assert "Kock" in legible_names(visit("full", PHONE, focus=["kock"]), "full")


def test_focus_is_ignored_where_there_is_room_for_the_whole_map(visit):
    assert {"Gdynia", "Stanisławów", "USSR", "GERMANY"} <= legible_names(visit(focus=["kock"]), "club")


def test_wheel_double_click_and_buttons_zoom_and_pins_keep_their_size(visit):
    page = visit()
    pin = page.locator("[data-at=warszawa] > g")
    fitted, width = plane(page), pin.bounding_box()["width"]
    page.mouse.dblclick(200, 100)
    assert plane(page)["width"] == pytest.approx(2 * fitted["width"], abs=1)
    page.mouse.wheel(0, -200)
    page.wait_for_function("w => document.querySelector('.map-plane').offsetWidth > w", arg=2.2 * fitted["width"])
    expect(page.locator(".map-plane")).to_have_css("scale", "none")
    assert pin.bounding_box()["width"] == pytest.approx(width, abs=0.1)
    page.get_by_label("Show the whole map").click()
    assert plane(page) == fitted


def test_a_drag_pans_and_is_not_a_tap_but_a_tap_follows_the_link(visit):
    page = visit()
    page.press(".map-stage", "+")
    x, y = middle(page, "kock")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 60, y + 30, steps=3)
    page.mouse.up()
    assert middle(page, "kock") == pytest.approx((x + 60, y + 30), abs=1.5)
    page.locator("[data-for=kock]").click()
    expect(page).to_have_url("http://localhost/towns/kock/")


def test_the_page_can_take_over_a_tap(visit):
    page = visit()
    page.evaluate("addEventListener('map:town', (e) => { e.preventDefault(); window.heard = e.detail; })")
    page.press("[data-town=radom]", "Enter")
    assert page.evaluate("window.heard") == {"town": "radom", "href": "/towns/radom/"}
    assert page.url == "http://localhost/"


def test_a_swipe_scrolls_the_page_past_the_whole_map(visit):
    page = visit(box=PHONE, touch=True)
    swipe(page, ((200, 300), (200, 100)))
    page.wait_for_function("() => scrollY > 0")
    assert page.url == "http://localhost/"


def test_a_pinch_zooms_and_then_a_swipe_pans(visit):
    page = visit(box=PHONE, touch=True)
    fitted = plane(page)
    swipe(page, ((160, 200), (100, 200)), ((220, 200), (280, 200)))
    zoomed = plane(page)
    assert zoomed["width"] > 2 * fitted["width"]
    swipe(page, ((200, 250), (200, 150)))
    assert plane(page)["y"] < zoomed["y"] - 50
    assert page.evaluate("scrollY") == 0


def test_a_new_situation_keeps_the_view_and_marks_what_is_new(visit):
    first = Mark(town="radom", side="german", label="Tenth Army")
    page = visit(situation=Situation(bound=1, pins=[first]))
    page.press(".map-stage", "+")
    before = plane(page)
    later = Situation(bound=2, pins=[first, first.but(town="kock", label="O'Neill & Sons <3")])
    page.evaluate(
        "detail => document.querySelector('[data-map]').dispatchEvent(new CustomEvent('map:show', {detail}))",
        overlay(layout("club"), later),
    )
    expect(page.locator("[data-overlay]")).to_have_attribute("data-bound", "2")
    expect(page.locator(".is-new")).to_have_attribute("data-at", "kock")
    expect(page.locator("[data-town=kock] title")).to_have_text("Kock: O'Neill & Sons <3")
    assert plane(page) == before


@pytest.mark.parametrize("side", ["german", "soviet"])
def test_a_picker_names_every_choice_on_a_phone_and_works_the_radios(visit, side):
    towns = [town for town in board("club").towns if town.frontier == side]
    page = visit(box=PHONE, touch=True, choices=[town.id for town in towns])
    assert {town.name for town in towns} <= legible_names(page, "club")
    page.touchscreen.tap(*middle(page, towns[0].id))
    expect(page.locator(f"input[value={towns[0].id}]")).to_be_checked()
    page.check(f"input[value={towns[1].id}]")
    expect(page.locator("a.is-chosen")).to_have_attribute("data-town", towns[1].id)
    assert page.url == "http://localhost/"


@pytest.mark.parametrize("name", [(4,), "normandy"])
def test_a_tap_on_a_target_books_it_and_the_targets_follow_the_situation(visit, name):
    plan, situation = equal_samples.ground(name)[1], equal_samples.played(name)
    old, new = situation.targets[:2]
    page = visit(plan, PHONE, situation.but(targets=(old,)), root="/")
    page.evaluate("document.addEventListener('map:town', (event) => event.preventDefault())")
    show = "(detail) => document.querySelector('[data-map]').dispatchEvent(new CustomEvent('map:show', { detail }))"
    page.evaluate(show, overlay(plan, situation.but(targets=(new,))))
    expect(page.locator(f"[data-town={old}]")).to_have_attribute("href", f"/towns/{old}/")
    expect(page.get_by_role("link", name="Attack")).to_have_attribute("aria-label", f"Attack {plan.site[new].name}")
    page.mouse.click(*middle(page, new))
    expect(page).to_have_url(f"http://localhost/{situation.target_page}{new}")


def test_the_names_of_many_hexes_wait_until_they_can_be_read(visit):
    page = visit(equal_samples.ground((12,))[1], PHONE, equal_samples.played((12,)))
    name = page.locator(".map-hex-names > text").first
    expect(name).to_be_hidden()
    page.get_by_role("button", name="Zoom in").click()
    expect(name).to_be_visible()
    assert name.bounding_box()["height"] >= 9.5
