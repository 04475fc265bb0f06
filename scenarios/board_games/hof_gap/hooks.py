"""Hof Gap's secrets, reopening it, and changing its house rules."""

from collections.abc import Iterator
from typing import Any

from scenarios.board_games.hof_gap.events import PhaseBegun, ThirteenthRolled
from scenarios.board_games.hof_gap.state import State
from scenarios.board_games.hof_gap.views.narrate import narrate
from scenarios.common.hooks import Hooks
from scenarios.core.i18n import _, gettext_noop
from scenarios.core.messages import Event
from scenarios.core.people import Viewer
from scenarios.core.presentation import Line


def _secrets(state: State, viewer: Viewer) -> Iterator[Line]:
    if state.shows("nato", viewer):
        for unit, place in state.hidden.items():
            if unit not in state.revealed:
                yield Line(text=_("{unit} hides in {hex}", unit=state.pack.counter[unit].name, hex=place))
    if state.thirteenth and state.shows("wp", viewer):
        yield narrate(state, ThirteenthRolled(dice={}, results=state.thirteenth), viewer)


def _reopening_means(state: State) -> Iterator[str]:
    yield _("The game goes back to the reckoning. Report the front afresh, and declare the verdict again.")
    if state.turn + 1 in state.pack.pact_victory:
        yield _("To play on instead, then raise the house rule “Game turns”.")


def _against_rule(state: State, rule: str, value: Any) -> str | None:
    if rule == "turns" and value < state.turn:
        return _("The game has reached GT{turn} already.", turn=state.turn)
    if rule == "pact_arrives_early" and state.phase != "setup":
        return _("The Pact has begun to arrive, and its timetable must stay as it is.")
    if rule == "vbk_in_any_city" and state.phase != "setup":
        return _("The static battalions are hidden for good.")
    if rule == "vbk_in_any_city" and state.hidden and not value:
        return _("NATO has hidden its static battalions under the wider rule.")
    return None


def _on_rule_change(state: State, rule: str, value: Any) -> Iterator[Event]:
    if rule == "turns" and state.phase == "reckoning":
        yield PhaseBegun(phase="opening", turn=state.turn + 1)


HOOKS = Hooks[State](
    secret_kinds=gettext_noop("NATO's hidden battalions, and the Pact's rolls for the 13th Army"),
    secrets=_secrets,
    reopened=lambda state: state.but(level=None),
    reopening_means=_reopening_means,
    against_rule=_against_rule,
    on_rule_change=_on_rule_change,
    rule_notes={
        "turns": gettext_noop(
            "Every report of the front is read on the victory table's row for that length. "
            "If the last turn is over, the next one begins."
        )
    },
)
