"""Parses coordinates as people write them."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.files.spreadsheets.cells import GROUPED, TWO_WAYS, UNGROUPED, BadCell, digits, tidy

MARKS = str.maketrans(
    dict.fromkeys("º˚*", "°") | dict.fromkeys("′’‘´`", "'") | dict.fromkeys("″”“", '"') | dict.fromkeys("−–—", "-")
)
COMPASS = {"N": ("lat", 1), "S": ("lat", -1), "E": ("lon", 1), "W": ("lon", -1)}
NUMBER = r"\d+(?:[.,]\d*)?"
ANGLE = re.compile(
    rf"(?P<before>[NSEWO])? ?(?P<sign>[-+])? ?(?P<degrees>{NUMBER}|[.,]\d+)"
    rf"(?:(?: ?[°:] ?| )(?P<minutes>{NUMBER})(?:(?: ?[':] ?| )(?P<seconds>{NUMBER}) ?\"?| ?')?| ?°)?"
    r" ?(?P<after>[NSEWO])?",
    re.ASCII,
)
POINT = re.compile(r"POINT ?\( ?(\S+) (\S+) ?\)")
LONGEST = 80


class Angle(NamedTuple):
    degrees: float
    axis: str | None = None
    """This is "lat" or "lon", if a compass letter says which."""


def decimal_marks(cells: Iterable[str]) -> dict[str, bool]:
    """Return whether a comma and a full stop are decimal marks, as far as these cells show it."""
    known: dict[str, bool] = {}
    for text in map(digits, cells):
        mark, grouped = re.search(r"([.,])\d+$", text), GROUPED.fullmatch(text)
        if mark and (not grouped or grouped[1] != mark[1]):
            return {".": mark[1] == ".", ",": mark[1] == ","}
        known |= {mark[1]: False} if mark and not TWO_WAYS.fullmatch(text) else {}
    return known


def _plain(cell: str) -> str:
    text = unicodedata.normalize("NFKC", tidy(cell[:LONGEST]).translate(MARKS)).upper().replace("''", '"')
    text = re.sub(r'^="(.*)"$|^\'', r"\1", " ".join(text.split()))
    text = re.sub(r"\b(NORTH|SOUTH|EAST|WEST)\b", lambda word: word[0][0], text)
    text = re.sub(r"(?<=\d) ?M ?([\d.,]+) ?S(?:EC)?", r"'\1" + '"', text)
    return re.sub(r"(?<=\d) ?M(?:IN)?", "'", re.sub(r"(?<=\d) ?D(?:EG(?:REES)?)?", "°", text))


def angle(cell: str) -> Angle:
    if UNGROUPED.fullmatch(text := _plain(cell)):
        return Angle(float(text.replace(",", ".")))
    found = ANGLE.fullmatch(text)
    if not found or (found["before"] and found["after"]):
        raise BadCell(_("Write degrees, such as 49.18 or 49°11′N."))
    parts = [float(part.replace(",", ".")) for part in found.group("degrees", "minutes", "seconds") if part]
    if any(part >= 60 for part in parts[1:]) or not all(part.is_integer() for part in parts[:-1]):
        raise BadCell(_("Minutes and seconds must be under 60, and only the last figure may have a fraction."))
    letter = found["before"] or found["after"]
    if letter == "O":
        raise BadCell(_("O is east in some languages and west in others. Write E or W."))
    axis, way = COMPASS.get(letter, (None, 1))
    if letter and found["sign"] == "-":
        raise BadCell(_("Give either a minus sign or a letter, not both."))
    size = sum(part / 60**place for place, part in enumerate(parts))
    return Angle(-size if found["sign"] == "-" else way * size, axis)


def pair(cell: str) -> tuple[Angle, Angle]:
    """Parse two coordinates in one cell, in the order written. Refuse it unless there is one way only to split it."""
    text = _plain(cell)
    if point := POINT.fullmatch(text):
        return Angle(angle(point[1]).degrees, "lon"), Angle(angle(point[2]).degrees, "lat")
    text = text.removeprefix("GEO:").strip("()[] ")
    for gap in (r" ?[;/|] ?", r" ?, ", r" |(?<=[NSEW])|(?=[NSEW])", r","):
        ways = set()
        for each in re.finditer(gap, text):
            with suppress(BadCell):
                ways.add((angle(text[: each.start()]), angle(text[each.end() :])))
        if len(alike := [way for way in ways if bool(way[0].axis) == bool(way[1].axis)]) == 1:
            return alike[0]
    raise BadCell(_("Write two coordinates, such as 49.18; -0.37 or 49°11′N 0°22′W."))
