"""CSV files that Excel opens rightly, and in which users' text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence

from campaign.files.spreadsheets.cells import guarded
from campaign.files.spreadsheets.list_columns import OWN_HEADINGS
from campaign.files.spreadsheets.units import Row

HEADER = ",".join(OWN_HEADINGS) + "\r\n"


def write_units(rows: Iterable[Row]) -> bytes:
    return _written(HEADER, map(_cells, rows), ",")


def write_table(rows: Iterable[Sequence[str | int | None]], separator: str = ",") -> bytes:
    cells = ([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return _written("", cells, separator)


def _written(header: str, rows: Iterable[Sequence[str | int | None]], separator: str) -> bytes:
    text = io.StringIO()
    text.write(header)
    # An Excel that splits at semicolons would find a formula in an unquoted “a;=1+1”.
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Without the mark, Excel reads the file in the local code page.
    return text.getvalue().encode("utf-8-sig")


def _cells(unit: Row) -> list[str | int]:
    details = (unit.armour, unit.gun, ", ".join(unit.traits), unit.award)
    return [guarded(unit.name), guarded(unit.category), unit.points, unit.count, *map(_detail, details)]


def _detail(text: str | None) -> str:
    return text if text and text.isdigit() else guarded(text or "")
