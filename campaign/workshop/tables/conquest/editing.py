"""What every page of the questionnaire works with: the document, its lists, and what history keeps in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from django.utils.translation import gettext as _

from campaign.workshop.outlines.conquest import ROW_PAGES
from campaign.workshop.tables import fields as f
from campaign.workshop.tables.editor import Button, Card, Cell, Editor, Part, Stack
from campaign.workshop.tables.rows import Rows, name_of
from scenarios.conquest.authoring import references
from scenarios.conquest.authoring.references import in_use
from scenarios.conquest.authoring.sentences import Sentences
from scenarios.conquest.pack import ConquestPack
from scenarios.core.authoring import Document, Path
from scenarios.core.i18n import capital

LONGEST_STEM = 20
"""An id has 24 characters at most, and may need a number after it."""
REPLACING = {"sides": references.replace_side, "kinds": references.replace_kind, "counters": references.replace_counter}


def name_cell(label: str = "", help: str = "") -> Cell:
    return Cell("name", f.Line(label or _("Name"), help, required=True, most=80))


def link(name: str, words: str, address: str) -> Button:
    """Return a button that saves, and leads to another page."""
    return Button(name, words, "", lambda: address)


@dataclass(frozen=True)
class Editing:
    document: Document
    base: Document | None = None
    """A running campaign's pack before these changes. What is in it keeps its id, and can only be retired."""

    @cached_property
    def says(self) -> Sentences:
        return Sentences(self.document)

    @property
    def words(self) -> dict[str, Any]:
        return dict(self.document["words"])

    def rows(self, name: str) -> Rows:
        page, prefix = ROW_PAGES.get(name, ("", ""))
        return Rows(self.document, (name,), page, ConquestPack, prefix, LONGEST_STEM)

    def names(self, name: str) -> dict[str, str]:
        """Return the names of a list's rows that are in use, by id."""
        return {row["id"]: capital(name_of(row)) for row in in_use(self.document[name])}

    @cached_property
    def _historic(self) -> set[tuple[str, str]]:
        lists = ("sides", "results", *ROW_PAGES) if self.base else ()
        return {(name, row["id"]) for name in lists for row in (self.base or {})[name]}

    def in_history(self, name: str, row: Document) -> bool:
        return (name, row["id"]) in self._historic

    def renaming(self, name: str, row: Document) -> Callable[[set[Path | str]], None]:
        """Return a card's `after`, which makes the row's id follow its name."""

        def after(changed: set[Path | str]) -> None:
            if "name" in changed and not self.in_history(name, row):
                old = row["id"]
                new = self.rows(name).identify(row, row["name"])
                if name in REPLACING and all(each["id"] != old for each in self.document[name]):
                    REPLACING[name](self.document, old, new)

        return after

    def add(self, name: str, row: Document) -> Document:
        return self.rows(name).add({"retired": False, **row})

    def adding(self, name: str, words: str, new: Callable[[], Document]) -> Button:
        """Return a button that adds a row, and opens its page."""
        rows = self.rows(name)
        return rows.adding(f"add {name}", words, lambda: rows.own_page(self.add(name, new())))

    def dropping(self, name: str, key: str, row: Document) -> Button:
        """Return the button that removes a row, or retires one that history may name, or brings that back."""
        words, label = {"name": name_of(row)}, f"{name} {key}"
        if row["retired"]:
            return Button(
                f"restore {label}",
                _("Bring back"),
                _("Bring back %(name)s") % words,
                partial(row.update, retired=False),
            )
        if self.in_history(name, row):
            return Button(
                f"retire {label}",
                _("Retire"),
                _("Retire %(name)s") % words,
                partial(row.update, retired=True),
                "danger",
            )
        return self.rows(name).removing(label, row, partial(self._removed, name, row))

    def _removed(self, name: str, row: Document) -> None:
        if any(each["id"] == row["id"] for each in self.document[name]):
            return
        if name == "counters" and self.base:
            # A purchase goes with its counter, but one that the campaign has cannot be removed.
            paid_in = {each["id"]: each["counter"] for each in self.base["purchases"]}
            for each in self.document["purchases"]:
                if each["counter"] == row["id"]:
                    each["counter"] = paid_in.get(each["id"], row["id"])
        if name in REPLACING:
            REPLACING[name](self.document, row["id"], None)
        elif name == "places":
            references.remove_places(self.document, {row["id"]})

    def listed(self, name: str, says: Callable[[int], Sequence[str]]) -> list[Card]:
        """Return a card for each row of a list, which leads to the row's own page."""
        rows, cards = self.rows(name), []
        for at, (key, path, row) in enumerate(rows):
            editing = replace(rows.editing(f"{name} {key}", row), about=_("Edit %(name)s") % {"name": name_of(row)})
            buttons = [editing] * (not row["retired"]) + [self.dropping(name, key, row)]
            told = [_("Retired")] if row["retired"] else says(at)
            cards.append(Card(f"{name}-{key}", path, name_of(row), buttons=buttons, says=told))
        return cards

    def page_of(self, name: str, at: int, card: Card, *more: Stack) -> Editor:
        """Return the page of one row, whose first card is `card`."""
        row = self.document[name][at]
        return Editor(
            capital(name_of(row)), "", [Stack([card]), *more], (name, at), lambda: self.rows(name).own_page(row)
        )

    def card_of(self, name: str, at: int, parts: Sequence[Part], says: Sequence[str]) -> Card:
        return Card("row", (name, at), "", parts, says=says, after=self.renaming(name, self.document[name][at]))
