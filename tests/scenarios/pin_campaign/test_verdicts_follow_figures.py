"""A campaign whose house rules were changed, and whose figures were mistyped and amended, ends as one that was right.

A random club plays with the right values from the start. Its twin takes the same steps, but its umpire keeps changing
the house rules and its players keep mistyping. Each is put right only when the rules say that it is about to matter.
"""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from scenarios.battles.actions import Resolve
from scenarios.core.messages import Refusal
from scenarios.registry import SCENARIOS
from tests.scenarios.pin_campaign.profile import NO_LISTS, PROFILE, SPIES
from tests.scenarios.profiles import Run
from tests.scenarios.random_campaign import RandomCampaign
from tests.scenarios.table import KeyedDice, Table

POLAND = SCENARIOS["poland-1939"]
SEEDS = range(6)
MOVES = 70
WHY = {"reason": "Agreed", "waive": True}
VALUES = {
    "points": (600, 1000, 1500),
    "advance": ("linked", "nearest"),
    "poles_against_own_side": (True, False),
    "blitzkrieg_returns": (True, False),
    "winning_draw_counts": (True, False),
    "negation_costs_pin": (True, False),
    "lists_required": (True, False),
    "last_bound": (None, 500),
    "winner_by": ("pins", "pins_per_battle"),
}
JUDGING = ("blitzkrieg_returns", "winning_draw_counts", "negation_costs_pin")
BEARS_ON = {
    "book": ("points", "advance", "poles_against_own_side"),  # P3: booking fixes the terms.
    "report": ("lists_required",),  # P21
    "confirm": JUDGING,  # P9, P13 and P14
    "close_bound": JUDGING,  # P4: the close confirms.
    "end_campaign": (*JUDGING, "winner_by"),  # P27
}
NEEDS_THE_TRUTH = ("jump_off", "book", "enter_roll", "negate", "change_signposts")
"""These are chosen from pins, stances and awards, and what was chosen at the table stands."""


@cache
def played_rightly(seed):
    """Returns the table at the end, and each step that led there."""
    shuns = (*NO_LISTS, "play_award", "declare_reconnaissance", "give_figures", "leave", "change_side")
    run = Run(seed, players=3, table_dice=seed % 2 == 1, faces=SPIES, shuns=shuns, leaning={"conceded": None})
    campaign, steps = RandomCampaign(POLAND, PROFILE, run), []
    table, chance = campaign.table, Random(seed)
    first = table.fork()
    for move in range(MOVES + 1):
        ending = {"type": "end_campaign", "bound": table.state.bound}
        who, sent = ("umpire", ending) if move == MOVES else campaign.next_move()
        if sent["type"] == "report":
            # Close results, so that every band and the house rule on draws come up.
            sent |= {role: {"destroyed": chance.choice((0, 30, 60, 200))} for role in ("invader", "pole")}
        steps.append((who, sent, table.fork()))
        table.send(who, sent)
        table.drain()
    return first, steps, table


