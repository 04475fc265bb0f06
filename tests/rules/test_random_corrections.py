from dataclasses import replace
from random import Random

import pytest

from scenarios import timeline
from scenarios.registry import SCENARIOS
from tests.rules import invariants, pin_invariants
from tests.rules.poland.profile import PROFILE, SPIES
from tests.rules.profiles import Run
from tests.rules.random_campaign import RandomCampaign

SEEDS = range(10)


def campaign_for(seed):
    run = Run(seed, players=3 + seed % 4, table_dice=seed % 2 == 1, faces=SPIES)
    profile = replace(PROFILE, eagerness={**PROFILE.eagerness, "enter_roll": 0.4})
    campaign = RandomCampaign(SCENARIOS["poland-1939"], profile, run)
    campaign.play(90)
    return campaign


def story_of(table):
    return timeline.tell(table.scenario, table.start, table.events)


def fought(table):
    table.drain()
    return [record.facts for record in story_of(table).battles.values() if record.facts.status == "resolved"]


def amendment(battle, invader, pole, conceded):
    figures = {"invader": invader, "pole": pole, "conceded": conceded or "nobody"}
    return {"type": "amend", "battle": battle.id, "reason": "Misread", "waive": True, **figures}


def any_amendment(battle, chance):
    now = battle.result.tallies.invader.destroyed
    invader = chance.choice([figure for figure in (0, 40, 100, 200, 300) if figure != now])
    return amendment(battle, {"destroyed": invader}, {"destroyed": chance.choice((0, 100, 200))}, None)


def correct(table, sent):
    rolled, said = table.dice.rolled, table.preview("umpire", sent)
    assert said
    table.send("umpire", sent)
    assert table.dice.rolled == rolled, "a correction itself rolls nothing"
    table.drain()
    pin_invariants.check_any_state(table.state)
    invariants.check_ledger(table)


@pytest.mark.parametrize("seed", SEEDS)
def test_amending_back_restores_the_campaign(seed):
    campaign, chance = campaign_for(seed), Random(seed)
    table = campaign.table
    if seed % 3 == 0:
        table.send("umpire", {"type": "end_campaign", "bound": table.state.bound})
    battles = fought(table)
    original = story_of(table)
    slips = chance.sample(battles, 3)
    for battle in slips:
        correct(table, any_amendment(battle, chance))
    assert story_of(table) != original
    for battle in chance.sample(slips, 3):
        correct(table, amendment(battle, **battle.result.tallies.model_dump(), conceded=battle.result.conceded))
    restored = story_of(table)
    assert restored.battles == original.battles
    assert restored.state == original.state
    for bound, state in original.closed.items():
        assert (restored.closed[bound].pins, restored.closed[bound].commands) == (state.pins, state.commands)


@pytest.mark.parametrize("seed", SEEDS)
def test_play_goes_on_after_any_correction_and_no_roll_changes(seed):
    campaign, chance = campaign_for(100 + seed), Random(seed)
    table = campaign.table
    for _ in range(5):
        battle, rolled = chance.choice(fought(table)), table.dice.rolled
        void = {"type": "void", "battle": battle.id, "reason": "The wrong battle"}
        correct(table, void if chance.random() < 0.4 else any_amendment(battle, chance))
        invariants.check_state(table)
        invariants.check_viewers(table, table.events[-20:], chance)
        for _ in range(12):
            pin_invariants.check_any_state(campaign.play(1).state)
        assert rolled.items() <= table.dice.rolled.items()
    table.send("umpire", {"type": "end_campaign", "bound": table.state.bound})
    pin_invariants.check_any_state(table.state)
    invariants.check_ledger(table)
    assert table.log("onlooker")
