"""A campaign that is exported and imported is the same campaign, and goes on."""

import codecs
import io
import json

import pytest
from django.apps import apps
from django.core.management import call_command

from campaign.accounts.models import Member
from campaign.club.stories.models import Photo
from campaign.game import audit, dice
from campaign.models import Campaign
from campaign.transfer.exports import records
from scenarios.registry import SCENARIOS
from tests.support.selection import also_on_postgres
from tests.transfer import games
from tests.transfer.games import differences, exported, imported, in_place_of, mid_game, move_to, records_of, views
from tests.web.test_every_scenario import seated

CARRIED = {
    "campaign.campaign": (records.CampaignRecord, "slug key map stamp edition failures deleted"),
    "campaign.player": (records.PlayerRecord, "accepted"),
    "campaign.seal": (records.SealRecord, ""),
    "campaign.roll": (records.RollRecord, ""),
    "campaign.entry": (records.EntryRecord, "key body_digest"),
    "nights.night": (records.NightRecord, "asking paired"),
    "nights.reply": (records.ReplyRecord, ""),
    "nights.deadline": (records.DeadlineRecord, "reminding"),
    "nights.season": (records.SeasonRecord, "stamp wake pairing_failed"),
    "announcements.announcement": (records.AnnouncementRecord, "key"),
    "announcements.about": (records.AboutRecord, ""),
    "stories.writeup": (records.WriteUpRecord, ""),
    "stories.photo": (records.PhotoRecord, "code digest status width height problem tries due"),
}
"""Each exported table's record, and the columns that the new campaign gets its own of."""
WORKED_OUT = {
    "campaign.campaign": "pack_name head state state_version bound ended seal secret_seal epoch owes_since",
    "campaign.player": "member guest_name former_member",
    "campaign.entry": "chapter replaced taken_back",
}
LEFT_OUT = {
    "announcements.announcement_unsent": "an import mails nobody",
    "campaign.battle": "worked out from the ledger",
    "campaign.closedbound": "worked out from the ledger",
    "campaign.topic": "worked out from the ledger",
    "campaign.pin": "worked out from the ledger",
    "campaign.invitation": "a way in to this site",
    "nights.feed": "a secret address of this site",
    "notices.channel_campaigns": "the owner's leave to post in his channel",
    "notices.feed": "the owner's chat channel",
    "notices.look": "worked out from the to-do lists",
    "notices.notice": "worked out from the to-do lists",
    "notices.mailbox_muted": "a member's own setting",
    "stories.replay": "drawn again on demand",
    "transfer.arrival": "each import makes its own",
    **dict.fromkeys(("workshop.draft", "workshop.step", "workshop.trial"), "a member's changes, not yet applied"),
}


def test_every_table_and_column_of_a_campaign_is_exported_or_left_out_on_purpose():
    tied = {Campaign}
    for _depth in range(5):
        models = apps.get_models(include_auto_created=True)
        tied |= {model for model in models if any(field.related_model in tied for field in model._meta.fields)}
    assert {model._meta.label_lower for model in tied} == {*CARRIED, *LEFT_OUT}
    for label, (record, own) in CARRIED.items():
        accounted = {"id", "campaign", *record.model_fields, *own.split(), *WORKED_OUT.get(label, "").split()}
        assert {field.name for field in apps.get_model(label)._meta.fields} <= accounted, label


def test_every_viewer_sees_the_same_in_mid_game(found, client_for, tmp_path):
    club = mid_game(found(name="Jesień", public=True))
    clients = {who: client_for(who) for who in games.CAST}
    with (tmp_path / "file").open("w") as file:
        call_command("export", club.slug, stdout=file)
    before, out = views(club, clients), io.StringIO()
    call_command("import", tmp_path / "file", "--same-people", stdout=out)
    in_place_of(club, Campaign.objects.exclude(slug=club.slug).get(slug=out.getvalue().split()[-1]))
    after = views(club, clients)
    assert not differences(before, after), json.dumps([*differences(before, after).items()][:12], indent=1)
    assert {who for (who, _address), (_status, text) in after.items() if games.MARKER in text} == {"german", "umpire"}
    photo = Photo.objects.get(player__campaign=club.campaign)
    assert (photo.status, photo.width, photo.author.username) == (Photo.READY, 64, "german")
    assert photo.picture_file.exists() and photo.thumbnail_file.exists()


@pytest.mark.parametrize("name", also_on_postgres(SCENARIOS, "poland-1939"))
def test_any_game_looks_the_same_and_goes_on(found, client_for, name):
    club, people = seated(found, name)
    games.play_at_random(club, people, 20)
    clients = {who: client_for(who) for who in people}
    columns = "number", "at", "action", "events", "replaced", "taken_back"
    topics = set(club.campaign.topics.values_list("entry", "name"))
    before, entries = views(club, clients, pages=False), list(club.campaign.entries.values_list(*columns))
    in_place_of(club, imported(exported(club)))
    assert differences(before, views(club, clients, pages=False)) == {}
    assert list(club.campaign.entries.values_list(*columns)) == entries
    assert set(club.campaign.topics.values_list("entry", "name")) == topics
    games.play_at_random(club, people, 5, seed=2)
    assert club.campaign.head > len(entries)
    assert audit.faults(club.campaign.pk) == []


