"""Decides what a force list's columns hold: by their headings first, and then by the sheet's own arithmetic."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from campaign.files.spreadsheets.cells import comparable, digits, vocabulary
from campaign.files.spreadsheets.sheets import Sheet
from campaign.files.spreadsheets.sums import ONE, ZERO, Item, total_of

KNOWN = {phrase.replace(" ", ""): meaning for phrase, meaning in vocabulary("list_headings").items()}
COST_WORDS = vocabulary("cost_words")
COMPOUND = re.compile(r"\b(gesamt|einzel|stuck|unit|total|points?)(?=punkt|kost|preis|cost|point|value)")
OWN_HEADINGS = ("Name", "Category", "Points", "Count", "Armour", "Gun", "Traits", "Award")
COSTS = ("total", "each", "points", "price")
"""A column of `points` is the whole line's unless the sheet shows otherwise. One of `price` could as well be either."""
WORDS = ("name", "category", "armour", "gun", "traits", "award")
Figures = Mapping[int, Mapping[int, Decimal]]
"""The numbers in a sheet, by row and then by column."""


class Costing(NamedTuple):
    """The columns of the count, of the price of one, and of the whole line. Any of them may be missing."""

    count_in: int | None
    each_in: int | None
    points_in: int | None


class Reading(NamedTuple):
    costing: Costing
    items: list[Item]
    evidence: tuple[bool, bool]
    """Whether the sheet's sums agree, and whether a count times a price gives each line's points."""
    strays: tuple[int, ...]
    """How far it departs from what the headings say."""

    def rivals(self, best: "Reading") -> bool:
        """Return whether it is as good as the best. A total cannot excuse leaving out a column of costs."""
        return self.strays <= best.strays and (self.evidence == best.evidence or bool(best.strays[0]))


@lru_cache(maxsize=1024)
def meaning_of(heading: str) -> str:
    bare = re.sub(r"[(\[].*", "", heading)
    return _cost(heading) or _cost(bare) or KNOWN.get(_key(bare), "number" if heading in ("#", "№") else "")


def _key(heading: str) -> str:
    return comparable(heading).replace(" ", "")


def _cost(heading: str) -> str:
    """Go by words, since they combine freely: Pts each, Total cost, Gesamtpunkte."""
    text = COMPOUND.sub(r"\1 ", comparable(heading))
    kinds = {COST_WORDS.get(word) for word in text.split()}
    if None in kinds:
        return ""
    if "total" in kinds or ("line" in kinds and len(kinds) > 1):
        return "total"
    if not kinds & {"points", "price"}:
        return "each" if text in ("each", "per unit", "per model", "apiece") else ""
    # “Unit cost” is as often the cost of a military unit, the whole line, as the cost of one of several.
    if text.startswith("unit ") and "price" not in kinds:
        return "price"
    return "each" if "each" in kinds else "price" if "price" in kinds else "points"


def headed(sheet: Sheet) -> dict[int, str]:
    """Return what each column's heading says. With none, the columns may be in the order of our own files."""
    if sheet.header or not sheet.columns:
        found = {column: meaning_of(sheet.headings.get(column, "")) for column in sheet.columns}
        wordy = [column for column in found if not sheet.has_figures(column)]
        # “Nombre” is a count in French and a name in Spanish.
        return found | {c: "name" for c in found if _key(sheet.headings.get(c, "")) == "nombre" and c in wordy}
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
    known.sort(key=lambda each: order.get(_key(sheet.headings.get(each[0], "")), len(order)))
    if "name" in (*said.values(), *sheet.chosen.values()):
        return known
    wordy = [c for c in said if not (said[c] or c in sheet.chosen or sheet.has_figures(c)) and sheet.cells_of(c)][:2]
    if not wordy:
        return [(column, "name") for column, _kind in known[:1]] + known[1:]
    # Of two columns of words, the one that repeats itself more is the categories.
    wordy.sort(key=lambda column: -len(set(sheet.cells_of(column))) if sheet.header else 0)
    return [*known, *zip(wordy, WORDS, strict=False)]


