"""The page on which a game is conceded, and an ending is proposed or answered."""

from functools import partial
from typing import Any, get_args

from scenarios.board_games.shared import seating
from scenarios.board_games.shared.ending import rules, views
from scenarios.board_games.shared.ending.hooks import E, EndingHooks
from scenarios.board_games.shared.ending.messages import TOPIC, Sent
from scenarios.board_games.shared.forms import forms
from scenarios.core.i18n import _
from scenarios.core.presentation import Ask, Context, Page

SAID = {each.model_fields["type"].default for each in get_args(Sent)}


def page(hooks: EndingHooks[E]) -> Page[E]:
    return Page(
        "board_games/shared/end.html",
        partial(_show, hooks),
        under="score",
        desk=lambda state: None if rules.hindrance(hooks, state) else _("End the game early"),
    )


def _show(hooks: EndingHooks[E], ask: Ask[E]) -> Context:
    state, ending = ask.state, views.view(hooks, ask.state)
    sides = [side.id for side in state.sides if ending.possible and seating.acts_for(state, side.id, ask.viewer)]
    voices = [_voice(hooks, ask, side) for side in sides]
    chosen = next((each for each in voices if each["side"].id == ask.text("side")), None)
    return {
        # Only while he waits: a verdict must not change under someone who is about to agree to it.
        "live": not ask.posted and not chosen and ending.proposed_by == (state.side_of(ask.viewer) or ""),
        "ending": ending,
        "hindrance": rules.hindrance(hooks, state),
        "proposer": ending.proposed_by and state.side(ending.proposed_by),
        "lapsed": ending.possible and state.proposal and not ending.proposed_by,
        "uncounted": hooks.uncounted and _(hooks.uncounted),
        "count_form": hooks.count_form if voices else "",
        "forms": forms(ask),
        "game": {"turn": state.bound},
        "recounting": ask.posted and ask.text("type") not in SAID,
        "voices": [each for each in voices if each["own"]],
        "other_voices": [each for each in voices if not each["own"]],
        "conceding": chosen if ask.text("type") == "concede_game" else None,
        "lines": ask.history.lines(topic=TOPIC),
    }


def _voice(hooks: EndingHooks[E], ask: Ask[E], side: str) -> dict[str, Any]:
    """Return what the page needs to let the viewer speak for one side."""
    state = ask.state
    return {
        "side": state.side(side),
        "own": seating.moves_for(state, side, ask.viewer),
        "concession": rules.on_concession(hooks, state, side),
        "consequences": list(views.consequences(hooks, state, side, ask.viewer)),
    }
