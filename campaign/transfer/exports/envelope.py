"""The JSON around the records: a version before them, and a checksum after.

It is written in ASCII, which no shell's code page can spoil, and read a record at a time, so that photos never
pile up in memory.
"""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from itertools import count
from typing import IO, Any

from campaign.files.text import UNICODE, encoding_of
from scenarios.core.i18n import _  # noqa: PLC2701

FORMAT = "maproom-campaign"
VERSION = 2
CHUNK = 64 * 1024
ENCODER = json.JSONEncoder(separators=(",", ":"))
OPENING = re.compile(rf'\s*\{{\s*"format"\s*:\s*"{FORMAT}"\s*,\s*"version"\s*:\s*([0-9]{{1,9}})\b')
RECORDS = re.compile(r'\s*,\s*"records"\s*:\s*\[')
COMMA = re.compile(r"\s*,")
CLOSING = re.compile(r'\s*\]\s*,\s*"sha256"\s*:\s*"([0-9a-f]{64})"\s*\}[\s\x1a]*\Z')
SPACE = re.compile(r"\s*")


class ExportError(Exception):
    """The file cannot be imported. The text names the cause."""

    def __init__(self, text: str, *, too_large: bool = False) -> None:
        super().__init__(text)
        self.too_large = too_large


def damaged(cause: str) -> ExportError:
    return ExportError(_("The file is damaged: %(cause)s.") % {"cause": cause})


def wrap(records: Iterable[dict[str, Any]]) -> Iterator[str]:
    checksum = sha256()
    yield f'{{"format":"{FORMAT}","version":{VERSION},"records":['
    for position, record in enumerate(records):
        yield ",\n" if position else "\n"
        yield from _checksummed(record, checksum.update, first=not position)
    yield f'\n],"sha256":"{checksum.hexdigest()}"}}\n'


def unwrap(file: IO[bytes], encoding: str = "") -> Iterator[Any]:
    """Yield each record. None can be trusted until the end, since the checksum comes last."""
    text, checksum = _Text(file, encoding or _encoding_in(file)), sha256()
    _open(text)
    for position in count():
        record = text.value()
        for _piece in _checksummed(record, checksum.update, first=not position):
            pass
        yield record
        if not text.take(COMMA):
            break
    if not (closing := text.take(CLOSING)):
        raise text.broken()
    if closing[1] != checksum.hexdigest():
        raise damaged(_("it does not match its checksum, so it has been changed since it was exported"))


def check_opening(file: IO[bytes]) -> str:
    """Refuse a file that does not begin as an export does, or else return its encoding."""
    encoding = _encoding_in(file)
    _open(_Text(file, encoding))
    return encoding


def _encoding_in(file: IO[bytes]) -> str:
    # Windows PowerShell's `>` writes UTF-16, and editors add a byte-order mark.
    encoding = encoding_of(file.read(4096), UNICODE)
    file.seek(0)
    return encoding


def _checksummed(record: Any, update: Callable[[bytes], None], *, first: bool) -> Iterator[str]:
    """Yield a record's line in pieces, and add the line to the checksum.

    The first record may hold the map's picture, which `iterencode` copies only once.
    """
    for part in ENCODER.iterencode(record) if first else [ENCODER.encode(record)]:
        for start in range(0, len(part), CHUNK):
            piece = part[start : start + CHUNK]
            update(piece.encode())
            yield piece
    update(b"\n")


def _open(text: "_Text") -> None:
    if not (opening := text.take(OPENING)):
        if not text.ahead.strip():
            raise ExportError(_("The file is empty."))
        if text.ahead.startswith("PK"):
            raise ExportError(_("This is a zip file. Unpack it, or use “maproom restore” if it is a site's backup."))
        if FORMAT in text.ahead:
            raise damaged(_("it does not begin with its format and version"))
        raise ExportError(_("This is not a campaign exported from Map Room."))
    if int(opening[1]) > VERSION:
        newer = _("The file is in format %(version)s, from a newer Map Room. Upgrade this site to import it.")
        raise ExportError(newer % {"version": opening[1]})
    if int(opening[1]) < 1 or not text.take(RECORDS):
        raise text.broken()


class _Text:
    def __init__(self, file: IO[bytes], encoding: str) -> None:
        self._file, self._decoder = file, codecs.getincrementaldecoder(encoding)("replace")
        self._buffer, self._at, self._lines = "", 0, 1

    @property
    def ahead(self) -> str:
        return self._buffer[self._at :]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if len(self._buffer) - self._at < CHUNK // 8:
            self._read_on()
        if found := pattern.match(self._buffer, self._at):
            self._at = found.end()
        return found

    def value(self) -> Any:
        self.take(SPACE)
        while True:
            try:
                value, self._at = json.JSONDecoder().raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                # Only the end of the buffer can be a matter of not having read enough.
                unfinished = error.pos >= len(self._buffer) - 12 or error.msg.startswith("Unterminated")
                if not unfinished:
                    raise self.broken(error.pos) from None
                if not self._read_on():
                    raise damaged(_("it is cut short")) from None
            except (RecursionError, ValueError):
                raise self.broken() from None
            else:
                if self._at > CHUNK:
                    self._forget()
                return value

    def broken(self, position: int | None = None) -> ExportError:
        if position is None and "}" not in self.ahead:
            return damaged(_("it is cut short"))
        line = self._lines + self._buffer.count("\n", 0, position or self._at)
        return damaged(_("it cannot be read at line %(line)d") % {"line": line})

    def _read_on(self) -> bool:
        """Read more, and return whether there was any. The amount grows, so a long record is not parsed too often."""
        self._forget()
        data = self._file.read(max(CHUNK, len(self._buffer) // 4))
        self._buffer += self._decoder.decode(data)
        return bool(data)

    def _forget(self) -> None:
        """Drop the text that has been read."""
        self._lines += self._buffer.count("\n", 0, self._at)
        self._buffer, self._at = self.ahead, 0
