"""The limits on a real server, and in a real browser."""

import http.client
import json
import socket
from contextlib import ExitStack, closing
from itertools import cycle

import pytest
import requests

from campaign.infra import rate_limits
from tests.browser.conftest import visit  # noqa: F401
from tests.http.test_limits import MB, VICTORY, use_up
from tests.support.browser import look_at, look_at_both_widths
from tests.support.members import PASSWORD
from tests.support.processes import PATIENCE, free_port


def begun(club, path, headers):
    connection = http.client.HTTPConnection("127.0.0.1", club.port, timeout=PATIENCE)
    connection.request("POST", path, headers={"Content-Type": "application/json"} | headers)
    return closing(connection)


def test_bodies_that_are_chunked_or_oversized(site):
    club = site()
    with requests.Session() as session:
        session.trust_env, session.headers["Content-Type"] = False, "application/json"
        assert session.post(club.url + VICTORY, iter([b'{"bid": 10, ', b'"total": 10}'])).status_code == 200
        assert session.post(club.url + VICTORY, (b" " * MB for _piece in range(3))).status_code == 413
    with begun(club, "/api/v1/imports/", {"Content-Length": str(100 * MB)}) as unsent:
        assert "Log in to send more" in json.load(unsent.getresponse())["detail"]
        assert club.request("/healthz").status == 200
    member = {"Authorization": f"Bearer {club.tokens('pole')['pole']}"}
    for path, size, advice in (("/api/v1/imports/", 202 * MB, "maproom import"), (VICTORY, 3 * MB, "2.5 MB at most")):
        with begun(club, path, member | {"Content-Length": str(size), "Expect": "100-continue"}) as unsent:
            assert advice in json.load(unsent.getresponse())["detail"]
    with begun(club, "/api/v1/imports/", member | {"Content-Length": str(3 * MB), "Expect": "100-continue"}) as kept:
        assert kept.sock.recv(100).startswith(b"HTTP/1.1 100")
        kept.send(b" " * 3 * MB)
        assert json.load(kept.getresponse())["status"] == 422
        # The member's allowance ended with his request.
        kept.request("POST", "/api/v1/imports/", headers={"Content-Length": str(3 * MB)})
        assert kept.getresponse().status == 413
    assert club.request("/healthz", headers={"Cookie": "a" * 60_000}).status == 200
    assert club.request("/healthz", headers={"Cookie": "a" * 66_000}).status == 431
    assert "Traceback" not in club.output


def test_a_body_that_is_cut_short_is_not_taken_for_the_whole(site):
    with begun(site(), VICTORY, {"Content-Length": "30"}) as cut_short:
        cut_short.send(b'{"bid": 10, "total": 10}')
        cut_short.sock.shutdown(socket.SHUT_WR)
        assert cut_short.sock.recv(100) == b""


def test_bodies_on_a_poor_signal_hold_up_nobody(site):
    club = site()
    token = club.tokens("umpire")["umpire"]
    body = json.dumps({"name": "East", "scenario": "groza-1941"}).encode().rjust(MB)
    headers = {"Authorization": f"Bearer {token}", "Content-Length": str(MB)}
    with ExitStack() as stack:
        phones = [stack.enter_context(begun(club, "/api/v1/campaigns/", headers)) for _phone in range(20)]
        for phone in phones:
            phone.send(body[: MB // 2])
        assert club.request("/login/").status == 200
        assert club.request("/api/v1/campaigns/", json.loads(body), token=token).status == 201
        for phone in phones:
            phone.send(body[MB // 2 :])
        assert {phone.getresponse().status for phone in phones} == {201}
    assert "Traceback" not in club.output


def test_a_browser_shows_the_refusal_of_a_body_that_it_is_still_sending(site, open_page):
    page = open_page(f"{site().url}/login/", allow_status=(413,))
    fill = f"field => {{ field.value = 'a'.repeat({30 * MB}); field.form.submit(); }}"
    page.locator("[name=csrfmiddlewaretoken]").evaluate(fill)
    page.get_by_text("2.5 MB at most").wait_for()
    look_at(page, "refused-early")


@pytest.mark.redis
def test_two_processes_behind_a_proxy_count_wrong_passwords_together_with_redis_down(site):
    club, second = site(env={"MAPROOM_PROXIES": "127.0.0.1"}, start=False, migrated=True), free_port()
    club.start_redis()
    club.redis.stop()
    club.start()
    club.spawn("second", [*club.command, "serve", "--port", str(second)]).wait_for(lambda: club.answers(second))
    ports = cycle((club.port, second))
    with requests.Session() as session:
        session.trust_env = False
        form = {"username": "pole", "password": "wrong"}
        form["csrfmiddlewaretoken"] = session.get(f"{club.url}/login/").cookies["csrftoken"]

        def guess(forwarded):
            address = f"http://127.0.0.1:{next(ports)}/login/"
            return session.post(address, form, headers={"X-Forwarded-For": forwarded}).status_code

        assert [guess(f"203.0.113.{forged}, 192.0.2.1") for forged in range(12)] == [200] * 10 + [429] * 2
        assert guess("192.0.2.2") == 200


def test_each_refusal_says_what_to_do(club, member, visit, clock):  # noqa: F811
    page = visit(club, "german", f"battles/{club.book()}/import/", allow_status=(413, 429))
    page.locator("[name=_pasted]").evaluate(f"field => {{ field.value = 'a'.repeat({3 * MB}); field.form.submit(); }}")
    page.get_by_text("2.5 MB at most").wait_for()
    look_at_both_widths(page, "too-large")

    page.goto(page.url.partition("/c/")[0] + "/account/tokens/")
    page.get_by_label("Name").fill("Club site")
    clock.now += 60
    use_up(rate_limits.WRITES, member("german").pk)
    page.get_by_label("Name").press("Enter")
    page.get_by_text("Try again in 1 second.").wait_for()
    look_at_both_widths(page, "too-fast")
    clock.now += 1
    page.get_by_role("button", name="Send it again").click()
    page.get_by_role("button", name="Revoke Club site").wait_for()

    page.context.clear_cookies()
    page.goto(page.url.replace("/account/tokens/", "/login/"))
    page.get_by_label("Username").fill("pole")
    for password in ["wrong"] * 10 + [PASSWORD]:
        page.locator("[name=password]").fill(password)
        with page.expect_navigation():
            page.locator("[name=password]").press("Enter")
    page.get_by_text("Try again in 3 minutes.").wait_for()
    assert page.get_by_label("Username").input_value() == "pole"
    look_at_both_widths(page, "too-many-passwords")
