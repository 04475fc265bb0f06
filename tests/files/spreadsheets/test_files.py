import io
import re
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from campaign.files.unpacking import MOST_BYTES, MOST_UNPACKED
from tests.files.spreadsheets.samples import (
    HEADER,
    ROWS,
    UNITS,
    brief,
    edited,
    faults,
    read,
    refusal,
    sheet_of,
    text,
    workbook,
    zipped,
)

CLEAN = workbook([HEADER, *ROWS])


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250"])
def test_a_list_is_the_same_however_it_was_saved(separator, end, encoding):
    assert brief(read(text(separator=separator, end=end).encode(encoding))) == UNITS


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Dowództwo", "Ciężki pułk"]),
        ("cp1250", ["Střelecký prapor", "Velitelství"]),
        ("cp1251", ["Штаб", "1-й полк", "БТ-7"]),
        ("cp1252", ["Schützen", "Großdeutschland"]),
        ("cp1252", ["1ère armée", "Chasseurs à pied"]),
    ],
)
def test_a_code_page_is_told_from_the_names(encoding, names):
    data = text([["Name", "Points"], *([name, 40] for name in names)], ";").encode(encoding)
    assert [unit.name for unit in read(data)] == names


@pytest.mark.parametrize(("encoding", "guessed"), [("utf-8", ""), ("utf-16", ""), ("cp1250", "cp1250")])
def test_only_a_code_page_is_called_a_guess(encoding, guessed):
    assert sheet_of(text().encode(encoding)).upload.guessed == guessed


def test_the_person_can_name_the_code_page():
    assert read("Name;Points\nÆ;40".encode("cp1252"), {"encoding": "cp1250"})[0].name == "Ć"


def test_rows_are_numbered_as_excel_shows_them():
    assert [unit.row for unit in read('sep=;\nName;Points\n"Two\nlines";1\n\nGuns;2')] == [2, 4]


def test_a_stray_quotation_mark_does_not_swallow_units():
    assert "Row 2 has a quotation mark" in str(refusal('Name,Points\n"Guns,10\nTanks,20\nMortars 3",30\n'))


@pytest.mark.parametrize(
    "data", [b"\xd0\xcf\x11\xe0\xa1\xb1", b"%PDF-1.7", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"<html><table>", CLEAN[:900]]
)
def test_other_files_are_told_what_to_be_saved_as(data):
    assert ".xlsx or CSV" in str(refusal(data))


def test_the_list_is_found_among_other_sheets():
    old = [HEADER, ["Old", "HQ", 1]]
    assert brief(read(workbook([["Read me"], ["Bound", 3]], old, [HEADER, *ROWS], hidden=[1]))) == UNITS


def test_the_first_list_in_a_workbook_is_read_and_the_others_are_on_offer():
    data = workbook([HEADER, *ROWS], [HEADER, ["Old", "HQ", 1]])
    assert (brief(read(data)), [each.title for each in sheet_of(data).tables]) == (UNITS, ["Tab 1", "Tab 2"])
    assert brief(read(data, {"sheet": "Tab 2"})) == [("Old", "hq", 1)]
    assert faults(data, {"sheet": "Tab 3"}) == ["“sheet” must be one of: Tab 1, Tab 2."]


def test_a_long_price_list_does_not_shut_out_the_army():
    data = workbook([HEADER, *ROWS], [HEADER, *[["Guns", "Artillery", 1]] * 2300])
    assert brief(read(data)) == UNITS
    assert "over 2,200 rows" in faults(data, {"sheet": "Tab 2"})[0]


def test_a_merged_word_belongs_to_each_row_and_a_merged_figure_does_not():
    data = workbook([HEADER, ["A", "Infantry", 100], ["B", None, 70], ["C", None, None]])
    data = edited(
        data, b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="B2:B4"/><mergeCell ref="C3:C4"/></mergeCells>'
    )
    assert brief(sheet_of(data).units) == [("A", "infantry", 100), ("B", "infantry", 70)]
    assert faults(data)[0].startswith("Row 4, column C (Points), is empty.")


def test_an_opendocument_sheet():
    def cell(value):
        kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
        return f'<table:table-cell office:value-type="{kind}"><text:p>{value}</text:p></table:table-cell>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in (HEADER, *ROWS))
    # LibreOffice pads a formatted sheet to its full size.
    rows += '<table:table-row table:number-rows-repeated="1048000">'
    rows += '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    content = f'<office:document-content><table:table table:name="List">{rows}</table:table></office:document-content>'
    parts = {"content.xml": content, "META-INF/manifest.xml": "<manifest:manifest/>"}
    assert brief(read(zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet", **parts))) == UNITS


def test_a_workbook_from_excel_97():
    assert brief(read(Path(__file__).with_name("list.xls").read_bytes())) == UNITS


def test_a_formula_gives_its_saved_value_or_is_refused():
    data = workbook([HEADER, ["Guns", "Artillery", "=1.1*100"], ["Total", None, "=SUM(C2:C2)"]])
    for unworked in (data, edited(data, b"100</f><v />", b"100</f><v>0</v>")):
        (problem,) = faults(unworked)
        assert re.match(r"Row 2, column C \(Points\).*formula", problem)
    assert read(edited(data, b"100</f><v />", b"100</f><v>110.00000000000001</v>"))[0].points == 110


def test_a_workbooks_fraction_is_never_thousands():
    assert "whole number" in faults(workbook([HEADER, ["Guns", "Artillery", 1.125]]))[0]


@pytest.mark.parametrize("declared", [b"A1:A1", b"A1:XFD1048576"])
def test_declared_dimensions_are_ignored(declared):
    assert brief(read(edited(CLEAN, b"A1:C4", declared))) == UNITS


def test_five_hundred_units_are_the_most():
    rows = [HEADER, *[["Guns", "Artillery", 1]] * 500]
    for save in (text, workbook):
        assert len(read(save([*rows, ["Total", "", 500]]))) == 500
        assert refusal(save([*rows, rows[1]])).too_large


def test_the_limit_counts_cells_and_not_the_pictures_or_styles_beside_them():
    assert refusal(b"a" * (MOST_BYTES + 1)).too_large
    saved = io.BytesIO(edited(CLEAN, b"</sheetData>", b'<row><c s="0"/></row>' * 60_000 + b"</sheetData>"))
    with ZipFile(saved, "a") as archive:
        archive.writestr("xl/media/logo.png", bytes(5 * MOST_BYTES))
    assert brief(read(saved.getvalue())) == UNITS


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a process's memory")
@pytest.mark.parametrize("row", [5000, 20000])
def test_a_far_cell_that_would_take_gigabytes_is_refused(row):
    far = f'<row r="{row}"><c r="XFD{row}"><v>1</v></c></row></sheetData>'.encode()
    assert refusal(edited(CLEAN, b"</sheetData>", far)).too_large


def test_an_archive_that_swells_is_refused():
    assert refusal(edited(CLEAN, b"<sheetData>", b"<sheetData>" + b" " * (MOST_UNPACKED + 1))).too_large


def test_xml_entities_are_never_expanded():
    data = edited(CLEAN, b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "999">]><worksheet')
    assert "damaged" in str(refusal(edited(data, b"Sztab", b"&a;")))
