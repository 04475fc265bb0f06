"""The types that describe an editor page. An `Editor` is built on the very document that its buttons then alter."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal

from django import forms

from scenarios.core.authoring import Document, Path


def value_at(document: Document, path: Path) -> Any:
    """Return the value at a path in a document, or None where the path runs out."""
    here: Any = document
    for key in path:
        here = here.get(key) if isinstance(here, dict) else here and here[key]
    return here


@dataclass(frozen=True)
class Cell:
    """One field, and the value that it edits."""

    at: Path | str
    """The value's path, relative to its card's."""
    field: forms.Field
    size: Literal["tiny", "short", "usual", "wide"] = "usual"
    sparse: bool = False
    """If true, a blank value removes its key."""
    asked: bool = False
    """If true, the value is not in the pack but in its card's `answers`, for the card's `after` to act on."""

    @property
    def path(self) -> Path:
        return (self.at,) if isinstance(self.at, str) else self.at

    def write(self, document: Document, base: Path, value: Any) -> None:
        *way, key = *base, *self.path
        holder = value_at(document, tuple(way))
        if holder is None:
            return
        if self.sparse and not value:
            holder.pop(key, None)
        else:
            holder[key] = value


@dataclass(frozen=True)
class Part:
    cells: Sequence[Cell]
    title: str = ""
    note: str = ""
    shown: Literal["always", "folded", "if-ticked"] = "always"
    """With `if-ticked`, the first cell is a checkbox that reveals the others."""
    style: str = ""


@dataclass(frozen=True)
class Button:
    """A submit button. What was typed is saved first, in the same step."""

    name: str
    words: str
    told: str
    """Its full description, for undoing and for a screen reader, or blank if it only leads to another page."""
    do: Callable[[], str | None]
    """It may return where to go next: a path under the pack's URL, or an anchor on this page."""
    style: str = ""
    possible: bool = True
    about: str = ""
    """What a screen reader calls it, if it has no `told`."""


@dataclass(frozen=True)
class Odds:
    faces: int
    die: int

    @property
    def percent(self) -> str:
        return f"{100 * self.faces / self.die:.1f}".removesuffix(".0")


@dataclass(frozen=True)
class Card:
    key: str
    """The prefix of its fields' names, which must not change when rows are moved."""
    path: Path
    title: str
    parts: Sequence[Part] = ()
    buttons: Sequence[Button] = ()
    facts: str = ""
    mark: str = ""
    odds: Odds | None = None
    after: Callable[[set[Path | str]], object] = lambda changed: None
    """Called with the `at` of each changed cell, to keep the rest of the pack in step."""
    answers: Document = field(default_factory=dict)
    says: Sequence[str] | None = None
    """What the players will read about it."""

    @property
    def place(self) -> str:
        """Return a name for the card that a new name for its row leaves as it is."""
        return ".".join(map(str, self.path)) if self.path and isinstance(self.path[-1], int) else self.key

    def value_of(self, cell: Cell, document: Document) -> Any:
        return value_at(self.answers, cell.path) if cell.asked else value_at(document, (*self.path, *cell.path))

    def name_of(self, cell: Cell) -> str:
        return ".".join(map(str, (self.key, *cell.path)))


@dataclass(frozen=True)
class Stack:
    """Cards under one heading."""

    cards: Sequence[Card]
    title: str = ""
    note: str = ""
    path: Path = ()
    buttons: Sequence[Button] = ()
    style: str = ""


@dataclass(frozen=True)
class Editor:
    title: str
    intro: str
    stacks: Sequence[Stack]
    scope: Path = ()
    """On the page of one row, this is that row's path."""
    address: Callable[[], str] | None = None
    """On the page of one row, this returns the page's address, which a new name changes."""
    back: str = ""
    """On the page of one row, this is the page that lists it, if that is not the one above."""
    remedies: Sequence[Button] = ()
    """Buttons that put a finding right, which stand at the top."""

    @property
    def cards(self) -> list[Card]:
        return [card for stack in self.stacks for card in stack.cards]

    def cells(self) -> Iterator[tuple[str, Card, Cell]]:
        for card in self.cards:
            yield from ((card.name_of(cell), card, cell) for part in card.parts for cell in part.cells)

    def button(self, name: str) -> Button | None:
        offered = chain(
            self.remedies, *(card.buttons for card in self.cards), *(stack.buttons for stack in self.stacks)
        )
        return next((button for button in offered if button.name == name and button.possible), None)


@dataclass(frozen=True)
class Editors:
    """All the editor pages of one scenario."""

    pages: Sequence[str]
    with_rows: Sequence[str]
    """The pages that have others under them."""
    build: Callable[[Document, Document | None, str, str], Editor | None]
    """Returns the editor, if it exists, given the document, a running campaign's base, the page and any row's key."""
    addresses: Callable[[Document, str], list[str]]
    """Returns the address of each row that has a page of its own under that page."""