@pytest.mark.both_databases
def test_unrevealed_secrets_stay_behind_and_their_rolls_say_so(found, client_for):
    club = mid_game(found())
    original, data = club.campaign, exported(club)
    assert [seal.secret.encode() in data for seal in original.seals.all()] == [False, True, False]
    before = club.everything("pole", "rolls/")
    move_to(club, imported(data))
    club.do("german", "report", battle=3, invader={"destroyed": 300}, pole={"destroyed": 0})
    club.do("pole", "confirm", battle=3)
    club.close()
    move_to(club, imported(exported(club)))
    rolls = club.everything("pole", "rolls/")
    behind = [roll for roll in rolls if roll["secret_left_behind"]]
    assert behind
    assert behind == [roll | {"secret_left_behind": True} for roll in before if roll["bound"] == 2]
    assert len(rolls) > len(before)
    for roll in (each for each in rolls if each not in behind):
        assert dice.commitment(roll["secret"]) == roll["secret_hash"]
        assert dice.face(roll["secret"], roll["key"], roll["sides"]) == roll["value"]
    assert "cannot be checked" in client_for("pole").get(club.page + "dice/?bound=2").text
    call_command("verify", stdout=io.StringIO())


def test_a_file_cannot_choose_the_dice_to_come(club):
    found = records_of(exported(club))
    for seal in (each for each in found if each["kind"] == "seal"):
        seal |= {"secret": "chosen", "hash": dice.commitment("chosen")}
    assert not imported(games.made_up(found)).seals.filter(secret="chosen").exists()


@pytest.mark.both_databases
def test_an_ended_or_reopened_campaign_keeps_every_seal_that_was_revealed(club):
    club.fight(score=(200, 0))
    club.do("umpire", "end_campaign", bound=1)
    secrets = list(club.campaign.seals.values_list("secret", flat=True))
    assert list(imported(exported(club)).seals.values_list("secret", flat=True)) == secrets
    club.do("umpire", "reopen", reason="Too soon")
    copy = imported(exported(club))
    assert (copy.seal, copy.secret_seal) == (club.campaign.seal, club.campaign.secret_seal)
    shared = copy.seals.filter(secret__in=club.campaign.seals.values("secret"))
    assert [seal.secret for seal in shared] == secrets


@pytest.mark.both_databases
def test_owed_work_is_still_owed(club):
    battle = club.book()
    club.do("german", "report", battle=battle, invader={"destroyed": 100}, pole={"destroyed": 0})
    club.do("pole", "confirm", battle=battle)
    move_to(club, imported(exported(club)))
    assert club.get("pole").json()["pending"]
    club.work()
    assert club.state()["battles"][0]["status"] == "resolved"


@pytest.mark.both_databases
def test_places_are_kept_for_those_who_are_not_here(found, client_for, tmp_path):
    club = mid_game(found())
    (tmp_path / "file").write_bytes(exported(club))
    for old, new in (("umpire", "marshal"), ("german", "rundstedt"), ("soviet", "SOVIET")):
        member = Member.objects.get(username=old)
        member.username = new
        member.save()
    notes = io.StringIO()
    call_command("import", tmp_path / "file", umpire="pole", same_people=True, stdout=io.StringIO(), stderr=notes)
    copy = Campaign.objects.latest("pk")
    assert list(copy.players.values_list("member__username", "guest_name", "umpire")) == [
        (None, "umpire", True),
        (None, "german", False),
        ("SOVIET", "", False),
        ("pole", "", True),
    ]
    link = next(line for line in notes.getvalue().splitlines() if line.startswith("german")).split()[-1]
    german = client_for("rundstedt")
    german.post(link[link.index("/join/") :])
    assert games.MARKER in german.get(f"/api/v1/campaigns/{copy.slug}/").text


@pytest.mark.parametrize(
    "handle",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\r\n").encode() + b"\x1a",
        lambda text: text.strip().encode("cp850"),
        lambda text: json.dumps(json.loads(text), indent=4, ensure_ascii=False).encode(),
    ],
    ids=["bom", "powershell", "utf-16 with no mark", "windows twice", "code page", "pretty"],
)
def test_the_file_survives_ordinary_handling(found, handle):
    club = found(name="Brześć Жуков 🐻")
    data = exported(club)
    move_to(club, imported(handle(data.decode("ascii"))))
    assert club.campaign.name == "Brześć Жуков 🐻"
    assert [each for each in records_of(exported(club)) if each["kind"] != "seal"] == [
        each for each in records_of(data) if each["kind"] != "seal"
    ]
