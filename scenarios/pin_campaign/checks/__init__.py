"""What is wrong with a pack, found before anyone plays it. A running campaign's pack is never checked again."""

from itertools import islice
from typing import Any

from scenarios.core.authoring import Document, Finding
from scenarios.core.authoring import Path as Path
from scenarios.core.authoring.finding import errors_first
from scenarios.core.authoring.form import complete_as
from scenarios.core.messages import Objection, Refusal
from scenarios.pin_campaign.checks import battles, geography, limits, lists, sides, tables
from scenarios.pin_campaign.pack import Pack

MOST_OF_A_KIND = 50
MOST_IN_A_REFUSAL = 20


def complete(given: Any) -> Document:
    return complete_as(Pack, given)


def examine(document: Document) -> list[Finding]:
    """Return the findings in a document from `complete`, with the errors first."""
    kinds = (limits, sides, geography, battles, tables, lists)
    found = [errors_first(list(kind.findings(document)))[:MOST_OF_A_KIND] for kind in kinds]
    return errors_first([finding for some in found for finding in some])


def admit(given: Any) -> Pack:
    """Return the pack if it is fit to play, and otherwise refuse it."""
    document = complete(given)
    errors = (finding for finding in examine(document) if finding.is_error)
    if objections := [
        Objection("input", None, each.text, ".".join(str(part) for part in each.path))
        for each in islice(errors, MOST_IN_A_REFUSAL)
    ]:
        raise Refusal(objections)
    return Pack.model_validate(document)
