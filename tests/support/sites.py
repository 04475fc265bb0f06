"""Real Map Room processes, each site with its own data folder and port."""

import http.client
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from email.message import Message

import pytest
from redis import Redis

from tests.support import forks, services
from tests.support.processes import PATIENCE, Process, free_port, is_listening

MAPROOM = [sys.executable, "-c", "from campaign.site.cli import main; main()"]


@dataclass
class Reply:
    status: int
    headers: Message
    body: bytes

    def json(self):
        return json.loads(self.body)


class Site:
    def __init__(self, folder, cleanup, env):
        self.command = MAPROOM
        self.folder = folder
        self.data = folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {name: value for name, value in os.environ.items() if name not in services.SITE_VARIABLES}
        inherited.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        self.env = inherited | {"MAPROOM_DATA": str(self.data), "MAPROOM_RATE_LIMITS": "off"} | env
        self.server = self.worker = self.redis = None
        self._redis_port = free_port()
        self._cleanup = cleanup

    @property
    def output(self):
        return self.server.output

    @property
    def owner_link(self):
        match = re.search(r"http\S+/owner/\S+", self.output)
        return match and match[0]

    def start(self):
        self.server = self.spawn("serve", [*self.command, "serve", "--port", str(self.port)])
        self.server.wait_for(self.answers)

    def start_worker(self):
        self.worker = self.spawn("worker", [*self.command, "worker"])
        self.worker.wait_for(lambda: "is running" in self.worker.output)

    def start_redis(self):
        self.env["REDIS_URL"] = f"redis://127.0.0.1:{self._redis_port}/0"
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self._redis_port), "--save", ""]
        self.redis = self.spawn("redis", command)
        self.redis.wait_for(lambda: is_listening(self._redis_port))

    def queued(self):
        """How many messages wait in Redis for a worker."""
        with Redis(host="127.0.0.1", port=self._redis_port) as broker:
            return broker.llen("maproom:celery")

    def spawn(self, name, command):
        start = forks.Fork if forks.can_run(command) else Process
        process = start(command, self.folder / f"{name}.log", self.env)
        # pytest shows this only for a test that failed.
        self._cleanup.callback(lambda: print(f"--- {name} ---\n{process.output}"))
        self._cleanup.callback(process.stop)
        return process

    def stop(self):
        return self.server.stop()

    def run(self, *args, check=True):
        """Runs a `maproom` command against this site, and returns the CompletedProcess."""
        command, options = [*self.command, *map(str, args)], {"env": self.env, "timeout": 10 * PATIENCE}
        if forks.can_run(command):
            done = forks.run(command, cwd=self.folder, **options)
        else:
            done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, **options)
        assert not check or done.returncode == 0, done.stderr
        return done

    def tokens(self, *names):
        """Adds members, and returns a writing token for each name."""
        return dict(line.split() for line in self.run("adduser", *names, "--token").stdout.splitlines())

    def request(self, path, body=None, *, token=None, headers=None, port=None, method=None):
        """A GET, or a POST of `body` as JSON, unless `method` names another. Redirects are not followed."""
        headers = dict(headers or {})
        if token:
            headers["Authorization"] = f"Bearer {token}"
        if body is not None:
            headers["Content-Type"] = "application/json"
            body = json.dumps(body)
        connection = http.client.HTTPConnection("127.0.0.1", port or self.port, timeout=PATIENCE)
        try:
            connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def answers(self, port=None):
        try:
            return bool(self.request("/static/favicon.svg", port=port))
        except OSError:
            return False


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A SQLite file as a first start leaves it, since copying one is seconds quicker than migrating and surveying."""
    template = Site(tmp_path_factory.mktemp("empty"), None, {})
    template.run("migrate")
    template.run("shell", "--command", "from campaign.game import map_cache; map_cache.store_shipped()")
    return template.data / "maproom.sqlite3"


@pytest.fixture
def site(request, tmp_path_factory):
    """Starts `maproom serve`. With `redis`, a private Redis and a `maproom worker` are started too.

    With `start=False` there is no data folder yet, as on a first visit, unless it is to be `migrated`.
    """
    with ExitStack() as cleanup:

        def make(*, postgres=False, redis=False, env=None, start=True, migrated=False, command=MAPROOM):
            for marker, wanted in (("postgres", postgres), ("redis", redis)):
                assert not wanted or request.node.get_closest_marker(marker), f"Mark this test `{marker}`"
            made = Site(tmp_path_factory.mktemp("site"), cleanup, env or {})
            made.command = command
            if postgres:
                made.env["DATABASE_URL"] = cleanup.enter_context(services.private_database())
            elif start or migrated:
                made.data.mkdir(mode=0o700)
                shutil.copy(request.getfixturevalue("empty_database"), made.data)
            if redis:
                made.start_redis()
            if start:
                made.start()
            if start and redis:
                made.start_worker()
            return made

        yield make
