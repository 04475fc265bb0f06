"""Random corrections to random board games."""

import os
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest

from scenarios.board_games.shared.corrections.messages import AddedEvents, EntryCorrected
from scenarios.core.messages import Refusal
from scenarios.core.presentation import Ask
from scenarios.engine import timeline
from scenarios.registry import SCENARIOS
from tests.scenarios import invariants
from tests.scenarios.board_games.board_corrector import (
    allowed_correction,
    entries,
    moments,
    random_addition,
    restoring,
    voiding,
)
from tests.scenarios.profiles import profile_of
from tests.scenarios.random_campaign import RandomCampaign

pytestmark = pytest.mark.slow
GAMES = [name for name, scenario in SCENARIOS.items() if scenario.retyping]
SEEDS = range(int(os.environ.get("MAPROOM_TEST_SEEDS", "2")))
MOST_MOVES, MOVES_BETWEEN, AFTER_THE_END = 5000, 25, 6


def check_pages(table, username):
    """Each page's figures can be worked out. The server's tests render them."""
    closed = timeline.fold_ledger(table.scenario, table.start, table.events).closed
    own = entries(table, username)
    history = SimpleNamespace(
        at=closed.get,
        lines=lambda **which: [],
        typed_entries=lambda: own,
        past_moments=lambda: moments(table, username),
    )
    items = {"corrections": [each.id for each in own[-3:]], **profile_of(table.scenario.id).page_items}
    for address, page in table.scenario.pages.items():
        for item in items[address.partition("/")[0]] if "*" in address else [""]:
            page.show(Ask(table.state, table.viewer(username), history, item, {}))


def check_sound(table, step, username, chance):
    invariants.check_stored(table, step)
    invariants.check_state(table)
    invariants.check_ledger(table)
    invariants.check_viewers(table, table.events, chance)
    check_pages(table, username)


def own_events(entry):
    return [event for event in entry.events if not isinstance(event, AddedEvents)]


def add(table, chance, made):
    """An added entry rolls nothing, and voiding it leaves the game as it was."""
    username, before = chance.choice(table.usernames), table.fork()
    past, own = moments(table, username), entries(table, "umpire")
    for _ in range(4 if past else 0):
        try:
            [step] = table.send(username, random_addition(past, own, chance))
        except Refusal as refusal:
            assert str(refusal), "a refusal names its cause"
            continue
        made.add("add_entry")
        check_sound(table, step, username, chance)
        assert table.dice.rolled == before.dice.rolled
        undone = table.fork()
        undone.send(username, voiding(step.events[0].entry))
        assert undone.state == before.state
        assert [entry.events for entry in undone.entries[:-2]] == [entry.events for entry in before.entries]
        return


def correct(table, chance, made):
    if chance.random() < 0.3:
        add(table, chance, made)
    if not (drawn := allowed_correction(table, chance)):
        return
    username, sent, chosen, preview = drawn
    before = table.fork()
    [step] = table.send(username, sent)
    made.add(sent["type"])
    assert all(preview)
    check_sound(table, step, username, chance)
    assert table.dice.rolled.keys() == before.dice.rolled.keys()
    retyped = {key for key, face in table.dice.rolled.items() if face != before.dice.rolled[key]}
    assert not retyped or any(each.field.startswith("thrown.") for each in chosen.figures)
    for was, now in zip(before.entries, table.entries, strict=False):
        assert own_events(was) == own_events(now) or type(was.action) in table.scenario.retyping.replay.hooks.kinds
    if chosen.status == "stands":
        check_going_back(table.fork(), before, username, chosen.id)


def check_going_back(table, before, username, id):
    table.send(username, restoring(id))
    assert table.state == before.state
    assert table.dice.rolled == before.dice.rolled
    assert [entry.events for entry in table.entries[:-2]] == [entry.events for entry in before.entries]


@cache
def corrected_campaign(name, seed):
    profile, chance, made = profile_of(name), Random(seed), set()
    campaign = RandomCampaign(SCENARIOS[name], profile, run := profile.runs[seed % 4])
    campaign.chance.seed(seed)
    table, endings = campaign.table, 0
    for move in range(MOST_MOVES):
        if table.state.ended:
            if (endings := endings + 1) > AFTER_THE_END:
                break
            correct(table, chance, made)
        elif chance.randrange(MOVES_BETWEEN) == 0:
            correct(table, chance, made)
        else:
            table.send(*campaign.next_move(ending=move >= run.moves))
    return table, made


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", GAMES)
def test_a_game_with_random_corrections_keeps_every_invariant_and_reaches_its_end(name, seed):
    table, made = corrected_campaign(name, seed)
    assert table.state.ended and made
    assert not entries(table, "onlooker")


@pytest.mark.parametrize("name", GAMES)
def test_they_amend_void_add_and_change_later_entries(name):
    campaigns = [corrected_campaign(name, seed) for seed in SEEDS]
    assert {"amend_entry", "void_entry", "add_entry"} <= {kind for _table, made in campaigns for kind in made}
    assert any(x.consequences for table, _made in campaigns for x in table.events if isinstance(x, EntryCorrected))
