"""Who may end a game early, and with what verdict."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from scenarios.board_games.shared import seating
from scenarios.board_games.shared.ending import messages as m
from scenarios.board_games.shared.ending.hooks import E, EndingHooks, Reckoning
from scenarios.board_games.shared.ending.state import EarlyEnding, Endable, Proposal
from scenarios.core.contract import Dice
from scenarios.core.i18n import _
from scenarios.core.messages import Event, Objection, Refusal, fingerprint
from scenarios.core.people import Viewer


def hindrance(hooks: EndingHooks[E], state: E) -> str | None:
    """Return why nobody can end the game early now, or None."""
    if state.ended:
        return _("The campaign has ended.")
    if state.empty_sides or hooks.progress(state) == "setting_up":
        return _("Play has not begun, so there is no verdict to give.")
    return _("The last turn is over. Declare the verdict instead.") if hooks.progress(state) == "counting" else None


def terms(state: Endable, standing: Reckoning | None) -> str:
    return fingerprint(map(str, (state.bound, *(standing.figures if standing else ()))))


def open_proposal(hooks: EndingHooks[E], state: E) -> Proposal | None:
    """Return the proposal that can be answered. Neither side can change the verdict and then hold the other to it."""
    if not state.proposal or hindrance(hooks, state):
        return None
    return state.proposal if state.proposal.terms == terms(state, hooks.reckon(state)) else None


def on_concession(hooks: EndingHooks[E], state: E, side: str) -> Reckoning:
    """Return the verdict if a side concedes. It always loses, or the leader could stop the game while he is ahead."""
    winner, standing = state.opponent(side), hooks.reckon(state)
    if standing and standing.winner == winner:
        return standing
    figures = (*standing.working, _("On the figures alone: {level}.", level=standing.level)) if standing else ()
    why = _("A side that concedes loses, so the {side} side wins.", side=state.side(winner).adjective)
    return replace(hooks.least_victory(state, winner), working=(*figures, why))


def speaker(state: Endable, action: m.ForSide, actor: Viewer) -> str | None:
    """Return the side for which an action speaks."""
    if isinstance(action, m.Opening):
        return action.side or state.side_of(actor)
    if not state.proposal:
        return None
    return state.proposal.side if isinstance(action, m.WithdrawEnding) else state.opponent(state.proposal.side)


def check(hooks: EndingHooks[E], state: E, action: m.ForSide, actor: Viewer) -> Iterator[Objection]:
    if not (actor.umpire or state.side_of(actor)):
        yield Objection("who", None, _("Only a player or the umpire can do that."))
    elif text := hindrance(hooks, state) or _out_of_turn(hooks, state, action):
        yield Objection("state", None, text)
    elif not (side := speaker(state, action, actor)):
        yield Objection("input", None, _("Say which side you are acting for."), "side")
    else:
        yield from list(seating.against_unknown_side(state, side)) or _against_speaker(state, side, actor)


def _out_of_turn(hooks: EndingHooks[E], state: E, action: m.ForSide) -> str | None:
    standing, proposal = hooks.reckon(state), open_proposal(hooks, state)
    if not isinstance(action, m.Opening) and not proposal:
        lapsed = _("The turn or the verdict has changed since the ending was proposed.")
        return lapsed if state.proposal else _("Nobody is proposing to end the game.")
    if isinstance(action, m.ProposeEnding) and proposal:
        return _("The {side} side has proposed it already.", side=state.side(proposal.side).adjective)
    if isinstance(action, m.ProposeEnding) and not standing:
        return _(hooks.uncounted)
    if isinstance(action, m.OnTerms) and action.terms not in (None, terms(state, standing)):
        return _("The turn or the verdict has changed since you looked. See what stands now.")
    return None


def _against_speaker(state: Endable, side: str, actor: Viewer) -> Iterator[Objection]:
    """Object unless he speaks for the side. An umpire who plays would otherwise agree with himself in two taps."""
    if not seating.moves_for(state, side, actor):
        text = _("That is for the {side} side to do.", side=state.side(side).adjective)
        yield Objection("who", None, text, waivable=actor.umpire)


def outcome(hooks: EndingHooks[E], state: E, side: str, *, conceding: bool) -> tuple[EarlyEnding, Event]:
    """Return how the game would end on this side's word, and the game's own event for that."""
    verdict = on_concession(hooks, state, side) if conceding else hooks.reckon(state)
    if not verdict:
        raise Refusal(Objection("state", None, _(hooks.uncounted)))
    ending = EarlyEnding(
        how="concession" if conceding else "agreement", side=side, level=verdict.level, working=tuple(verdict.working)
    )
    return ending, verdict.event


def decide(hooks: EndingHooks[E], state: E, action: m.ForSide, actor: Viewer, dice: Dice) -> Iterator[Event]:
    side = speaker(state, action, actor)
    assert side
    by_umpire = state.side_of(actor) != side
    said: dict[str, Any] = {"side": side, "player": actor.player, "by_umpire": by_umpire, "reason": action.reason}
    match action:
        case m.ProposeEnding():
            standing = hooks.reckon(state)
            assert standing
            yield m.EndingProposed(**said, terms=terms(state, standing), level=standing.level)
        case m.DeclineEnding():
            yield m.EndingDeclined(**said)
        case m.WithdrawEnding():
            yield m.EndingWithdrawn(**said)
        case _:
            ending, end = outcome(hooks, state, side, conceding=isinstance(action, m.ConcedeGame))
            yield from (m.EndedEarly(**said, ending=ending), end)


def reckon_again(hooks: EndingHooks[E], state: E, action: m.ReckonAgain, actor: Viewer, dice: Dice) -> Iterator[Event]:
    first = action.first
    ending, end = outcome(hooks, state, first.side, conceding=first.ending.how == "concession")
    yield from (first.but(ending=ending), end)


def apply(state: E, event: m.Spoken) -> E:
    if isinstance(event, m.EndingProposed):
        return state.but(proposal=Proposal(side=event.side, terms=event.terms))
    return state.but(proposal=None, early=event.ending if isinstance(event, m.EndedEarly) else state.early)
