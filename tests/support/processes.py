"""Child processes whose output a test can read, and which end with the test."""

import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connections

# Not a measure of speed: only the point at which a test stops waiting and fails.
PATIENCE = 60


def wait_until(condition, what="the condition", seconds=PATIENCE):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return value


def race(*calls):
    """Releases the calls together, each in its own thread and database connection. Returns their results."""
    barrier = Barrier(len(calls))

    def run(call):
        try:
            barrier.wait(PATIENCE)
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Logged:
    """What a test does with a running process, whose output goes to the file `log`."""

    @property
    def output(self):
        return self.log.read_text()

    def wait_for(self, condition):
        # Several may be starting at once, and migrating.
        wait_until(lambda: self.poll() is not None or condition(), self.args, 5 * PATIENCE)
        assert self.poll() is None, f"{self.args} ended with {self.returncode}:\n{self.output}"

    def stop(self):
        self.terminate()
        try:
            return self.wait(PATIENCE)
        finally:
            self.kill()


class Process(Logged, subprocess.Popen):
    def __init__(self, command, log, env=None, **options):
        self.log = log
        with log.open("wb") as sink:
            super().__init__(
                command,
                env=env,
                cwd=log.parent,
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=subprocess.STDOUT,
                process_group=0,
                **options,
            )
