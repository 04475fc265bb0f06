import os
import signal
import socket
from contextlib import ExitStack

import pytest

from tests.support.processes import PATIENCE, is_listening, wait_until


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["ctrl-c", "term"])
def test_a_signal_stops_it_cleanly(site, number):
    club = site()
    # A terminal signals the whole process group.
    os.killpg(club.server.pid, number)
    assert club.server.wait(PATIENCE) == 0
    assert club.output.rstrip().endswith(club.owner_link)
    assert not is_listening(club.port)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGHUP], ids=["kill", "hang-up"])
def test_nothing_outlives_the_parent(site, number):
    club = site()
    club.server.send_signal(number)
    assert wait_until(lambda: not is_listening(club.port), "the child to end")


def test_a_hall_of_open_connections_does_not_use_up_a_laptops_files(site):
    club = site(start=False)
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
