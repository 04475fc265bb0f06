"""An early ending in the state's view, the history, previews and to-dos. Nothing here is secret."""

from collections.abc import Iterator

from pydantic import Field

from scenarios.board_games.shared import seating
from scenarios.board_games.shared.ending import messages as m
from scenarios.board_games.shared.ending import rules
from scenarios.board_games.shared.ending.hooks import E, EndingHooks
from scenarios.board_games.shared.ending.state import EarlyEnding, Endable
from scenarios.board_games.shared.offering import offer
from scenarios.board_games.shared.pages import Verdict
from scenarios.core.club_night import Matter
from scenarios.core.i18n import _, gettext_noop, listed
from scenarios.core.model import Model
from scenarios.core.people import Viewer
from scenarios.core.presentation import Line, Offer, Todo

LINK = "end/"
PROPOSES = gettext_noop("The {side} side proposes to end the game")


class EndingView(Model):
    """Ending the game before its last turn."""

    possible: bool = Field(description="From the start of play until the last turn is over")
    level: str | None = Field(None, description="The verdict if the sides agreed now. Null if a count is needed first.")
    working: tuple[str, ...] = ()
    terms: str | None = Field(None, description="It changes with the turn, and with that verdict's figures")
    proposed_by: str | None = Field(None, description="The side whose proposal is open")
    result: EarlyEnding | None = Field(None, description="If the game has ended early")


def view(hooks: EndingHooks[E], state: E) -> EndingView:
    if rules.hindrance(hooks, state):
        return EndingView(possible=False, result=state.early)
    standing, proposal = hooks.reckon(state), rules.open_proposal(hooks, state)
    return EndingView(
        possible=True,
        level=standing.level if standing else None,
        working=tuple(standing.working) if standing else (),
        terms=rules.terms(state, standing),
        proposed_by=proposal.side if proposal else None,
    )


def _headline(state: Endable, ending: EarlyEnding) -> str:
    if ending.how == "agreement":
        return _("The sides agree to end the game")
    return _("The {side} side concedes", side=state.side(ending.side).adjective)


def verdict(state: Endable) -> Verdict | None:
    """Return the verdict for the pages, if the game has ended early."""
    if not (early := state.early):
        return None
    return Verdict(early.level, [f"{_headline(state, early)}.", *early.working], final=True)


def narrate(state: Endable, event: m.Spoken, viewer: Viewer) -> Line:
    who = {"side": state.side(event.side).adjective, "name": viewer.names[event.player or 0].name}
    by = _("{name} speaks for the {side} side.", **who)
    parts = [_("{name}, as umpire, enters this for the {side} side.", **who) if event.by_umpire else by]
    if event.reason:
        parts.append(_("Reason: “{reason}”.", reason=event.reason))
    match event:
        case m.EndingProposed():
            text = _(PROPOSES, **who)
            parts.append(_("The verdict would be: {level}.", level=event.level))
        case m.EndedEarly():
            text = _headline(state, event.ending)
            parts += event.ending.working
        case m.EndingDeclined():
            text = _("The {side} side declines to end the game", **who)
        case _:
            text = _("The {side} side withdraws its proposal to end the game", **who)
    return Line(text=text, detail=" ".join(parts), link="" if isinstance(event, m.EndedEarly) else LINK, news=True)


def consequences(hooks: EndingHooks[E], state: E, side: str, actor: Viewer) -> Iterator[str]:
    """Yield what someone should know before he gives a side's word to end the game."""
    if others := [actor.names[player].name for player in state.players_of(side) if player != actor.player]:
        yield _("You speak for {names}, who will not be asked.", names=listed(others))
    if not state.secrets_are_out and (reveals := hooks.reveals(state)):
        yield reveals
    yield _("Only the umpire can reopen the game, and what the end has revealed stays known.")


def preview(hooks: EndingHooks[E], state: E, action: m.ForSide, actor: Viewer) -> Iterator[str]:
    if not isinstance(action, m.OnTerms):
        yield _("The game goes on.")
        return
    side = rules.speaker(state, action, actor)
    assert side
    ending, _end = rules.outcome(hooks, state, side, conceding=isinstance(action, m.ConcedeGame))
    when = _("The game ends if the other side accepts.") if isinstance(action, m.ProposeEnding) else _("The game ends.")
    yield from (when, _("The verdict would be: {level}.", level=ending.level), *ending.working)
    yield from consequences(hooks, state, side, actor)


def _asked(hooks: EndingHooks[E], state: E) -> Iterator[tuple[str, Todo]]:
    """Yield the side that has a proposal to answer, if any, and its to-do."""
    if (proposal := rules.open_proposal(hooks, state)) and (standing := hooks.reckon(state)):
        title = _(PROPOSES, side=state.side(proposal.side).adjective)
        detail = _("The verdict would be: {level}.", level=standing.level)
        asked = Todo(type="accept_ending", title=title, detail=detail, button=_("Answer"), link=LINK)
        yield state.opponent(proposal.side), asked


def todo(hooks: EndingHooks[E], state: E, viewer: Viewer) -> Iterator[Todo]:
    return (asked for side, asked in _asked(hooks, state) if seating.moves_for(state, side, viewer))


def outstanding(hooks: EndingHooks[E], state: E, viewer: Viewer) -> Iterator[Matter]:
    for side, asked in _asked(hooks, state):
        names = tuple(viewer.names[player].name for player in state.players_of(side))
        yield Matter(**dict(asked), kind="proposal", label=_("Proposal"), waits_for=names)


def offers(hooks: EndingHooks[E], state: E, viewer: Viewer) -> Iterator[Offer]:
    """Yield the answers to a proposal. Conceding is never offered, lest a program that takes any offer should do it."""
    if proposal := rules.open_proposal(hooks, state):
        if seating.moves_for(state, state.opponent(proposal.side), viewer):
            yield from (offer("accept_ending", terms=proposal.terms), offer("decline_ending"))
        if seating.moves_for(state, proposal.side, viewer):
            yield offer("withdraw_ending")
