"""Finds what a copy of the shipped pack still says about sides that it no longer has."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from django.utils.translation import gettext as _

from campaign.game import serialize
from campaign.workshop.rules import PINS
from scenarios.core.authoring import Document, Finding, Path
from scenarios.core.authoring.naming import quoted
from scenarios.pin_campaign.checks.naming import about, sides_of
from scenarios.registry import SCENARIOS

NAMES = ("name", "adjective", "people")
WORDED = {"summary", "words", "awards", "espionage", "lists"}
"""The fields to search. The credit is not one, since it stays true of whatever was copied."""


def stale_text_in(document: Document) -> Iterator[Finding]:
    """Yield a warning for each shipped text that names a removed side. A club's own words are never flagged."""
    sides, texts = _shipped()
    own = {side[field] for _path, side in sides_of(document) for field in NAMES}
    gone = [side[field] for side in sides if own.isdisjoint(side[each] for each in NAMES) for field in NAMES]
    for path, side in sides_of(document):
        for old in sides:
            if side["armies"] == old["armies"] != [] and all(side[field] != old[field] for field in NAMES):
                words = {"old": old["name"], "army": quoted(old["armies"][0])}
                text = _("its armies are still those of %(old)s, such as %(army)s. Rename or delete them.") % words
                yield about(document, (*path, "armies"), text, warning=True)
    for path, text in _texts({field: document[field] for field in sorted(WORDED)}, ()) if gone else ():
        if text in texts and (found := re.search(rf"\b({'|'.join(map(re.escape, gone))})\b", text)):
            words = {"text": quoted(text), "name": found[0]}
            text = _("%(text)s still says “%(name)s”, which is no longer one of the sides.") % words
            yield about(document, path, text, warning=True)


@cache
def _shipped() -> tuple[list[Document], set[str]]:
    pack = serialize.shipped_pack(SCENARIOS[PINS]).model_dump(mode="json", include={*WORDED, "defender", "invaders"})
    return [side for _path, side in sides_of(pack)], {text for _path, text in _texts(pack, ())}


def _texts(value: Any, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(each, (*path, key))
