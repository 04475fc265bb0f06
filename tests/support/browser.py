"""Chromium, with pages that fail their test if anything goes wrong in the console."""

import os
import re

import pytest

from tests.support import services
from tests.support.webdriver import HALL

PHONE = {"viewport": {"width": 375, "height": 740}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1346, "height": 900}}
THRIFT = "--enable-features=CDPScreenshotNewSurface,NetworkServiceInProcess2,RenderDocument:level/subframe"
"""Saves a process, and keeps a tab's frame from page to page. It replaces Playwright's list, which has the first."""
BASELINE_COMPILER = "--js-flags=--max-opt=1"
"""No page lives long enough to repay V8's optimising compilers, and axe starts afresh on each."""
REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`));
"""
FETCH_NOTHING_AHEAD = """{
  const real = fetch;
  window.fetch = (address, options) => (address === "/offline/" ? Promise.reject(new Error()) : real(address, options));
}"""
"""static/offline/stock.js begins with that page, and gives up quietly without it."""


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    arguments = [THRIFT, BASELINE_COMPILER, f"--host-resolver-rules=MAP {HALL} 127.0.0.1"]
    return {**browser_type_launch_args, "executable_path": services.chromium(), "args": arguments}


@pytest.fixture
def open_page(browser, site):
    """Opens a page in a new context, which is to say as a new person.

    Chromium logs every 4xx reply as an error, so name those that the test means to cause in `allow_status`.
    Other options go to `browser.new_context`.
    Only a page that `stocks_up` has a service worker and fetches ahead, which is a third of the work of opening one.
    """
    # Asking for `site` has pages closed before their server stops, which a polling page would log.
    contexts, errors = [], []

    def make(url=None, *, phone=False, allow_status=(), stocks_up=False, **options):
        def note(message):
            status = re.search(r"responded with a status of (\d+)", message.text)
            if message.type == "error" and not (status and int(status[1]) in allow_status):
                errors.append(f"{message.location['url']}: {message.text}")

        options = {"service_workers": "allow" if stocks_up else "block"} | options
        context = browser.new_context(**(PHONE if phone else DESKTOP) | options)
        contexts.append(context)
        context.add_init_script(REPORT_VIOLATIONS + ("" if stocks_up else FETCH_NOTHING_AHEAD))
        context.on("console", note)
        context.on("weberror", lambda failure: errors.append(str(failure.error)))
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    yield make
    seen = list(errors)
    for context in contexts:
        context.close()
    assert seen == []


def spill(page):
    """By how many pixels the page is wider than the screen."""
    # A click returns as soon as the next page has begun, which may be before it has any style.
    page.wait_for_load_state()
    return page.evaluate("document.documentElement.scrollWidth") - page.viewport_size["width"]


def fits_screen(page):
    """Whether the page can be read without scrolling sideways."""
    return spill(page) <= 0


def look_at(page, name):
    """Checks that the page fits, and keeps a picture of it if MAPROOM_SCREENSHOTS names a folder."""
    assert fits_screen(page), name
    if folder := os.environ.get("MAPROOM_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}-{page.viewport_size['width']}.png", full_page=True)


def look_at_both_widths(page, name):
    """Do `look_at` at a desktop's width and at a phone's, and leave the page as wide as it was."""
    own = page.viewport_size
    for size in (DESKTOP["viewport"], PHONE["viewport"]):
        page.set_viewport_size(size)
        look_at(page, name)
    page.set_viewport_size(own)


def print_out(page, name, paper="A4"):
    """The page as a PDF, which is kept beside the pictures."""
    folder = os.environ.get("MAPROOM_SCREENSHOTS")
    page.wait_for_load_state()
    return page.pdf(format=paper, path=folder and f"{folder}/{name}.pdf")
