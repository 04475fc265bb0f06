import pytest

from tests.accessibility.axe import NARROWEST, violations_at_both_widths
from tests.accessibility.showroom import AXE, Showroom
from tests.browser.conftest import visit  # noqa: F401


@pytest.fixture
def audit(browser):
    """Shows exhibits in the browser, with their scripts running and their folds open, and lists what is wrong."""
    context = browser.new_context(viewport=NARROWEST, service_workers="block", reduced_motion="reduce")
    page, showroom, sound = context.new_page(), Showroom(), set()

    def faults_of(exhibit):
        page.goto(showroom.show(exhibit))
        page.add_script_tag(url=AXE)
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.name = '', each.open = true))")
        found = violations_at_both_widths(page, sound)
        page.evaluate("localStorage.clear()")
        return [f"{exhibit.name} {each}" for each in found]

    page.on("dialog", lambda dialog: dialog.accept())
    yield lambda exhibits: [fault for exhibit in exhibits for fault in faults_of(exhibit)]
    context.close()
    showroom.stop()
