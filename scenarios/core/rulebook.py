"""A table of which functions check and decide each action."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from scenarios.core.contract import Dice, S
from scenarios.core.i18n import _
from scenarios.core.messages import Action, Correction, Event, Objection, Refusal
from scenarios.core.people import Viewer

Rule = tuple[Callable[[S, Any, Viewer], Iterable[Objection]], Callable[[S, Any, Viewer, Dice], Iterable[Event]]]
Rules = Mapping[type[Action], Rule[S]]


def one_event(make: Callable[[S, Any, Viewer], Event]) -> Rule[S]:
    """Return the rule for an action with one event and no dice. `make` builds the event, or raises a refusal."""

    def check(state: S, action: Any, actor: Viewer) -> Iterable[Objection]:
        make(state, action, actor)
        return ()

    return check, lambda state, action, actor, dice: (make(state, action, actor),)


@dataclass(frozen=True)
class Rulebook(Generic[S]):
    rules: Rules[S]
    end_rule: str
    """The rule that says when the game is over."""
    outlasts_the_end: Callable[[S, Action], bool] = lambda state, action: False
    """Whether an action can still be taken then, as a correction always can."""

    def check(self, state: S, action: Action, actor: Viewer) -> list[Objection]:
        """Return the objections to an action. A rule's check may raise a refusal, to stop at its first."""
        if state.ended and not isinstance(action, Correction) and not self.outlasts_the_end(state, action):
            return [Objection("state", self.end_rule, _("The campaign has ended."))]
        try:
            return list(self.rules[type(action)][0](state, action, actor))
        except Refusal as refusal:
            return list(refusal.objections)

    def allowed(self, state: S, action: Action, actor: Viewer) -> bool:
        return not self.check(state, action, actor)

    def decide(self, state: S, action: Action, actor: Viewer, dice: Dice) -> Iterable[Event]:
        return self.rules[type(action)][1](state, action, actor, dice)
