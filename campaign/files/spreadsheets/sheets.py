"""What reading a force list and reading towns share: the headings, the person's choices, and all that he is shown."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeVar

from django.utils.translation import gettext as _

from campaign.files.spreadsheets.delimited import split
from campaign.files.spreadsheets.errors import BadCell, SheetError
from campaign.files.spreadsheets.numbers import digits
from campaign.files.spreadsheets.tables import Line, Table, letter, line_of
from campaign.files.spreadsheets.uploads import Upload
from campaign.files.text import CODE_PAGES
from campaign.files.unpacking.limits import NEAR_THE_TOP

T = TypeVar("T")
MOST_FAULTS = 20
RULED = re.compile(r"[-=_:+`\s]*")


@dataclass
class Question(Exception):
    """Something that the file does not show. The answer is the choice called `name`."""

    name: str
    text: str
    choices: Mapping[str, str]


@dataclass
class Entry:
    """One row of the sheet, and what was made of it."""

    line: Line
    skipped: str = ""
    """Why it is left out."""
    name: str = ""
    detail: str = ""
    figure: str = ""
    faults: list[str] = field(default_factory=list)
    doubt: str = ""
    """Why the person must say whether to use it."""


class Sheet(ABC):
    """One reading of an upload. It raises `SheetError` only if there is nothing to show, and keeps any other fault.

    `choices` has what the person has settled, as `sheet`, `encoding`, `header`, `column.B`, `row.7`, `cell.7.B`, and
    the names of the questions.
    """

    def __init__(self, upload: Upload, choices: Mapping[str, str], labels: Mapping[str, str]) -> None:
        self.upload, self.choices, self.labels = upload, choices, {**labels, "ignore": _("Not used")}
        self.problems: list[tuple[str, str]] = []
        self.questions: list[Question] = []
        self.notes: list[str] = []
        self.totals: tuple[float, float | None] | None = None
        """Our total and the sheet's own, where the rows have points."""
        self.encoding = self.choice("encoding", CODE_PAGES)
        self.tables = upload.tables(self.encoding, self.from_text)
        self.table = self._chosen_table()
        self.header, self.headings = self._headings()
        lines = [self._edited(line) for line in self.table.lines]
        self.above = [line for line in lines if self.header and line.number < self.header[0].number]
        self.entries = [Entry(line, self._aside(line)) for line in lines[len(self.above) + len(self.header) :]]
        self.columns = sorted({column for each in self.entries for column, cell in enumerate(each.line.cells) if cell})
        self.chosen = {c: choice for c in self.columns if (choice := self.choice(f"column.{letter(c)}", self.labels))}
        self.meanings: dict[int, str] = {}

    @property
    @abstractmethod
    def summary(self) -> str:
        """Say in a few words how much was read."""

    @abstractmethod
    def meaning_of(self, heading: str) -> str:
        """Return what a heading says that its column holds, or nothing if it is not known."""

    def from_text(self, text: str) -> Table:
        return split(text, self.headings_in)

    def headings_in(self, line: Line) -> int:
        """Return how many different headings a line has, less its figures."""
        known = {self.meaning_of(cell[:60]) for cell in line.filled} - {""}
        return len(known) - sum(bool(digits(cell)) for cell in line.filled) if known else 0

    def choice(self, name: str, allowed: Iterable[str]) -> str:
        given = self.choices.get(name, "")
        if given and given not in allowed:
            text = _("“%(name)s” must be one of: %(allowed)s.") % {"name": name, "allowed": ", ".join(allowed)}
            self.problems.append((name, text))
            return ""
        return given

    def ask(self, name: str, text: str, choices: Mapping[str, str]) -> str:
        """Put a question to the person, and return his answer if he has given one."""
        self.questions.append(Question(name, text, choices))
        return self.choices[name] if self.choices.get(name) in choices else ""

    @property
    def asked(self) -> set[str]:
        return {each.name for each in self.questions}

    def _chosen_table(self) -> Table:
        title = self.choice("sheet", [each.title for each in self.tables])
        best = max(self.tables, key=lambda each: (each.title == title, self._known(each) is not None, _has_rows(each)))
        if best.cut:
            if len(self.tables) == 1:
                raise SheetError.of("rows")
            self.problems.append(("sheet", str(SheetError.of("rows"))))
        return best

    def _known(self, table: Table) -> Line | None:
        best = max(table.lines[:NEAR_THE_TOP], key=self.headings_in)
        return best if self.headings_in(best) > 1 or best.number == 0 else None

    def _headings(self) -> tuple[list[Line], dict[int, str]]:
        """Return the one or two lines of headings, and the heading of each column."""
        lines = self.table.lines[:NEAR_THE_TOP]
        if chosen := self.choice("header", dict.fromkeys(["0", *(str(line.number) for line in lines)])):
            header = [line for line in lines if str(line.number) == chosen]
        else:
            header = [found] if (found := self._known(self.table) or _unknown_header(lines)) else []
        for upper, lower in pairwise(lines):
            if header in ([upper], [lower]) and self._continues(upper, lower):
                header = [upper, lower]
        cells = [(column, cell) for line in header for column, cell in enumerate(line.cells) if cell]
        return header, dict(sorted(cells, key=lambda each: bool(self.meaning_of(each[1][:60]))))

    def _continues(self, upper: Line, lower: Line) -> bool:
        """Return whether `lower` divides the headings of `upper`, as Each and Total do Points."""
        first = upper.cells.index(upper.filled[0]) if len(upper.filled) > 1 else None
        wordy = (
            not any(map(digits, upper.filled + lower.filled)) and self.headings_in(upper) and self.headings_in(lower)
        )
        return bool(wordy) and first is not None and lower.cell(first) in ("", upper.cell(first))

    def _edited(self, line: Line) -> Line:
        if not self.choices:
            return line
        width = max(len(line.cells), max(self.headings, default=7) + 1)
        cells = [self.choices.get(f"cell.{line.number}.{letter(c)}", line.cell(c)) for c in range(width)]
        return line_of(line.number, cells, line.kind)

    def _aside(self, line: Line) -> str:
        if chosen := self.choice(f"row.{line.number}", ("use", "skip")):
            return _("You left it out") if chosen == "skip" else ""
        if all(RULED.fullmatch(cell) for cell in line.cells):
            return _("It is empty")
        if any(line.cells == each.cells for each in self.header):
            return _("It repeats the headings")
        return _("It is a note") if line.filled[0].startswith("# ") and not line.kind else ""

    def is_forced(self, entry: Entry) -> bool:
        return self.choices.get(f"row.{entry.line.number}") == "use"

    def cells_of(self, column: int) -> list[str]:
        """Return a column's filled cells, leaving out titles and notes that stand alone in their rows."""
        lines = (each.line for each in self.entries if not each.skipped and len(each.line.filled) > 1)
        return [line.cell(column) for line in lines if line.cell(column)]

    def has_figures(self, column: int) -> bool:
        cells = [cell for cell in self.cells_of(column) if not RULED.fullmatch(cell)]
        return 2 * sum(bool(digits(cell)) for cell in cells) >= max(len(cells), 1)

    def column(self, meaning: str) -> int | None:
        return next((column for column, each in self.meanings.items() if each == meaning), None)

    def assign(self, guesses: Iterable[tuple[int, str]]) -> None:
        """Give each meaning to one column: the person's choice, or else the first guess."""
        for column, meaning in (*self.chosen.items(), *(each for each in guesses if each[0] not in self.chosen)):
            taken = None if meaning == "ignore" else self.column(meaning)
            if taken is None and meaning in self.labels:
                self.meanings.setdefault(column, meaning)
            elif taken not in (None, column) and self._are_twins(taken or 0, column):
                text = _("Columns %(one)s and %(other)s both hold “%(meaning)s”. Choose one.")
                facts = {"one": self.label(taken or 0), "other": self.label(column), "meaning": self.labels[meaning]}
                self.problems.append((f"column.{letter(column)}", text % facts))

    def _are_twins(self, one: int, other: int) -> bool:
        if one in self.chosen:
            return other in self.chosen
        alike = self.headings.get(one, "").casefold() == self.headings.get(other, "?").casefold()
        return alike and self.cells_of(other) not in ([], self.cells_of(one))

    def note_unused(self) -> None:
        """Say which columns of figures were not used, and which other sheets there are."""
        for column in self.columns:
            if column not in self.meanings and self.has_figures(column):
                self.notes.append(
                    _("Column %(column)s has figures that are not used.") % {"column": self.label(column)}
                )
        if len(self.tables) > 1 and "sheet" not in self.choices:
            text = _("This is the sheet “%(title)s”. The workbook has others.")
            self.notes.append(text % {"title": self.table.title})

    def label(self, column: int) -> str:
        heading = self.headings.get(column, "")[:40]
        return f"{letter(column)} ({heading})" if heading else letter(column)

    def read(self, entry: Entry, column: int | None, parse: Callable[[str], T]) -> T | None:
        """Parse one cell, or else give its row a fault and return None."""
        if column is None:
            return None
        try:
            return parse(entry.line.cell(column))
        except BadCell as fault:
            self.fault(entry, column, str(fault))
            return None

    def fault(self, entry: Entry, column: int, advice: str) -> None:
        value = "".join(each if each.isprintable() else "�" for each in entry.line.cell(column))
        text = _("Row %(row)d, column %(column)s, has “%(value)s”. %(advice)s")
        if not value:
            text = _("Row %(row)d, column %(column)s, is empty. %(advice)s")
        shown = value if len(value) <= 40 else f"{value[:40]}…"
        entry.faults.append(
            text % {"row": entry.line.number, "column": self.label(column), "value": shown, "advice": advice}
        )

    @property
    def faults(self) -> list[tuple[str, str]]:
        """Return what stands in the way of accepting it, each with the name of the choice that would mend it."""
        return list(self._faults())[:MOST_FAULTS]

    def _faults(self) -> Iterator[tuple[str, str]]:
        yield from self.problems
        yield from (
            (each.name, each.text) for each in self.questions if self.choices.get(each.name) not in each.choices
        )
        for each in self.entries:
            yield from (("file", text) for text in each.faults)
            yield from [(f"row.{each.line.number}", each.doubt)] if each.doubt else []


def _has_rows(table: Table) -> bool:
    return any(len(line.filled) > 1 and any(map(digits, line.filled)) for line in table.lines)


def _unknown_header(lines: tuple[Line, ...]) -> Line | None:
    """Return the line of words above the first figures, if it has a word over each of them."""
    first = next((line for line in lines if len(line.filled) > 1 and any(map(digits, line.filled))), None)
    above = [line for line in lines if first and line.number < first.number and len(line.filled) > 1]
    heads = (
        [above[-1].cell(column) for column, cell in enumerate(first.cells) if digits(cell)] if first and above else []
    )
    return above[-1] if heads and all(head and not re.search(r"\d", head) for head in heads) else None
