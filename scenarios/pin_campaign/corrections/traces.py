"""The public trace that a correction leaves."""

from collections.abc import Iterator

from scenarios.battles.actions import Void
from scenarios.core.contract import LedgerReader
from scenarios.core.i18n import _
from scenarios.core.messages import Correction, Event
from scenarios.core.presentation import Line
from scenarios.pin_campaign.apply.campaign import apply
from scenarios.pin_campaign.messages import actions as a
from scenarios.pin_campaign.messages import events as e
from scenarios.pin_campaign.pack import ROLES, Both, both
from scenarios.pin_campaign.play import battle_terms, rolling, scoring
from scenarios.pin_campaign.state import State


def trace(past: LedgerReader[State], state: State, action: Correction) -> Iterator[Event]:
    assert isinstance(action, a.Amendment)
    for revised in battle_terms.revised_terms(state):
        yield revised
        yield from _owed_again(state, revised)
    battle = past.state.of_any_age(action.battle, past.battle)
    assert battle, "the correction has been checked"
    yield _corrected(state, action).but(town=battle.terms.town)


def _owed_again(state: State, revised: e.TermsRevised) -> Iterator[Event]:
    """Owe the die of any espionage that returns to a battle without ever having been thrown."""
    was, now = (each.battles[revised.battle.id] for each in (state, apply(state, revised)))
    for role in ROLES:
        spy = state.spy_among(now.terms.brought[role])
        if spy and spy not in was.terms.brought[role] and not now.sabotage[role]:
            yield e.RollOwed(battle=revised.battle, roll=rolling.espionage_owed(now.id, role, spy, automatic=False))


def _corrected(state: State, action: a.Amendment) -> e.Corrected:
    battle, reason = action.battle, action.reason
    match action:
        case a.Amend():
            score = both(lambda role: scoring.score(state.pack.scoring, getattr(action, role)))
            return e.ResultCorrected(battle=battle, reason=reason, voided=False, score=score)
        case Void():
            return e.ResultCorrected(battle=battle, reason=reason, voided=True)
        case a.AmendRoll():
            value = rolling.face(action.value, rolling.PERCENTILE)
            return e.RollCorrected(battle=battle, reason=reason, key=action.key, value=value)
        case a.AmendPoints():
            fielded = Both[int | None](invader=action.invader_fielded, pole=action.pole_fielded)
            return e.PointsCorrected(battle=battle, reason=reason, points=action.points, fielded=fielded)


def narrate(state: State, event: e.Corrected) -> Line:
    if event.town:
        battle = _("battle {number} at {town}", number=event.battle, town=state.town_name(event.town))
    else:
        battle = _("battle {number}", number=event.battle)
    return Line(text=_told(event, battle), detail=event.reason, link=f"battles/{event.battle}/", news=True)


def _told(event: e.Corrected, battle: str) -> str:
    match event:
        case e.RollCorrected():
            return _("The umpire corrects a die in {battle}: it showed {value}", battle=battle, value=event.value)
        case e.PointsCorrected() if event.fielded.invader or event.fielded.pole:
            return _(
                "The umpire corrects the points really used in {battle}, of an agreed {points:,}",
                battle=battle,
                points=event.points,
            )
        case e.PointsCorrected():
            return _("The umpire corrects {battle}: the agreed total is {points:,}", battle=battle, points=event.points)
        case e.ResultCorrected(score=Both() as score):
            return _(
                "The umpire corrects the result of {battle}: the invader {one:,}, the defender {other:,}",
                battle=battle,
                one=score.invader,
                other=score.pole,
            )
    return _("The umpire voids the result of {battle}", battle=battle)
