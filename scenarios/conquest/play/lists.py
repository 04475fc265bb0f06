"""Q16: force lists, which are secret until the result is confirmed."""

from collections.abc import Iterator

from scenarios.battles.seats import own_battle
from scenarios.conquest.messages import actions as a
from scenarios.conquest.messages import events as e
from scenarios.conquest.state import ArmyList, Battle, Fight, Role, State
from scenarios.core.contract import Dice
from scenarios.core.i18n import _
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import Viewer


def sees(state: State, players: tuple[int, ...], viewer: Viewer) -> bool:
    """Return whether a viewer may see and change the list of these players. An umpire who has played must ask."""
    return viewer.player in players or state.oversight.neutral(viewer) or state.oversight.looks_at(players, viewer)


def shown(state: State, battle: Battle, role: Role, viewer: Viewer) -> ArmyList | None:
    if battle.unconfirmed and sees(state, battle.seats[role].players, viewer):
        return state.secret_lists.get(battle.id, {}).get(role)
    return battle.lists.get(role)


def _seat(state: State, action: a.ConquestSaveList, actor: Viewer) -> tuple[Battle, Role, int]:
    """Return the battle, the seat and its list's revision."""
    battle, seat = own_battle(state, action.battle, actor)
    role = action.role or seat
    if not state.rules.force_lists:
        raise Refusal(Objection("state", "Q16", _("This campaign has no force lists.")))
    if role is None:
        raise Refusal(Objection("input", "Q16", _("Say whose it is: the attacker's or the defender's."), "role"))
    if not battle.unconfirmed:
        raise Refusal(Objection("state", "Q16", _("This battle is over, and its lists never change.")))
    if not sees(state, battle.seats[role].players, actor):
        raise Refusal(Objection("who", "Q16", _("That list is another player's secret.")))
    filed = shown(state, battle, role, actor)
    return battle, role, filed.revision if filed else 0


def check(state: State, action: a.ConquestSaveList, actor: Viewer) -> Iterator[Objection]:
    if action.revision not in (None, _seat(state, action, actor)[2]):
        yield Objection("state", "Q16", _("This list has changed since you opened it. Look at it before you go on."))


def save(state: State, action: a.ConquestSaveList, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, role, revision = _seat(state, action, actor)
    yield e.ListSaved(battle=Fight.of(battle), role=role, force=ArmyList(units=action.units, revision=revision + 1))
