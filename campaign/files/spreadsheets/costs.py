"""Chooses which columns give a line's cost, by the reading that agrees with the sheet's own arithmetic."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate, product
from typing import NamedTuple

from campaign.files.spreadsheets.list_headings import COSTS
from campaign.files.spreadsheets.sums import Item
from campaign.files.spreadsheets.tables import letter

Figures = Mapping[int, Sequence[Decimal | None]]
"""Each column's number in each row that may be a unit."""


class Costing(NamedTuple):
    """The columns of the count, of the price of one, and of the whole line. Any of them may be missing."""

    number: int | None = None
    each: int | None = None
    points: int | None = None

    @property
    def key(self) -> str:
        count, each, points = ("" if column is None else letter(column) for column in self)
        return points or "*".join(filter(None, (count, each)))


@dataclass
class Tried:
    costing: Costing
    items: list[Item]
    evidence: tuple[bool, bool]
    """Whether the sheet's totals agree, and whether a count times a price gives each line's points."""
    doubts: tuple[int, ...]
    """How far it strays from what the headings say."""

    @property
    def costs(self) -> tuple[Decimal, ...]:
        return tuple(each.points if each.role == "unit" else Decimal(0) for each in self.items)


def best(kinds: Mapping[int, str], figures: Figures, read: Callable[[Costing], tuple[list[Item], bool]]) -> list[Tried]:
    """Return the best reading, and after it any other that is as good and gives other points.

    `kinds` has what each column's heading says. It ends in `!` if the person said so, and is empty if nobody did.
    """
    tried = []
    for costing in _costings(kinds):
        proof = _multiplies(costing, figures)
        if proof is not False and (proof or _is_plausible(costing, kinds)):
            items, agrees = read(costing)
            tried.append(Tried(costing, items, (agrees, bool(proof)), _doubts(costing, kinds)))
    tried.sort(key=lambda t: ([not e for e in t.evidence], t.doubts, sum(each.count for each in t.items)))
    rivals: dict[tuple[Decimal, ...], Tried] = {}
    for each in tried:
        # A total cannot excuse a reading that leaves out a column of costs, since it may add up the wrong one.
        if each.doubts <= tried[0].doubts and (each.evidence == tried[0].evidence or tried[0].doubts[0]):
            rivals.setdefault(each.costs, each)
    return list(rivals.values())


def _costings(kinds: Mapping[int, str]) -> Iterator[Costing]:
    def columns(*allowed: str) -> list[int | None]:
        chosen: list[int | None] = [column for column, kind in kinds.items() if kind == f"{allowed[0]}!"]
        return chosen[:1] or [None, *(column for column, kind in kinds.items() if kind in allowed)]

    counts = columns("count")[1:] if "count" in kinds.values() else []
    for each in product(
        counts or columns("count", "number", "index", ""),
        columns("each", "points", "price", ""),
        columns("points", "total", "price", ""),
    ):
        used = [column for column in each if column is not None]
        if len(set(used)) == len(used) and each[1:] != (None, None):
            yield Costing(*each)


def _multiplies(costing: Costing, figures: Figures) -> bool | None:
    """Return whether count times price gives the points in every row, or None if no row shows it."""
    if None in costing:
        return None
    rows = [
        (c, e, p)
        for c, e, p in zip(*(figures[c or 0] for c in costing), strict=True)
        if c is not None and e and p is not None
    ]
    if any(abs(count * each - points) >= 1 for count, each, points in rows):
        return False
    return any(count > 1 for count, _each, _points in rows) or None


def _is_plausible(costing: Costing, kinds: Mapping[int, str]) -> bool:
    """Without proof, a column with an unknown heading does not take the place of a known one."""
    said = {kind.rstrip("!") for kind in kinds.values()}
    count, each, points = (None if column is None else kinds[column] for column in costing)
    if (each == "" and said & set(COSTS)) or (points == "" and said & {"total", "points", "price"}):
        return False
    if count is None and each in ("", "points", "price"):
        return points == "total"
    return not (count in ("", "index") and points is not None)


def _doubts(costing: Costing, kinds: Mapping[int, str]) -> tuple[int, ...]:
    unused = sum(kind in COSTS for column, kind in kinds.items() if column not in costing)
    count, each, points = (None if column is None else kinds[column] for column in costing)
    return unused, count == "index", each == "points" and points is None


def is_numbering(column: Sequence[Decimal | None]) -> bool:
    found = [each for each in column if each is not None]
    return len(found) > 1 and found == list(range(1, len(found) + 1))


def is_running_total(column: int, figures: Figures) -> bool:
    own = [each for each in figures[column] if each]
    others = ([each for each in cells if each] for other, cells in figures.items() if other != column)
    return len(own) > 2 and any(own == list(accumulate(each)) for each in others)
