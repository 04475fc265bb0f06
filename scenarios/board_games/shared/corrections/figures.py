"""An action's typed figures: describing them, reading them, and putting new ones in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from scenarios.board_games.shared.corrections.messages import FigureChange
from scenarios.core.i18n import _, listed
from scenarios.core.messages import Action, Objection, Refusal
from scenarios.core.presentation import TypedFigure
from scenarios.core.validation_errors import objections_to

Figures = Iterator[TypedFigure]
Options = Mapping[str, str] | Mapping[bool, str]


def number(field: str, label: str, blank: str | None = None, group: str = "") -> TypedFigure:
    return TypedFigure(field=field, label=label, blank=blank, group=group)


def text(field: str, label: str, blank: str | None = None, group: str = "") -> TypedFigure:
    return TypedFigure(field=field, label=label, kind="text", blank=blank, group=group)


def words(field: str, label: str, blank: str | None = None) -> TypedFigure:
    return TypedFigure(field=field, label=label, kind="words", blank=blank)


def choice(field: str, label: str, options: Options, blank: str | None = None, group: str = "") -> TypedFigure:
    return TypedFigure(field=field, label=label, kind="choice", options=(*options.items(),), blank=blank, group=group)


def yes_or_no(field: str, label: str, blank: str | None = None, group: str = "") -> TypedFigure:
    return choice(field, label, {True: _("Yes"), False: _("No")}, blank, group)


def translated(names: Mapping[Any, str]) -> dict[str, str]:
    return {key: _(name) for key, name in names.items()}


def dice(state: Any, action: Any) -> Iterator[TypedFigure]:
    """Yield a figure for each die that was thrown at the table. Map Room's own rolls were not typed."""
    for name in action.thrown:
        yield number(f"thrown.{name}", _("Die {n}", n=name) if len(action.thrown) > 1 else _("The die"))


def value_at(whole: Any, field: str) -> Any:
    for part in field.split("."):
        if isinstance(whole, list):
            whole = dict(zip(map(str, range(len(whole))), whole, strict=True))
        whole = whole.get(part) if isinstance(whole, Mapping) else None
    return whole


def rekeyed(figures: Mapping[str, Any], old: str, new: str) -> dict[str, Any]:
    return {new if key == old else key: value for key, value in figures.items()}


def filled(figures: Iterable[TypedFigure], action: Action) -> tuple[TypedFigure, ...]:
    whole = action.model_dump(mode="json")
    return tuple(_with_value(each, value_at(whole, each.field)) for each in figures)


def _with_value(figure: TypedFigure, value: Any) -> TypedFigure:
    """Return the figure with its value, which stays a choice even if another correction has taken it off the list."""
    if figure.kind == "choice" and value is not None and value not in dict(figure.options):
        figure = figure.but(options=(*figure.options, (value, str(value))))
    return figure.but(value=value)


def in_words(figure: TypedFigure, value: Any) -> str:
    if value is None or value == []:
        return figure.blank or _("blank")
    if figure.kind == "words":
        return ", ".join(value)
    return dict(figure.options).get(value, str(value))


def full_label(figure: TypedFigure) -> str:
    return f"{figure.group}, {figure.label}" if figure.group else figure.label


def changes(figures: Iterable[TypedFigure], first: Action, was: Action, now: Action) -> Iterator[FigureChange]:
    dumps = [action.model_dump(mode="json") for action in (first, was, now)]
    for figure in {each.field: each for each in figures}.values():
        at_first, old, new = (in_words(figure, value_at(whole, figure.field)) for whole in dumps)
        if old != new:
            yield FigureChange(label=full_label(figure), was=old, now=new, first=at_first)


def can_hold(figure: TypedFigure, value: Any) -> bool:
    return not any(_faults({figure.field: figure}, {figure.field: value}))


def amended(action: Action, figures: Sequence[TypedFigure], typed: Mapping[str, Any]) -> Action:
    if faults := list(_faults({each.field: each for each in figures}, typed)):
        raise Refusal(faults)
    try:
        return type(action).model_validate(with_values(action.model_dump(mode="json"), typed))
    except ValidationError as error:
        raise Refusal(objections_to(error, under="figures")) from None


def with_values(sent: dict[str, Any], typed: Mapping[str, Any]) -> dict[str, Any]:
    """Return an action's JSON with these figures put in. None takes one out."""
    whole = deepcopy(sent)
    for field, value in typed.items():
        _put(whole, field.split("."), value)
    return {name: _without_empty_rows(each) for name, each in whole.items()}


def about_figures(objection: Objection) -> Objection:
    return replace(objection, field=objection.field and f"figures.{objection.field}")


def _faults(figures: Mapping[str, TypedFigure], typed: Mapping[str, Any]) -> Iterator[Objection]:
    if (stray := next((field for field in typed if field not in figures), None)) is not None:
        yield Objection("input", None, _("This entry has no figure “{field}” to amend.", field=stray), "figures")
        return
    for field, value in typed.items():
        figure = figures[field]
        if value is None and figure.blank is None:
            yield Objection("input", None, _("This is needed."), f"figures.{field}")
        elif value is not None and figure.kind == "choice" and value not in dict(figure.options):
            choices = listed(str(each).lower() if isinstance(each, bool) else each for each, _name in figure.options)
            text = _("“{given}” is not a choice. The choices are {choices}.", given=str(value)[:40], choices=choices)
            yield Objection("input", None, text, f"figures.{field}")


class _Rows(dict[str, Any]):
    """A list keyed by index while it is being changed, so that removing one row does not move the others."""


def _put(whole: dict[str, Any], path: Sequence[str], value: Any) -> None:
    name, *rest = path
    if rest:
        if isinstance(inner := whole.setdefault(name, {}), list):
            whole[name] = _Rows({str(at): row for at, row in enumerate(inner)})
        _put(whole[name], rest, value)
    elif value is None:
        whole.pop(name, None)
    else:
        whole[name] = value


def _without_empty_rows(whole: Any) -> Any:
    if isinstance(whole, _Rows):
        rows = (whole[at] for at in sorted(whole, key=int))
        return [row for row in rows if not isinstance(row, dict) or any(each is not None for each in row.values())]
    return {name: _without_empty_rows(each) for name, each in whole.items()} if isinstance(whole, dict) else whole
