import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from campaign.files.spreadsheets.tables import SheetError, Upload
from campaign.files.spreadsheets.units import ListSheet

HEADER = ["Name", "Category", "Points"]
ROWS = [["Sztab", "HQ", 40], ["Pułk Ułanów", "Cavalry", 1050], ["Schützen", "Rifle battalions", 120]]
UNITS = [("Sztab", "hq", 40), ("Pułk Ułanów", "cavalry", 1050), ("Schützen", "rifle_battalions", 120)]
SHEET = "xl/worksheets/sheet1.xml"


def text(rows=(HEADER, *ROWS), separator=",", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


def workbook(*sheets, hidden=()):
    book = Workbook()
    book.remove(book.active)
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Tab {index + 1}")
        sheet.sheet_state = "hidden" if index in hidden else "visible"
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def edited(data, old, new):
    saved = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as source, ZipFile(saved, "w", ZIP_DEFLATED) as target:
        assert old in source.read(SHEET)
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new) if name == SHEET else source.read(name))
    return saved.getvalue()


def zipped(**parts):
    saved = io.BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return saved.getvalue()


def sheet_of(data, choices=None):
    return ListSheet(Upload.of(data.encode() if isinstance(data, str) else data), choices or {})


def read(data, choices=None):
    sheet = sheet_of(data, choices)
    assert sheet.faults == []
    return sheet.units


def brief(units):
    return [(unit.name, unit.category, unit.points) for unit in units]


def faults(data, choices=None):
    return [text for _name, text in sheet_of(data, choices).faults]


def refusal(data):
    with pytest.raises(SheetError) as caught:
        sheet_of(data)
    return caught.value
