"""Every feature of a season crossed with every other at random, and the whole site inspected as it goes."""

import logging
import os

import pytest
from django.test import Client

from campaign.accounts.models import Member
from campaign.club.nights import schedule
from campaign.club.season import settings
from campaign.game import audit, ledger
from campaign.transfer.exports import upload_check, uploads
from scenarios.conquest.packs import PRESETS
from tests.club.season.clubs import NIGHTS, PLAYERS
from tests.game import inspecting
from tests.game.season_mixing import SeasonMixer
from tests.game.test_mixing import seen_by
from tests.scenarios.conquest import packs
from tests.support.forms import words_in
from tests.transfer.games import exported, imported, move_to

pytestmark = [pytest.mark.slow, pytest.mark.one_database]

GAMES = ("poland-1939", *PRESETS, "marches", "free-for-all", "long-front")
CAST = PLAYERS[:5]
PAGES = 20
"""How many one viewer opens at each inspection."""
if seeds := os.environ.get("MAPROOM_MIXED_SEEDS"):
    RUNS, MOVES = [(game, seed) for seed in range(*map(int, seeds.split(":"))) for game in GAMES], 240
else:
    RUNS, MOVES = [("marches", 1)], 60


def started(found, game, seed):
    """Return a club whose nights are paired, and whose bounds are closed, by the clock."""
    chosen, sides = {}, ["german", "polish", "soviet", "polish"]
    if game != "poland-1939":
        pack = packs.DATA[game]() | {"force_lists": True}
        chosen, sides = {"scenario": "conquest", "pack": pack}, [each["id"] for each in pack.get("sides", ())] or [""]
    cast = {who: sides[at % len(sides)] for at, who in enumerate(CAST)}
    club = found(cast=cast, public=True, dice=("server", "table")[seed % 2], **chosen)
    assert club.post("umpire", "nights/", **NIGHTS | {"weeks": 20}).status_code == 201
    settings.set_deadline(club.campaign.pk, settings.MORNING)
    settings.set_before_nights(club.campaign.pk, ask=True, pair_days=7)
    return club


def inspected(mixer):
    """Yield what is wrong with the campaign, as one viewer finds it."""
    ledger.drain(mixer.id)
    player = Member.objects.named(mixer.chance.choice(mixer.people)).get()
    who = mixer.chance.choice([None, player, player, mixer.umpire, mixer.umpire])
    client = Client(raise_request_exception=False)
    if who:
        client.force_login(who)
        yield from inspecting.offers_refused(mixer, who)
    yield from inspecting.stuck(mixer)
    yield from inspecting.pages_wrong(mixer, who, client, mixer.club.page, PAGES)
    yield from inspecting.routes_wrong(mixer, who, client)
    if mixer.conquest and who and mixer.reading(who.username).viewer.umpire:
        yield from inspecting.editor_wrong(mixer, who, client, PAGES // 3)
    yield from audit.faults(mixer.id)


def shown(mixer):
    """Return what each viewer is shown of the game, a player of the season, and an onlooker of the history."""
    club, who = mixer.club, mixer.people[1]
    replies = [f"nights/{each.night.number}/reply/" for each in schedule.still_to_end(club.campaign)[:2]]
    routes = {path: club.get(who, path).json() for path in ("deadline/", "season/", *replies)}
    pages = {
        path: words_in(Client().get(club.page + path)).replace(club.page, "")
        for path in ("standings/", "battles/", "chronicle/")
    }
    return seen_by(club, [None, *mixer.people]) | routes | pages


def move_to_a_copy(mixer, file):
    """Export the campaign, put the file through an upload's check, and play on in the copy."""
    club = mixer.club
    ledger.drain(mixer.id)
    before = shown(mixer)
    file.write_bytes(exported(club))
    upload_check.check_here(file, uploads.known_packs(), any_pack=False)
    original, copy = club.campaign, imported(file.read_bytes())
    move_to(club, copy)
    original.delete()
    mixer.id = copy.pk
    assert shown(mixer) == before


@pytest.mark.usefixtures("fixed_dice")
@pytest.mark.parametrize(("game", "seed"), RUNS)
def test_a_whole_season_of_everything(back_up, restore, found, clock, tmp_path, caplog, game, seed):
    club, faults = started(found, game, seed), []
    mixer = SeasonMixer(club, ["umpire", *CAST], f"{game} {seed}", clock)
    for move in range(1, MOVES + 1):
        mixer.move()
        if move % 30 == 0:
            faults += [f"After move {move}: {fault}" for fault in inspected(mixer)]
        if move == MOVES // 3:
            backup, people = back_up(), list(mixer.people)
        elif move == MOVES // 3 + 10:
            restore(backup)
            mixer.people = [who for who in people if Member.objects.named(who).exists()]
            club.forget_clients()
        elif move % 100 == 50:
            move_to_a_copy(mixer, tmp_path / "export.json")
    # The sweep logs a step that fails, and goes on.
    faults += [each.getMessage() for each in caplog.records if each.levelno >= logging.ERROR]
    assert not faults, "\n".join(faults)
    assert len(mixer.done) > 15
