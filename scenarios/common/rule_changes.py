"""Changing a house rule from now on. The rules are part of the state, so a replay meets each as it then stood."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from scenarios.common.actions import ChangeHouseRule
from scenarios.common.events import HouseRuleChanged, Value
from scenarios.common.hooks import HookedScenario
from scenarios.core.contract import Dice, S
from scenarios.core.house_rules import value_in_words
from scenarios.core.i18n import _, listed
from scenarios.core.messages import Event, Objection
from scenarios.core.people import Viewer
from scenarios.core.validation_errors import objections_to


def described(hooked: HookedScenario[S], state: S) -> Mapping[str, Mapping[str, Any]]:
    """Return each house rule's JSON Schema, by name."""
    rules: dict[str, Any] = hooked.scenario.house_rules(state.pack).model_json_schema()["properties"]
    return rules


def _value(hooked: HookedScenario[S], state: S, action: ChangeHouseRule) -> Value:
    wanted = state.rules.model_dump() | {action.rule: action.value}
    value: Value = getattr(hooked.scenario.house_rules(state.pack).model_validate(wanted), action.rule)
    return value


def check(hooked: HookedScenario[S], state: S, action: ChangeHouseRule, actor: Viewer) -> list[Objection]:
    if not actor.umpire:
        return [Objection("who", None, _("Only the umpire can change a house rule."))]
    if state.ended:
        return [Objection("state", None, _("The campaign has ended. Reopen it first."))]
    rules = described(hooked, state)
    if action.rule not in rules:
        text = _("There is no house rule “{rule}”. There is: {rules}.", rule=action.rule, rules=listed(rules))
        return [Objection("input", None, text, "rule")]
    try:
        value = _value(hooked, state, action)
    except ValidationError as error:
        return [Objection("input", None, each.text, "value") for each in objections_to(error)]
    if value == getattr(state.rules, action.rule):
        return [Objection("input", None, _("That is the rule as it stands."), "value")]
    hindrance = hooked.hooks.against_rule(state, action.rule, value)
    return [Objection("state", rules[action.rule]["rule"], hindrance)] if hindrance else []


def _changed(hooked: HookedScenario[S], state: S, action: ChangeHouseRule) -> HouseRuleChanged:
    was = getattr(state.rules, action.rule)
    return HouseRuleChanged(rule=action.rule, was=was, value=_value(hooked, state, action), reason=action.reason)


def change(hooked: HookedScenario[S], state: S, action: ChangeHouseRule, actor: Viewer, dice: Dice) -> Iterator[Event]:
    changed = _changed(hooked, state, action)
    yield changed
    yield from hooked.hooks.on_rule_change(state, changed.rule, changed.value)


def in_words(hooked: HookedScenario[S], state: S, event: HouseRuleChanged) -> str:
    about = described(hooked, state)[event.rule]
    was, now = (value_in_words(about, value) for value in (event.was, event.value))
    return _("{rule}: “{now}” instead of “{was}”", rule=_(about["title"]), now=now, was=was)


def consequences(hooked: HookedScenario[S], state: S, action: ChangeHouseRule) -> Iterator[str]:
    changed = _changed(hooked, state, action)
    yield f"{in_words(hooked, state, changed)}."
    yield from hooked.hooks.rule_warnings(state, state.but(rules=state.rules.but(**{changed.rule: changed.value})))
    if note := hooked.hooks.rule_notes.get(action.rule):
        yield _(note)
    yield _("It holds from now on. Nothing that has happened is judged again, not even by a later correction.")
