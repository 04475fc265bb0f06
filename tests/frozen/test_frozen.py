"""What a release stored opens, whole, in this one."""

import gzip
import json
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from rest_framework.test import APIClient

from campaign.club.stories import photos
from campaign.game import audit, serialize, topics
from campaign.models import Campaign
from campaign.transfer.exports import uploads
from scenarios.registry import SCENARIOS
from tests.frozen import mended_poland, mended_restores
from tests.frozen.seeing import HERE, checksum, fetch, load, lost
from tests.game.mixing import Mixer
from tests.transfer.games import imported

pytestmark = pytest.mark.quick
CHECKSUMS = {
    "1": "2d6c5c8969c5e94e7ce50a020e7ba68d26e8ef7166047bad5fbdddf6fd3aa753",
    "2": "78f07f9a3f2e85968406f49d2029295b9d9ccf2ca91fb933cd1880573379a3b4",
}
REWORDED = [("Poland has held.", "They lead the invaders, but Poland has held.")]
"""What a viewer was shown, and what he is shown instead."""
CAMPAIGNS = [(release, file.name.split(".")[0]) for release in CHECKSUMS for file in (HERE / release).glob("*.seen.*")]
MENDED = [
    # The line of a bid that is still sealed was not marked as secret.
    (("a", "log/", "body", "results", 2, "secret"), False, True),
    # An umpire who took over a place was named by the empty one that he had left.
    *(
        ((who, "log/", "body", "results", 115, "by"), "#1", "umpire")
        for who in ("", "umpire", "wp", "nato", "reserve", "militia")
    ),
]


@pytest.fixture(autouse=True)
def own_data(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"


def is_the_copys_own(path):
    """An import is a new campaign, with its own addresses. It gets no unrevealed secret, so it seals its own dice."""
    _who, address, *fields = path
    own = {"slug", "seal", "secret_seal", "log_cursor", "secret_left_behind"}
    has_row_ids = address.endswith(("/story/", "announcements/"))
    return bool(set(fields) & ({"id", "picture", "thumbnail"} if has_row_ids else own))


def changes(seen, client_of, prefix="", also=()):
    now = {who: {path: fetch(client_of(who), prefix + path) for path in replies} for who, replies in seen.items()}
    allowed = [*mended_poland.MENDED, *also]
    found = [each for each in lost(seen, now) if each[1:] not in REWORDED and each not in MENDED]
    return [each for each in found if not any(is_mended(*each) for is_mended in allowed)]


@pytest.mark.parametrize("release", CHECKSUMS)
def test_the_files_are_as_they_were_released(release):
    assert checksum(HERE / release) == CHECKSUMS[release]
    for scenario in load(HERE / release / "vocabulary.json.gz"):
        assert any(name.startswith(scenario) for _release, name in CAMPAIGNS)


@pytest.mark.parametrize(
    ("release", "name"),
    [pytest.param(*each, marks=[pytest.mark.both_databases] * ("poland" in each[1])) for each in sorted(CAMPAIGNS)],
)
def test_an_export_shows_each_viewer_what_he_saw_and_plays_on(api_for, client_for, release, name):
    seen = load(HERE / release / f"{name}.seen.json.gz")["seen"]
    clients = {who: api_for(who) if who else APIClient() for who in seen}
    known = uploads.known_packs()
    campaign = imported(gzip.decompress((HERE / release / f"{name}.export.json.gz").read_bytes()))
    assert campaign.pack_id in known or SCENARIOS[campaign.scenario].admit_pack, "an umpire could not upload it"
    photos.prepare.run_slice()
    found = changes(seen, clients.get, f"/api/v1/campaigns/{campaign.slug}/")
    assert [each for each in found if not is_the_copys_own(each[0])] == []
    for who in filter(None, seen):
        assert client_for(who).get(campaign.get_absolute_url()).status_code == 200

    club = SimpleNamespace(campaign=campaign, slug=campaign.slug, api=api_for)
    mixer = Mixer(club, list(filter(None, seen)), seed=1)
    mixer.people = list(filter(None, seen))
    for _move in range(12):
        mixer.play(ending=False)
    assert campaign.ended or mixer.done
    assert audit.faults(campaign.pk) == []


@pytest.mark.parametrize("release", CHECKSUMS)
@pytest.mark.both_databases
def test_a_backup_shows_everyone_what_he_saw(transactional_db, client, release):
    site = load(HERE / release / "site.json.gz")
    call_command("restore", HERE / release / "site.zip", overwrite=True)

    def client_of(who):
        return APIClient(headers={"Authorization": f"Bearer {site['tokens'][who]}"} if who else {})

    assert changes(site["seen"], client_of, also=mended_restores.MENDED) == []
    for file in sorted((HERE / release).glob("*.seen.*")):
        frozen = load(file)
        here = f"/api/v1/campaigns/{frozen['slug']}/"
        assert changes(frozen["seen"], client_of, here, also=mended_restores.MENDED) == []
    assert [fault for each in Campaign.objects.all() for fault in audit.faults(each.pk)] == []
    for each in Campaign.objects.all():
        scenario, entries = serialize.scenario_of(each), each.entries.filter(taken_back=False)
        about = {(x.number, name) for x in entries for name in topics.of(serialize.standing_events(scenario, x))}
        assert set(each.topics.filter(entry__in=entries.values("number")).values_list("entry", "name")) == about
    assert client.login(username="german", password=site["password"])


@pytest.mark.parametrize("file", sorted(HERE.glob("*/*.pack.json.gz")), ids=lambda file: file.parent.name)
def test_a_pack_is_uploaded_ready_to_play_and_downloaded_whole(client_for, file):
    client, data = client_for("umpire"), gzip.decompress(file.read_bytes())
    root = client.post("/packs/upload/", {"file": SimpleUploadedFile(file.stem, data)}).url
    assert "Ready to play" in client.get(root).text
    assert list(lost(json.loads(data), client.get(f"{root}download/").json())) == []


@pytest.mark.parametrize("release", CHECKSUMS)
def test_every_stored_action_and_event_is_still_understood(release):
    for name, words in load(HERE / release / "vocabulary.json.gz").items():
        scenario = SCENARIOS[name]
        actions = [scenario.stored_action.validate_python(each).model_dump(mode="json") for each in words["actions"]]
        events = serialize.dump_events(serialize.parse_events(scenario, words["events"]))
        assert list(lost(words, {"actions": actions, "events": events})) == []


@pytest.mark.parametrize(
    ("now", "where"),
    [
        ({"pins": [{"town": "plock", "since": 3}], "offers": [{"a": 2}, {"a": 1, "b": 0}], "new": 1}, []),
        ({"pins": [{"town": "kutno"}], "offers": [{"a": 1}]}, [("pins", 0, "town")]),
        ({"pins": [{}], "offers": [{"a": 1}]}, [("pins", 0, "town")]),
        ({"pins": [{"town": "plock"}, {"town": "kutno"}], "offers": [{"a": 1}]}, [("pins",)]),
        ({"pins": [{"town": "plock"}], "offers": [{"a": True}]}, [("offers",)]),
    ],
)
def test_only_additions_are_allowed(now, where):
    then = {"pins": [{"town": "plock"}], "offers": [{"a": 1}]}
    assert [path for path, _then, _now in lost(then, now)] == where
