import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Environment:
    """A virtual environment outside the checkout, with what the server needs and none of the test tools."""

    def __init__(self, folder):
        self.folder, self.bin = folder, folder / "bin"
        self.env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        self.env |= {"PATH": f"{self.bin}{os.pathsep}{os.environ['PATH']}", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
        subprocess.run([sys.executable, "-m", "venv", folder], env=self.env, check=True)
        # uv is many times quicker, and the Makefile has had pip install the same file.
        uv = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", self.bin / "python"]
        self.run(*uv, "--require-hashes", "--requirements", ROOT / "requirements.txt")

    def run(self, *command, cwd=None):
        done = subprocess.run(command, cwd=cwd or self.folder, env=self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def adopt(self, site):
        """Has the site run what is installed here, and proves that this is not the checkout."""
        site.env.pop("PYTHONPATH", None)
        site.env["PATH"], site.command = self.env["PATH"], [str(self.bin / "maproom")]
        code = site.run("shell", "--no-imports", "--command", "import campaign; print(campaign.__file__)").stdout
        assert Path(code.strip()).is_relative_to(self.folder)


@pytest.fixture(scope="session")
def _dependencies(tmp_path_factory):
    return Environment(tmp_path_factory.mktemp("venv"))


@pytest.fixture
def environment(_dependencies):
    """The dependencies are installed once, since that is slow. Each test installs Map Room itself."""
    yield _dependencies
    _dependencies.run("pip", "uninstall", "--yes", "maproom")
