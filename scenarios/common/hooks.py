"""The hooks by which a game adapts the actions that every scenario takes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from scenarios.core.contract import S, Scenario
from scenarios.core.messages import Event
from scenarios.core.people import Viewer
from scenarios.core.presentation import Line, nothing


@dataclass(frozen=True, kw_only=True)
class Hooks(Generic[S]):
    """A game's hooks. Only `secrets` may depend on a secret: the rest is shown to an umpire who has not looked."""

    secret_kinds: str = ""
    """What is secret in this game, in words marked with `gettext_noop`."""
    uses_secrets: Callable[[S], bool] = lambda state: True
    """Whether this campaign's house rules leave any of them in the game."""
    secrets: Callable[[S, Viewer], Iterable[Line]] = nothing
    """Returns the live secrets that this viewer may see."""
    joining_tells: Callable[[S], bool] = lambda state: False
    """Whether a neutral umpire who joins now needs a line to say that he could see secrets."""

    reopened: Callable[[S], S] = lambda state: state
    """Returns the state without its verdict."""
    on_reopening: Callable[[S, str], Iterable[Event]] = nothing
    """Returns the game's own events that follow a reopening, given the reason."""
    reopening_means: Callable[[S], Iterable[str]] = nothing

    against_rule: Callable[[S, str, Any], str | None] = lambda state, rule, value: None
    """Returns why a house rule cannot take this value now, or None if it can."""
    on_rule_change: Callable[[S, str, Any], Iterable[Event]] = nothing
    rule_warnings: Callable[[S, S], Iterable[str]] = nothing
    """Returns what a change would spoil, given the states before and after it."""
    rule_notes: Mapping[str, str] = field(default_factory=dict)
    """What a change means for the game in hand, by house rule, marked with `gettext_noop`."""


@dataclass(frozen=True)
class HookedScenario(Generic[S]):
    """A scenario as its own package made it, with its hooks."""

    scenario: Scenario[S]
    hooks: Hooks[S]
