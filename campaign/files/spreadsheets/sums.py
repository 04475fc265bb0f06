"""Checks a list's totals and subtotals against its units, and finds the rows that may be sums with no label."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import accumulate, product

ZERO, ONE = Decimal(0), Decimal(1)
SUMS = ("total", "subtotal")


@dataclass(frozen=True)
class Item:
    """A row under one reading of the columns. Its `role` is `unit`, one of `SUMS`, or another reason to skip it."""

    row: int
    role: str
    figure: Decimal = ZERO
    """The cost as it is written, where `points` is what the row comes to as a unit."""
    points: Decimal = ZERO
    count: Decimal | None = None
    category: str = ""
    looks: str = ""
    """With no category a unit is `bare`, or `odd` if it lacks what the others have, or `named` as sums are."""
    otherwise: str = ""
    """Another role that it could have. If it is `unsure`, the sheet's total or else the person must say which."""
    unsure: bool = False


def total_of(items: Sequence[Item]) -> Decimal:
    return sum((each.points for each in items if each.role == "unit"), ZERO)


def variants(items: Sequence[Item]) -> Iterator[tuple[list[Item], int]]:
    """Yield the rows with each kind of doubt settled in each way, and how many kinds are unlikely or unexplained."""
    doubts = sorted({(each.role, each.otherwise) for each in items if each.otherwise})
    for roles in product(*doubts):
        settled = dict(zip(doubts, roles, strict=True))
        swaps = sum(otherwise in (role, "note") for (_likely, otherwise), role in settled.items())
        yield [replace(e, role=settled[e.role, e.otherwise]) if e.otherwise else e for e in items], swaps


def mismatches(items: Sequence[Item]) -> list[Item]:
    """Return the sums that are not that of the list, of a category or of a run. A lone total must be the list's."""
    categories = defaultdict[str, Decimal](Decimal)
    for each in items:
        categories[each.category] += each.points if each.role == "unit" and each.category else ZERO
    whole, parts, totals = total_of(items), _runs(items), [each for each in items if each.role == "total"]
    sums = (each for each in items if each.role in SUMS and each.figure != whole)
    return [e for e in sums if totals == [e] or not (e.row in parts or e.figure in categories.values())]


def with_doubts(items: Sequence[Item]) -> list[Item]:
    """Mark the units that seem to be a `sum`. Their figures may be chance, so only their names can make that sure."""
    units = [each for each in items if each.role == "unit"]
    odd = {each.row: each for each in units if each.looks in ("odd", "named") and each.figure}
    others = [each for each in units if each.row not in odd]
    runs = _runs([replace(each, role="subtotal") if each.row in odd else each for each in items])
    found = runs.keys() & odd
    # It is too often chance that one row costs as much as one neighbour, or that three come to 50, 50 and 100.
    if sum(runs[row] for row in found) < min(2, len(others)) or not found:
        found = set() if [each.looks for each in items] == ["bare"] * 3 else _hidden_sums(units)
    named = {row for row in odd if odd[row].looks == "named"}
    sure = found == named == odd.keys() and len(others) > 1 and not all(each.looks for each in others)
    # An odd row may also be a stale sum or a footer, if it stands among sums or below the total, or is named as one.
    end = max((each.row for each in items if each.role == "total" and units and each.row > units[0].row), default=0)
    most = max((each.figure for each in others), default=ZERO)
    strays = (e for e in odd.values() if found or e.row > end > 0 or (e.row in named and e.figure >= most))
    marked = {each.row: replace(each, otherwise="note", unsure=True) for each in strays}
    marked |= {e.row: replace(e, role="sum", otherwise="unit", unsure=not sure) for e in units if e.row in found}
    return [marked.get(each.row, each) for each in items]


def _runs(items: Sequence[Item]) -> dict[int, int]:
    """Return the rows of the sums that equal a whole run of units above or below them, with the length of that run."""
    points = [ZERO, *accumulate(each.points if each.role == "unit" else ZERO for each in items)]
    units = [0, *accumulate(each.role == "unit" for each in items)]
    edges = {points[at]: units[at] for at in range(len(points)) if at in (0, len(items)) or items[at].role != "unit"}
    sums = ((each, at) for at, each in enumerate(items) if each.role in SUMS and each.figure)
    ends = ((each.row, at, points[at] + way) for each, at in sums for way in (each.figure, -each.figure))
    return {row: abs(edges[end] - units[at]) for row, at, end in ends if end in edges}


def _hidden_sums(units: Sequence[Item]) -> set[int]:
    """Return the rows that head all the others as their sums, or else a total and the few rows that follow it."""
    for order in (units[::-1], units):
        heads, owed = list[Item](), ZERO
        for each in order:
            heads += [] if owed else [each]
            owed = owed - each.points if owed else each.figure
        if not owed and len(units) > 2 * len(heads) and all(each.looks for each in heads):
            return {each.row for each in heads}
    ends = (at for at in range(max(3, len(units) - 4), len(units)) if units[at].figure == total_of(units[:at]) > 0)
    return next(({each.row for each in units[at:] if each.looks} for at in ends if units[at].looks), set())
