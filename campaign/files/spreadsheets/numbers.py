"""Parses numbers as people write them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import lru_cache

from django.utils.translation import gettext as _

from campaign.files.spreadsheets.errors import BadCell
from campaign.files.spreadsheets.words import unguarded

POINTS = r"pts?|points?|pkte?|punkt\w*|punt[oi]s?|pontos|очк\w*"
UNITS = rf"(?:{POINTS}|p|szt|stk|pcs|x|×|px|km|mm|cm)\.?"
WRITTEN = re.compile(rf"(?:[x×] ?)?\+?(-?[0-9][0-9.,'’ ]{{0,24}}?(?:e[+-]?[0-9]{{1,2}})?) ?(?:{UNITS})?", re.I)
GROUPED = re.compile(r"-?[1-9][0-9]{0,2}([.,'’ ])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
UNGROUPED = re.compile(r"-?[0-9]+(?:[.,][0-9]*)?(?:e[+-]?[0-9]+)?", re.I)
TWO_WAYS = re.compile(r"-?[1-9][0-9]{0,2}([.,])[0-9]{3}")


@lru_cache(maxsize=1024)
def digits(cell: str) -> str:
    """Return a cell's figure without its unit, or nothing if it is not one."""
    found = WRITTEN.fullmatch(unicodedata.normalize("NFKC", unguarded(cell)).replace("−", "-"))
    return found[1].strip() if found else ""


def decimal_marks(cells: Iterable[str]) -> dict[str, bool]:
    """Return whether a comma and a full stop are decimal marks, as far as these cells show it."""
    known = {}
    for text in map(digits, cells):
        grouped = GROUPED.fullmatch(text)
        if mark := re.search(r"([.,])\d+$", text):
            if not grouped or grouped[1] != mark[1]:
                return {".": mark[1] == ".", ",": mark[1] == ","}
            if not TWO_WAYS.fullmatch(text):
                known[mark[1]] = False
    return known


def number(cell: str, marks: Mapping[str, bool]) -> Decimal:
    """Parse a cell. Refuse 1,050 unless `marks` says whether its mark is a decimal one."""
    text = digits(cell)
    if grouped := GROUPED.fullmatch(text):
        either = TWO_WAYS.fullmatch(text)
        if either and either[1] not in marks:
            raise BadCell(
                _("This could be thousands or a fraction. Write it with digits alone, or add a 0 to a fraction.")
            )
        if not (either and marks[either[1]]):
            text = text.replace(grouped[1], "")
    if not UNGROUPED.fullmatch(text):
        raise BadCell(_("Write a number."))
    return Decimal(text.replace(",", "."))
