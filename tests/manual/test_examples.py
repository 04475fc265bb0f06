"""The docs' own text is run against a real site, with nothing changed but its port."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.manual.pages import examples


def test_the_api_client_plays_a_battle_and_the_commands_after_it_work(site):
    club = site()
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = club.env | {"PATH": path, "no_proxy": "127.0.0.1"}

    def run(program, text):
        own = text.replace("http://127.0.0.1:8000", club.url)
        done = subprocess.run([*program, "-c", own], env=environment, cwd=club.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def shell(text):
        return run(["bash", "-e", "-o", "pipefail"], text)

    members, reads, with_a_choice = examples("docs/api.md", "sh")
    environment["TOKEN"] = shell(members + 'echo "$TOKEN"').split()[-1]
    [client], [promised] = examples("docs/api.md", "python"), examples("docs/api.md", "text")
    assert re.sub(r"\[\d+\]", "", run([sys.executable], client)) == re.sub(r"\[\d+\]", "", promised)

    battles, victory, sheet = (json.loads(shell(line)) for line in reads.splitlines())
    assert (battles["results"][0]["town"], victory["level"], sheet["total"]) == ("plock", "Soviet Strategic", 30)
    assert json.loads(shell(with_a_choice))["total"] == 300
    [changed_pack] = examples("docs/reference/packs.md", "sh")
    assert json.loads(shell(changed_pack))["house_rules"]["points"] == 500
    [there_and_back] = examples("docs/reference/formats.md", "sh")
    copy = shell(there_and_back).split()[-1]
    assert club.request(f"/api/v1/campaigns/{copy}/battles/").json()["results"][0]["town"] == "plock"
