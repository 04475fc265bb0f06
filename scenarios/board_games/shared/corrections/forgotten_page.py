"""The page that lists what can be added to each past turn, and has the form for it."""

from collections.abc import Mapping
from typing import Any

from scenarios.board_games.shared.corrections import figures, form
from scenarios.board_games.shared.corrections.hooks import B, CorrectionHooks
from scenarios.core.contract import Scenario
from scenarios.core.i18n import _
from scenarios.core.messages import Objection, Refusal, fingerprint
from scenarios.core.presentation import Addition, Ask, Context, PastMoment, whole_number


def _by_key(moment: PastMoment) -> dict[str, Addition]:
    """Return the additions by a key that a correction to the list cannot pass on to another."""
    return {fingerprint([repr(each.action)])[:8]: each for each in moment.additions}


def _chosen(ask: Ask[Any], moments: list[PastMoment]) -> tuple[PastMoment | None, Addition | None]:
    moment = next((each for each in moments if each.id == ask.text("moment")), None)
    return moment, _by_key(moment).get(ask.text("what")) if moment else None


def show(scenario: Scenario[B], hooks: CorrectionHooks[B], ask: Ask[B]) -> Context | None:
    if not (ask.viewer.umpire or ask.state.side_of(ask.viewer)):
        return None
    moments = list(ask.history.past_moments())
    moment, addition = _chosen(ask, moments)
    if addition:
        texts = form.texts(ask, "action", addition.figures)
        return {
            "moment": moment,
            "addition": addition,
            "what": ask.text("what"),
            "groups": form.groups("action", addition.figures, texts, compare=False),
            "anyone_waives": hooks.anyone_waives,
        }
    turns = {each.bound: scenario.stage(ask.state, each.bound) for each in moments}
    bound = asked if (asked := whole_number(ask.text("bound"))) in turns else max(turns, default=None)
    listed = [(each, _by_key(each).items()) for each in moments if each.bound == bound]
    return {"turns": turns, "bound": bound, "moments": listed}


def read(ask: Ask[Any]) -> Mapping[str, Any]:
    if ask.text("type") != "add_entry":
        return ask.typed
    _moment, addition = _chosen(ask, list(ask.history.past_moments()))
    if not addition:
        raise Refusal(Objection("state", None, _("You cannot add that to that turn. Choose again.")))
    texts = form.texts(ask, "action", addition.figures)
    typed = {each.field: form.value_of(each, texts[each.field]) for each in addition.figures}
    action = figures.with_values(addition.action, typed) | ({"new": False} if ask.text("again") else {})
    return {name: value for name, value in ask.typed.items() if name not in ("what", "again")} | {"action": action}
