"""Map Room as someone gets it who has no checkout."""

from zipfile import ZipFile

import pytest

from scenarios.registry import SCENARIOS
from tests.hosting.battles import PEOPLE, play_a_battle
from tests.hosting.conftest import ROOT

pytestmark = pytest.mark.hosting


def wheel(environment, folder):
    environment.run("pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ROOT)
    built = next(folder.glob("maproom-*.whl"))
    with ZipFile(built) as archive:
        notices = {name.partition(".dist-info/licenses/")[2] for name in archive.namelist()}
    assert {"LICENSE", "CREDITS.md", "static/fonts/LICENSE-barlow.txt", "static/vendor/d3-zoom/LICENSE"} <= notices
    return built


def git_url(environment, folder):
    """A new repository that holds the working tree, since HEAD may be other code than is being tested."""
    environment.run("git", "init", "--quiet", folder)
    git = ["git", "--git-dir", folder / ".git", "--work-tree", ROOT, "-c", "user.name=Test", "-c", "user.email="]
    environment.run(*git, "add", "--all", cwd=ROOT)
    environment.run(*git, "commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message", "Working tree", cwd=ROOT)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_installs_and_plays_a_battle(source, environment, site, tmp_path):
    environment.run("pip", "install", "--quiet", source(environment, tmp_path))
    environment.run("python", "-I", "-c", "import maproom; maproom.new_game('poland-1939').state()")
    club = site(start=False)
    environment.adopt(club)
    club.start()
    tokens = club.tokens(*PEOPLE)
    play_a_battle(club.request, tokens)
    for scenario in SCENARIOS:
        new = {"name": scenario, "scenario": scenario, "public": True}
        slug = club.request("/api/v1/campaigns/", new, token=tokens["umpire"]).json()["slug"]
        assert club.request(f"/c/{slug}/").status == 200
    assert [club.request(path).status for path in ("/api/v1/schema/", "/credits/")] == [200, 200]
    assert (club.stop(), "Traceback" in club.output) == (0, False)