def of_figures(sheet: Sheet, said: dict[int, str]) -> dict[int, str]:
    """Return what is known of each column that may hold a count or a cost. One that runs 1, 2, 3 is an `index`."""
    kinds = {column: f"{each}!" for column, each in sheet.meanings.items() if each not in (*WORDS, "ignore")}
    # Among many figures with unknown headings, the count is likeliest to stand near the cost.
    cost = next((column for column, kind in said.items() if kind in COSTS), 0)
    for column in sorted(said.keys() - sheet.meanings.keys(), key=lambda c: (0, c) if said[c] else (1, abs(c - cost))):
        kind, cells, after_name = said[column], sheet.cells_of(column), column > (sheet.column("name") or 0)
        numbering = len(cells) > 1 and all(cell.rstrip(".") == str(at) for at, cell in enumerate(cells, 1))
        if numbering and (not kind or (kind == "number" and not after_name)):
            kind = "index"
        elif kind == "number" and after_name and not numbering:
            kind = "count"
        needed = cells or not any(said[other] in COSTS and sheet.cells_of(other) for other in said)
        if (kind in (*COSTS, "count") and needed) or (kind not in WORDS and sheet.has_figures(column)):
            kinds[column] = kind
    # Each pair and triple of these is tried on every row, so there must be few. Those with known headings are first.
    return dict(list(kinds.items())[: 5 if len(sheet.entries) < 200 else 3])


def readings(
    kinds: Mapping[int, str], figures: Figures, read: Callable[[Costing], tuple[list[Item], bool]]
) -> dict[Decimal, Reading]:
    """Return the best reading that gives each total, with the best of all first.

    `kinds` has what each column's heading says. It ends in `!` if the person said so, and is empty if nobody did.
    """
    found = []
    for costing in _costings(kinds):
        count, each, points = (None if column is None else kinds[column] for column in costing)
        plausible = _is_plausible(count, each, points, {kind.rstrip("!") for kind in kinds.values()})
        if plausible or _products(costing, list(figures.values()))[0]:
            items, agrees = read(costing)
            right, wrong = _products(costing, [figures[item.row] for item in items if item.role == "unit"])
            unused = sum(kind in COSTS for column, kind in kinds.items() if column not in costing)
            strays = unused, count == "index", each == "points" and points is None
            if not wrong and (right or plausible):
                found.append(Reading(costing, items, (agrees, right), strays))
    found.sort(key=lambda e: ([not fact for fact in e.evidence], e.strays, sum(i.count or ONE for i in e.items)))
    best: dict[Decimal, Reading] = {}
    for reading in found:
        best.setdefault(total_of(reading.items), reading)
    return best


def _costings(kinds: Mapping[int, str]) -> Iterator[Costing]:
    def columns(meaning: str, *others: str) -> Sequence[int | None]:
        chosen = [column for column, kind in kinds.items() if kind == f"{meaning}!"]
        return chosen or [None, *(column for column, kind in kinds.items() if kind in (meaning, *others))]

    counts = columns("count")[-1:] if "count" in kinds.values() else columns("count", "number", "index", "")
    for each in product(counts, columns("each", "points", "price", ""), columns("points", "total", "price", "")):
        used = [column for column in each if column is not None]
        if len(set(used)) == len(used) and each[1:] != (None, None):
            yield Costing(*each)


def _products(costing: Costing, rows: Sequence[Mapping[int, Decimal]]) -> tuple[bool, bool]:
    """Return whether count times price gives the points in any row of several, and whether it fails in any row.

    It does not fail where another column has the difference, as upgrades do. With no column of counts, any will do.
    """
    right = wrong = False
    for row in rows:
        count, each, points = (None if column is None else row.get(column) for column in costing)
        if each and points is not None:
            extras = [ZERO, *(value for column, value in row.items() if column not in costing)]
            counts = (ONE, round(points / each)) if count is None else (count,)
            right |= (count or ONE) > 1 and abs(counts[0] * each - points) < 1
            wrong |= all(abs(n * each + extra * by - points) >= 1 for n in counts for extra in extras for by in (1, n))
    return right, wrong


def _is_plausible(count: str | None, each: str | None, points: str | None, headed: set[str]) -> bool:
    """Return whether columns of these kinds need no proof. One with an unknown heading displaces no known one."""
    if (each == "" and headed & set(COSTS)) or (points == "" and headed & {"total", "points", "price"}):
        return False
    if count is None and each in ("", "points", "price"):
        return points == "total"
    return not (count in ("", "index") and points is not None)
