"""Holds a file or pasted text between its arrival and its acceptance, and gives its tables."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from campaign.files import unpacking
from campaign.files.spreadsheets.errors import MOST_FILE_BYTES, SheetError
from campaign.files.spreadsheets.tables import Table, line_of, within_limits
from campaign.files.text import CODE_PAGES, encoding_of
from campaign.files.unpacking.limits import MOST_BYTES

CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
MARKUP = re.compile(r'\s*(<[?!a-zA-Z]|\{\s*")')


@dataclass(frozen=True)
class Upload:
    """Either the bytes of a text file, or the cells of a workbook or roster without all else that it held."""

    data: bytes = b""
    unpacked: list[dict[str, Any]] = field(default_factory=list)
    guessed: str = ""
    """The code page that it seems to be in. It is empty for Unicode, which is no guess."""
    encoding: str = "utf-8"

    @classmethod
    def of(cls, data: bytes) -> "Upload":
        """Open a file by its content, whatever it is called. Raise `SheetError`."""
        if len(data) > MOST_FILE_BYTES:
            raise SheetError.of("file")
        if data.startswith((b"%PDF", b"{\\rtf")):
            raise SheetError.of("document")
        if not data.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")):
            encoding = encoding_of(data[:MOST_BYTES])
            if not MARKUP.match(data[:800].decode(encoding, "replace").lstrip("\ufeff")):
                if len(data) > MOST_BYTES:
                    raise SheetError.of("text")
                return cls(data, guessed=encoding if encoding in CODE_PAGES else "", encoding=encoding)
        try:
            tables = unpacking.unpack(data)
        except unpacking.Refused as refusal:
            raise SheetError.of(refusal.args[0]) from None
        return cls(unpacked=tables, guessed=tables[0].get("guessed", "") if tables else "")

    def tables(self, encoding: str, from_text: Callable[[str], Table]) -> list[Table]:
        """Return the tables that hold something. `encoding` is the code page that the person chose, if he did."""
        found = [_table(each) for each in self.unpacked] or [from_text(self._text(encoding))]
        if not any(table.lines for table in found):
            raise SheetError.of("empty")
        return [table for table in found if table.lines]

    def _text(self, encoding: str) -> str:
        text = self.data.decode(encoding or self.encoding, "replace")
        text = text.replace("\ufeff", "").rstrip("\x00\x1a")
        if "\x00" in text or len(CONTROL.findall(text)) > 2 + len(text) // 100:
            raise SheetError.of("damaged")
        return re.sub(r"\r\r\n|\r\n?", "\n", text)


def _table(sent: dict[str, Any]) -> Table:
    lines = within_limits(line_of(*each) for each in sent["lines"])
    return Table(lines, sent.get("title", ""), cut=sent.get("cut", False))
