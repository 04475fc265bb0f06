"""Checks on the limits that the format sets for each value."""

from collections.abc import Iterator

from pydantic import ValidationError

from scenarios.core.authoring import Document, Finding, Path
from scenarios.core.authoring.limits import faults
from scenarios.core.i18n import _
from scenarios.pin_campaign.checks.naming import about
from scenarios.pin_campaign.pack import Pack


def findings(document: Document) -> Iterator[Finding]:
    try:
        Pack.model_validate(document)
    except ValidationError as error:
        yield from (about(document, path, text) for path, text in faults(error, _label))


def _label(path: Path) -> str:
    labels = {
        "[key]": _("an id"),
        "text": _("the text"),
        "text_against": _("the text for the victim"),
        "text_for": _("the text for one side"),
        "unit_for": _("the unit's name for one side"),
        "people": _("the name of its people"),
        "armies": _("an army's name"),
        "aliases": _("another name for it"),
        "divisional": _("a divisional unit's name"),
        "rolls": _("the number of rolls") if "bands" in path else _("a roll"),
        "least": _("the minimum per cent"),
        "most": _("the maximum per cent"),
        "least_count": _("the minimum number"),
        "most_count": _("the maximum number"),
        "shares": _("a side of the ratio"),
        "tiles": _("the number of tiles"),
        "tile": _("the size of a tile"),
        "ground": _("the score for ground") if path[0] == "scoring" else _("the number of pieces of ground"),
        "headquarters": _("the score for a headquarters"),
        "lat": _("the latitude"),
        "lon": _("the longitude"),
        "points": _("the number of points"),
        "units": _("the number of units"),
    }
    names = [part for part in path if isinstance(part, str)]
    # The last part of some paths is a side or a seat, and the part before it says what is meant.
    by_side = names[-1] != "[key]" and names[-2:-1] in (["text_for"], ["unit_for"], ["shares"])
    name = names[-2 if by_side else -1]
    return labels.get(name) or _("the {field}", field=name.replace("_", " ")[:40])
