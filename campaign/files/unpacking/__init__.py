"""Opens workbooks and army builders' rosters, in a process of their own with limits on its time and memory.

A few bytes of archive or XML can stand for gigabytes, and calamine ends its process when it cannot have them. This
package imports no Django, so that the process starts quickly.
"""

import io
import json
import re
import sys
from base64 import b64decode, b64encode
from threading import BoundedSemaphore
from typing import Any
from zipfile import ZipFile

from campaign.infra import subprocesses

SECONDS = 5
MOST_MEGABYTES = 256
MOST_UNPACKED = 50 * 2**20
MOST_ROSTER = 10 * 2**20
TWO_AT_A_TIME = BoundedSemaphore(2)


class Refused(Exception):
    """Its argument is the cause, as a key of `spreadsheets.errors.CAUSES`."""


def unpack(data: bytes) -> list[dict[str, Any]]:
    """Return a file's tables, each with a `title` and `lines` of a number, cells and a kind. Raise `Refused`."""
    try:
        with TWO_AT_A_TIME:
            done = subprocesses.run(__name__, seconds=4 * SECONDS, given=b64encode(data).decode())
    except subprocesses.Interrupted:
        raise Refused("unpacked") from None
    answer: str | list[dict[str, Any]] = json.loads(done.stdout)
    if isinstance(answer, str):
        raise Refused(answer)
    return answer


def tables_in(data: bytes) -> list[dict[str, Any]]:
    from campaign.files.unpacking import rosters, workbooks

    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return workbooks.tables(data, stale=False)
    if not data.startswith(b"PK"):
        return [rosters.table(data)]
    with ZipFile(io.BytesIO(data)) as archive:
        parts = [each for each in archive.infolist() if not each.filename.startswith("__MACOSX/")]
        if found := [each for each in parts if each.filename.lower().endswith((".ros", ".json"))][:1]:
            return [rosters.table(archive.open(found[0]).read(MOST_ROSTER + 1))]
        if sum(each.file_size for each in parts if each.filename.endswith(".xml")) > MOST_UNPACKED:
            raise Refused("unpacked")
        return workbooks.tables(data, stale=_was_never_calculated(archive))


def _was_never_calculated(archive: ZipFile) -> bool:
    """Return whether an xlsx is from a program that saves 0 for each formula, and asks for it to be worked out."""
    names = archive.namelist()
    asks = "xl/workbook.xml" in names and re.search(rb'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml"))
    return bool(asks) and any(b"</f><v>0</v>" in archive.read(name) for name in names if "worksheets/s" in name)


def main() -> None:
    subprocesses.confine(processor_seconds=SECONDS, megabytes=MOST_MEGABYTES)
    answer: object
    try:
        answer = tables_in(b64decode(sys.stdin.read()))
    except Refused as refusal:
        answer = refusal.args[0]
    except (MemoryError, RecursionError):
        answer = "unpacked"
    # A damaged file fails in zipfile, zlib or a parser with any kind of exception, and a panic in Rust is not even one.
    except BaseException as error:
        answer = "unpacked" if "limit exceeded" in str(error) else "damaged"
    print(json.dumps(answer))
