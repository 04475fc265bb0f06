"""The API that reads a force list from a spreadsheet or an army builder."""

import re

from django.http import HttpResponse
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from campaign.accounts.models import RememberedCategory
from campaign.files.spreadsheets.sheets import letter
from campaign.files.spreadsheets.tables import SheetError, Upload
from campaign.files.spreadsheets.units import ListSheet, Row
from campaign.files.text import CODE_PAGES
from campaign.files.unpacking import MOST_FILE_BYTES
from campaign.http.problems import Problem
from campaign.http.rest import base
from campaign.http.rest.auth import token_in
from campaign.http.rest.base import described, reply, route

CHOICE = re.compile(r"sheet|encoding|header|total|(column|row|cell|category)\..+")


class SheetColumn(BaseModel):
    column: str = Field(description="Its letter.")
    heading: str
    meaning: str = Field(description="What it was taken for, as the field `column.B` would give it.")


class SkippedRow(BaseModel):
    row: int
    cells: tuple[str, ...]
    reason: str


class SheetUnits(BaseModel):
    units: list[Row]
    total: int
    stated_total: float | None = Field(default=None, description="The total that the file gives for itself.")
    remembered: dict[str, tuple[str, ...]] = Field(
        default={}, description="With a token, the categories that its owner has chosen for these words, newest first."
    )
    columns: list[SheetColumn] = []
    skipped: list[SkippedRow] = []
    notes: list[str] = Field(default=[], description="What a person should check, such as figures that were not used.")
    sheet: str = Field(default="", description="The workbook's sheet that was read.")
    sheets: list[str] = Field(default=[], description="Every sheet that is on offer.")
    guessed_encoding: str | None = Field(default=None, description="The code page, if it was guessed.")


@described(
    "POST",
    "read_force_list",
    "Read the units in a spreadsheet or an army builder's file",
    {200: SheetUnits},
    request=base.one_file(
        "CSV, .xlsx, .xls, .ods, .ros, .rosz, New Recruit's JSON, or a builder's text.",
        sheet={"type": "string", "description": "The workbook's sheet to read."},
        encoding={"type": "string", "enum": list(CODE_PAGES), "description": "The code page of a text file."},
        header={"type": "integer", "minimum": 0, "description": "The row of headings, or 0 if there is none."},
        total={"type": "integer", "description": "The total of the reading to take, as a refusal offers it."},
    ),
    description="Stores nothing and needs no login. A file past a limit is 413. Where a person would be asked, it is "
    "422, and each error's `field` is the field that answers it. Besides those below, there are `column.B` (`name`, "
    "`category`, `points`, `each`, `extra`, `count`, `armour`, `gun`, `traits`, `award` or `ignore`), `row.7` (`use` "
    "or `skip`), `cell.7.B` (its text) and `category.WORD` (the category that a word means).",
)
@route("POST", anyone=True, parsers=[MultiPartParser])
def read(request: Request) -> HttpResponse:
    try:
        upload = Upload.of(_file(request))
        sheet = ListSheet(upload, {name: str(request.POST[name]) for name in request.POST if CHOICE.fullmatch(name)})
    except SheetError as error:
        raise Problem(
            413 if error.too_large else 422, str(error), errors=[{"field": "file", "detail": str(error)}]
        ) from None
    if errors := [{"field": name, "detail": text + _answers(sheet, name)} for name, text in sheet.faults]:
        raise Problem(422, " ".join(each["detail"] for each in errors), errors=errors)
    # A token only adds its owner's categories, so one that is revoked or read-only is no obstacle.
    token = token_in(request)
    return reply(_described(sheet, token.member_id if token else None))


def _file(request: Request) -> bytes:
    if base.least_file_size(request) > MOST_FILE_BYTES:
        raise SheetError("file")
    if len(files := base.files(request)) != 1:
        text = _("Send one spreadsheet as the multipart field “file”.")
        raise Problem(422, text, errors=[{"field": "file", "detail": text}])
    data: bytes = files[0].read(MOST_FILE_BYTES + 1)
    return data


def _answers(sheet: ListSheet, name: str) -> str:
    """Return how to answer the question of this name, if there is one."""
    ways = [
        f"{name}={value} ({words})"
        for each in sheet.questions
        if each.name == name
        for value, words in each.choices.items()
    ]
    return " " + _("Send %(fields)s.") % {"fields": _(" or ").join(ways)} if ways else ""


def _described(sheet: ListSheet, member_id: int | None) -> SheetUnits:
    remembered = RememberedCategory.of(member_id)
    skipped = [(line, _("It is above the headings")) for line in sheet.above]
    skipped += [(each.line, each.skipped) for each in sheet.entries]
    return SheetUnits(
        units=[
            each.model_copy(update={"category": sheet.choices.get(f"category.{each.word}", each.category)})
            for each in sheet.units
        ],
        remembered={each.word: remembered[each.word] for each in sheet.units if each.word in remembered},
        total=sheet.total,
        stated_total=sheet.totals and sheet.totals[1],
        columns=[
            SheetColumn(column=letter(c), heading=sheet.headings.get(c, ""), meaning=sheet.meanings.get(c, "ignore"))
            for c in sheet.columns
        ],
        skipped=[SkippedRow(row=line.number, cells=line.cells, reason=why) for line, why in skipped if why],
        notes=sheet.notes,
        sheet=sheet.table.title,
        sheets=[each.title for each in sheet.tables if each.title],
        guessed_encoding=None if sheet.encoding else sheet.upload.guessed or None,
    )
