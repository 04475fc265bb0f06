"""Checks on the limits that the format sets for each value."""

from collections.abc import Callable, Iterator

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from scenarios.core.authoring.finding import Path
from scenarios.core.authoring.naming import quoted
from scenarios.core.i18n import _
from scenarios.core.texts import LINE, VISIBLE

MOST_FAULTS = 100


def faults(error: ValidationError, label: Callable[[Path], str]) -> Iterator[tuple[Path, str]]:
    """Yield the path of each value that is past a limit, and the rest of a sentence. `label` names a path's field."""
    for fault in error.errors(include_url=False)[:MOST_FAULTS]:
        # Pydantic counts only the valid items, so one bad item would also make its list too short.
        if not (fault["type"] == "too_short" and len(fault["input"]) >= fault["ctx"]["min_length"]):
            yield tuple(part for part in fault["loc"] if part != "[key]"), _explain(fault, label(fault["loc"]))


def _explain(fault: ErrorDetails, label: str) -> str:
    limits, given = fault.get("ctx", {}), fault["input"]
    match fault["type"]:
        case "string_too_short":
            return _("{label} is blank.", label=label)
        case "string_too_long":
            words = {"label": label, "count": len(given), "most": limits["max_length"]}
            return _("{label} has {count:,} characters, and the most is {most:,}.", **words)
        case "greater_than_equal":
            return _("{label} is {given:,}, and the least is {least:,}.", label=label, given=given, least=limits["ge"])
        case "less_than_equal":
            return _("{label} is {given:,}, and the most is {most:,}.", label=label, given=given, most=limits["le"])
        case "too_short":
            return _("it needs at least {least} in {label}.", label=label, least=limits["min_length"])
        case "string_pattern_mismatch":
            return _misspelt(limits["pattern"], label, given)
        case "too_long":
            return _("it can have at most {most} in {label}.", label=label, most=limits["max_length"])
        case "value_error":
            return f"{limits['error']}."
    return _("{label} is not valid ({cause}).", label=label, cause=fault["msg"][:200])


def _misspelt(pattern: str, label: str, given: str) -> str:
    if pattern == VISIBLE and not any(letter.isprintable() and letter != " " for letter in given):
        return _("{label} is blank.", label=label)
    if pattern in (LINE, VISIBLE):
        return _("{label} has a line break or a control character. Keep it to one line of text.", label=label)
    if pattern.startswith("^#"):
        return _("{given} is not a colour. Write one like #2f4158.", given=quoted(given))
    if "d(" in pattern:
        return _("{given} will not do as dice. Write them like d6, 2d6 or, for an amount, 2d6x10.", given=quoted(given))
    return _("{given} will not do as an id. Use small letters, digits, - and _.", given=quoted(given))
