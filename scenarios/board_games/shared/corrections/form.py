"""An entry's figures as the fields of a form, for templates/board_games/shared/parts/groups.html."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from scenarios.board_games.shared.corrections import figures
from scenarios.core.presentation import Ask, TypedFigure

LONGEST_LINE = 60
MOST_UNFOLDED = 6


def as_text(value: Any) -> str:
    """Return a value as a form's field holds it."""
    if isinstance(value, list):
        return ", ".join(value)
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value).replace("\r\n", "\n")


def texts(ask: Ask[Any], prefix: str, own: Iterable[TypedFigure]) -> dict[str, str]:
    """Return what was posted for each figure, or nothing if the form has not been sent."""
    given = {each.field: figures.value_at(ask.group(prefix), each.field) for each in own if ask.posted}
    return {field: as_text(text) if isinstance(text, str) else "" for field, text in given.items()}


def value_of(figure: TypedFigure, text: str) -> Any:
    if text and figure.kind == "words":
        return re.findall(r"[^\s,;]+", text)
    return {as_text(value): value for value, _name in figure.options}.get(text, text or None)


def _field(prefix: str, figure: TypedFigure, retyped: Mapping[str, str], *, compare: bool) -> dict[str, Any]:
    stands = as_text(figure.value)
    text = retyped.get(figure.field, stands)
    return {
        "figure": figure,
        "name": f"{prefix}.{figure.field}",
        "text": text,
        "options": [(as_text(value), name) for value, name in figure.options],
        "long": "\n" in text or len(text) > LONGEST_LINE,
        "was": figures.in_words(figure, figure.value) if compare and text != stands else None,
    }


def _ticked(fields: Iterable[Mapping[str, Any]]) -> list[str]:
    """Return a summary of a folded list, such as "Axis-held: Minsk, Riga"."""
    chosen: dict[str, list[str]] = {}
    for field in fields:
        figure, text = field["figure"], field["text"]
        if figure.kind != "choice" and text:
            chosen.setdefault("", []).append(f"{figure.label}: {text}")
        elif text:
            name = "" if text == as_text(True) else dict(field["options"]).get(text, text)
            chosen.setdefault(name, []).append(figure.label)
    return [(f"{name}: " if name else "") + " · ".join(labels) for name, labels in chosen.items()]


def groups(
    prefix: str, own: Iterable[TypedFigure], retyped: Mapping[str, str], *, compare: bool = True
) -> list[dict[str, Any]]:
    """Return the form's groups, lists last. A list or an empty group starts closed, unless something in it changed."""
    found = []
    for name, grouped in groupby(own, lambda each: each.group):
        fields = [_field(prefix, each, retyped, compare=compare) for each in grouped]
        only_choices = all(each["figure"].kind == "choice" for each in fields)
        is_list = bool(name) and (only_choices or len(fields) > MOST_UNFOLDED)
        found.append(
            {
                "name": name,
                "fields": fields,
                "is_list": is_list,
                "ticked": _ticked(fields) if is_list else [],
                "open": any(each["was"] or (each["text"] and not (is_list and compare)) for each in fields),
            }
        )
    return sorted(found, key=lambda group: bool(group["is_list"]))
