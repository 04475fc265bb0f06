"""What is always true of a pin campaign."""

import re
from collections import Counter

from scenarios.pin_campaign.messages import events as e


def _unique(items):
    return not [item for item, count in Counter(items).items() if count > 1]


def check_any_state(state):
    """These hold after a correction too, which can leave a battle standing that could not now be booked."""
    for town, pin in state.pins.items():
        assert town == pin.town
        assert town in state.board.town
        assert pin.side == (state.commands[pin.command].side if pin.command else state.defender)
    commands = state.commands.values()
    assert _unique(command.player for command in commands if command.stance and not command.retired)
    assert _unique(award.id for command in commands for award in command.awards)
    assert all((command.stance is None) == (command.side == state.defender) for command in commands)
    assert sum(c.record.wins for c in commands) == sum(c.record.losses for c in commands)
    assert sum(c.record.fought for c in commands if c.stance) == sum(c.record.fought for c in commands if not c.stance)
    assert all(roll.battle in state.battles for roll in state.owed)
    assert _unique(roll.key for roll in state.owed)
    assert len(state.pin_counts) == state.bound - 1 + state.ended
    provisional = {battle.id: battle.claim.side for battle in state.provisional}
    for own, target in state.negations.items():
        assert len({provisional[own], provisional[target], state.defender}) == 3
    for battle in state.battles.values():
        assert state.commander(battle, "invader").player != state.commander(battle, "pole").player
        assert min(battle.allowance("invader"), battle.allowance("pole")) >= 0
        assert (battle.verdict is not None) == (battle.status == "resolved")
        if battle.verdict and not state.ended:
            owed = sum(roll.battle == battle.id for roll in state.owed)
            assert len(battle.rolls) + owed == battle.verdict.rolls
    if state.ended:
        assert not state.owed
        assert not provisional
        assert not any(battle.unfinished for battle in state.tonight)


def check_step(step):
    before, after = step.before, step.after
    check_any_state(after)
    assert _unique(battle.terms.commands.invader for battle in after.tonight)
    assert _unique(battle.terms.town for battle in after.tonight)
    assert _unique(
        award.id
        for battle in after.tonight
        if battle.unfinished
        for award in (*battle.terms.brought.invader, *battle.terms.brought.pole)
        if after.award[award.kind].lasts == "next_battle"
    )
    assert after.rules.poles_against_own_side or not any(battle.terms.own_side for battle in after.tonight)
    assert after.bound <= (after.rules.last_bound or after.bound)
    placed = [event.pin for event in step.events if isinstance(event, e.PinPlaced | e.JumpedOff)]
    assert _unique(pin.town for pin in placed)
    assert after.pins == before.pins | {pin.town: pin for pin in placed}
    for pin in placed:
        was = before.pins.get(pin.town)
        assert (was is not None and was.side != after.defender) == (pin.side == after.defender)
    for number, battle in before.battles.items():
        assert after.battles.get(number, battle).terms == battle.terms
    for command in before.commands.values():
        moved = (command.stance, after.commands[command.id].stance)
        assert set(moved) != {"blitzkrieg", "defending"}
        assert after.rules.blitzkrieg_returns or moved != ("meeting", "blitzkrieg")


def check_preview(before, username, sent, after, steps):
    """A close does what its preview said, unless the preview warned that some choices were hidden."""
    if sent["type"] not in ("close_bound", "end_campaign"):
        return
    said, events = before.preview(username, sent), [event for step in steps for event in step.events]

    def count(words):
        return sum(words in line for line in said)

    assert count("undisputed result") == sum(isinstance(event, e.ResultConfirmed) for event in events)
    assert count("is called off") == sum(isinstance(event, e.BattleCancelled) for event in events)
    assert count("into the next bound") == next(x.carried for x in events if isinstance(x, e.BoundClosed))
    assert count(" opens.") == (not after.state.ended)
    won = [event.verdict.rolls for event in events if isinstance(event, e.BattleResolved) and event.verdict.rolls]
    assert count(" rolls for ") == (0 if after.state.ended and after.state.table_dice else len(won))
    waiting = {roll.key for roll in before.state.owed} & {roll.key for roll in after.state.owed}
    assert sum(int(line.split()[0]) for line in said if "not been thrown" in line) == len(waiting)
    if not count("hidden from you"):
        pins = after.log(username, [event for event in events if isinstance(event, e.PinPlaced | e.PinNegated)])
        told = [f"{line.text}. {line.detail}".strip() for line in pins]
        assert [line for line in said if re.search(" falls to | retakes | negates ", line)] == told
        for line in after.log(username, [event for event in events if isinstance(event, e.CampaignEnded)]):
            assert said[-1] == f"{line.text}. {line.detail}"
