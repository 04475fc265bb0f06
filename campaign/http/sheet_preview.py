"""The form in which a person sees an uploaded force list or sheet of towns, changes how it is read, and accepts it.

Nothing is kept on the server meanwhile: the upload rides in the form, signed. A field that shows our own guess has a
fingerprint of that guess after a `~` in its name, so that only what he has changed counts as his choice.
"""

import re
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from django.core import signing
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from campaign.files.spreadsheets.sheets import MOST_FAULTS, Entry, Sheet, letter
from campaign.files.spreadsheets.tables import SheetError, Upload
from campaign.files.text import CODE_PAGES
from campaign.files.unpacking import MOST_FILE_BYTES, NEAR_THE_TOP
from campaign.http.stale_forms import fingerprint

PREFIX = "_choice."
SALT = "maproom.sheet-preview"
ROWS_A_PAGE = 200
"""Each row has a field for each of its cells, and a form can have only so many."""


@dataclass
class Control:
    name: str
    value: str
    label: str = ""
    options: Mapping[str, str] = field(default_factory=dict)


class SheetForm:
    def __init__(self, request: HttpRequest, file_field: str) -> None:
        """Take a new file, pasted text, or the upload that the preview carried. Raise `SheetError`."""
        self.post = QueryDict() if "_read" in request.POST else request.POST
        self.carried = self.post.get("_carried", "")
        self.upload = _unsigned(self.carried) if self.carried else _arrived(request, file_field)
        sent = (
            (*name.removeprefix(PREFIX).partition("~"), str(value))
            for name, value in self.post.items()
            if name.startswith(PREFIX)
        )
        self.choices = {
            name: value
            for name, _mark, guess, value in sent
            if guess != fingerprint(value) and (value or name.startswith("cell."))
        }
        if self.choices.get("sheet", self.post.get("_title")) != self.post.get("_title"):
            # What he said of one sheet's rows and columns does not hold for another's.
            self.choices = {name: value for name, value in self.choices.items() if name in ("sheet", "keep")}

    @property
    def tried(self) -> bool:
        return bool(self.carried) and "_preview" not in self.post

    def accepts(self, sheet: Sheet) -> bool:
        """Return whether he has accepted it, having seen it read as it is now."""
        return self.tried and not sheet.faults and not self._has_changed(sheet)

    def _has_changed(self, sheet: Sheet) -> bool:
        """Return whether the columns are taken otherwise than he saw, or a row is that he left as we had it.

        A subtotal with no label is no longer known as one once he has changed a row under it. His answer to a
        question on the total changes rows too, but it names the total that he will get.
        """
        former = ((each.line.number, "use" if each.skipped else "skip") for each in sheet.entries)
        turned = any(self.post.get(f"{PREFIX}row.{row}~{fingerprint(use)}") == use for row, use in former)
        answered = any(each.name == "total" for each in sheet.questions)
        return self.post.get("_seen") != _layout(sheet) or (turned and not answered)

    def status(self, sheet: Sheet) -> int:
        return (
            422
            if sheet.problems or any(each.faults for each in sheet.entries) or (self.tried and sheet.faults)
            else 200
        )

    def shown(self, sheet: Sheet) -> "Preview":
        carried = self.carried or signing.dumps(
            asdict(self.upload) | {"data": b64encode(self.upload.data).decode()}, salt=SALT, compress=True
        )
        return Preview(sheet, carried, self.post.get("_page", ""), changed=self.tried and self._has_changed(sheet))


def _arrived(request: HttpRequest, file_field: str) -> Upload:
    if file := request.FILES.get(file_field):
        return Upload.of(file.read(MOST_FILE_BYTES + 1))
    if (pasted := request.POST.get("_pasted", "")).strip():
        return Upload.of(pasted.encode("utf-8-sig", "replace"))
    raise SheetError("empty")


def _unsigned(carried: str) -> Upload:
    try:
        fields = signing.loads(carried, salt=SALT)
    except signing.BadSignature:
        raise SheetError("forged") from None
    return Upload(**fields | {"data": b64decode(fields["data"])})


def _layout(sheet: Sheet) -> str:
    return fingerprint(
        (sheet.table.title, sheet.encoding, [line.number for line in sheet.header], sorted(sheet.meanings.items()))
    )


