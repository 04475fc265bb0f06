"""Writes a new folder of frozen files. It is run through pytest for its fixtures, and only by name."""

import gzip
import json
import os

import pytest
from django.core.management import call_command
from rest_framework.test import APIClient

from campaign.accounts.models import Member, Token
from campaign.club.stories import photos
from campaign.models import Campaign
from campaign.workshop import drafts, files
from scenarios.registry import SCENARIOS
from tests.frozen import campaigns
from tests.frozen.seeing import HERE, checksum, fetch
from tests.scenarios.profiles import profile_of
from tests.scenarios.test_random_player import whole_campaign
from tests.support.members import PASSWORD
from tests.transfer.games import exported

SEASON = ("deadline/", "season/", "announcements/", "about/")


@pytest.fixture
def folder(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    made = HERE / os.environ["MAPROOM_FREEZE"]
    made.mkdir()
    return made


def test_freeze(transactional_db, folder, found, member):
    member("owner", is_superuser=True)
    draft = drafts.create(member("umpire"), campaigns.on_a_picture())
    _write(folder / "conquest.pack.json.gz", files.write(draft.document))
    clubs = dict(campaigns.played(found, draft))
    tokens = {each.username: Token.issue(each, "frozen", may_write=False) for each in Member.objects.all()}
    for name, club in clubs.items():
        _write(folder / f"{name}.export.json.gz", exported(club))
        people = club.campaign.players.filter(member__isnull=False).values_list("member__username", flat=True)
        seen = {
            who: {path: fetch(_client(tokens, who), club.url + path) for path in _paths(club, who)}
            for who in ["", *people]
        }
        _write(folder / f"{name}.seen.json.gz", json.dumps({"slug": club.slug, "seen": seen}).encode())
    own = [f"packs/{pk}/" for pk in drafts.Draft.objects.values_list("pk", flat=True)]
    paths = [f"/api/v1/{each}" for each in ("campaigns/", "packs/", "notices/", "notices/mail/", *own)]
    paths += [f"{clubs['poland-1939'].url}photos/{each.code}.jpg" for each in photos.Photo.objects.all()]
    paths += [f"{clubs['conquest-own-pack'].page}map.jpg"]
    seen = {who: {path: fetch(_client(tokens, who), path) for path in paths} for who in ("owner", "umpire", "german")}
    _write(folder / "site.json.gz", json.dumps({"password": PASSWORD, "tokens": tokens, "seen": seen}).encode())
    call_command("backup", folder / "site.zip")
    (folder / "site.zip").chmod(0o644)
    _write(folder / "vocabulary.json.gz", json.dumps({name: _vocabulary(name) for name in SCENARIOS}).encode())
    _write(folder / "openapi.json.gz", json.dumps(fetch(APIClient(), "/api/v1/schema/")["body"]).encode())
    print(f'\n"{folder.name}": "{checksum(folder)}",')


def _paths(club, who):
    campaign = Campaign.objects.get(slug=club.slug)
    past = [f"?bound={bound}" for bound in {1, campaign.last_closed}]
    told = {*photos.Photo.objects.filter(player__campaign=campaign).values_list("battle", flat=True)}
    stories = [f"battles/{battle}/story/" for battle in told]
    own = SEASON if campaign.nights.exists() else ["pack/"] * (who == "umpire")
    return ["", *past, "battles/", "log/", "rolls/", "entries/", "nights/", *stories, *own]


def _client(tokens, who):
    return APIClient(headers={"Authorization": f"Bearer {tokens[who]}"} if who else {})


def _vocabulary(name):
    entries = [entry for run in range(len(profile_of(name).runs)) for entry in whole_campaign(name, run).entries]
    actions, events = (each.action for each in entries), (event for each in entries for event in each.events)
    return {"actions": _fullest(actions), "events": _fullest(events)}


def _fullest(messages):
    found = sorted((each.model_dump(mode="json") for each in messages), key=lambda each: len(json.dumps(each)))
    return list({each["type"]: each for each in found}.values())


def _write(path, data):
    path.write_bytes(gzip.compress(data, mtime=0))
