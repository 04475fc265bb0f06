"""Working the editor's canvas. Places are in the picture's own pixels."""

from playwright.sync_api import expect

from tests.browser.moves import follow, press, sign_up
from tests.workshop.mapping.samples import TOWNS, coast

EDITOR = "document.querySelector('.mapedit').editor"


def new_pack(page):
    sign_up(page, "umpire")
    press(page, "Create the account")
    follow(page, "Your packs")
    page.get_by_label("Name", exact=True).fill("The Salt Coast")
    page.get_by_label("Start from").select_option("blank")
    press(page, "Make a new pack")
    follow(page, "Draw the map")


def upload_coast(page):
    follow(page, "Upload a picture")
    page.get_by_label("Picture").set_input_files({"name": "coast.png", "mimeType": "image/png", "buffer": coast()})
    press(page, "Use this picture")
    saved(page, 0)


def spot(page, at):
    canvas = page.locator("canvas")
    canvas.scroll_into_view_if_needed()
    box, (x, y) = canvas.bounding_box(), page.evaluate(f"at => {EDITOR}.camera.toScreen(at)", list(at))
    return box["x"] + x, box["y"] + y


def by_touch(page):
    return page.evaluate("navigator.maxTouchPoints") > 0


def tap(page, at):
    (page.touchscreen.tap if by_touch(page) else page.mouse.click)(*spot(page, at))


def drag(page, start, end):
    (x1, y1), (x2, y2) = spot(page, start), spot(page, end)
    way = [(x1 + (x2 - x1) * step / 3, y1 + (y2 - y1) * step / 3) for step in (1, 2, 3)]
    if by_touch(page):
        screen = page.context.new_cdp_session(page)
        for kind, points in [("touchStart", [(x1, y1)]), *(("touchMove", [each]) for each in way), ("touchEnd", [])]:
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}
            )
        return
    page.mouse.move(x1, y1)
    page.mouse.down()
    page.mouse.move(x2, y2, steps=3)
    page.mouse.up()


def place(page, name, at=None):
    tap(page, at or TOWNS[name])
    expect(page.get_by_label("Name of the town")).to_be_focused()
    page.keyboard.insert_text(name)
    page.keyboard.press("Enter")


def tool(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def saved(page, towns):
    expect(page.locator(".tally")).to_contain_text(f"Towns: {towns} ")
    expect(page.locator(".tally")).to_contain_text("Saved")


def towns_on(page):
    """As the server last gave them."""
    return {town["name"]: town["at"] for town in page.evaluate(f"{EDITOR}.drawing.towns")}
