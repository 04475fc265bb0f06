"""Saying which part of a pack is meant, when its name may itself be the mistake."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from scenarios.core.authoring import Document, Finding, Path
from scenarios.core.authoring.naming import name_key, named, quoted, repeats
from scenarios.core.i18n import _
from scenarios.pin_campaign import phrases


def sides_of(document: Document) -> list[tuple[Path, Document]]:
    invaders: list[tuple[Path, Document]] = [(("invaders", at), side) for at, side in enumerate(document["invaders"])]
    return [(("defender",), document["defender"]), *invaders]


def side_ids(document: Document) -> set[str]:
    return {side["id"] for _path, side in sides_of(document)}


def subject(document: Document, path: Path) -> str:
    """Return words for the innermost thing on the path that has a name."""
    kinds = {
        "defender": _("The side {name}"),
        "invaders": _("The side {name}"),
        "towns": _("The town {name}"),
        "maps": _("The map {name}"),
        "bands": _("The result {name}"),
        "awards": _("The award {name}"),
        "espionage": _("The espionage effect {name}"),
        "groups": _("The battle group {name}"),
        "traits": _("The trait {name}"),
    }
    words, kind = _("The pack"), _("The category {name}") if path[:1] == ("lists",) else "{name}"
    here: Any = document
    for depth, part in enumerate(path):
        try:
            here = here[part]
        except (LookupError, TypeError):
            break
        kind = kinds.get(str(part), kind) if depth == 0 or path[0] != "maps" else kind
        if path[:depth] == ("fields",):
            words = phrases.kind(part)  # type: ignore[arg-type]
        elif isinstance(here, dict) and isinstance(here.get("name"), str):
            inner = path[depth - 1] == "categories"
            words = (
                _("{group}, category {name}", group=words, name=named(here)) if inner else kind.format(name=named(here))
            )
    return words


def about(document: Document, path: Path, text: str, *, warning: bool = False) -> Finding:
    """Return a finding that reads as the path's subject, a colon and `text`."""
    towns = (document["towns"][path[1]]["id"],) if path[:1] == ("towns",) and len(path) > 1 else ()
    return Finding(f"{subject(document, path)}: {text}", path, "warning" if warning else "error", towns)


def shared_ids(document: Document, path: Path, items: Sequence[Document]) -> Iterator[Finding]:
    for at, item, first in repeats(items, lambda each: each["id"]):
        text = _(
            "its id, {id}, is also that of {other}. Each needs its own.", id=quoted(item["id"]), other=named(first)
        )
        yield about(document, (*path, at, "id"), text)


def shared_names(document: Document, path: Path, items: Sequence[Document]) -> Iterator[Finding]:
    """Warn of each repeated name. The editors refuse one, but a file that has one can still be played."""
    for at, _item, _first in repeats(items, name_key):
        text = _("another has the same name, so players could not tell them apart. Rename one.")
        yield about(document, (*path, at, "name"), text, warning=True)


def unknown_sides(document: Document, path: Path, given: Iterable[str]) -> Iterator[Finding]:
    for side in (each for each in given if each not in side_ids(document)):
        yield about(document, path, _("it names a side, {id}, that the pack does not have.", id=quoted(side)))
