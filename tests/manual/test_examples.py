"""The docs' own text is run against a real site."""

import json
import re

from tests.manual.pages import examples
from tests.manual.terminal import Terminal


def test_the_api_client_plays_a_battle_and_the_commands_after_it_work(site):
    club = site()
    terminal = Terminal(club)
    shell = terminal.shell

    members, reads, with_a_choice = examples("docs/api.md", "sh")
    terminal.keep_token(members)
    [client], [promised] = examples("docs/api.md", "python"), examples("docs/api.md", "text")
    assert re.sub(r"\[\d+\]", "", terminal.python(client)) == re.sub(r"\[\d+\]", "", promised)

    battles, victory, sheet = (json.loads(shell(line)) for line in reads.splitlines())
    assert (battles["results"][0]["town"], victory["level"], sheet["total"]) == ("plock", "Soviet Strategic", 30)
    assert json.loads(shell(with_a_choice))["total"] == 300
    [changed_pack] = examples("docs/reference/packs.md", "sh")
    assert json.loads(shell(changed_pack))["house_rules"]["points"] == 500
    [there_and_back] = examples("docs/reference/formats.md", "sh")
    copy = shell(there_and_back).split()[-1]
    assert club.request(f"/api/v1/campaigns/{copy}/battles/").json()["results"][0]["town"] == "plock"
