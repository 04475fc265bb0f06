"""Proposed nights are legal and fair, and are booked whole or not at all."""

from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from scenarios.core.messages import Refusal
from scenarios.core.presentation import Ask
from scenarios.engine import timeline
from scenarios.pin_campaign.play import ground
from scenarios.pin_campaign.state import Pin
from scenarios.registry import SCENARIOS
from tests.scenarios import invariants
from tests.scenarios.pin_campaign import pin_invariants
from tests.scenarios.table import KeyedDice, Table

POLAND = SCENARIOS["poland-1939"]
SIDES = {"g": "german", "s": "soviet", "p": "polish"}


def club(names, **house_rules):
    chance = Random(1)
    table = Table(POLAND, house_rules, KeyedDice(lambda sides: chance.randint(1, sides)))
    table.seat("umpire", umpire=True)
    for name in names.split():
        table.seat(name, SIDES[name[0]])
    return table


def propose(table, names):
    records = timeline.fold_ledger(POLAND, table.start, table.events).battles.values()
    history = SimpleNamespace(battle_topics=lambda **which: [(x.number, x.bound, x.topics) for x in records])
    ask = Ask(table.state, table.viewer("umpire"), history, "", {})
    return POLAND.club_night.pairings.propose(ask, [table.names.number(name) for name in names.split()])


def pairs(proposed):
    return [(battle["invader"], battle["pole"]) for battle in proposed.action["battles"]]


def partners(proposed):
    seats = (
        battle.get(f"{role}_partners", ()) for battle in proposed.action["battles"] for role in ("invader", "pole")
    )
    return [name for seat in seats for name in seat]


def fight(table, battle, invader=0, pole=0):
    scores = {"invader": {"destroyed": invader}, "pole": {"destroyed": pole}}
    table.send("umpire", {"type": "report", "battle": battle, "confirm": True, **scores})


def close(table):
    table.send("umpire", {"type": "close_bound", "bound": table.state.bound})


def play_night(table, names):
    proposed = propose(table, names)
    table.send("umpire", proposed.action)
    for battle in table.state.tonight:
        fight(table, battle.id)
    close(table)
    return proposed


def test_in_nine_nights_each_of_nine_is_a_partner_once_and_the_poles_are_shared():
    names = "g1 g2 g3 g4 s1 s2 s3 p1 p2"
    table = club(names)
    nights = [play_night(table, names) for _ in range(9)]
    fought = [pair for night in nights for pair in pairs(night)]
    assert sorted(name for night in nights for name in partners(night)) == sorted(names.split())
    assert not [pair for pair in fought if pair[0][0] == pair[1][0]]
    # There are 26 ways to pair these people across sides, for 36 battles.
    assert max(Counter(map(frozenset, fought)).values()) == 2
    defences = Counter(pole for _invader, pole in fought)
    shares = [defences[name] for name in names.split() if name[0] != "p"]
    assert max(shares) - min(shares) <= 2


def test_two_rivals_take_turns_to_invade():
    table = club("g1 s1")
    invaders = [pairs(play_night(table, "g1 s1"))[0][0] for _ in range(4)]
    assert sorted(invaders[:2]) == sorted(invaders[2:]) == ["g1", "s1"]


def test_when_only_germans_come_the_house_rule_decides():
    allowed = propose(club("g1 g2 g3"), "g1 g2 g3")
    assert allowed.remarks == (("Both invade for the same side.",),)
    assert propose(club("g1 g2 g3", poles_against_own_side=False), "g1 g2 g3").sitting_out == ("g1", "g2", "g3")


def test_a_newcomer_commands_on_his_first_night_ahead_of_regulars():
    table = club("g1 s1 p1")
    play_night(table, "g1 s1")
    assert partners(propose(table, "g1 s1 p1")) in (["g1"], ["s1"])


@pytest.mark.parametrize(
    ("names", "house_rules", "seats"),
    [
        ("g1 p1 p2", {}, (0, 1)),
        ("g1 p1 p2 p3", {}, (1, 1)),
        ("g1 g2 g3 g4 p1", {"poles_against_own_side": False}, (3, 0)),
    ],
)
def test_those_left_over_are_partners_and_none_against_his_own_side_where_that_is_barred(names, house_rules, seats):
    table = club(names, **house_rules)
    proposed = propose(table, names)
    table.send("umpire", proposed.action)
    [battle] = table.state.tonight
    assert (len(battle.partners.invader), len(battle.partners.pole), proposed.sitting_out) == (*seats, ())


