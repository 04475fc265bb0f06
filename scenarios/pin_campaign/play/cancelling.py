"""P3: calling a battle off takes both players, or the umpire."""

from collections.abc import Iterator

from scenarios.battles import answering
from scenarios.battles.actions import Cancel, KeepBattle
from scenarios.battles.seats import own_battle
from scenarios.battles.state import CalledOffBy
from scenarios.core.contract import Dice
from scenarios.core.messages import Event
from scenarios.core.people import Viewer
from scenarios.pin_campaign.messages.events import (
    BattleCancelled,
    BattleKept,
    CancelAsked,
    Fight,
    JumpOffWithdrawn,
)
from scenarios.pin_campaign.state import Battle, State


def cancel(state: State, action: Cancel, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, role = own_battle(state, action.battle, actor)
    if by := answering.called_off_by(state, battle, actor):
        yield from called_off(state, battle, by)
    elif role:
        yield CancelAsked(battle=Fight.of(battle), role=role)


def called_off(state: State, battle: Battle, by: CalledOffBy) -> Iterator[Event]:
    """Call a battle off. A jump-off that the opponent entered with it goes too, unless the invader has used it (P6)."""
    entered, invader = state.entered_jump_offs.get(battle.id), state.commander(battle, "invader")
    pin = state.pins.get(entered.town) if entered else None
    used = invader.record.fought or sum(each.terms.commands.invader == invader.id for each in state.tonight) > 1
    if pin and pin.jump_off and pin.command == invader.id and not used:
        yield JumpOffWithdrawn(battle=Fight.of(battle), town=pin.town)
    yield BattleCancelled(battle=Fight.of(battle), by=by)


def keep(state: State, action: KeepBattle, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, role = own_battle(state, action.battle, actor)
    yield BattleKept(battle=Fight.of(battle), role=role)
