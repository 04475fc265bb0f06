"""The random player, with an umpire who keeps using the actions that every scenario takes."""

from contextlib import suppress
from functools import cache
from random import Random

import pytest

from scenarios.board_games.shared.reseating import SeatChanged, SeatLeft
from scenarios.common import actions as a
from scenarios.common import events as e
from scenarios.common import restores
from scenarios.core.messages import ChangeSide, Join, Leave, Refusal
from scenarios.registry import SCENARIOS
from tests.scenarios import invariants
from tests.scenarios.profiles import Run, profile_of
from tests.scenarios.random_campaign import RandomCampaign
from tests.scenarios.test_random_player import types_in

pytestmark = pytest.mark.slow
COMMON = types_in(a.Sent | a.FromRoster | e.Stored | Leave | ChangeSide | SeatLeft | SeatChanged)
COMMON |= types_in(restores.Notes | restores.Stored)
SEEDS = range(2)
OPENING = 30
MOST_MOVES = 3000
REASON = {"reason": "The club agreed"}


def meddle(table, chance, move):
    """Each of them in turn at first, and later any. The rules may refuse it."""
    who, sides = chance.choice(table.usernames), table.scenario.sides(table.state)
    number, side = table.names.number(who), chance.choice(sides).side.id
    rules = table.scenario.house_rules(table.state.pack).model_json_schema()["properties"]
    rule = chance.choice(list(rules))
    values = rules[rule].get("enum") or ([True, False] if rules[rule].get("type") == "boolean" else range(3, 9))
    sent = [
        {"type": "look", "player": chance.choice([who, None])},
        {"type": "stop_looking"},
        {"type": "change_house_rule", "rule": rule, "value": chance.choice(values), **REASON},
        {"type": "leave", "player": who},
        {"type": "change_side", "player": who, "side": side},
        {"type": "take_back"},
        Join(player=number, side=side),
        restores.NoteRestore(made="2039-09-01 04:45 CEST"),
        restores.NoteDownload(owner=None),
        a.SetUmpire(player=1, umpire=True),
        a.ClaimPlace(place=number),
        a.TakeOut(place=number),
        a.HandOn(place=number, giver=99, taker=None, umpire=False),
    ]
    with suppress(Refusal):
        chosen = sent[move % len(sent)] if move < OPENING else chance.choice(sent)
        if isinstance(chosen, dict):
            assert chosen["type"] == "take_back" or all(table.preview("umpire", chosen))
            return table.send("umpire", chosen)
        return table.take(chosen, table.viewer("umpire"))
    return []


def correct(table, chance):
    """Voids something, in whichever way this scenario does."""
    if table.scenario.retyping:
        entries = table.scenario.retyping.typed_entries(table.start, table.entries, table.viewer("umpire"))
        voids = [{"type": "void_entry", "entry": each.id} for each in entries if each.can_void]
    else:
        voids = [{"type": "void", "battle": number} for number in range(1, table.state.next_battle)]
    with suppress(Refusal):
        return voids and table.send("umpire", chance.choice(voids) | REASON)


def common_events(table):
    return [event for event in table.events if event.type in COMMON]


@cache
def meddled_with(name, seed):
    run = Run(seed, players=3, table_dice=seed == 1)
    campaign, chance = RandomCampaign(SCENARIOS[name], profile_of(name), run), Random(seed)
    table, reopenings = campaign.table, 2
    for move in range(MOST_MOVES):
        if table.state.ended and not reopenings:
            break
        if table.state.ended:
            assert table.preview("umpire", {"type": "reopen", **REASON})
            steps, reopenings = table.send("umpire", {"type": "reopen", **REASON}), reopenings - 1
        elif move < OPENING or (move < 150 and chance.random() < 0.35):
            before = common_events(table)
            steps = meddle(table, chance, move)
            if chance.random() < 0.15:
                correct(table, chance)
            assert common_events(table)[: len(before)] == before, "no take-back or correction touches them"
        else:
            steps = table.send(*next_move(campaign, ending=move >= 100))
        for step in (*steps, *campaign.work()):
            invariants.check_stored(table, step)
        if move % 25 == 0 or table.state.ended:
            invariants.check_state(table)
            invariants.check_viewers(table, table.events[-25:], chance)
    return table


def next_move(campaign, ending):
    """If only a secret step is left and its side has gone, the umpire must look."""
    table = campaign.table
    if not all(side.players for side in table.scenario.sides(table.state)):
        with suppress(Refusal):
            table.send("umpire", {"type": "look"})
    return campaign.next_move(ending)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", SCENARIOS)
def test_a_campaign_ends_again_after_any_meddling_and_two_reopenings(name, seed):
    table = meddled_with(name, seed)
    assert table.state.ended
    assert sum(isinstance(event, e.Reopened) for event in table.events) == 2
    invariants.check_ledger(table)
    public = [table.log(who, common_events(table)) for who in ("umpire", "onlooker")]
    assert public[0] == public[1]


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_meddling_reaches_every_common_action_and_event(name):
    scenario, tables = SCENARIOS[name], [meddled_with(name, seed) for seed in SEEDS]
    taken = {entry.action.type for table in tables for entry in table.entries}
    reached = {event.type for table in tables for event in table.events}
    assert COMMON & types_in(scenario.actions | scenario.system_actions | scenario.events) <= taken | reached
