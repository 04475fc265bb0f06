"""Which rule checks and decides each action, and what the system owes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from scenarios.battles import answering, guards
from scenarios.battles.actions import Cancel, CloseBound, Dispute, EndCampaign, EnterRoll, KeepBattle, Resolve, Roll
from scenarios.battles.closing import check as check_close
from scenarios.conquest.messages import actions as a
from scenarios.conquest.night import partners
from scenarios.conquest.play import (
    booking,
    buying,
    challenges,
    closing,
    joining,
    lists,
    resolving,
    results,
    rulings,
    throwing,
)
from scenarios.conquest.state import State
from scenarios.conquest.views import preview
from scenarios.core.messages import Action, ChangeSide, Correction, Join, Leave, Objection
from scenarios.core.people import Viewer
from scenarios.core.rulebook import Rulebook, one_event


def _still_due(state: State, action: Action, actor: Viewer) -> Iterator[Objection]:
    owed = state.owed.get(action.key) if isinstance(action, Roll) else None
    return guards.against_repeating(action, [action] if owed and owed.automatic else due(state))


def _check_end(state: State, action: EndCampaign, actor: Viewer) -> Iterator[Objection]:
    return (replace(each, rule="Q13") for each in check_close(state, action, actor))


def _check_correction(state: State, action: Correction, actor: Viewer) -> Iterator[Objection]:
    return guards.against_correcting("Q15", actor)


def _check_ruling(state: State, action: a.Ruling, actor: Viewer) -> Iterator[Objection]:
    return guards.against_ruling(action, actor, preview.preview(state, action, actor), "Q14")


def _outlasts_the_end(state: State, action: Action) -> bool:
    """Return whether an action can follow the end: a roll that a correction owes, or one that could still score."""
    return isinstance(action, Roll) or (isinstance(action, EnterRoll) and bool(throwing.to_throw(state)))


RULEBOOK = Rulebook[State](
    end_rule="Q13",
    outlasts_the_end=_outlasts_the_end,
    rules={
        Join: (joining.check_join, joining.join),
        Leave: (joining.check_leave, joining.leave),
        ChangeSide: (joining.check_change, joining.change),
        a.ConquestBook: (booking.check_book, booking.book),
        a.ConquestBookNight: (booking.check_night, booking.book_night),
        a.MakeChallenge: (challenges.check_make, challenges.make),
        a.AnswerChallenge: (challenges.check_answer, challenges.answer),
        a.WithdrawChallenge: (challenges.check_withdraw, challenges.withdraw),
        a.ConquestAlreadyPlayed: (results.check_played, results.played),
        a.ConquestReport: (results.check_report, results.report),
        a.ConquestConfirm: (results.check_confirm, results.confirm),
        Dispute: (answering.check_dispute, results.dispute),
        Cancel: (answering.check_cancel, results.cancel),
        KeepBattle: (answering.check_keep, results.keep),
        a.ConquestSaveList: (lists.check, lists.save),
        a.Buy: (buying.check, buying.buy),
        a.AddPartner: one_event(partners.added),
        a.SeatPartners: one_event(partners.seated),
        Resolve: (_still_due, resolving.resolve),
        Roll: (_still_due, throwing.roll_owed),
        EnterRoll: (throwing.check_enter, throwing.enter),
        a.RollOnTable: (throwing.check_call, throwing.call),
        CloseBound: (check_close, closing.close),
        EndCampaign: (_check_end, closing.close),
        **dict.fromkeys(get_args(a.Ruling), (_check_ruling, lambda *given: rulings.events_of(*given[:3]))),
        # A correction's events come from its plan, since they need the past.
        **dict.fromkeys(get_args(a.Amendment), (_check_correction, lambda *_given: ())),
    },
)
check, allowed, decide = RULEBOOK.check, RULEBOOK.allowed, RULEBOOK.decide


def due(state: State) -> list[Action]:
    """Return the system actions that are owed. Battles are resolved in the order of their confirmation (Q15)."""
    rolls: list[Action] = [Roll(key=key) for key, roll in state.owed.items() if roll.automatic]
    return rolls + [Resolve(battle=number) for number in state.confirmed]


def first(state: State, action: Action) -> list[Action]:
    """Return the system actions to take first. What depends on places or counters awaits the confirmed results."""
    if isinstance(action, CloseBound | EndCampaign):
        return [*due(state), *(a.ConquestConfirm(battle=battle.id) for battle in state.tonight if battle.undisputed)]
    about_a_battle = a.ConquestReport | a.ConquestConfirm | a.ConquestSaveList | Dispute | Cancel | KeepBattle
    return [] if isinstance(action, about_a_battle | Resolve | Roll) else due(state)
