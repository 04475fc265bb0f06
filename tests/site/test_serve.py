import http.client
import os
import signal
import socket
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing

import pytest

from campaign.site import server
from tests.support.processes import PATIENCE, is_listening


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["ctrl-c", "term"])
def test_a_signal_stops_it_cleanly(site, number):
    club = site()
    # A terminal signals the whole process group.
    os.killpg(club.server.pid, number)
    assert club.server.wait(PATIENCE) == 0
    assert club.output.rstrip().endswith(club.owner_link)
    assert not is_listening(club.port)


def test_a_stop_waits_for_a_write_and_leaves_the_one_file_whole(site):
    club = site()
    with closing(sqlite3.connect(club.data / "maproom.sqlite3", isolation_level=None)) as writer:
        writer.executescript("BEGIN IMMEDIATE; CREATE TABLE half_done (a)")
        club.server.terminate()
        with pytest.raises(subprocess.TimeoutExpired):
            club.server.wait(1)
        writer.execute("COMMIT")
    assert club.server.wait(PATIENCE) == 0
    assert [each.name for each in club.data.glob("maproom.sqlite3*")] == ["maproom.sqlite3"]


def test_pages_open_while_writers_wait_for_a_lock(site):
    club = site()
    token, writers = club.tokens("umpire")["umpire"], server.THREADS - 4
    new = {"name": "East", "scenario": "groza-1941"}
    with ThreadPoolExecutor(writers) as pool, closing(sqlite3.connect(club.data / "maproom.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        writes = [pool.submit(club.request, "/api/v1/campaigns/", new, token=token) for _each in range(writers)]
        assert not wait(writes, 1).done
        assert club.request("/").status in (200, 302)
        assert not any(each.done() for each in writes)
        other.rollback()
    assert {each.result().status for each in writes} == {201}


def test_a_reply_to_head_has_no_body(site):
    with socket.create_connection(("127.0.0.1", site().port)) as phone:
        phone.sendall(b"HEAD /login/ HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        head, _gap, body = phone.makefile("rb").read().partition(b"\r\n\r\n")
    assert (head[:12], body) == (b"HTTP/1.1 200", b"")


def test_it_serves_on_ipv6(site):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("This machine has no IPv6")
    club = site(start=False, migrated=True)
    serving = club.spawn("serve", [*club.command, "serve", "--host", "::1", "--port", str(club.port)])
    serving.wait_for(lambda: f"http://[::1]:{club.port}/" in serving.output)
    with closing(http.client.HTTPConnection("::1", club.port, timeout=PATIENCE)) as connection:
        connection.request("GET", "/login/")
        assert connection.getresponse().status == 200


def test_a_proxys_header_arrives_and_one_spelt_with_underscores_does_not(site):
    club = site(env={"MAPROOM_URL": "https://localhost"})
    assert club.request("/login/", headers={"X-Forwarded-Proto": "https"}).status == 200
    assert club.request("/login/", headers={"X_Forwarded_Proto": "https"}).status == 301


def test_a_hall_of_open_connections_does_not_use_up_a_laptops_files(site):
    club = site(start=False, migrated=True)
    club.command = ["sh", "-c", 'ulimit -S -n 128 && exec "$@"', "sh", *club.command]
    club.start()
    with ExitStack() as stack:
        phones = [stack.enter_context(socket.create_connection(("127.0.0.1", club.port))) for _phone in range(200)]
        assert club.request("/login/").status == 200
        # Room was not made by waiting for the first to time out.
        phones[0].sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert phones[0].recv(12) == b"HTTP/1.1 200"


def test_a_restart_keeps_the_key_and_offers_no_second_owner(site):
    club = site()
    assert club.request(club.owner_link.removeprefix(club.url)).status == 200
    key = (club.data / "secret_key").read_text()
    club.run("createsuperuser", "--username", "umpire", "--no-input")
    club.stop()
    club.start()
    assert club.owner_link is None
    assert (club.data / "secret_key").read_text() == key


def test_a_second_server_on_the_same_port_is_refused(site):
    club = site()
    done = club.run("serve", "--port", club.port, check=False)
    assert done.returncode == 1
    assert "Choose another" in done.stderr


def test_adduser_links_to_where_the_site_is_served(site):
    club = site()
    assert club.run("adduser", "pomorze").stdout.startswith(f"pomorze {club.url}/password/")


def test_adduser_works_before_the_first_serve(site):
    assert list(site(start=False).tokens("pomorze", "modlin")) == ["pomorze", "modlin"]


def test_the_worker_needs_redis(site):
    assert "REDIS_URL is not set" in site(start=False).run("worker", check=False).stderr


@pytest.mark.postgres
@pytest.mark.redis
def test_it_serves_on_postgres_and_redis_with_a_separate_worker(site):
    club = site(postgres=True, redis=True)
    token = club.tokens("pomorze")["pomorze"]
    assert club.request("/api/v1/schema/", token=token).status == 200
    assert not (club.data / "maproom.sqlite3").exists()
    assert (club.worker.stop(), club.stop()) == (0, 0)
    assert "Traceback" not in club.worker.output + club.output


@pytest.mark.postgres
def test_it_serves_on_postgres_with_the_worker_inside(site):
    club = site(postgres=True)
    assert club.request(club.owner_link.removeprefix(club.url)).status == 200
    assert club.stop() == 0
    assert "Traceback" not in club.output
