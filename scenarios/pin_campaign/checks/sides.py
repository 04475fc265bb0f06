"""Checks that sides can be told apart: by id in the rules, by name in a sentence, and by eye on the map."""

import re
from collections.abc import Iterator
from itertools import combinations
from math import dist

from scenarios.core.authoring import Document, Finding, Path
from scenarios.core.authoring.naming import named, quoted
from scenarios.core.i18n import _, plain
from scenarios.pin_campaign.checks.naming import about, sides_of

NEAREST_COLOURS = 40
"""The distance between two colours' red, green and blue, each out of 255, below which they look alike."""
PALEST = 215


def findings(document: Document) -> Iterator[Finding]:
    sides = sides_of(document)
    for (_first, other), (path, side) in combinations(sides, 2):
        yield from _clashes(document, path, side, other)
    for path, side in sides:
        if side["id"] == "nobody":
            yield about(document, (*path, "id"), _("a ruling uses the id “nobody” for a town with no pin."))
        if (rgb := _rgb(side["colour"])) and 0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2] > PALEST:
            yield about(document, (*path, "colour"), _("its colour is too pale to see on the map."), warning=True)


def _rgb(colour: str) -> bytes | None:
    return bytes.fromhex(colour[1:]) if re.fullmatch(r"#[0-9a-fA-F]{6}", colour) else None


def _clashes(document: Document, path: Path, side: Document, other: Document) -> Iterator[Finding]:
    def finding(field: str, text: str, *, warning: bool = False) -> Finding:
        return about(document, (*path, field), text, warning=warning)

    name = named(other)
    if side["id"] == other["id"]:
        yield finding(
            "id", _("its id, {id}, is also that of {other}. Each needs its own.", id=quoted(side["id"]), other=name)
        )
    for field in ("name", "people", "adjective"):
        if (word := plain(side[field]).strip()) and word == plain(other[field]).strip():
            text = _(
                "{word} is also said of {other}, so players could not tell which is meant.",
                word=quoted(side[field]),
                other=name,
            )
            yield finding(field, text)
            break
    one, two = _rgb(side["colour"]), _rgb(other["colour"])
    alike, shape = one and two and dist(one, two) < NEAREST_COLOURS, side["shape"] == other["shape"]
    if alike and shape:
        yield finding(
            "shape", _("its pins cannot be told from those of {other}. Change the shape or the colour.", other=name)
        )
    elif shape:
        text = _("it has the same shape as {other}, so they will look alike in black and white.", other=name)
        yield finding("shape", text, warning=True)
    elif alike:
        text = _("its colour is close to that of {other}, so their ground will look alike.", other=name)
        yield finding("colour", text, warning=True)
