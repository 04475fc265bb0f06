from functools import cache
from random import Random
from typing import get_args

import pytest

from scenarios.board_games.shared.corrections import messages as correcting
from scenarios.board_games.shared.ending import messages as ending
from scenarios.board_games.shared.reseating import SeatChanged, SeatLeft
from scenarios.common import actions as common
from scenarios.common import restores
from scenarios.common.events import Stored
from scenarios.core.messages import ChangeSide, Leave
from scenarios.registry import SCENARIOS
from tests.scenarios import invariants
from tests.scenarios.profiles import profile_of
from tests.scenarios.random_campaign import RandomCampaign

MOST_MOVES = 5000


@cache
def whole_campaign(name, number):
    profile = profile_of(name)
    run = profile.runs[number]
    campaign, chance, unread = RandomCampaign(SCENARIOS[name], profile, run), Random(run.seed), []
    table = campaign.table
    for move in range(MOST_MOVES):
        username, sent = campaign.next_move(ending=move >= run.moves)
        before, steps = table.fork(), table.send(username, sent)
        profile.check_preview(before, username, sent, table, steps)
        for step in (*steps, *campaign.work()):
            invariants.check_stored(table, step)
            profile.check_step(step)
            unread += step.events
        # Showing everything to everyone is the slow part, so a larger club does it less often.
        if table.state.ended or chance.randrange(4 * run.players) == 0:
            invariants.check_state(table)
            invariants.check_viewers(table, unread, chance)
            unread = []
        if table.state.ended and not any(each.action["type"] == "enter_roll" for each in table.offers("umpire")):
            break
    return table


@pytest.mark.parametrize(
    ("name", "number"), [(name, number) for name in SCENARIOS for number in range(len(profile_of(name).runs))]
)
def test_a_random_campaign_reaches_its_end_with_every_invariant_kept(name, number):
    table = whole_campaign(name, number)
    assert table.state.ended
    assert not table.scenario.due(table.state)
    assert not any(table.offers(username) for username in table.usernames)
    assert profile_of(name).runs[number].reaches.items() <= table.view("onlooker").items()
    invariants.check_ledger(table)
    assert {key for entry in table.entries for event in entry.decided for key in event.rolls()} == set(
        table.dice.rolled
    )


def types_in(union):
    return {each.model_fields["type"].default for each in get_args(union) or (union,) if each}


# Never offered, and so reached by test_meddling.py instead.
MEDDLING = types_in(common.Sent | common.FromRoster | Stored | Leave | ChangeSide | SeatLeft | SeatChanged)
MEDDLING |= types_in(restores.Notes | restores.Stored)
# And these by test_board_corrections.py.
MEDDLING |= types_in(correcting.Sent | correcting.EntryCorrected | correcting.EntryAdded | correcting.AddedEvents)
# And these by test_early_endings.py.
MEDDLING |= types_in(ending.Sent | ending.Stored)


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_random_campaigns_reach_every_action_and_event(name):
    scenario, profile = SCENARIOS[name], profile_of(name)
    tables = [whole_campaign(name, number) for number in range(len(profile.runs))]
    taken = {entry.action.type for table in tables for entry in table.entries}
    wanted = (types_in(scenario.actions) | types_in(scenario.system_actions) | {"join"}) - profile.never_offered
    assert taken - MEDDLING == wanted - MEDDLING
    reached = {x.type for table in tables for x in table.events}
    assert reached - MEDDLING == types_in(scenario.events) - profile.never_reached - MEDDLING


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_slip_taken_back_leaves_no_trace_but_its_lines(name):
    profile, undone = profile_of(name), 0
    for run in profile.runs[:2]:
        campaign, chance = RandomCampaign(SCENARIOS[name], profile, run), Random(run.seed)
        table = campaign.table
        for _ in range(80):
            if table.state.ended:
                break
            username, sent = campaign.next_move()
            last = table.send(username, sent)[-1]
            before, events = last.before, last.events
            if chance.random() < 0.6 and table.slip(username):
                assert not any(event.rolls() for event in events)
                table.send(username, {"type": "take_back"})
                assert table.state == before
                assert table.log(username, events), "its lines stay in the history, struck through"
                undone += 1
            table.drain()
    assert undone
