"""A conquest's secrets, reopening it, and changing its house rules."""

from collections.abc import Iterator
from typing import Any

from scenarios.battles.closing import against_last
from scenarios.common.events import HouseRuleChanged
from scenarios.common.hooks import Hooks
from scenarios.conquest import phrases
from scenarios.conquest.messages.events import BoundOpened
from scenarios.conquest.pack import MOST_ROUNDS
from scenarios.conquest.play import lists, standings
from scenarios.conquest.state import ROLES, State
from scenarios.conquest.views import warnings
from scenarios.core.i18n import _, capital, gettext_noop, listed
from scenarios.core.messages import Event
from scenarios.core.people import Viewer
from scenarios.core.presentation import Line


def _secrets(state: State, viewer: Viewer) -> Iterator[Line]:
    for battle in state.tonight:
        for role in ROLES if battle.unconfirmed else ():
            if force := lists.shown(state, battle, role, viewer):
                who = phrases.people(battle.seats[role].players, viewer.names)
                text = _("The list of {who} for {battle}", who=who, battle=state.battle_name(battle))
                link = f"battles/{battle.id}/list/?role={role}"
                yield Line(text=text, detail=listed(unit.name for unit in force.units), link=link)


def _on_reopening(state: State, reason: str) -> Iterator[Event]:
    bound = state.bound + 1
    yield BoundOpened(bound=bound)
    if state.is_last:
        last = bound if bound <= MOST_ROUNDS else None
        yield HouseRuleChanged(rule="last_round", was=state.rules.last_round, value=last, reason=reason)


def _reopening_means(state: State) -> Iterator[str]:
    words = {"Round": capital(state.bound_word), "round": state.bound_word, "old": state.bound, "new": state.bound + 1}
    yield _("{Round} {old} stays closed, and {round} {new} opens.", **words)
    yield _("Any battle that the end called off stays so. It can be booked again, or entered as already played.")
    if state.is_last and state.bound < MOST_ROUNDS:
        yield _("{Round} {new} becomes the last. Change that house rule to play for longer.", **words)
    if standings.is_over(state.but(rules=state.rules.but(last_round=None))):
        yield _("A condition for the end still holds. Unless that changes, the next close ends the campaign again.")


def _against_rule(state: State, rule: str, value: Any) -> str | None:
    return against_last(state, value) if rule == "last_round" else None


HOOKS = Hooks[State](
    secret_kinds=gettext_noop("force lists, where the campaign has them"),
    uses_secrets=lambda state: state.rules.force_lists,
    secrets=_secrets,
    joining_tells=lambda state: state.rules.force_lists and state.next_battle > 1,
    on_reopening=_on_reopening,
    reopening_means=_reopening_means,
    against_rule=_against_rule,
    rule_warnings=warnings.brought_on,
    rule_notes={"force_lists": gettext_noop("Lists that have been filed are kept, and are revealed with the result.")},
)
