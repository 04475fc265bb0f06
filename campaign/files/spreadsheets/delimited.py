"""Splits text with separators into a table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from django.utils.translation import gettext as _

from campaign.files.spreadsheets.errors import SheetError
from campaign.files.spreadsheets.tables import Line, Table, line_of, within_limits
from campaign.files.unpacking.limits import MOST_COLUMNS, NEAR_THE_TOP

# The earlier wins a tie: a comma is the likeliest to be part of a name or a number. A space means two or more.
SEPARATORS = "\t;|, "
DECLARED = re.compile(r'"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)


def split(text: str, headings_in: Callable[[Line], int]) -> Table:
    """Split at the separator that gives the most known headings, or else the most rows of one width."""
    if declared := DECLARED.match(text):
        # Excel hides this line, so the row under it is the user's row 1.
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(SEPARATORS, key=lambda each: _fit(text, each, headings_in))
    return Table(within_limits(_lines(text, separator)), separator=separator)


def _fit(text: str, separator: str, headings_in: Callable[[Line], int]) -> tuple[int, int]:
    try:
        rows = [row for row in islice(filter(any, _reader(text, separator)), NEAR_THE_TOP) if len(row) > 1]
    except csv.Error:
        return 0, 0
    known = max((headings_in(line_of(0, row[:MOST_COLUMNS])) for row in rows), default=0)
    return known if known > 1 else 0, max(Counter(map(len, rows)).values(), default=0)


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    if separator == " ":
        return (re.split(r"  +", line.strip()) for line in io.StringIO(text))
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _lines(text: str, separator: str) -> Iterator[Line]:
    number = 0
    try:
        for number, row in enumerate(_reader(text, separator), 1):
            if any("\n" in cell and _swallows_rows(cell, separator, len(row)) for cell in row):
                raise _unclosed(number)
            if any(row):
                yield line_of(number, row)
    except csv.Error:
        raise _unclosed(number + 1) from None


def _swallows_rows(cell: str, separator: str, width: int) -> bool:
    """A stray quotation mark makes one cell of the rows after it, and they would vanish without a word."""
    number = re.compile(rf"{re.escape(separator)} *-?\d[\d.,]* *($|{re.escape(separator)})")
    return any(part.count(separator) >= width - 1 and number.search(part) for part in cell.split("\n"))


def _unclosed(number: int) -> SheetError:
    text = _("Row %(row)d has a quotation mark that is never closed, or a cell that is far too long.")
    return SheetError(text % {"row": number})
