"""Finds what is wrong with a conquest's document, and admits one that can be played."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic import ValidationError

from scenarios.conquest import pack_checks, playability
from scenarios.conquest.pack import ConquestPack
from scenarios.core.authoring import Document, Finding, Path, limits
from scenarios.core.authoring.finding import errors_first
from scenarios.core.authoring.form import complete_as
from scenarios.core.authoring.naming import named
from scenarios.core.i18n import _, capital
from scenarios.core.messages import Objection, Refusal
from scenarios.core.validation_errors import MOST_REPORTED

MOST_FINDINGS = 50


def complete(given: Any) -> Document:
    return complete_as(ConquestPack, given)


def examine(document: Document, *, running: bool = False) -> list[Finding]:
    """Return the findings, errors first. How it would play is judged only once it holds together."""
    try:
        pack = ConquestPack.model_validate(document)
    except ValidationError as error:
        return list(islice(_past_limits(document, error), MOST_FINDINGS))
    faults = islice(pack_checks.faults(pack), MOST_FINDINGS)
    found = [_at(document, path_of(path), text) for path, text in faults]
    return found or errors_first(playability.findings(pack, running=running))[:MOST_FINDINGS]


def admit(given: Any) -> ConquestPack:
    """Return the pack if it is fit to play, and otherwise refuse it."""
    document = complete(given)
    if errors := [each for each in examine(document) if each.is_error][:MOST_REPORTED]:
        raise Refusal(Objection("input", None, each.text, ".".join(map(str, each.path))) for each in errors)
    return ConquestPack.model_validate(document | {"drawn": [], "cut": [], "under_picture": None})


def path_of(dotted: str) -> Path:
    return tuple(int(part) if part.isdecimal() else part for part in dotted.split("."))


def _row_at(document: Document, path: Path) -> Document | None:
    """Return the named row that a path leads into, if any."""
    in_row = path[0] in ("sides", *pack_checks.NAMED_LISTS) and len(path) > 1
    return document[str(path[0])][path[1]] if in_row else None


def _at(document: Document, path: Path, text: str) -> Finding:
    """Return a finding, which names its row unless the text does."""
    row = _row_at(document, path)
    if row and not (row["name"].strip() and row["name"] in text):
        text = f"{named(row)}: {text}"
    return Finding(capital(text), path, towns=(row["id"],) if row and path[0] == "places" else ())


def _past_limits(document: Document, error: ValidationError) -> Iterator[Finding]:
    for path, text in limits.faults(error, _label):
        if "income" in path and len(path) == 5:
            # An amount is judged both as a number and as dice, and only one of the two is meant.
            is_dice = isinstance(document[str(path[0])][path[1]]["income"][path[3]], str)
            if is_dice != ("str" in str(path[4]).split("-")):
                continue
            path = path[:4]
        yield _at(document, path, text)


def _label(path: Path) -> str:
    labels = {
        "income": _("the income"),
        "[key]": _("an id"),
        "winner": _("the winner's reward"),
        "loser": _("the loser's reward"),
        "draw": _("the reward for a draw"),
        "up_to": _("a row's highest roll"),
        "of": _("the kinds that it changes"),
        "by": _("the amount"),
    }
    names = [part for part in path if isinstance(part, str)]
    known = next((labels[name] for name in names if name in labels), None)
    return known or _("the {field}", field=names[-1].replace("_", " ")[:40])
