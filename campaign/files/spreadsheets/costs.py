"""Chooses which columns give a line's cost, by the reading that agrees with the sheet's own arithmetic."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from campaign.files.spreadsheets.list_columns import COSTS
from campaign.files.spreadsheets.sums import ONE, ZERO, Item, total_of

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