class Twin:
    def __init__(self, seed, scenario):
        first, self.steps, self.right = played_rightly(seed)
        self.chance, self.rules = Random(seed), first.state.rules.model_dump()
        dice = KeyedDice(lambda sides: self.chance.randint(1, sides), first.dice.at_table)
        dice.rolled = {} if dice.at_table else self.right.dice.rolled
        self.table = Table(scenario, self.rules | {name: self.chance.choice(VALUES[name]) for name in VALUES}, dice)
        for number, person in sorted(first.names.people.items()):
            self.table.seat(person.username, first.state.side_of(number), umpire=number in first.umpires)
        self.urgent, self.harmless, self.mistyped = [], [], {}

    def play(self):
        for who, sent, before in self.steps:
            if sent["type"] in NEEDS_THE_TRUTH:
                self.put_right(self.urgent)
            self.change_rules(BEARS_ON.get(sent["type"], ()))
            self.table.send(who, getattr(self, sent["type"], lambda sent, before: sent)(sent, before))
            self.table.drain()
        self.put_right(self.urgent)
        self.put_right(self.harmless)
        return self.table

    def change_rules(self, needed):
        wanted = {(name := self.chance.choice(list(VALUES))): self.chance.choice(VALUES[name])}
        for rule, value in (wanted | {name: self.rules[name] for name in needed}).items():
            # It is refused if it stands already, or if invaders may have chosen to negate.
            with suppress(Refusal):
                self.table.send("umpire", {"type": "change_house_rule", "rule": rule, "value": value, **WHY})

    def put_right(self, amendments):
        while amendments:
            self.table.send("umpire", amendments.pop(self.chance.randrange(len(amendments))) | WHY)
            self.table.drain()

    def book(self, sent, before):
        battle, points = before.state.next_battle, self.rules["points"]
        if self.right.folded().battles[battle].facts.status == "cancelled" or self.chance.random() < 0.5:
            return sent
        self.harmless.append({"type": "amend_points", "battle": battle, "points": points})
        return sent | {"points": points + 500}

    def confirm(self, sent, before):
        self.note_confirmed([sent["battle"]])
        return sent

    def close_bound(self, sent, before):
        self.note_confirmed([battle.id for battle in before.state.tonight if battle.undisputed])
        return sent

    end_campaign = close_bound

    def note_confirmed(self, battles):
        for amendments, amendment in (self.mistyped.pop(battle) for battle in battles):
            amendments.append(amendment)

    def report(self, sent, before):
        """Either both scores are too high, which changes no margin, or the two sides' figures are mixed up."""
        right = {role: sent[role] for role in ("invader", "pole")}
        harmless = self.chance.random() < 0.3
        wrong = {role: {"destroyed": tally["destroyed"] + 7} for role, tally in right.items()}
        wrong = wrong if harmless else {"invader": wrong["pole"], "pole": {"destroyed": right["invader"]["destroyed"]}}
        amendment = {"type": "amend", "battle": sent["battle"], **right}
        self.mistyped[sent["battle"]] = (self.harmless if harmless else self.urgent, amendment)
        return sent | wrong

    def enter_roll(self, sent, before):
        """The same roll may have another key here, since an amended die gives its award a new id."""
        meant = next(roll for roll in before.state.owed if roll.key == sent["key"])
        alike = (roll for roll in self.table.state.owed if (roll.battle, roll.role) == (meant.battle, meant.role))
        key = meant.key if meant.purpose == "award" else next(alike).key
        if meant.purpose != "award" or self.chance.random() < 0.5:
            return sent | {"key": key}
        self.urgent.append({"type": "amend_roll", "battle": meant.battle, "key": key, "value": sent["value"]})
        return sent | {"value": (sent["value"] + 40) % 100 + 1}


def outcome(table):
    """Nothing is rolled after the end, so a victory that is amended in then has its awards once play goes on."""
    story, view, reopened = table.folded(), table.view("umpire"), table.fork()
    reopened.send("umpire", {"type": "reopen", **WHY})
    reopened.drain()
    held = reopened.view("umpire")["commands"]
    commands = [each | {"awards": sorted(award["kind"] for award in each["awards"])} for each in held]
    battles = {
        number: (
            b.status,
            b.result if b.verdict else None,
            b.verdict,
            b.fate,
            b.allowance("invader"),
            b.allowance("pole"),
        )
        for number, b in ((number, record.facts) for number, record in story.battles.items())
    }
    pins = {bound: state.pins for bound, state in story.closed.items()}
    return view["ending"], view["pins"], view["pin_counts"], commands, battles, pins


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_changed_rules_and_amended_figures_end_as_the_right_ones_do(seed):
    twin = Twin(seed, POLAND)
    assert outcome(twin.play()) == outcome(twin.right)
    assert {"change_house_rule", "amend"} <= {entry.action.type for entry in twin.table.entries}


@pytest.mark.parametrize("seed", SEEDS)
def test_reopening_to_compare_the_invaders_another_way_ends_as_if_they_always_were(seed):
    first, steps, right = played_rightly(seed)
    other = next(each for each in VALUES["winner_by"] if each != first.state.rules.winner_by)
    change = {"type": "change_house_rule", "rule": "winner_by", "value": other, **WHY}
    always, late = steps[-1][2].fork(), right.fork()
    late.send("umpire", {"type": "reopen", **WHY})
    for table in (always, late):
        table.send("umpire", change)
        table.send("umpire", {"type": "end_campaign", "bound": table.state.bound})
    assert late.state.ending == always.state.ending


def test_the_comparison_fails_if_a_stored_score_outlives_its_figures():
    def keeping_scores(state, action, said, dice):
        afresh = POLAND.corrections.redo(state, action, said, dice)
        if not isinstance(action, Resolve):
            return afresh
        return (afresh[0].but(verdict=afresh[0].verdict.but(score=said[0].verdict.score)), *afresh[1:])

    twin = Twin(0, replace(POLAND, corrections=replace(POLAND.corrections, redo=keeping_scores)))
    assert outcome(twin.play()) != outcome(twin.right)
