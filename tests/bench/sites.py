"""The site that is measured: its data, its processes and its clubs."""

import json
import os
import resource
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.bench.clubs import Conquest, Poland
from tests.club.notices.mocks import Hook
from tests.support import services
from tests.support.processes import Process, free_port, is_listening

ROOT = Path(__file__).parents[2]
DJANGO = [sys.executable, "-m", "django"]
OPEN_FILES = 4096
"""Each member keeps a connection."""


class Site:
    def __init__(self, cleanup, *, postgres):
        self._cleanup = cleanup
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        self.hook = cleanup.enter_context(closing(Hook()))
        self.env = {name: value for name, value in os.environ.items() if name not in services.SITE_VARIABLES} | {
            "MAPROOM_DATA": str(self.folder),
            "DJANGO_SETTINGS_MODULE": "tests.bench.settings",
            "PYTHONPATH": str(ROOT),
        }
        if postgres:
            self.env["DATABASE_URL"] = cleanup.enter_context(services.private_database())
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))

    def run(self, *arguments):
        """Run one of the site's commands, and return its output."""
        done = subprocess.run([*DJANGO, *arguments], env=self.env, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout

    def seed(self, sizes):
        """Play a campaign for each slug, given its players, its bounds and, for a conquest, its preset."""
        self.run("migrate")
        command = [sys.executable, "-m", "tests.bench.seeding", json.dumps(sizes), f"json://{self.hook.address}/"]
        self.seeded = json.loads(subprocess.run(command, env=self.env, check=True, stdout=subprocess.PIPE).stdout)

    def start(self, web_processes):
        """Start one server with its embedded worker, or several with Redis and a worker of their own."""
        if web_processes > 1:
            port = free_port()
            self.env["REDIS_URL"] = f"redis://127.0.0.1:{port}/0"
            self._listen("redis", ["redis-server", "--bind", "127.0.0.1", "--save", "", "--port"], port)
            worker = self._spawn("worker", [*DJANGO, "worker"])
            worker.wait_for(lambda: "is running" in worker.output)
        ports = [free_port() for _process in range(web_processes)]
        self.servers = [self._listen(f"serve-{port}", [*DJANGO, "serve", "--port"], port) for port in ports]
        self.url = f"http://127.0.0.1:{ports[0]}"
        self.clubs = {
            slug: (Conquest if each["scenario"] == "conquest" else Poland)(ports, slug, each["people"])
            for slug, each in self.seeded.items()
        }

    def _listen(self, name, command, port):
        process = self._spawn(name, [*command, str(port)])
        process.wait_for(lambda: is_listening(port))
        return process

    def _spawn(self, name, command):
        process = Process(command, self.folder / f"{name}.log", self.env)
        self._cleanup.callback(process.stop)
        return process
