"""Random campaigns on each preset, and random corrections to them."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest

from scenarios.conquest.messages import actions, events
from scenarios.conquest.packs import PRESETS
from tests.scenarios import invariants
from tests.scenarios.conquest import conquest_invariants, unoffered
from tests.scenarios.conquest.packs import CONQUEST
from tests.scenarios.conquest.profile import PROFILE, run
from tests.scenarios.random_campaign import RandomCampaign
from tests.scenarios.test_random_player import types_in

MOST_CAMPAIGNS, MOVES = 40, 120
EVERYTHING = (types_in(actions.Sent) | types_in(events.Stored) | {"join", "resolve"}) - PROFILE.never_reached
NEEDS = {
    "sides": "change_side side_changed",
    "places": "give_place place_given place_taken",
    "deal": "places_dealt",
    "counters": "adjust counter_changed",
    "purchases": "buy purchase_made bonus_gained",
    "dice": "enter_roll roll_owed amend_roll roll_corrected",
    "tables": "table_rolled",
    "kinds to buy": "kind_changed",
    "the umpire's tables": "roll_table table_called",
    "more decks": "deck_added",
}
"""What only a pack with that mechanism can reach. The Marches, in the profile's runs, have the umpire's tables."""
HAS = {
    "two-sided-front": {"sides", "places", "counters"},
    "hex-empires": {"sides", "places", "counters", "purchases", "dice", "kinds to buy"},
    "territory-cards": {"places", "deal", "counters", "purchases", "dice", "tables", "more decks"},
    "ladder": {"sides", "places"},
    "league": {"counters"},
}


def played_out(campaign):
    table = campaign.table
    if campaign.run.players > 20:
        for player in campaign.late:
            table.seat(*player)
        campaign.late = []
    for move in count():
        if table.state.ended:
            break
        for step in (*table.send(*campaign.next_move(ending=move > MOVES)), *campaign.work()):
            conquest_invariants.check_step(step)
    conquest_invariants.check_ledger(table)
    return table


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_the_random_player_reaches_all_that_a_preset_has(preset):
    missing = EVERYTHING - {kind for need, kinds in NEEDS.items() if need not in HAS[preset] for kind in kinds.split()}
    for seed in range(MOST_CAMPAIGNS):
        terms = {"players": 21 if "deck_added" in missing else 4, "house_rules": {"force_lists": True}}
        keen = replace(PROFILE, eagerness=PROFILE.eagerness | dict.fromkeys(missing, 1))
        table = played_out(RandomCampaign(CONQUEST, keen, run(seed, preset, table_dice=seed % 2 == 0, **terms)))
        missing -= {each.type for entry in table.entries for each in (entry.action, *entry.decided, *entry.events)}
        if not missing:
            break
    assert not missing


def amendment_back(battle, result):
    declared = {"winner": result.winner, "result": result.grade, "tallies": result.tallies}
    return {"type": "amend", "battle": battle, **declared, **unoffered.REASON}


def correct(table, sent):
    rolled = table.dice.rolled
    assert table.preview("umpire", sent)
    table.send("umpire", sent)
    assert table.dice.rolled == rolled, "a correction itself rolls nothing"
    table.drain()
    assert rolled.items() <= table.dice.rolled.items(), "a die has been rolled twice"
    conquest_invariants.check_state(table.state)
    conquest_invariants.check_ledger(table)
    invariants.check_ledger(table)


def fought_out(seed, pack, battles=6):
    campaign = RandomCampaign(CONQUEST, PROFILE, run(seed, pack, players=5, table_dice=seed % 2 == 1))
    table = campaign.table
    while not table.state.ended and (len(unoffered.fought(table)) < battles or table.state.bound < 4):
        campaign.play(5)
    table.drain()
    return table


def story_of(table):
    """Return the state, the battles and each close. A die that was owed at a close may have been thrown since."""
    folded = table.folded()
    return folded.state, folded.battles, [each.but(owed=list(each.owed)) for each in folded.closed.values()]


def amend_and_amend_back(table, chance):
    original, results = story_of(table), unoffered.fought(table)
    slips = chance.sample(sorted(results), min(3, len(results)))
    assert slips
    for battle in slips:
        other = chance.choice([each for each in ("attacker", "defender", None) if each != results[battle].winner])
        correct(table, amendment_back(battle, results[battle]) | {"winner": other, "result": None})
    assert story_of(table) != original
    for battle in chance.sample(slips, len(slips)):
        correct(table, amendment_back(battle, results[battle]))
    assert story_of(table) == original


@pytest.mark.parametrize(
    ("seed", "pack"),
    [
        pytest.param(seed, pack, marks=[pytest.mark.slow] * (pack != "free-for-all"))
        for seed, pack in enumerate([*PRESETS, "marches", "free-for-all", "long-front"])
    ],
)
def test_amending_back_restores_the_campaign_and_each_of_its_closes(seed, pack):
    amend_and_amend_back(fought_out(seed, pack), Random(seed))
