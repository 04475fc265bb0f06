"""Which rule checks and decides each action, and what the system owes."""

from collections.abc import Iterator
from typing import get_args

from scenarios.battles import answering, guards
from scenarios.battles.actions import Cancel, CloseBound, Dispute, EndCampaign, EnterRoll, KeepBattle, Resolve, Roll
from scenarios.battles.closing import check as check_close
from scenarios.core.messages import Action, ChangeSide, Correction, Join, Leave, Objection, Reasoned
from scenarios.core.people import Viewer
from scenarios.core.rulebook import Rulebook, one_event
from scenarios.pin_campaign import awards
from scenarios.pin_campaign.lists import rules as list_rules
from scenarios.pin_campaign.messages import actions as a
from scenarios.pin_campaign.messages.night import BookNight
from scenarios.pin_campaign.night import booking as night
from scenarios.pin_campaign.play import (
    already_played,
    booking,
    cancelling,
    closing,
    joining,
    leaving,
    negation,
    resolving,
    results,
    rolling,
    signposts,
)
from scenarios.pin_campaign.rulings import rules as ruling_rules
from scenarios.pin_campaign.state import State


def _still_due(state: State, action: Action, actor: Viewer) -> Iterator[Objection]:
    return guards.against_repeating(action, due(state))


def _umpire_only(state: State, action: Correction, actor: Viewer) -> Iterator[Objection]:
    return guards.against_correcting("P3", actor)


RULEBOOK = Rulebook[State](
    end_rule="P27",
    rules={
        Join: (joining.check_join, joining.join),
        Leave: (leaving.check_leave, leaving.leave),
        ChangeSide: (leaving.check_change, leaving.change),
        a.JumpOff: (joining.check_jump_off, joining.jump_off),
        a.Book: (booking.check_book, booking.book),
        BookNight: (night.check, night.book),
        a.NamePartners: (booking.check_partners, booking.name_partners),
        Cancel: (answering.check_cancel, cancelling.cancel),
        KeepBattle: (answering.check_keep, cancelling.keep),
        a.AlreadyPlayed: (already_played.check, already_played.decide),
        a.Report: (results.check_report, results.report),
        a.Confirm: (results.check_confirm, results.confirm),
        Dispute: (answering.check_dispute, results.dispute),
        Resolve: (_still_due, resolving.resolve),
        Roll: (_still_due, rolling.roll),
        EnterRoll: (rolling.check_enter_roll, rolling.enter_roll),
        a.PlayAward: one_event(awards.play),
        a.Negate: (negation.check, negation.choose),
        a.ChangeSignposts: (signposts.check, signposts.choose),
        CloseBound: (check_close, closing.close),
        EndCampaign: (check_close, closing.close),
        # A correction's events come from its plan, since they need the past.
        **dict.fromkeys(get_args(a.Amendment), (_umpire_only, lambda *_given: ())),
        **ruling_rules.RULES,
        **list_rules.RULES,
    },
)
check, allowed, decide = RULEBOOK.check, RULEBOOK.allowed, RULEBOOK.decide


def due(state: State) -> list[Action]:
    """Return the system actions that are owed. Rolls come first, so that a backlog ends as single battles would."""
    rolls: list[Action] = [Roll(key=roll.key) for roll in state.owed if roll.automatic]
    return rolls + [Resolve(battle=b.id) for b in state.battles.values() if b.status == "confirmed"]


def first(state: State, action: Action) -> list[Action]:
    """Return the system actions to take first. What depends on pins, stances or awards awaits confirmed results."""
    if isinstance(action, CloseBound | EndCampaign):
        undisputed = [a.Confirm(battle=battle.id) for battle in state.tonight if battle.undisputed]
        return [*due(state), *undisputed]
    waits = a.Pairing | BookNight | a.Negate | a.ChangeSignposts | EnterRoll | Reasoned
    return due(state) if isinstance(action, waits) else []
