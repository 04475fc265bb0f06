"""Axe, held to WCAG 2.2 at level AA."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.browser import DESKTOP

NARROWEST = {"width": 320, "height": 640}
"""Where WCAG asks that nothing need be scrolled sideways."""
SCRIPT = AXE_SCRIPT + "\n" + Path(__file__).with_name("checks.js").read_text()


def _run(page, check):
    page.wait_for_load_state()
    if not page.evaluate("'checks' in window"):
        page.evaluate(f"() => {{{SCRIPT}}}")
    return page.evaluate("(check) => checks.run(check)", check)


def violations(page):
    """On the page as it stands."""
    return _run(page, "everything")


def violations_at_both_widths(page):
    """Check the whole page's markup once. At each width, check in full what this tab has not yet shown there."""
    found = []
    for size, checks in ((NARROWEST, ("markup", "whatIsNew")), (DESKTOP["viewport"], ("whatIsNew",))):
        page.set_viewport_size(size)
        found += [f"at {size['width']} px, {each}" for check in checks for each in _run(page, check)]
    return list(dict.fromkeys(found))
