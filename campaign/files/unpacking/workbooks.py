"""Reads the visible sheets of an .xlsx, .xls or .ods file."""

import io
import re
from itertools import islice

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from campaign.files.unpacking import LONGEST_CELL, MOST_BYTES, MOST_COLUMNS, MOST_LINES, Lines, Refused


def tables(data: bytes, *, stale: bool) -> dict[str, Lines]:
    """Return each sheet by its title. If the workbook is `stale`, a 0 is a formula that was never worked out."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise Refused("password") from None
    shown = (each for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible)
    found = {e.name: _lines(book.get_sheet_by_name(e.name), stale) for e in shown if e.typ == SheetTypeEnum.WorkSheet}
    cells = (cell for lines in found.values() for _number, row, _kind in lines for cell in row)
    if sum(len(text.encode()) + 1 for text in (*found, *cells)) > MOST_BYTES:
        raise Refused("unpacked")
    return found


def _lines(sheet: CalamineSheet, stale: bool) -> Lines:
    """Return the filled rows, as far as the first that is over the limit, so that a price list shuts out no army."""
    rows, (top, left) = sheet.to_python(), sheet.start or (0, 0)
    # A word that is merged down several rows belongs to each. A figure does not: it would be counted again.
    for (first, column), (last, _right) in sheet.merged_cell_ranges or ():
        inside = 0 <= first - top < len(rows) and 0 <= column - left < len(rows[0])
        if inside and isinstance(word := rows[first - top][column - left], str) and not word[:1].isdigit():
            for row in filter(any, rows[first - top : last - top + 1]):
                row[column - left] = word
    lines, filled = Lines(), ((number, row) for number, row in enumerate(rows, top + 1) if row.count("") < len(row))
    for number, row in islice(filled, MOST_LINES + 1):
        cells = [""] * left + ["" if stale and value == 0 else _text(value) for value in row]
        while cells and not cells[-1]:
            cells.pop()
        lines.append((number, cells[: MOST_COLUMNS + 1], ""))
    return lines


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)[:LONGEST_CELL].strip()
    # Excel shows 15 digits, so 1.1 * 100 is 110. A fourth decimal keeps 1.125 from being taken for thousands.
    return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{value:.15g}")
