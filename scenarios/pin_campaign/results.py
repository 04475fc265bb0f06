"""P3: one player reports a result, and the other confirms or disputes it."""

from collections.abc import Iterator

from scenarios.contract import Dice
from scenarios.messages import Event, Objection
from scenarios.people import SYSTEM, Viewer
from scenarios.pin_campaign import awards, scoring, seats
from scenarios.pin_campaign.actions import Confirm, Dispute, Report
from scenarios.pin_campaign.events import Fight, ResultConfirmed, ResultDisputed, ResultReported
from scenarios.pin_campaign.pack import ROLES
from scenarios.pin_campaign.state import Battle, Result, State
from scenarios.words import _


def against_changing(battle: Battle, seen: int | None) -> Objection | None:
    if battle.status == "cancelled":
        text = _("This battle has been cancelled.")
    elif not battle.unconfirmed:
        text = _("This battle's result is already confirmed. Only the umpire can change it, by a correction.")
    elif seen not in (None, battle.revision):
        text = _("This battle's result has changed since you opened the page. Look at it before you go on.")
    else:
        return None
    return Objection("state", "P3", text)


def against_result(state: State, battle: Battle, result: Result) -> Iterator[Objection]:
    yield from scoring.impossibilities(state, battle, result)
    if set(result.spent) - {award.id for role in ROLES for award in awards.askable(state, battle, role)}:
        text = _("Only a loan, or an award that waits to be played, can be marked, and only if it was there.")
        yield Objection("input", "P15", text, "spent")


def against_settling(state: State, battle: Battle, confirm: bool, actor: Viewer) -> Iterator[Objection]:
    if confirm and state.seat(battle, actor.player):
        yield Objection("who", "P3", _("You cannot confirm your own report. Your opponent does that."))


def check_report(state: State, action: Report, actor: Viewer) -> Iterator[Objection]:
    battle, role = seats.own_battle(state, action.battle, actor)
    if objection := against_changing(battle, action.revision):
        yield objection
    elif battle.status == "reported" and role not in (None, battle.reported_by):
        yield Objection("state", "P3", _("A result has been reported already. Confirm it, or dispute it."))
    elif battle.status == "reported" and action.revision is None:
        text = _("A result has been reported already. To replace it, send the battle's revision with yours.")
        yield Objection("state", "P3", text)
    else:
        yield from against_result(state, battle, action.as_result())
        yield from against_settling(state, battle, action.confirm, actor)


def report(state: State, action: Report, actor: Viewer, dice: Dice) -> Iterator[Event]:
    return reported(state, state.battles[action.battle], action.as_result(), action.confirm, actor)


def reported(state: State, battle: Battle, result: Result, confirm: bool, actor: Viewer) -> Iterator[Event]:
    yield ResultReported(battle=Fight.of(battle), role=state.seat(battle, actor.player), result=result)
    if confirm:
        yield ResultConfirmed(battle=Fight.of(battle), by="umpire")


def check_answer(state: State, action: Confirm | Dispute, actor: Viewer) -> Iterator[Objection]:
    battle, role = seats.own_battle(state, action.battle, actor)
    if objection := against_changing(battle, action.revision):
        yield objection
    elif battle.status == "booked":
        yield Objection("state", "P3", _("No result has been reported yet."))
    elif role and role == battle.reported_by:
        yield Objection("who", "P3", _("You cannot confirm or dispute your own report. Your opponent does that."))
    elif isinstance(action, Dispute) and battle.status == "disputed":
        yield Objection("state", "P3", _("This result is disputed already."))


def confirm(state: State, action: Confirm, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, role = seats.own_battle(state, action.battle, actor)
    yield ResultConfirmed(battle=Fight.of(battle), by=role or ("close" if actor is SYSTEM else "umpire"))


def dispute(state: State, action: Dispute, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, role = seats.own_battle(state, action.battle, actor)
    yield ResultDisputed(battle=Fight.of(battle), role=role, reason=action.reason)
