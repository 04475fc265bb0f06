"""Whoever says yes and no, in whatever order, Map Room's tables are legal and hold all who are coming."""

from random import Random
from types import SimpleNamespace

import pytest

from scenarios.core.club_night import Attendance, PastEvent
from scenarios.core.people import SYSTEM
from scenarios.core.presentation import Ask, each_his_own
from scenarios.engine import timeline
from scenarios.registry import SCENARIOS
from tests.scenarios import invariants
from tests.scenarios.conquest import packs
from tests.scenarios.profiles import profile_of
from tests.scenarios.table import KeyedDice, Table

PLAYERS = 9


def tables_of(state):
    booked = (battle for battle in state.tonight if battle.status == "booked")
    return {battle.id: [state.players_at(battle, role) for role in battle.ROLES] for battle in booked}


def fill_tables(table, replies):
    def ask():
        records = timeline.fold_ledger(table.scenario, table.start, table.events).battles.values()
        history = SimpleNamespace(battle_topics=lambda **which: [(x.number, x.bound, x.topics) for x in records])
        return Ask(table.state, table.viewer("umpire"), history, "", {})

    attendance = Attendance(
        coming=[player for player in replies if replies[player]],
        declined=[player for player in replies if not replies[player]],
        was_paired=lambda battle: True,
        events_of=lambda battle: [PastEvent(event) for event in table.events if f"battle:{battle}" in event.topics()],
    )
    for action in table.scenario.club_night.season.fill_tables(ask, attendance):
        for step in table.take(action, SYSTEM):
            invariants.check_stored(table, step)
            profile_of(table.scenario.id).check_step(step)


@pytest.mark.parametrize("preset", [None, "hex-empires", "territory-cards", "two-sided-front", "ladder"])
def test_the_tables_follow_the_replies(preset):
    chance, scenario = Random(18), SCENARIOS["conquest" if preset else "poland-1939"]
    table = Table(scenario, {}, KeyedDice(lambda sides: chance.randint(1, sides)), preset and packs.pack(preset))
    offered = scenario.sides(table.state)
    sides = [""] if each_his_own(offered) else [each.side.id for each in offered]
    table.seat("umpire", umpire=True)
    for at in range(PLAYERS):
        table.seat(f"army{at}", sides[at % len(sides)])
    players = [table.names.number(f"army{at}") for at in range(PLAYERS)]
    result = {"winner": "attacker"} if preset else {"invader": {"destroyed": 40}, "pole": {}}
    for _bound in range(3):
        replies = dict.fromkeys(chance.sample(players, 7), True)
        for _change in range(6):
            before = tables_of(table.state)
            fill_tables(table, replies)
            after, entries = tables_of(table.state), table.entries
            seated = sorted(player for seats in after.values() for seat in seats for player in seat)
            assert seated == sorted(player for player in replies if replies[player])
            assert all(id in after for id, seats in before.items() if all(replies.get(seat[0]) for seat in seats))
            fill_tables(table, replies)
            assert table.entries == entries
            replies[player] = not replies.get(player := chance.choice(players))
        for battle in after:
            table.send("umpire", {"type": "report", "battle": battle, "confirm": True, **result})
        table.take(scenario.club_night.season.close(table.state), SYSTEM)
        table.drain()
    invariants.check_viewers(table, table.events, chance)
    first = next(event.battle.id for event in table.events if event.type == "result_reported")
    other = {"winner": "defender"} if preset else {"invader": {}, "pole": {"destroyed": 90}}
    standing = table.state.but(oversight=None)
    for figures in (other, result):
        table.send("umpire", {"type": "amend", "battle": first, "reason": "A slip", **figures})
        table.drain()
    assert table.state.but(oversight=None) == standing
    invariants.check_ledger(table)
