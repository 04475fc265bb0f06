"""How an open page asks for news. Its timers are noted and never run, so each test decides when it asks."""

import pytest

from tests.support.processes import wait_until

NOTE_TIMERS = "window.waits = []; window.setTimeout = (_call, wait) => waits.push(wait);"
PORTAL = {"status": 200, "content_type": "text/html", "body": "<h1>Accept the hall's terms</h1>"}


@pytest.fixture
def page(club, visit):
    opened = visit(club, "pole", "dispatches/", allow_status=(404, 429, 503))
    opened.add_init_script(NOTE_TIMERS)
    opened.reload()
    return opened


def ask(page, times=1):
    """Gives the wait that follows."""
    page.evaluate(
        "n => { waits.length = 0; while (n--) document.dispatchEvent(new Event('visibilitychange')); }", times
    )
    return wait_until(lambda: page.evaluate("waits"), "the page to ask")[0]


def test_it_waits_as_it_is_told_and_asks_seldom_when_shut_out(page):
    for reply, wait in (
        ({"status": 429, "headers": {"Retry-After": "20"}}, 20_000),
        ({"status": 503, "headers": {"Retry-After": "soon"}}, 3000),
        ({"status": 404}, 30_000),
    ):
        page.route("**/tag/", lambda route, _request, reply=reply: route.fulfill(**reply), times=1)
        assert ask(page) == wait
    assert ask(page) == 3000
    page.context.clear_cookies()
    assert ask(page) == 30_000


def test_a_wifi_login_page_does_not_end_the_updates(club, page):
    club.book()
    for address in ("**/tag/", "**/dispatches/"):
        page.route(address, lambda route: route.fulfill(**PORTAL), times=1)
        assert ask(page) == 3000
        assert "Płock" not in page.inner_text("main")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    ask(page, times=3)
    assert "Płock" in page.inner_text("main")
    assert sum(address.endswith("/tag/") for address in asked) == 1
