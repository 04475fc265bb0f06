"""A reader's terminal, in which the docs' own text is run against a real site, with nothing changed but its port."""

import os
import subprocess
import sys
from pathlib import Path


class Terminal:
    def __init__(self, site):
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        self.site, self.env = site, site.env | {"PATH": path, "no_proxy": "127.0.0.1"}

    def shell(self, text):
        return self._run(["bash", "-e", "-o", "pipefail"], text)

    def python(self, text):
        return self._run([sys.executable], text)

    def keep_token(self, text):
        """Runs commands that export `TOKEN`, and keeps it for those that follow."""
        self.env["TOKEN"] = self.shell(text + 'echo "$TOKEN"').split()[-1]

    def _run(self, program, text):
        own = text.replace("http://127.0.0.1:8000", self.site.url)
        done = subprocess.run([*program, "-c", own], env=self.env, cwd=self.site.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout
