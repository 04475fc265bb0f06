"""The refusals of a file and of a cell."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

CAUSES = {
    "file": gettext_noop("The file is larger than %(most)d MB. Save it without its pictures."),
    "text": gettext_noop("The text is larger than 1 MB. Save the table alone as CSV."),
    "unpacked": gettext_noop("The file is too large once it is unpacked. Save the table alone as CSV."),
    "rows": gettext_noop(
        "The sheet has more than 2,200 rows or 1 MB of text. A list can have 500 units, and a map 2,000 towns."
    ),
    "columns": gettext_noop("The sheet has more than 100 columns."),
    "damaged": gettext_noop("The file is damaged or is not a spreadsheet or a roster. Save it as .xlsx or CSV."),
    "password": gettext_noop("The workbook has a password. Save it as .xlsx or CSV, with no password."),
    "document": gettext_noop(
        "This is a PDF, a web page or another document. Paste its text, or save it as .xlsx or CSV."
    ),
    "empty": gettext_noop("There is nothing in it."),
}
TOO_LARGE = ("file", "text", "unpacked", "rows", "columns")
MOST_FILE_BYTES = 20 * 2**20


class SheetError(Exception):
    """The file cannot be shown at all. What a person can put right in the preview is a `Sheet`'s fault instead."""

    def __init__(self, text: str, *, too_large: bool = False) -> None:
        super().__init__(text)
        self.too_large = too_large

    @classmethod
    def of(cls, cause: str) -> "SheetError":
        return cls(_(CAUSES[cause]) % {"most": MOST_FILE_BYTES >> 20}, too_large=cause in TOO_LARGE)


class BadCell(Exception):
    """Its text says what is wrong, to follow the row, the column and the value."""
