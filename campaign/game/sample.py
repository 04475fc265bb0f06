"""A sample campaign, played through the real rules by people with no accounts."""

import time
from random import Random
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.game import create, roster
from campaign.game.ledger import Ledger, writing
from campaign.models import Campaign
from scenarios.core.contract import SamplePlay
from scenarios.engine.shipped import Shipped, games
from scenarios.registry import SCENARIOS

GAMES = [game for game in games(SCENARIOS.values()) if game.scenario.sample]
EPITHETS = ["Iron", "Night", "Storm", "Ash", "Thorn", "Frost", "Ember", "Stone", "Raven", "Dawn"]
TROOPS = ["Guard", "Lancers", "Legion", "Rangers", "Host", "Wolves", "Company", "Riders", "Watch", "Raiders", "Pikes"]
BATCH_SECONDS = 0.5
"""It plays this long in one transaction, which on SQLite holds up every other write."""
PAUSE_SECONDS = 0.11
"""It pauses this long between transactions, since a writer that waits for SQLite retries ten times a second."""


def play(
    *,
    game: Shipped = GAMES[0],
    sides: int | None = None,
    players: int,
    bounds: int,
    seed: int,
    tonight: bool,
    map: str = "",
    slug: str = "",
) -> Campaign:
    """Create and play a sample campaign. It is stored a few bounds at a time, and those stand if it is interrupted."""
    pack, rules = game.pack(sides), {"map": map} if map else {}
    name = _("Sample: %(name)s") % {"name": pack.name} if game.preset else _("Sample campaign")
    rng, evenings = Random(seed), [True] * bounds + [False] * tonight
    with transaction.atomic():
        campaign = create.create_campaign(
            game.scenario, name, _("Umpire"), pack=pack, house_rules=rules, public=True, slug=slug
        )
        with writing(campaign.pk) as ledger:
            _seed_dice(ledger, rng)
            _enlist(ledger, players)
            _play_batch(ledger, evenings, rng)
    while evenings:
        time.sleep(PAUSE_SECONDS)
        with writing(campaign.pk) as ledger:
            _play_batch(ledger, evenings, rng)
    return ledger.campaign


def _sample_of(ledger: Ledger) -> SamplePlay[Any]:
    assert ledger.scenario.sample
    return ledger.scenario.sample


def _enlist(ledger: Ledger, players: int) -> None:
    for number, side in enumerate(_sample_of(ledger).sides(ledger.state, players)):
        player = roster.new_place(ledger, _army(number))
        roster.join(ledger, player, side)
        player.guest_name = player.titles.get(side, player.guest_name)[:40]
        player.save()


def _army(number: int) -> str:
    """Return a name for a player who has no title. The lengths have no common factor, so 110 names differ."""
    return f"{EPITHETS[number % len(EPITHETS)]} {TROOPS[number % len(TROOPS)]}"


def _play_batch(ledger: Ledger, evenings: list[bool], rng: Random) -> None:
    """Play and remove `evenings` until the batch's time is up. Each says whether its bound is played to the close."""
    actors = {player.number: ledger.as_player(player) for player in ledger.roster}
    until = time.monotonic() + BATCH_SECONDS
    while evenings:
        for who, action in _sample_of(ledger).evening(lambda: ledger.state, rng, evenings.pop(0)):
            seal = ledger.campaign.seal
            ledger.take(action, actors[who or ledger.roster[0].number])
            if ledger.campaign.seal != seal:
                _seed_dice(ledger, rng)
            ledger.drain()
        if ledger.state.ended:
            evenings.clear()
        if time.monotonic() >= until:
            return


def _seed_dice(ledger: Ledger, rng: Random) -> None:
    """Make the open bound's dice repeatable. Call it in the transaction that opened it, before its hash is seen."""
    ledger.campaign.seals.filter(number=ledger.campaign.seal).update(secret=rng.randbytes(32).hex())
