"""Q11: the rolls that are owed, who may enter them, and the tables that the umpire calls for."""

from collections.abc import Iterator

from scenarios.battles.actions import EnterRoll, Roll
from scenarios.battles.seats import acting_for
from scenarios.conquest.messages import actions as a
from scenarios.conquest.messages import events as e
from scenarios.conquest.pack import BonusEffect, CounterEffect, Handful
from scenarios.conquest.play import naming, rewards
from scenarios.conquest.play.rolling import Roller, Rolling, total_of
from scenarios.conquest.state import Owed, State
from scenarios.core.contract import Dice
from scenarios.core.i18n import _
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import Viewer


def throwers(state: State, roll: Owed) -> tuple[int, ...]:
    """Return the players who may throw a roll. The umpire always may, and alone throws one that is for everyone."""
    if roll.battle and not roll.role:
        return (*roll.battle.players["attacker"], *roll.battle.players["defender"])
    if not roll.to.as_sides:
        return roll.to.players
    return state.members(roll.to.sides[0]) if len(roll.to.sides) == 1 else ()


def can_score(state: State, roll: Owed) -> bool:
    """Return whether a roll could change a score."""
    if roll.table is None:
        return state.pack.counter[roll.counter or ""].scores
    effects = (row.effect for row in state.table_of(roll).rows if row.effect)
    return any(
        state.pack.counter[effect.counter].scores if isinstance(effect, CounterEffect) else True
        for effect in effects
        if not isinstance(effect, BonusEffect)
    )


def to_throw(state: State) -> list[Owed]:
    """Return the rolls that wait for the table. After the end, only those that could change the winner still do."""
    return [roll for roll in state.owed.values() if not roll.automatic and (not state.ended or can_score(state, roll))]


def _entered(state: State, action: EnterRoll, actor: Viewer) -> Owed:
    player = acting_for(state, action.player, actor, "Q11")
    waiting = [roll for roll in to_throw(state) if action.key in (None, roll.key)]
    for roll in waiting:
        if player in throwers(state, roll) or (action.key and actor.umpire):
            return roll
    if waiting and action.key:
        raise Refusal(Objection("who", "Q11", _("That roll is another player's to throw.")))
    text = _("That roll is not owed. If it has been entered already, the first figure stands.")
    raise Refusal(Objection("state", "Q11", text))


def against_total(dice: str, typed: int) -> Iterator[Objection]:
    totals = Handful.of(dice).totals
    if total_of(dice, typed) not in totals:
        words = {"dice": dice, "least": totals[0], "most": totals[-1], "value": typed}
        yield Objection("input", "Q11", _("{dice} gives {least} to {most}, so it cannot be {value}.", **words), "value")


def check_enter(state: State, action: EnterRoll, actor: Viewer) -> Iterator[Objection]:
    return against_total(_entered(state, action, actor).dice, action.value)


def enter(state: State, action: EnterRoll, actor: Viewer, dice: Dice) -> Iterator[Event]:
    roll = _entered(state, action, actor)
    throw = Rolling(state, dice).throw(roll, total_of(roll.dice, action.value))
    assert throw
    return rewards.settled(state, roll, throw)


def roll_owed(state: State, action: Roll, actor: Viewer, dice: Dice) -> Iterator[Event]:
    return rewards.rolled(state, state.owed[action.key], Rolling(state, dice))


def check_call(state: State, action: a.RollOnTable, actor: Viewer) -> Iterator[Objection]:
    if not actor.umpire:
        raise Refusal(Objection("who", "Q11", _("Only the umpire can call for a roll on a table.")))
    naming.one_of(rewards.tables_for(state, "umpire"), action.table, "Q11", "table")
    if action.side or action.player:
        naming.owner(state, action, actor, "Q11")
    elif not state.sides:
        yield Objection("state", "Q11", _("Nobody has joined yet."))


def called(state: State, action: a.RollOnTable, roller: Roller) -> Iterator[Event]:
    if action.player:
        to = rewards.to_player(state, action.player)
    else:
        to = rewards.to_sides(state, *([action.side] if action.side else state.sides))
    yield e.TableCalled(table=action.table)
    roll = rewards.table_roll(state, state.pack.table[action.table], f"umpire.{state.serial + 1}", to)
    yield from rewards.rolled(state, roll, roller)


def call(state: State, action: a.RollOnTable, actor: Viewer, dice: Dice) -> Iterator[Event]:
    return called(state, action, Rolling(state, dice))
