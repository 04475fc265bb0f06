"""Turns an uploaded file or pasted text into tables of numbered rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.files import unpacking
from campaign.files.spreadsheets.cells import digits, tidy
from campaign.files.text import CODE_PAGES, encoding_of
from campaign.files.unpacking import LONGEST_CELL, MOST_BYTES, MOST_COLUMNS, MOST_FILE_BYTES, MOST_LINES, NEAR_THE_TOP

TOO_LARGE = {
    "file": gettext_noop("The file is larger than 20 MB. Save it without its pictures."),
    "text": gettext_noop("The text is larger than 1 MB. Save the table alone as CSV."),
    "unpacked": gettext_noop("The file is too large once it is unpacked. Save the table alone as CSV."),
    "rows": gettext_noop("The sheet is over 2,200 rows. A list can have 500 units, and a map 2,000 towns."),
    "columns": gettext_noop("The sheet has more than 100 columns."),
    "units": gettext_noop("The list has more than 500 units."),
    "towns": gettext_noop("The sheet has more than 2,000 towns."),
}
CAUSES = TOO_LARGE | {
    "damaged": gettext_noop("The file is damaged, or is no sheet or roster. Export it again, or save as .xlsx or CSV."),
    "password": gettext_noop("The workbook has a password. Save it as .xlsx or CSV, with no password."),
    "document": gettext_noop("This is a PDF, a web page or the like. Paste its text, or save it as .xlsx or CSV."),
    "quotes": gettext_noop("Row %(row)d has a quotation mark that is never closed, or a cell that is far too long."),
    "empty": gettext_noop("There is nothing to read. Choose a file, or paste some rows."),
    "forged": gettext_noop("This preview is not one of this site's. Choose the file again."),
}
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
MARKUP = re.compile(r'\ufeff?\s*(<[?!a-zA-Z]|\{\s*")|.*\{\s*"roster"', re.DOTALL)
# The earlier wins a tie: a comma is the likeliest to be part of a name or a number. A space means two or more.
SEPARATORS = "\t;|, "
DECLARED = re.compile(r'"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)


class SheetError(Exception):
    """The file cannot be shown at all. What a person can put right in the preview is a `Sheet`'s fault instead."""

    def __init__(self, cause: str, row: int = 0) -> None:
        super().__init__(_(CAUSES[cause]) % {"row": row})
        self.too_large = cause in TOO_LARGE


@dataclass(frozen=True)
class Line:
    number: int
    cells: tuple[str, ...]
    kind: str = ""
    """What an army builder's format shows the line to be. A spreadsheet does not say."""

    @classmethod
    def of(cls, number: int, cells: Sequence[str], kind: str = "") -> "Line":
        kept = [cell and tidy(cell[:LONGEST_CELL]) for cell in cells]
        while kept and not kept[-1]:
            kept.pop()
        return cls(number, tuple(kept), kind)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Table:
    """Holds the lines that have something in them, as far as the first that is over the limit."""

    def __init__(self, lines: Iterable[Line], title: str = "", separator: str = "") -> None:
        self.lines = list(islice((line for line in lines if line.cells), MOST_LINES + 1))
        self.title, self.separator = title, separator
        # An army builder's list is put under headings of our own, in a row 0.
        self.built = bool(self.lines) and self.lines[0].number == 0
        if any(len(line.cells) > MOST_COLUMNS for line in self.lines):
            raise SheetError("columns")
        self.figure_rows = sum(bool(line.filled[1:]) and any(map(digits, line.filled)) for line in self.lines)


@dataclass(frozen=True)
class Upload:
    """Either the bytes of a text file, or the cells of a workbook or roster without all else that it held."""

    data: bytes = b""
    unpacked: dict[str, unpacking.Lines] = field(default_factory=dict)
    encoding: str = "utf-8"

    @classmethod
    def of(cls, data: bytes) -> "Upload":
        """Open a file by its content, whatever it is called. Raise `SheetError`."""
        if len(data) > MOST_FILE_BYTES or data.startswith((b"%PDF", b"{\\rtf")):
            raise SheetError("file" if len(data) > MOST_FILE_BYTES else "document")
        encoding = "" if data.startswith(unpacking.ARCHIVES) else encoding_of(data[:MOST_BYTES])
        if encoding and not MARKUP.match(data[:800].decode(encoding, "replace")):
            if len(data) > MOST_BYTES:
                raise SheetError("text")
            return cls(data, encoding=encoding)
        if isinstance(tables := unpacking.unpack(data), str):
            raise SheetError(tables)
        return cls(unpacked=tables, encoding=encoding or "utf-8")

    @property
    def guessed(self) -> str:
        """The code page that it seems to be in. It is empty for Unicode, which is no guess."""
        return self.encoding if self.encoding in CODE_PAGES else ""

    def tables(self, encoding: str, from_text: Callable[[str], Table]) -> list[Table]:
        """Return the tables that hold something. `encoding` is the code page that the person chose, if he did."""
        text = self.data.decode(encoding or self.encoding, "replace").replace("\ufeff", "").rstrip("\x00\x1a")
        if "\x00" in text or len(CONTROL.findall(text)) > 2 + len(text) // 100:
            raise SheetError("damaged")
        found = [Table((Line.of(*line) for line in lines), title) for title, lines in self.unpacked.items()]
        if found := [each for each in found or [from_text(re.sub(r"\r\r\n|\r\n?", "\n", text))] if each.lines]:
            return found
        raise SheetError("empty")


def split(text: str, headings_in: Callable[[Line], int]) -> Table:
    """Split text at the separator that gives the most known headings, or else the most rows of one width."""
    if declared := DECLARED.match(text):
        # Excel hides this line, so the row under it is the user's row 1.
        return Table(_lines(text[declared.end() :], declared[1]), separator=declared[1])

    def fit(separator: str) -> tuple[int, int]:
        try:
            rows = [row for row in islice(filter(any, _rows(text, separator)), NEAR_THE_TOP) if len(row) > 1]
        except csv.Error:
            return 0, 0
        known = max((headings_in(Line.of(0, row[:MOST_COLUMNS])) for row in rows), default=0)
        return known if known > 1 else 0, max(Counter(map(len, rows)).values(), default=0)

    separator = max(SEPARATORS, key=fit)
    return Table(_lines(text, separator), separator=separator)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    if separator == " ":
        return (re.split(r"  +", line.strip()) for line in io.StringIO(text))
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _lines(text: str, separator: str) -> Iterator[Line]:
    number, figure = 0, re.compile(rf"{re.escape(separator)} *-?\d[\d.,]* *($|{re.escape(separator)})")
    try:
        for number, row in enumerate(_rows(text, separator), 1):
            # A stray quotation mark makes one cell of the rows after it, and they would vanish without a word.
            parts = (part for cell in row if "\n" in cell for part in cell.split("\n"))
            if any(part.count(separator) >= len(row) - 1 and figure.search(part) for part in parts):
                raise SheetError("quotes", number)
            yield from [Line.of(number, row)] if any(row) else ()
    except csv.Error:
        raise SheetError("quotes", number + 1) from None