def test_a_latecomer_is_paired_with_whoever_sat_out_who_then_has_not():
    table = club("g1 g2 s1 p1")
    first = propose(table, "g1 g2 s1")
    alone = [battle | {"invader_partners": [], "pole_partners": []} for battle in first.action["battles"]]
    table.send("umpire", first.action | {"battles": alone})
    second = propose(table, "g1 g2 s1 p1")
    assert pairs(second) == [(partners(first)[0], "p1")]
    assert sorted(second.already_playing) == sorted(pairs(first)[0])
    table.send("umpire", second.action)
    close(table)
    assert [each.sat_out for each in table.state.turnout.values()] == [0] * 4


def test_someone_whose_carried_over_opponent_stays_away_can_still_defend():
    table = club("g1 s1 p1")
    table.send("umpire", propose(table, "g1 p1").action)
    close(table)
    assert pairs(propose(table, "g1 s1")) == [("s1", "g1")]


def test_someone_who_has_left_is_not_paired():
    table = club("g1 s1 p1")
    stale = propose(table, "g1 p1").action
    table.send("p1", {"type": "leave", "player": "p1"})
    for attempt in (lambda: propose(table, "g1 s1 p1"), lambda: table.send("umpire", stale)):
        with pytest.raises(Refusal, match="p1 has left"):
            attempt()


def test_with_one_open_town_left_only_one_attack_is_proposed():
    table = club("g1 g2 p1 p2")
    taken = {town: Pin(town=town, side="soviet") for town in table.state.board.town if town != "kutno"}
    table.state = table.state.but(pins=taken)
    assert [battle["town"] for battle in propose(table, "g1 g2 p1 p2").action["battles"]] == ["kutno"]


def test_one_bad_battle_books_none_and_every_fault_is_named():
    names = "g1 g2 g3 p1 p2 p3"
    table = club(names)
    action, before = propose(table, names).action, table.state
    first, second, third = action["battles"]
    second["town"], third["town"] = first["town"], "atlantis"
    with pytest.raises(Refusal) as refused:
        table.send("umpire", action)
    assert [each.field for each in refused.value.objections] == ["battles.1.town", "battles.2.town"]
    assert table.state == before


def test_one_person_is_put_at_two_tables_only_on_purpose():
    table = club("g1 g2 p1 p2")
    action = propose(table, "g1 g2 p1 p2").action
    for battle in action["battles"]:
        battle["pole"] = "p1"
    with pytest.raises(Refusal, match="p1 is at 2 tables"):
        table.send("umpire", action)
    with pytest.raises(Refusal, match="Only the umpire"):
        table.send("g1", action | {"double_up": True})
    table.send("umpire", action | {"double_up": True})
    assert table.log("p2")[-1].detail == "p2 sits out."


@pytest.mark.parametrize(
    ("players", "house_rules"), [(7, {}), (12, {"advance": "nearest"}), (30, {"poles_against_own_side": False})]
)
def test_whoever_comes_the_proposal_can_be_booked_as_it_stands(players, house_rules):
    chance = Random(players)
    names = [f"{chance.choice('ggssp')}{n}" for n in range(players)]
    table, kinds = club(" ".join(names), map="club", **house_rules), set()
    for _ in range(10):
        came = [name for name in names if chance.random() < 0.85]
        proposed = propose(table, " ".join(came))
        seated = [name for pair in pairs(proposed) for name in pair] + partners(proposed)
        assert sorted([*seated, *proposed.sitting_out, *proposed.already_playing]) == sorted(came)
        foreseen, steps = table.preview("umpire", proposed.action), table.send("umpire", proposed.action)
        assert foreseen[-1].startswith(table.log("umpire")[-1].text)
        for step in steps:
            invariants.check_stored(table, step)
            pin_invariants.check_step(step)
        if house_rules.get("poles_against_own_side", True) and ground.open_towns(table.state):
            could_invade = {c.player for c in table.state.commands.values() if c.stance}
            could_invade -= {table.state.commander(battle, "invader").player for battle in table.state.tonight}
            idle = {table.names.number(name) for name in proposed.sitting_out}
            assert len(idle) < 2 or not idle & could_invade
        for battle in table.state.tonight:
            kinds.add(battle.terms.kind)
            if chance.random() < 0.9:
                fight(table, battle.id, *chance.sample((0, 90), 2))
        close(table)
    assert kinds == {"attack", "meeting", "counter_attack"}
    table.send("umpire", {"type": "amend", "battle": 1, "invader": {"destroyed": 1}, "pole": {}, "reason": "A slip"})
    invariants.check_ledger(table)
    invariants.check_state(table)
