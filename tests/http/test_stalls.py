"""Clients that stop sending or receiving, on a real server."""

import http.client
import io
import json
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import psutil
import pytest

from campaign.site import server, sockets
from tests.http.test_limits import MB, VICTORY
from tests.support.processes import PATIENCE, wait_until

BODY = json.dumps({"bid": 10, "total": 10}).encode().rjust(MB)


def begun(club, first=b"", body=BODY):
    connection = http.client.HTTPConnection("127.0.0.1", club.port, timeout=PATIENCE)
    connection.request("POST", VICTORY, first, {"Content-Type": "application/json", "Content-Length": str(len(body))})
    return closing(connection)


def was_dropped(connection):
    with suppress(ConnectionResetError):
        return connection.recv(1000) == b""
    return True


def with_patience(site, seconds):
    start = f"from campaign.site import cli, sockets; sockets.PATIENCE = {seconds}; cli.main()"
    return site(env={"DJANGO_SETTINGS_MODULE": "campaign.site.settings"}, command=[sys.executable, "-c", start])


def reading_nothing(club):
    asleep = socket.socket()
    asleep.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    asleep.connect(("127.0.0.1", club.port))
    large = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
    asleep.sendall(f"GET {large} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() * 20)
    assert asleep.recv(12) == b"HTTP/1.1 200"
    return asleep


def test_more_stalled_clients_than_threads_hold_up_no_page(site):
    club, small = site(), BODY[-1000:]
    with ExitStack() as stack:
        for _phone in range(server.THREADS + 1):
            stack.enter_context(socket.create_connection(("127.0.0.1", club.port))).sendall(b"GET / HTTP/1.1\r\nHo")
            stack.enter_context(reading_nothing(club))
            upload = stack.enter_context(begun(club, small[:100], small))
        assert club.request("/login/").status == 200
        upload.send(small[100:])
        assert upload.getresponse().status == 200
        assert club.stop() == 0
    assert "Traceback" not in club.output


def test_only_a_few_strangers_may_be_sending_large_bodies_and_members_still_can(site):
    club = site()
    token, large = club.tokens("pole")["pole"], {"name": "East" + " " * 100_000, "scenario": "groza-1941"}
    with ExitStack() as stack:
        taken = [stack.enter_context(begun(club)) for _stranger in range(sockets.MOST_STRANGERS)]
        assert club.request("/login/").status == 200
        assert stack.enter_context(begun(club)).getresponse().status == 503
        assert club.request("/api/v1/campaigns/", large, token=token).status in (201, 422)
        taken[0].send(BODY)
        assert taken[0].getresponse().status == 200
        assert stack.enter_context(begun(club, BODY)).getresponse().status == 200


def test_a_stalled_or_dripping_request_is_dropped_and_a_slow_one_is_not(site):
    club = with_patience(site, 3)
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        silent, dripping = (stack.enter_context(socket.create_connection(("127.0.0.1", club.port), 10)) for _ in "ab")
        stalled, slow = stack.enter_context(begun(club, BODY[: MB // 2])), stack.enter_context(begun(club))
        dropped = [pool.submit(was_dropped, each) for each in (silent, stalled.sock)]
        drip, rest = pool.submit(was_dropped, dripping), io.BytesIO(BODY)
        while piece := rest.read(MB // 60):
            slow.send(piece)
            with suppress(OSError):
                dripping.send(b"G")
            time.sleep(0.1)
        assert drip.done()
        assert slow.getresponse().status == 200
        assert all(each.result() for each in (*dropped, drip))
    assert club.request("/login/").status == 200
    assert "Traceback" not in club.output


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems give up by themselves")
def test_a_client_that_takes_no_more_of_a_reply_is_dropped(site):
    club = with_patience(site, 1)
    with reading_nothing(club) as asleep:
        serving = psutil.Process(club.server.pid)
        wait_until(lambda: asleep.getsockname() not in [each.raddr for each in serving.net_connections()], "a hang-up")
        wait_until(lambda: not any("swagger" in each.path for each in serving.open_files()), "its files to be closed")
    assert club.request("/login/").status == 200
