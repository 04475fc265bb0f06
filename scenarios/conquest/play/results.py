"""Q6: declaring a result, answering it, and calling a battle off."""

from collections.abc import Iterator

from scenarios.battles import answering
from scenarios.battles.actions import Cancel, Dispute, KeepBattle
from scenarios.battles.seats import own_battle
from scenarios.conquest.messages import actions as a
from scenarios.conquest.messages import events as e
from scenarios.conquest.pack import ConquestPack
from scenarios.conquest.play import booking, naming
from scenarios.conquest.state import ROLES, Battle, Fight, Result, State
from scenarios.core.contract import Dice
from scenarios.core.i18n import _
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import Viewer


def check_declared(pack: ConquestPack, declared: a.Declared) -> None:
    """Refuse a result that the pack does not know."""
    if declared.winner and declared.result:
        naming.one_of(pack.results, declared.result, "Q6", "result")
    elif declared.result not in (None, "draw"):
        raise Refusal(Objection("input", "Q6", _("A draw has no grade. Name a winner, or leave it out."), "result"))
    for role, figures in declared.tallies.items():
        for id, figure in figures.items():
            tally = naming.one_of(pack.tallies, id, "Q6", f"tallies.{role}.{id}")
            if figure > tally.most:
                words = {"figure": figure, "tally": tally.name, "most": tally.most}
                text = _("{figure:,} is too high for {tally}: the most is {most:,}.", **words)
                raise Refusal(Objection("input", "Q6", text, f"tallies.{role}.{id}"))


def stored(declared: a.Declared, usual_grade: str) -> Result:
    """Return a declared result in the one form in which it is stored."""
    grade = (declared.result or usual_grade) if declared.winner else None
    given = {role: {id: n for id, n in sorted(declared.tallies.get(role, {}).items()) if n} for role in ROLES}
    return Result(winner=declared.winner, grade=grade, tallies={role: each for role, each in given.items() if each})


def check_report(state: State, action: a.ConquestReport, actor: Viewer) -> Iterator[Objection]:
    battle, role = own_battle(state, action.battle, actor)
    if objection := answering.against_reporting(state, battle, role, action.revision):
        raise Refusal(objection)
    check_declared(state.pack, action)
    return answering.against_settling(state, battle, action.confirm, actor)


def _reported(
    state: State, battle: Battle, action: a.ConquestReport | a.ConquestAlreadyPlayed, actor: Viewer
) -> Iterator[Event]:
    fight = Fight.of(battle)
    role, usual = state.seat(battle, actor.player), state.pack.usual_grade
    yield e.ResultReported(battle=fight, role=role, result=stored(action, usual), usual_grade=usual)
    if action.confirm:
        yield e.ResultConfirmed(battle=fight, by="umpire")


def report(state: State, action: a.ConquestReport, actor: Viewer, dice: Dice) -> Iterator[Event]:
    return _reported(state, state.battles[action.battle], action, actor)


def check_played(state: State, action: a.ConquestAlreadyPlayed, actor: Viewer) -> Iterator[Objection]:
    objections = [*booking.against_bound(state, action.bound), *booking.against_pairing(state, action, actor)]
    yield from objections
    if all(each.waivable for each in objections):
        check_declared(state.pack, action)
        yield from answering.against_settling(state, booking.drawn_up(state, action), action.confirm, actor)


def played(state: State, action: a.ConquestAlreadyPlayed, actor: Viewer, dice: Dice) -> Iterator[Event]:
    """Book and report at once. No mission is rolled, since the battle has been fought."""
    battle = booking.drawn_up(state, action)
    yield booking.booked(battle)
    yield from _reported(state, battle, action, actor)


def check_confirm(state: State, action: a.ConquestConfirm, actor: Viewer) -> Iterator[Objection]:
    battle, role = own_battle(state, action.battle, actor)
    if objection := answering.against_answering(state, battle, role, action.revision):
        yield objection


def confirm(state: State, action: a.ConquestConfirm, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, role = own_battle(state, action.battle, actor)
    yield e.ResultConfirmed(battle=Fight.of(battle), by=answering.confirmed_by(role, actor))


def dispute(state: State, action: Dispute, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, role = own_battle(state, action.battle, actor)
    yield e.ResultDisputed(battle=Fight.of(battle), role=role, reason=action.reason)


def cancel(state: State, action: Cancel, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, role = own_battle(state, action.battle, actor)
    by = answering.called_off_by(state, battle, actor)
    yield e.BattleCancelled(battle=Fight.of(battle), by=by) if by else e.CancelAsked(battle=Fight.of(battle), role=role)


def keep(state: State, action: KeepBattle, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, role = own_battle(state, action.battle, actor)
    yield e.BattleKept(battle=Fight.of(battle), role=role)
