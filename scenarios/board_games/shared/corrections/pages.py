"""The list of entries by turn, and the form that corrects one."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Generic
from urllib.parse import parse_qsl, urlencode

from scenarios.board_games.shared import seating
from scenarios.board_games.shared.corrections import figures
from scenarios.board_games.shared.corrections.hooks import B, CorrectionHooks
from scenarios.board_games.shared.corrections.messages import TOPIC
from scenarios.core.contract import Scenario
from scenarios.core.i18n import gettext_noop
from scenarios.core.presentation import Ask, Context, Page, TypedEntry, TypedFigure, whole_number

LONGEST_LINE = 60
MOST_UNFOLDED = 6


def _as_text(value: Any) -> str:
    """Return a value as a form's field holds it."""
    if isinstance(value, list):
        return ", ".join(value)
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value).replace("\r\n", "\n")


def _retyped(ask: Ask[Any], entry: TypedEntry) -> dict[str, str]:
    """Return the fields that differ from what the form showed, so that a stale tab undoes nobody's correction."""
    seen = dict(parse_qsl(ask.text("seen")))
    given = {each.field: figures.value_at(ask.group("figures"), each.field) for each in entry.figures if ask.posted}
    texts = {field: _as_text(text) if isinstance(text, str) else "" for field, text in given.items()}
    return {field: text for field, text in texts.items() if text != seen.get(field, "")}


def _read(figure: TypedFigure, text: str) -> Any:
    if text and figure.kind == "words":
        return re.findall(r"[^\s,;]+", text)
    return {_as_text(value): value for value, _name in figure.options}.get(text, text or None)


def _entry(ask: Ask[Any]) -> TypedEntry | None:
    return next((each for each in ask.history.typed_entries() if each.id == ask.item), None)


def read(ask: Ask[Any]) -> Mapping[str, Any]:
    if ask.text("type") != "amend_entry" or not (entry := _entry(ask)):
        return ask.typed
    retyped = _retyped(ask, entry)
    changed = {each.field: _read(each, retyped[each.field]) for each in entry.figures if each.field in retyped}
    return {name: value for name, value in ask.typed.items() if name != "seen"} | {"figures": changed}


def _field(figure: TypedFigure, retyped: Mapping[str, str]) -> dict[str, Any]:
    stands = _as_text(figure.value)
    text = retyped.get(figure.field, stands)
    return {
        "figure": figure,
        "name": f"figures.{figure.field}",
        "text": text,
        "options": [(_as_text(value), name) for value, name in figure.options],
        "long": "\n" in text or len(text) > LONGEST_LINE,
        "was": figures.in_words(figure, figure.value) if text != stands else None,
    }


def _ticked(fields: Iterable[Mapping[str, Any]]) -> list[str]:
    """Return a summary of a folded list, such as "Axis-held: Minsk, Riga"."""
    chosen: dict[str, list[str]] = {}
    for field in fields:
        figure, text = field["figure"], field["text"]
        if figure.kind != "choice" and text:
            chosen.setdefault("", []).append(f"{figure.label}: {text}")
        elif text:
            name = "" if text == _as_text(True) else dict(field["options"]).get(text, text)
            chosen.setdefault(name, []).append(figure.label)
    return [(f"{name}: " if name else "") + " · ".join(labels) for name, labels in chosen.items()]


def _groups(ask: Ask[Any], entry: TypedEntry) -> list[dict[str, Any]]:
    """Return the form's groups, lists last. A list or an empty group starts closed, unless something in it changed."""
    found, retyped = [], _retyped(ask, entry)
    for name, own in groupby(entry.figures, lambda each: each.group):
        fields = [_field(each, retyped) for each in own]
        only_choices = all(each["figure"].kind == "choice" for each in fields)
        is_list = bool(name) and (only_choices or len(fields) > MOST_UNFOLDED)
        found.append(
            {
                "name": name,
                "fields": fields,
                "is_list": is_list,
                "ticked": _ticked(fields) if is_list else [],
                "open": any(each["was"] or (each["text"] and not is_list) for each in fields),
            }
        )
    return sorted(found, key=lambda group: bool(group["is_list"]))


def _ways(entry: TypedEntry) -> list[str]:
    ways = {
        "amend_entry": entry.figures and entry.status in ("stands", "amended"),
        "void_entry": entry.can_void and entry.status != "voided",
        "restore_entry": entry.status in ("amended", "voided"),
    }
    return [way for way, is_open in ways.items() if is_open]


@dataclass(frozen=True)
class Pages(Generic[B]):
    scenario: Scenario[B]
    hooks: CorrectionHooks[B]

    def by_address(self) -> dict[str, Page[B]]:
        return {
            "corrections": Page(
                "board_games/shared/corrections.html",
                self.entries,
                under="dispatches",
                purpose="mend",
                desk=gettext_noop("Put an entry right"),
            ),
            "corrections/*": Page("board_games/shared/correction.html", self.entry, read=read),
        }

    def entries(self, ask: Ask[B]) -> Context:
        own, made, folded = ask.history.typed_entries(), ask.history.lines(topic=TOPIC), self._keeps_secrets(ask)
        entries = [each for each in own if not (folded and each.secret)]
        turns = {bound: self.scenario.stage(ask.state, bound) for bound in sorted({each.bound for each in entries})}
        asked = whole_number(ask.text("bound"))
        bound = asked if asked in turns else max(turns, default=None)
        return {
            "turns": turns,
            "bound": bound,
            "entries": [each for each in entries if each.bound == bound],
            "plays": ask.viewer.umpire or ask.state.side_of(ask.viewer) is not None,
            "made": [line for line in made if not (folded and line.secret)],
            "keeps_secrets": folded,
            "secret_entries": [each for each in own if each.secret],
            "secretly_made": [line for line in made if line.secret],
        }

    def _keeps_secrets(self, ask: Ask[B]) -> bool:
        """Return whether the viewer could have secret entries. Whether he really has any is itself a secret."""
        state, sides = ask.state, {kind.secret for kind in self.hooks.kinds.values() if kind.secret}
        live = self.hooks.keeps_secrets(state) and not state.secrets_are_out
        return live and any(seating.sees(state, side, ask.viewer) for side in sides)

    def entry(self, ask: Ask[B]) -> Context | None:
        if not (entry := _entry(ask)):
            return None
        ways = _ways(entry)
        return {
            "entry": entry,
            "ways": ways,
            "way": ask.text("type") if ask.text("type") in ways else next(iter(ways), None),
            "groups": _groups(ask, entry),
            "seen": urlencode({each.field: _as_text(each.value) for each in entry.figures if each.value is not None}),
            "anyone_waives": self.hooks.anyone_waives,
            "made": ask.history.lines(topic=f"entry:{entry.id}"),
        }
