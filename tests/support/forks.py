"""Runs `python -c` commands in forks of a process that has done their slow imports already.

Those imports are three quarters of the work of a short `maproom` command. A fork is a real process, with its own
environment, settings, locks and signals. Installed copies and the fault run's servers start from cold.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.interpreter import with_room
from tests.support.processes import Logged

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload([__name__, "tests.support.preloaded"])


def can_run(command):
    return command[:2] == [sys.executable, "-c"]


def _become(command, env, cwd, out, errors):
    os.setpgid(0, 0)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for number, file in ((1, out), (2, errors)):
        os.dup2(os.open(file, os.O_WRONLY | os.O_APPEND), number)
    code, *arguments = command[2:]
    sys.argv = ["-c", *arguments]
    with_room(exec)(code, {"__name__": "__main__"})


class Fork(Logged):
    """Stands in for a `Process`."""

    def __init__(self, command, log, env, *, cwd=None, errors=None):
        self.args, self.log = command, log
        for file in (log, errors or log):
            file.write_bytes(b"")
        self._process = _context.Process(target=_become, args=(command, env, cwd or log.parent, log, errors or log))
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def terminate(self):
        self._process.terminate()

    def kill(self):
        self._process.kill()


def run(command, *, env, cwd, timeout):
    """Do as `subprocess.run` does when it captures text."""
    with tempfile.TemporaryDirectory() as folder:
        errors = Path(folder, "errors")
        fork = Fork(command, Path(folder, "out"), env, cwd=cwd, errors=errors)
        try:
            return subprocess.CompletedProcess(command, fork.wait(timeout), fork.output, errors.read_text())
        finally:
            fork.kill()
