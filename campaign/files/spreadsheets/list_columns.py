"""Decides what a force list's columns may hold, by their headings and by whether their figures multiply out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from campaign.files.spreadsheets.cells import comparable, digits, vocabulary
from campaign.files.spreadsheets.sheets import Sheet

KNOWN = {phrase.replace(" ", ""): meaning for phrase, meaning in vocabulary("list_headings").items()}
COST_WORDS = vocabulary("cost_words")
COMPOUND = re.compile(r"\b(gesamt|einzel|stuck|unit|total|points?)(?=punkt|kost|preis|cost|point|value)")
OWN_HEADINGS = ("Name", "Category", "Points", "Count", "Armour", "Gun", "Traits", "Award")
COSTS = ("total", "each", "price", "points")
"""A column of `points` is the whole line's unless the sheet shows otherwise. One of `price` could as well be either."""
WORDS = ("name", "category", "armour", "gun", "traits", "award")
Figures = Mapping[int, Decimal]
"""The numbers in a row, by column."""


class Costing(NamedTuple):
    """The columns of the count, of the price of one, and of the whole line. Any of them may be missing."""

    count_in: int | None
    each_in: int | None
    points_in: int | None

    def of(self, row: Figures) -> Iterator[Decimal | None]:
        return (None if column is None else row.get(column) for column in self)


@lru_cache(maxsize=1024)
def meaning_of(heading: str) -> str:
    bare = re.sub(r"[(\[].*", "", heading)
    known = KNOWN.get(comparable(bare).replace(" ", ""), "number" if heading in ("#", "№") else "")
    return _cost(heading) or _cost(bare) or known


def _cost(heading: str) -> str:
    """Go by words, since they combine freely: Pts each, Total cost, Gesamtpunkte."""
    text = COMPOUND.sub(r"\1 ", comparable(heading))
    kinds = {COST_WORDS.get(word) for word in text.split()}
    if None in kinds or not (kinds & {"total", "points", "price"} or text.startswith(("each", "per ", "apiece"))):
        return ""
    # “Unit cost” is as often the cost of a military unit, the whole line, as the cost of one of several.
    kinds = kinds - {"each"} | {"price"} if text.startswith("unit ") and "price" not in kinds else kinds
    return "total" if "line" in kinds else next(kind for kind in COSTS if kind in kinds)


def headed(sheet: Sheet) -> dict[int, str]:
    """Return what each column's heading says. With none, the columns may be in the order of our own files."""
    if sheet.header or not sheet.columns:
        return {column: meaning_of(sheet.headings.get(column, "")) for column in sheet.columns}
    first = sheet.columns[0]
    name, category, points, count = (sheet.has_figures(first + offset) for offset in range(4))
    # Points have more digits than a count or a class of armour.
    sizes = [sum(len(digits(cell)) for cell in sheet.cells_of(first + offset)) for offset in (2, 3, 4)]
    fits = sizes[0] > max(sizes[1:]) if points else bool(sheet.cells_of(first + 2)) != count and not sizes[2]
    usual = enumerate(map(str.lower, OWN_HEADINGS), first) if fits and not (name or category) else ()
    return dict.fromkeys(sheet.columns, "") | dict(usual)


def of_words(sheet: Sheet, said: dict[int, str]) -> list[tuple[int, str]]:
    """Return the likely meanings of the columns of words, the likeliest first."""
    order = {word: place for place, word in enumerate(KNOWN)}
    known = [(column, kind) for column, kind in said.items() if kind in WORDS]
    known.sort(key=lambda each: order.get(comparable(sheet.headings.get(each[0], "")).replace(" ", ""), len(order)))
    if "name" in (*said.values(), *sheet.chosen.values()):
        return known
    # “Nombre” is a count in French and a name in Spanish.
    unknown = (column for column, kind in said.items() if kind in ("", "count") and column not in sheet.chosen)
    wordy = [column for column in unknown if sheet.cells_of(column) and not sheet.has_figures(column)][:2]
    # Of two columns of words, the one that repeats itself more is the categories.
    wordy.sort(key=lambda column: -len(set(sheet.cells_of(column))) if sheet.header else 0)
    return [*known, *zip(wordy, WORDS, strict=False)]


def of_figures(sheet: Sheet, said: dict[int, str]) -> dict[int, str]:
    """Return what is known of each column that may hold a count or a cost. The person's choice overrules headings."""
    kinds = {c: "total" if e == "points" else e for c, e in sheet.meanings.items() if e not in (*WORDS, "ignore")}
    overruled = COSTS if set(kinds.values()) & set(COSTS) else ()
    # Among many figures with unknown headings, the count is likeliest to stand near the cost.
    cost = next((column for column, kind in said.items() if kind in COSTS and sheet.cells_of(column)), None)
    for column in sorted(said.keys() - sheet.meanings.keys(), key=lambda c: (not said[c], abs(c - (cost or 0)))):
        kind, cells, after_name = said[column], sheet.cells_of(column), column > (sheet.column("name") or 0)
        numbers_rows = len(cells) > 1 and all(cell.rstrip(".") == str(at) for at, cell in enumerate(cells, 1))
        if kind == "number" and after_name and not numbers_rows:
            kind = "count"
        may_count = kind not in WORDS and sheet.has_figures(column) and (not numbers_rows or (kind and after_name))
        if may_count or (kind in (*COSTS, "count") and (cells or cost is None)):
            kinds[column] = "" if kind in overruled else kind
    # Each pair of these is tried on every row, so there must be few. Those with known headings are first.
    return dict(list(kinds.items())[: 5 if len(sheet.entries) < 200 else 3])


def costings(kinds: Mapping[int, str], rows: Sequence[Figures]) -> Iterator[tuple[Costing, bool]]:
    """Yield each way to cost a line, and whether it goes against the headings, so that only a sum can speak for it."""
    # A price is usually larger than a count, so the larger columns are tried as costs first.
    by_size = sorted(kinds, key=lambda column: -sum(row.get(column, 0) for row in rows))

    def headed_as(*wanted: str) -> list[int]:
        return [column for column in by_size if kinds[column] in wanted]

    count, costs = next((c for c in kinds if kinds[c] == "count"), None), headed_as(*COSTS) or headed_as("")
    counts: Sequence[int | None] = [count] if count is not None else [*headed_as("number", ""), None]
    for each, whole in permutations(headed_as(*COSTS, ""), 2):
        if kinds[each] != "total" and kinds[whole] != "each" and {each, whole} & set(costs):
            for costing in (Costing(column, each, whole) for column in counts if column not in (each, whole)):
                if _multiplies_out(costing, rows, kinds[each], kinds[whole]):
                    yield costing, False
                    return
    for cost in costs:
        if kinds[cost] != "each":
            yield Costing(count, None, cost), False
        for column in counts if kinds[cost] != "total" else ():
            if column != cost and (column is not None or kinds[cost] == "each"):
                yield Costing(column, cost, None), kinds[cost] == "points"


def _multiplies_out(costing: Costing, rows: Sequence[Figures], each_is: str, whole_is: str) -> bool:
    """Return whether the count times the price is the line's cost in each row that has both costs.

    With no column of counts, one that is headed as the line's total is believed, unless it is a running total.
    """
    lines = [(count or 1, each, whole) for count, each, whole in map(costing.of, rows) if each and whole]
    if costing.count_in is None and each_is and whole_is == "total":
        return not (lines[1:] and lines[-1][2] == sum(each for _count, each, _whole in lines))
    proves = (lines and each_is and whole_is) or any(count > 1 for count, _each, _whole in lines)
    return bool(proves) and all(abs(count * each - whole) < 1 for count, each, whole in lines)
