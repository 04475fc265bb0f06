"""The pages that every scenario has. The templates are in templates/common/."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from scenarios.common import rule_changes
from scenarios.common.hooks import HookedScenario
from scenarios.core.contract import S
from scenarios.core.house_rules import value_in_words
from scenarios.core.i18n import _, gettext_noop
from scenarios.core.presentation import Ask, Context, Page, whole_number


def pages_for(hooked: HookedScenario[S]) -> dict[str, Page[S]]:
    return {
        "secrets": Page(
            "common/secrets.html", partial(secrets, hooked), purpose="mend", desk=partial(_secrets_tool, hooked)
        ),
        "house-rules": Page(
            "common/house_rules.html",
            partial(house_rules, hooked),
            purpose="mend",
            desk=gettext_noop("Change a house rule"),
            read=read_change,
        ),
        "reopen": Page("common/reopen.html", lambda ask: {} if ask.viewer.umpire else None),
    }


def _secrets_tool(hooked: HookedScenario[S], state: S) -> str | None:
    return _("Look at secrets") if hooked.hooks.secret_kinds and hooked.hooks.uses_secrets(state) else None


def secrets(hooked: HookedScenario[S], ask: Ask[S]) -> Context:
    state, viewer, kinds = ask.state, ask.viewer, hooked.hooks.secret_kinds
    oversight, live = state.oversight, bool(kinds) and not state.ended
    sees = live and (oversight.neutral(viewer) or bool(oversight.looks_of(viewer)))
    return {
        "kinds": kinds and _(kinds),
        "neutral": oversight.neutral(viewer),
        "sees": sees,
        "secrets": list(hooked.hooks.secrets(state, viewer)) if sees else [],
        "may_ask": live and viewer.umpire and not oversight.looks_at([], viewer),
        "owners": list(_owners(hooked, ask)),
        "lines": ask.history.lines(topic="looks"),
    }


def _owners(hooked: HookedScenario[S], ask: Ask[S]) -> Iterator[tuple[str, str]]:
    for each in hooked.scenario.sides(ask.state):
        for player in (*each.players, *each.left):
            if player != ask.viewer.player and not ask.state.oversight.looks_at([player], ask.viewer):
                person = ask.viewer.names[player]
                yield person.username, f"{person.name} ({each.side.adjective})" if each.open else person.name


def house_rules(hooked: HookedScenario[S], ask: Ask[S]) -> Context:
    rules = [_rule(hooked, ask.state, *each) for each in rule_changes.described(hooked, ask.state).items()]
    chosen = next((rule for rule in rules if rule["name"] == ask.text("rule")), None)
    return {
        "rules": rules,
        "chosen": chosen if ask.viewer.umpire else None,
        "lines": ask.history.lines(topic="house-rules"),
    }


def _rule(hooked: HookedScenario[S], state: S, name: str, about: Mapping[str, Any]) -> dict[str, Any]:
    now = getattr(state.rules, name)
    values = about.get("enum") or ((True, False) if about.get("type") == "boolean" else ())
    others = [value for value in values if value != now]
    hindrances = [hooked.hooks.against_rule(state, name, value) for value in others]
    return {
        "name": name,
        "title": _(about["title"]),
        "about": _(about["description"]),
        "value": value_in_words(about, now),
        "options": [
            (str(value).lower() if isinstance(value, bool) else value, value_in_words(about, value)) for value in others
        ],
        "optional": {"type": "null"} in about.get("anyOf", ()),
        "fixed": hindrances[0] if hindrances and all(hindrances) else None,
    }


def read_change(ask: Ask[Any]) -> Mapping[str, Any]:
    typed = ask.text("value")
    number = whole_number(typed.replace(",", ""))
    return {**ask.typed, "value": (typed or None) if number is None else number}
