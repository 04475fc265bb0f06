"""A site that the first release made starts on this code, and the API examples in that release's manual run."""

import json
import re
import subprocess
import sys
from contextlib import closing

import pytest
import requests

from tests.club.notices.mocks import Hook
from tests.hosting.conftest import ROOT
from tests.manual.pages import examples
from tests.manual.terminal import Terminal
from tests.support.members import PASSWORD
from tests.support.processes import wait_until

pytestmark = [pytest.mark.hosting, pytest.mark.redis]

RELEASE = "68a9280"
AN_EVENING = """
import json, sys, time
import django
django.setup()
from django.core.management import call_command
from django.test import Client
from campaign.accounts.models import Member, Token
from campaign.models import Campaign
from campaign.notices import chat
from campaign.notices.models import Channel

call_command("migrate", verbosity=0)
password, channel = sys.argv[1:]
members = {name: Member.objects.create_user(name, password if name == "pole" else None) for name in ("german", "pole")}
tokens = {name: Token.issue(member, "Phone", may_write=True) for name, member in members.items()}

def post(who, path, **body):
    headers = {"Authorization": f"Bearer {tokens[who]}"}
    reply = Client().post(f"/api/v1/campaigns/{path}", body, "application/json", headers=headers)
    assert reply.status_code in (200, 201), reply.content
    return reply.json()

post("german", "", name="Spring", scenario="poland-1939")
for name, side in (("german", "german"), ("pole", "polish")):
    post("german", "spring/players/", username=name, side=side)
chat.choose(Campaign.objects.get(), Channel.objects.create(name="Club", service="json", url=channel))
post("german", "spring/actions/", type="jump_off", town="mlawa")
post("german", "spring/actions/", type="book", invader="german", pole="pole", town="plock")
post("german", "spring/actions/", type="report", battle=1, invader={"destroyed": 200}, pole={"destroyed": 0})
assert post("pole", "spring/actions/", type="confirm", battle=1)["pending"]
phone = Client()
assert phone.post("/login/", {"username": "pole", "password": password}).status_code == 302
print(json.dumps({"token": tokens["pole"], **{name: phone.cookies[name].value for name in ("sessionid", "device")}}))
"""


@pytest.fixture
def release(tmp_path_factory):
    """The folder of the release's source and manual."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["tar", "x"], cwd=folder, input=archive, check=True)
    return folder


def play_on_the_release(release, club, hook):
    """No worker runs, so the battle's awards and its dispatches are left in the queue."""
    done = subprocess.run(
        [sys.executable, "-c", AN_EVENING, PASSWORD, f"json://{hook.address}/"],
        cwd=release,
        env=club.env | {"DJANGO_SETTINGS_MODULE": "campaign.site.settings"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def assert_the_api_examples_run(docs, club):
    terminal = Terminal(club)
    members, reads = examples(docs / "api.md", "sh")
    terminal.keep_token(members)
    [client], [promised] = examples(docs / "api.md", "python"), examples(docs / "api.md", "text")
    assert re.sub(r"\[\d+\]", "", terminal.python(client)) == re.sub(r"\[\d+\]", "", promised)
    battles, victory, sheet = (json.loads(terminal.shell(line)) for line in reads.splitlines())
    assert (battles["results"][0]["town"], victory["level"], sheet["total"]) == ("plock", "Soviet Strategic", 30)

    [changed_pack] = examples(docs / "reference/packs.md", "sh")
    assert json.loads(terminal.shell(changed_pack))["house_rules"]["points"] == 500


def test_logins_device_cookies_queued_work_chat_channels_and_programs_still_work(site, release):
    club = site(redis=True, start=False)
    with closing(Hook()) as hook, requests.Session() as phone:
        held = play_on_the_release(release, club, hook)
        assert (club.queued() > 0, hook.requests) == (True, [])
        club.start()
        club.start_worker()

        assert club.request("/account/", headers={"Cookie": f"sessionid={held['sessionid']}"}).status == 200

        phone.trust_env = False
        form = {"username": "pole", "password": PASSWORD}
        form["csrfmiddlewaretoken"] = phone.get(f"{club.url}/login/").cookies["csrftoken"]
        again = phone.post(f"{club.url}/login/", form, cookies={"device": held["device"]}, allow_redirects=False)
        # A cookie that failed its signature would be replaced by one with a new id.
        assert again.cookies["device"].partition(":")[0] == held["device"].partition(":")[0]

        def campaign():
            return club.request("/api/v1/campaigns/spring/", token=held["token"]).json()

        wait_until(lambda: not campaign()["pending"] and not club.queued(), "the queued work")
        assert len(campaign()["state"]["battles"][0]["rolls"]) == 2
        wait_until(lambda: any(" rolls " in line for line in hook.lines), "the dispatches")
    assert_the_api_examples_run(release / "docs", club)
    assert "ERROR" not in club.output + club.worker.output
