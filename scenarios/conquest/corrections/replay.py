"""Q15: how a conquest is replayed when an old result changes. Bookings, deals, purchases and rulings stand."""

from collections.abc import Iterator, Sequence

from scenarios.battles import correcting, seats
from scenarios.battles.actions import CloseBound, EndCampaign, EnterRoll, Resolve, Roll, Void
from scenarios.conquest.messages import actions as a
from scenarios.conquest.messages import events as e
from scenarios.conquest.pack import ConquestPack
from scenarios.conquest.play import closing, resolving, results, rewards, throwing
from scenarios.conquest.play.rolling import Recorded, total_of
from scenarios.conquest.state import Result, State, Throw
from scenarios.core.contract import Dice, LedgerReader
from scenarios.core.i18n import _
from scenarios.core.messages import Action, Correction, Event, Events, Objection
from scenarios.core.people import Viewer


def find_throw(past: LedgerReader[State], key: str) -> Throw | None:
    """Return the dice that were thrown at the table under a key, if they still count."""
    events = (event for _at, entry in past.entries(f"die:{key}") for event in entry.events)
    return next((throw for event in events for throw in e.throws_in(event) if throw.key == key), None)


def _declared(was: Result, action: a.ConquestAmend) -> a.Declared:
    grade = action.result or (was.grade if action.winner else None)
    return a.Declared(
        winner=action.winner, result=grade, tallies=was.tallies if action.tallies is None else action.tallies
    )


def _standing_report(past: LedgerReader[State], battle: int) -> e.ResultReported:
    recorded = (entry.events for _at, entry in past.entries(f"battle:{battle}"))
    report: e.ResultReported = correcting.last_report(recorded, battle)
    return report


def _amended(report: e.ResultReported, action: a.ConquestAmend) -> Result:
    return results.stored(_declared(report.result, action), report.usual_grade)


def _allowing(pack: ConquestPack, report: e.ResultReported) -> ConquestPack:
    """Return the pack as a correction may use it: with nothing retired, and with room for the figures reported."""
    seats = [*report.result.tallies.values(), *(report.first.tallies.values() if report.first else ())]
    tallies = (
        each.but(retired=False, most=max([each.most, *(seat.get(each.id, 0) for seat in seats)]))
        for each in pack.tallies
    )
    return pack.but(results=tuple(each.but(retired=False) for each in pack.results), tallies=tuple(tallies))


def check(past: LedgerReader[State], action: Correction, actor: Viewer) -> Iterator[Objection]:
    assert isinstance(action, a.Amendment)
    if isinstance(action, a.ConquestAmendRoll):
        yield from _against_roll(past, action)
    elif (battle := past.state.of_any_age(action.battle, past.battle)) is None:
        yield seats.no_such_battle(action.battle)
    elif not (battle.correctable and battle.result):
        yield Objection("state", "Q15", _("That battle has no confirmed result to correct."))
    elif isinstance(action, a.ConquestAmend):
        report = _standing_report(past, battle.id)
        results.check_declared(_allowing(past.state.pack, report), _declared(battle.result, action))
        if _amended(report, action) == battle.result:
            yield Objection("input", "Q15", _("That is the result that stands already."))


def _against_roll(past: LedgerReader[State], action: a.ConquestAmendRoll) -> Iterator[Objection]:
    throw = find_throw(past, action.key)
    if not past.state.table_dice:
        yield Objection("state", "Q15", _("The server rolled those dice, and its rolls never change."))
    elif throw is None:
        yield Objection("input", "Q15", _("No dice that still count were thrown under that key."), "key")
    elif total_of(throw.dice, action.value) == throw.total:
        yield Objection("input", "Q15", _("That is the roll that stands already."), "value")
    else:
        yield from throwing.against_total(throw.dice, action.value)


def topic(action: Correction) -> str:
    assert isinstance(action, a.Amendment)
    return f"die:{action.key}" if isinstance(action, a.ConquestAmendRoll) else f"battle:{action.battle}"


def revise(action: Correction, recorded: Sequence[Events]) -> Sequence[Events]:
    assert isinstance(action, a.Amendment)
    if isinstance(action, a.ConquestAmendRoll):
        return [tuple(_retyped(event, action) for event in events) for events in recorded]
    if isinstance(action, Void):
        return correcting.voided(recorded, action.battle, e.ResultStruckOut)
    return correcting.amended(recorded, action.battle, lambda report: _amended(report, action))


def _retyped(event: Event, action: a.ConquestAmendRoll) -> Event:
    """Return the event with only the dice changed. `redo` then works out what follows from them."""

    def mended(throw: Throw) -> Throw:
        return throw.but(faces=(total_of(throw.dice, action.value),)) if throw.key == action.key else throw

    if isinstance(event, e.TableRolled):
        return event.but(roll=event.roll.but(throw=mended(event.roll.throw)))
    if isinstance(event, e.CounterChanged):
        return event.but(incomes=tuple(each.but(throw=each.throw and mended(each.throw)) for each in event.incomes))
    return event


def redo(state: State, action: Action, recorded: Events, dice: Dice) -> Events:
    match action:
        case Resolve() if action.battle in state.confirmed:
            battle = state.battles[action.battle]
            assert battle.result
            return tuple(resolving.resolved(state, battle, battle.result, Recorded(recorded, dice)))
        case Resolve():
            return ()
        case Roll() | EnterRoll():
            throws = (throw for event in recorded for throw in e.throws_in(event) if throw.key in state.owed)
            return tuple(event for throw in throws for event in rewards.settled(state, state.owed[throw.key], throw))
        case a.RollOnTable():
            return tuple(throwing.called(state, action, Recorded(recorded, dice)))
        case CloseBound() | EndCampaign():
            deserted = correcting.deserted_at_close(recorded)
            ended = isinstance(recorded[-1], e.CampaignEnded)
            return tuple(closing.closed(state, Recorded(recorded, dice), deserted, ending=ended))
    return recorded


def trace(past: LedgerReader[State], state: State, action: Correction) -> Iterator[Event]:
    assert isinstance(action, a.Amendment)
    if isinstance(action, a.ConquestAmendRoll):
        throw = find_throw(past, action.key)
        assert throw, "the correction has been checked"
        yield e.RollCorrected(was=throw, total=total_of(throw.dice, action.value), reason=action.reason)
        return
    report = _standing_report(past, action.battle)
    result = _amended(report, action) if isinstance(action, a.ConquestAmend) else None
    battle = past.state.of_any_age(action.battle, past.battle)
    assert battle, "the correction has been checked"
    yield e.ResultCorrected(battle=past.state.as_fought(battle), result=result, reason=action.reason)
