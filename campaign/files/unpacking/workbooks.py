"""Reads the visible sheets of an .xlsx, .xls or .ods file."""

import io
import re
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from campaign.files.unpacking import LONGEST_CELL, MOST_BYTES, MOST_COLUMNS, MOST_LINES, NEAR_THE_TOP, Refused


def tables(data: bytes, *, stale: bool) -> list[dict[str, Any]]:
    """Return each sheet. One that is too large keeps only its top, so that a price list does not shut out the army."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise Refused("password") from None
    found, room = [], MOST_BYTES
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            lines = _lines(book.get_sheet_by_name(about.name), stale)
            cut = len(lines) > MOST_LINES or _size(lines) > room
            lines = lines[:NEAR_THE_TOP] if cut else lines
            room -= _size(lines) + len(about.name)
            if room < 0:
                raise Refused("unpacked")
            found.append({"title": about.name, "lines": lines, "cut": cut})
    return found


def _size(lines: list[tuple[int, list[str]]]) -> int:
    return sum(len(cell.encode()) + 1 for _number, cells in lines for cell in cells)


def _lines(sheet: CalamineSheet, stale: bool) -> list[tuple[int, list[str]]]:
    rows, (top, left) = sheet.to_python(), sheet.start or (0, 0)
    # A word that is merged down several rows belongs to each. A figure does not: it would be counted again.
    for (first, column), (last, _right) in sheet.merged_cell_ranges or ():
        inside = 0 <= first - top < len(rows) and 0 <= column - left < len(rows[0])
        if inside and isinstance(word := rows[first - top][column - left], str) and not word[:1].isdigit():
            for row in filter(any, rows[first - top : last - top + 1]):
                row[column - left] = word
    lines = []
    for number, row in enumerate(rows, top + 1):
        if row.count("") < len(row):
            cells = [""] * left + ["" if stale and value == 0 else _text(value) for value in row]
            while cells and not cells[-1]:
                cells.pop()
            lines.append((number, cells[: MOST_COLUMNS + 1]))
        if len(lines) > MOST_LINES:
            break
    return lines


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)[:LONGEST_CELL].strip()
    # Excel shows 15 digits, so 1.1 * 100 is 110. A fourth decimal keeps 1.125 from being taken for thousands.
    return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{value:.15g}")