@dataclass
class Preview:
    """The context of templates/partials/sheet_preview.html."""

    sheet: Sheet
    carried: str
    page: str
    changed: bool
    """Whether he meant to accept it, but is shown it again since it is now read in another way."""

    def _control(self, name: str, guess: str, label: str = "", options: Mapping[str, str] | None = None) -> Control:
        if name in self.sheet.choices:
            return Control(PREFIX + name, self.sheet.choices[name], label, options or {})
        return Control(f"{PREFIX}{name}~{fingerprint(guess)}", guess, label, options or {})

    @property
    def hidden(self) -> dict[str, str]:
        """Return the fields that carry the upload, and the choices that have no control on this page."""
        controls = [*self.settings, *(each["control"] for each in self.columns)]
        controls += [control for row in self.rows for control in (row["use"], *row["cells"])]
        shown = {each.name for each in (*controls, *self.questions)} | {f"{PREFIX}keep"}
        left = {PREFIX + name: value for name, value in self.sheet.choices.items() if PREFIX + name not in shown}
        # `upload` keeps what was typed over one file from being offered again over another.
        about = {"upload": fingerprint(repr(self.sheet.table.lines)), "_title": self.sheet.table.title}
        return about | {"_carried": self.carried, "_seen": _layout(self.sheet)} | left

    @property
    def problems(self) -> list[str]:
        return [text for name, text in self.sheet.faults if name not in self.asked]

    @property
    def questions(self) -> list[Control]:
        sheet = self.sheet
        return [
            Control(PREFIX + each.name, sheet.choices.get(each.name, ""), each.text, each.choices)
            for each in sheet.questions
        ]

    @property
    def asked(self) -> list[str]:
        return [each.name for each in self.sheet.questions]

    @property
    def code_page(self) -> str:
        """Return the name of the code page, if it is our guess."""
        return "" if self.sheet.encoding else CODE_PAGES.get(self.sheet.upload.guessed, "")

    @cached_property
    def settings(self) -> list[Control]:
        sheet, found = self.sheet, []
        if len(sheet.tables) > 1:
            found.append(
                self._control("sheet", sheet.table.title, _("Sheet"), {t.title: t.title for t in sheet.tables})
            )
        if sheet.upload.data and (sheet.upload.guessed or sheet.encoding or "�" in repr(sheet.table.lines)):
            found.append(self._control("encoding", sheet.upload.guessed, _("Read the accents as"), self._spellings()))
        if not sheet.table.built:
            rows = {
                str(line.number): f"{line.number}: {', '.join(line.filled)[:60]}"
                for line in sheet.table.lines[:NEAR_THE_TOP]
            }
            guess = str(sheet.header[0].number) if sheet.header else "0"
            found.append(self._control("header", guess, _("Row of headings"), {"0": _("There is none")} | rows))
        return found

    def _spellings(self) -> dict[str, str]:
        """Return each code page with a word of the file as it would spell it, since few people know them by name."""
        word = next((each for each in re.split(rb'[\s,;|"]+', self.sheet.upload.data) if not each.isascii()), b"")[:30]
        return {page: f"{word.decode(page, 'replace')} ({name})" for page, name in CODE_PAGES.items()}

    @cached_property
    def columns(self) -> list[dict[str, Any]]:
        sheet = self.sheet
        return [
            {
                "control": self._control(
                    f"column.{letter(c)}", sheet.meanings.get(c, "ignore"), sheet.label(c), sheet.labels
                ),
                "samples": " · ".join(cell[:30] for cell in sheet.cells_of(c)[:3]),
            }
            for c in sheet.columns
            if any(each.line.cell(c) for each in sheet.entries)
        ]

    @cached_property
    def pages(self) -> Control:
        entries = self.sheet.entries
        runs = (entries[start : start + ROWS_A_PAGE] for start in range(0, len(entries), ROWS_A_PAGE))
        options = {str(index): f"{run[0].line.number}–{run[-1].line.number}" for index, run in enumerate(runs)}
        return Control("_page", self.page if self.page in options else "0", _("Show rows"), options)

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """Return this page's rows, and the first of those on any page that need attention."""
        start, entries = int(self.pages.value) * ROWS_A_PAGE, self.sheet.entries
        troubled = [index for index, each in enumerate(entries) if each.faults][:MOST_FAULTS]
        shown = sorted({*troubled, *range(start, min(start + ROWS_A_PAGE, len(entries)))})
        return [self._row(entries[index], is_open=index in troubled) for index in shown]

    def _row(self, entry: Entry, *, is_open: bool) -> dict[str, Any]:
        sheet, number = self.sheet, entry.line.number
        options = {"use": _("Use it"), "skip": _("Leave it out")}
        guess = "skip" if entry.skipped else "use"
        used = sorted(column for column, meaning in sheet.meanings.items() if meaning != "ignore")
        # A stray cell can be the fault of a row, so a faulty row shows them all.
        used = sorted({*used, *(c for c in sheet.columns if is_open and entry.line.cell(c))})[:20]
        cells = [
            self._control(
                f"cell.{number}.{letter(c)}",
                entry.line.cell(c),
                sheet.labels.get(sheet.meanings.get(c, ""), sheet.label(c)),
            )
            for c in used
        ]
        return {
            "entry": entry,
            "open": is_open,
            "use": self._control(f"row.{number}", guess, _("Row %(row)d") % {"row": number}, options),
            "cells": cells,
        }
