"""Who may report a result, confirm it, dispute it or call its battle off, whatever the result consists of."""

from collections.abc import Iterator
from typing import Literal

from scenarios.battles import seats
from scenarios.battles.actions import Cancel, Dispute, KeepBattle
from scenarios.battles.state import B, BattleGame, CalledOffBy, R
from scenarios.core.i18n import _
from scenarios.core.messages import Objection
from scenarios.core.people import SYSTEM, Viewer


def _against_changing(state: BattleGame[R, B], battle: B, seen: int | None) -> Objection | None:
    if battle.status == "cancelled":
        text = _("This battle has been cancelled.")
    elif not battle.unconfirmed:
        text = _("This battle's result is already confirmed. Only the umpire can change it, by a correction.")
    elif seen not in (None, battle.revision):
        text = _("This battle's result has changed since you opened the page. Look at it before you go on.")
    else:
        return None
    return Objection("state", state.BATTLE_RULE, text)


def against_reporting(state: BattleGame[R, B], battle: B, role: R | None, seen: int | None) -> Objection | None:
    """Return why this seat cannot report now, given the revision that it saw."""
    if objection := _against_changing(state, battle, seen):
        return objection
    if battle.status == "reported" and role not in (None, battle.reported_by):
        text = _("A result has been reported already. Confirm it, or dispute it.")
    elif battle.status == "reported" and seen is None:
        text = _("A result has been reported already. To replace it, send the battle's revision with yours.")
    else:
        return None
    return Objection("state", state.BATTLE_RULE, text)


def may_report(state: BattleGame[R, B], battle: B, viewer: Viewer) -> bool:
    seat = state.seat(battle, viewer.player)
    return (seat is not None or viewer.umpire) and not against_reporting(state, battle, seat, battle.revision)


def against_settling(state: BattleGame[R, B], battle: B, confirm: bool, actor: Viewer) -> Iterator[Objection]:
    if confirm and state.seat(battle, actor.player):
        yield Objection("who", state.BATTLE_RULE, _("You cannot confirm your own report. Your opponent does that."))


def against_answering(state: BattleGame[R, B], battle: B, role: R | None, seen: int | None) -> Objection | None:
    """Return why this seat can neither confirm nor dispute now."""
    if objection := _against_changing(state, battle, seen):
        return objection
    if battle.status == "booked":
        return Objection("state", state.BATTLE_RULE, _("No result has been reported yet."))
    if role and role == battle.reported_by:
        text = _("You cannot confirm or dispute your own report. Your opponent does that.")
        return Objection("who", state.BATTLE_RULE, text)
    return None


def may_confirm(state: BattleGame[R, B], battle: B, viewer: Viewer) -> bool:
    seat = state.seat(battle, viewer.player)
    return (seat is not None or viewer.umpire) and not against_answering(state, battle, seat, None)


def confirmed_by(role: R | None, actor: Viewer) -> R | Literal["close", "umpire"]:
    return role or ("close" if actor is SYSTEM else "umpire")


def check_dispute(state: BattleGame[R, B], action: Dispute, actor: Viewer) -> Iterator[Objection]:
    battle, role = seats.own_battle(state, action.battle, actor)
    if objection := against_answering(state, battle, role, action.revision):
        yield objection
    elif battle.status == "disputed":
        yield Objection("state", state.BATTLE_RULE, _("This result is disputed already."))


def check_cancel(state: BattleGame[R, B], action: Cancel, actor: Viewer) -> Iterator[Objection]:
    battle, role = seats.own_battle(state, action.battle, actor)
    if objection := _against_changing(state, battle, action.revision):
        yield objection
    elif role and battle.cancel_asked_by == role and not cancels_alone(state, battle, actor):
        text = _("You have asked to cancel already. Your opponent has to agree.")
        yield Objection("state", state.BATTLE_RULE, text)


def may_cancel(state: BattleGame[R, B], battle: B, viewer: Viewer) -> bool:
    has_a_say = battle.unconfirmed and (viewer.umpire or state.seat(battle, viewer.player) is not None)
    return has_a_say and not any(check_cancel(state, Cancel(battle=battle.id), viewer))


def called_off_by(state: BattleGame[R, B], battle: B, actor: Viewer) -> CalledOffBy | None:
    """Return on what ground the actor's `cancel` calls the battle off, or None if it only asks his opponent."""
    if actor is SYSTEM:
        return "absent"
    # An umpire may call off his own battle when his opponent stays away, but not once there is a result to dodge.
    if actor.umpire and (battle.status == "booked" or state.seat(battle, actor.player) is None):
        return "umpire"
    if state.deserted(battle) and state.plays(actor.player):
        return "left"
    return "players" if battle.cancel_asked_by else None


def cancels_alone(state: BattleGame[R, B], battle: B, actor: Viewer) -> bool:
    """Return whether the actor needs nobody's agreement to call the battle off."""
    has_a_say = actor.umpire or state.seat(battle, actor.player) is not None
    return has_a_say and called_off_by(state, battle, actor) in ("umpire", "left")


def check_keep(state: BattleGame[R, B], action: KeepBattle, actor: Viewer) -> Iterator[Objection]:
    battle, _role = seats.own_battle(state, action.battle, actor)
    if battle.cancel_asked_by is None:
        yield Objection("state", state.BATTLE_RULE, _("Nobody is asking to call this battle off."))
