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
from zipfile import ZipFile

from campaign.infra import subprocesses

MOST_FILE_BYTES, MOST_UNPACKED, MOST_ROSTER = 20 * 2**20, 50 * 2**20, 10 * 2**20
MOST_BYTES = 2**20
"""This counts text and the contents of cells, and not the pictures or styles beside them."""
MOST_LINES, MOST_COLUMNS, LONGEST_CELL = 2200, 100, 500
NEAR_THE_TOP = 60
"""The headings are looked for in this many filled rows."""
SECONDS, MOST_MEGABYTES = 5, 256
ARCHIVES = (b"\xd0\xcf\x11\xe0", b"PK\x03\x04", b"PK\x05\x06")
TWO_AT_A_TIME = BoundedSemaphore(2)
Lines = list[tuple[int, list[str], str]]
"""Each has its row number, its cells, and what a roster shows it to be."""


class Refused(Exception):
    """Its argument is the cause, as a key of `spreadsheets.tables.CAUSES`."""


def unpack(data: bytes) -> dict[str, Lines] | str:
    """Return a file's tables by their titles, or else the cause of its refusal."""
    try:
        with TWO_AT_A_TIME:
            done = subprocesses.run(__name__, seconds=4 * SECONDS, given=b64encode(data).decode())
    except subprocesses.Interrupted:
        return "unpacked"
    answer: dict[str, Lines] | str = json.loads(done.stdout)
    return answer


def tables_in(data: bytes) -> dict[str, Lines]:
    from campaign.files.unpacking import rosters, workbooks

    if not data.startswith(b"PK"):
        return workbooks.tables(data, stale=False) if data.startswith(ARCHIVES) else rosters.tables(data)
    with ZipFile(io.BytesIO(data)) as archive:
        parts = [each for each in archive.infolist() if not each.filename.startswith("__MACOSX/")]
        if found := [each for each in parts if each.filename.lower().endswith((".ros", ".json"))][:1]:
            return rosters.tables(archive.open(found[0]).read(MOST_ROSTER + 1))
        if sum(each.file_size for each in parts if each.filename.endswith(".xml")) > MOST_UNPACKED:
            raise Refused("unpacked")
        return workbooks.tables(data, stale=_was_never_calculated(archive))


def _was_never_calculated(archive: ZipFile) -> bool:
    """Return whether an xlsx is from a program that saves 0 for each formula, and asks for it to be worked out."""
    names = archive.namelist()
    asks = "xl/workbook.xml" in names and re.search(rb'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml"))
    return bool(asks) and any(b"</f><v>0</v>" in archive.read(name) for name in names if "worksheets/s" in name)


def answer_for(data: bytes) -> dict[str, Lines] | str:
    try:
        return tables_in(data)
    except Refused as refusal:
        return str(refusal)
    # A damaged file fails in zipfile, zlib or a parser with any kind of exception, and a panic in Rust is not even one.
    except BaseException as error:
        too_large = isinstance(error, MemoryError | RecursionError) or "limit exceeded" in str(error)
        return "unpacked" if too_large else "damaged"


def main() -> None:
    subprocesses.confine(processor_seconds=SECONDS, megabytes=MOST_MEGABYTES)
    print(json.dumps(answer_for(b64decode(sys.stdin.read()))))
