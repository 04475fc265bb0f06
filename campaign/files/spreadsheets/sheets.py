"""What reading a force list and reading towns share: the headings, the person's choices, and the faults."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeVar

from django.utils.translation import gettext as _

from campaign.files.spreadsheets.cells import BadCell, digits
from campaign.files.spreadsheets.tables import Line, SheetError, Table, Upload, split
from campaign.files.text import CODE_PAGES
from campaign.files.unpacking import MOST_LINES, NEAR_THE_TOP
from scenarios.core.texts import legible

T = TypeVar("T")
MOST_FAULTS = 20
RULED = re.compile(r"[-–—=_:+`\s]*")


@dataclass
class Question(Exception):
    """Something that the file does not show. The answer is the choice called `name`."""

    name: str
    text: str
    choices: Mapping[str, str]


@dataclass
class Entry:
    """One row, and what was made of it: why it is `skipped`, or else what the preview shows of it."""

    line: Line
    skipped: str = ""
    name: str = ""
    detail: str = ""
    figure: str = ""
    faults: list[str] = field(default_factory=list)


class Sheet(ABC):
    """One reading of an upload. It raises `SheetError` only if there is nothing to show, and keeps any other fault.

    The person's `choices` are `sheet`, `encoding`, `header`, `column.B`, `row.7`, `cell.7.B` and the questions' names.
    """

    table_in = staticmethod(split)
    summary = ""
    totals: tuple[float, float | None] | None = None
    """Our total and the sheet's own, where the rows have points."""

    def __init__(self, upload: Upload, choices: Mapping[str, str], labels: Mapping[str, str]) -> None:
        self.upload, self.choices, self.labels = upload, choices, {**labels, "ignore": _("Not used")}
        self.problems: list[tuple[str, str]] = []
        self.questions: list[Question] = []
        self.notes: list[str] = []
        self.meanings: dict[int, str] = {}
        self.encoding = self.choice("encoding", CODE_PAGES)
        self.tables = upload.tables(self.encoding, lambda text: self.table_in(text, self.headings_in))
        title = self.choice("sheet", [each.title for each in self.tables])
        self.table = max(self.tables, key=lambda e: (e.title == title, bool(self._known(e)), bool(e.figure_rows)))
        if len(self.table.lines) > MOST_LINES:
            self._too_large("rows")
        self.header = self._header(self.table.lines[:NEAR_THE_TOP])
        cells = [(column, cell[:60]) for line in self.header for column, cell in enumerate(line.cells) if cell]
        self.headings = dict(sorted(cells, key=lambda each: bool(self.meaning_of(each[1]))))
        self.above = [line for line in self.table.lines if self.header and line.number < self.header[0].number]
        below = map(self._edited, self.table.lines[len(self.above) + len(self.header) :])
        self.entries = [Entry(line, self._aside(line)) for line in below]
        self._rows = [each.line for each in self.entries if not each.skipped and each.line.filled[1:]]
        self.columns = sorted({*self.headings, *(c for e in self.entries for c, v in enumerate(e.line.cells) if v)})
        self.chosen = {c: choice for c in self.columns if (choice := self.choice(f"column.{letter(c)}", self.labels))}

    @abstractmethod
    def meaning_of(self, heading: str) -> str:
        """Return what a heading says that its column holds, or nothing if it is not known."""

    def headings_in(self, line: Line) -> int:
        """Return how many different headings a line has, less its figures."""
        known = {self.meaning_of(cell[:60]) for cell in line.filled} - {""}
        return len(known) - sum(bool(digits(cell)) for cell in line.filled) if known else 0

    def choice(self, name: str, allowed: Iterable[str]) -> str:
        if (given := self.choices.get(name, "")) and given not in allowed:
            text = _("“%(name)s” must be one of: %(allowed)s.") % {"name": name, "allowed": ", ".join(allowed)}
            self.problems.append((name, text))
        return given if given in allowed else ""

    def _too_large(self, cause: str) -> None:
        """Refuse the upload, or only this sheet of it if he could choose another."""
        if len(self.tables) == 1:
            raise SheetError(cause)
        self.problems.append(("sheet", str(SheetError(cause))))

    def _known(self, table: Table) -> list[Line]:
        best = max(table.lines[:NEAR_THE_TOP], key=self.headings_in)
        # Of several tables, one under another, the first may have the least usual heading.
        return [next(line for line in table.lines if _alike(line, best))] if self.headings_in(best) > 1 else []

    def _header(self, lines: list[Line]) -> list[Line]:
        """Return the line of headings, or two where the lower divides the upper, as Each and Total do Points."""
        chosen = self.choice("header", list(dict.fromkeys(["0", *(str(line.number) for line in lines)])))
        guess = self._known(self.table) or _words_over_figures([line for line in lines if line.filled[1:]])
        header = [line for line in lines if str(line.number) == chosen] if chosen else guess
        for upper, lower in pairwise(lines):
            first = upper.cells.index(max(upper.filled, key=lambda cell: self.meaning_of(cell[:60]) == "name"))
            wordy = header in ([upper], [lower]) and not any(map(digits, upper.filled + lower.filled))
            headed = wordy and len(upper.filled) > 1 and self.headings_in(upper) and self.headings_in(lower)
            if headed and lower.cell(first) in ("", upper.cell(first)):
                return [upper, lower]
        return header

    def _edited(self, line: Line) -> Line:
        columns = range(max(len(line.cells), max(self.headings, default=7) + 1) if self.choices else 0)
        cells = [self.choices.get(f"cell.{line.number}.{letter(c)}", line.cell(c)) for c in columns]
        return Line.of(line.number, cells, line.kind) if self.choices else line

    def _aside(self, line: Line) -> str:
        if all(RULED.fullmatch(cell) for cell in line.cells):
            return _("It is empty")
        if chosen := self.choice(f"row.{line.number}", ("use", "skip")):
            return _("You left it out") if chosen == "skip" else ""
        if any(_alike(line, each) for each in self.header):
            return _("It repeats the headings")
        return _("It is a note") if line.filled[0].startswith("# ") and not line.kind else ""

    def is_forced(self, line: Line) -> bool:
        return self.choices.get(f"row.{line.number}") == "use"

    def overflows(self, line: Line) -> bool:
        """Return whether a row of a file with commas is longer than its headings, as when a cell lacks its quotes."""
        return self.table.separator == "," and bool(self.header) and len(line.cells) > max(self.headings) + 1

    def cells_of(self, column: int) -> list[str]:
        """Return a column's filled cells, leaving out titles and notes that stand alone in their rows."""
        return [cell for line in self._rows if (cell := line.cell(column)) and not RULED.fullmatch(cell)]

    def has_figures(self, column: int) -> bool:
        cells = self.cells_of(column)[:NEAR_THE_TOP]
        return 2 * sum(bool(digits(cell)) for cell in cells) >= max(len(cells), 1)

    def column(self, meaning: str) -> int | None:
        return next((column for column, each in self.meanings.items() if each == meaning), None)

    def assign(self, guesses: Iterable[tuple[int, str]]) -> None:
        """Give each meaning to one column: the person's choice, or else the first guess. Twins are a problem."""
        for column, meaning in (*self.chosen.items(), *(each for each in guesses if each[0] not in self.chosen)):
            if meaning == "ignore" or ((first := self.column(meaning)) is None and meaning in self.labels):
                self.meanings.setdefault(column, meaning)
            elif first is not None and first != column:
                alike = first not in self.chosen and self.headings.get(first) == self.headings.get(column, "?")
                if column in self.chosen or (alike and self.cells_of(column) not in ([], self.cells_of(first))):
                    text = _("Columns %(one)s and %(other)s both hold “%(meaning)s”. Choose one.")
                    text %= {"one": self.label(first), "other": self.label(column), "meaning": self.labels[meaning]}
                    self.problems.append((f"column.{letter(column)}", text))

    def conclude(self, count: int, most: int, too_many: str, if_none: str) -> None:
        """Check how many rows were read. Say which columns of figures were not used, and if there are other sheets."""
        if count > most:
            self._too_large(too_many)
        self.problems += [] if count or self.faults else [("file", if_none)]
        unused = [self.label(c) for c in self.columns if c not in self.meanings and self.has_figures(c)]
        self.notes += [_("These columns have figures that are not used: %s.") % ", ".join(unused)] if unused else []
        if len(self.tables) > 1 and "sheet" not in self.choices:
            self.notes.append(_("This is the sheet “%s”. The workbook has others.") % self.table.title)

    def label(self, column: int) -> str:
        return f"{letter(column)} ({self.headings[column]})" if column in self.headings else letter(column)

    def read(self, entry: Entry, column: int | None, parse: Callable[[str], T]) -> T | None:
        """Parse one cell, or else give its row a fault and return None."""
        try:
            return None if column is None else parse(entry.line.cell(column))
        except BadCell as fault:
            self.fault(entry, column or 0, str(fault))
            return None

    def fault(self, entry: Entry, column: int, advice: str) -> None:
        value = legible(entry.line.cell(column))
        holds = _("has “%s”") % (value[:40] + (value[40:] and "…")) if value else _("is empty")
        facts = {"row": entry.line.number, "column": self.label(column), "holds": holds, "advice": advice}
        entry.faults.append(_("Row %(row)d, column %(column)s, %(holds)s. %(advice)s") % facts)

    @property
    def faults(self) -> list[tuple[str, str]]:
        """Return what stands in the way of accepting it, each with the name of the choice that would mend it."""
        found = self.problems + [(e.name, e.text) for e in self.questions if self.choices.get(e.name) not in e.choices]
        return [*found, *(("file", text) for each in self.entries for text in each.faults)][:MOST_FAULTS]


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _alike(line: Line, header: Line) -> bool:
    """Return whether a line has these headings, but perhaps for the first, which may name its section."""
    return line.cells == header.cells or (line.cells[1:] == header.cells[1:] and len(line.filled) > 2)


def _words_over_figures(lines: list[Line]) -> list[Line]:
    """Return the line above the first figures if it has a word over each, as headings in any language do."""
    for above, line in pairwise([Line(0, ()), *lines]):
        if heads := [above.cell(column) for column, cell in enumerate(line.cells) if digits(cell)]:
            return [above] if all(head and not re.search(r"\d", head) for head in heads) else []
    return []
