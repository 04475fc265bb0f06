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
    """With no category a unit is `bare`, `odd` if it lacks what others have, `named` as sums are, or a `chance` sum."""
    otherwise: str = ""
    """Another role that it could have. If it is `unsure`, the sheet's total or else the person must say which."""
    unsure: bool = False


def total_of(items: Sequence[Item]) -> Decimal:
    return sum((each.points for each in items if each.role == "unit"), ZERO)


def variants(items: Sequence[Item]) -> Iterator[tuple[list[Item], int]]:
    """Yield the rows with each kind of doubt settled in each way, and how many kinds are unlikely or unexplained."""
    doubts = sorted({(each.role, each.otherwise) for each in items if each.otherwise})
    for settled in (dict(zip(doubts, roles, strict=True)) for roles in product(*doubts)):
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
    units = [each for each in items if each.role == "unit" and each.figure]
    odd = {each.row for each in units if each.looks in ("odd", "named")}
    named = {each.row for each in units if each.looks == "named"}
    others = [each for each in units if each.row not in odd]
    odd_as_sums = [replace(each, role="subtotal") if each.row in odd else each for each in items]
    found = next(_hidden_sums(units), None) or odd & _runs(odd_as_sums)
    sure = found == named == odd and len(others) > 1 and not all(each.looks for each in others)
    last_total = max((e.row for e in items if e.role == "total" and units and e.row > units[0].row), default=0)
    dearest = max((each.figure for each in others), default=ZERO)
    chance = set() if found else {each.row for heads, _parts in _sections(units) for each in heads}

    def marked(item: Item) -> Item:
        if item.row in found:
            return replace(item, role="sum", otherwise="unit", unsure=not sure)
        stale_or_a_footer = found or item.row > last_total > 0 or (item.row in named and item.figure >= dearest)
        return replace(item, otherwise="note", unsure=True) if item.row in odd and stale_or_a_footer else item

    return [marked(replace(each, looks="chance") if each.row in chance else each) for each in items]


def _runs(items: Sequence[Item]) -> set[int]:
    """Return the rows of the sums that equal a whole run of units above or below them."""
    points = [ZERO, *accumulate(each.points if each.role == "unit" else ZERO for each in items)]
    edges = {points[at] for at in range(len(points)) if at in (0, len(items)) or items[at].role != "unit"}
    sums = ((each, points[at]) for at, each in enumerate(items) if each.role in SUMS and each.figure)
    return {each.row for each, above in sums if edges & {above - each.figure, above + each.figure}}


def _hidden_sums(units: Sequence[Item]) -> Iterator[set[int]]:
    """Yield the sets of rows that may be sums: a total with its footers and subtotals, and then subtotals alone."""
    total_near_the_end = [(units[at:], units[:at]) for at in range(max(3, len(units) - 4), len(units))]
    for (total, *footers), rest in [*total_near_the_end, (units[:1], units[1:])] if units[3:] else ():
        for heads, _parts in [([], rest), *_sections(rest)] if total.looks else ():
            if total.figure == total_of(rest) - total_of(heads):
                yield {each.row for each in (total, *footers, *heads) if each.looks}
    for heads, parts in _sections(units):
        # Among bare rows, it is too often chance that two cost 50 and 50, or three 50, 50 and 100.
        if len({e.points for e in parts}) > 1 or len(parts) > 2 * len(heads) or any(e.looks != "bare" for e in heads):
            yield {each.row for each in heads}


def _sections(units: Sequence[Item]) -> Iterator[tuple[list[Item], list[Item]]]:
    """Yield the sums and their parts, for each way to divide the rows into sections. The first two may stand alone."""
    for alone, way in product(range(3), (-1, 1)):
        heads, parts, owed = list[Item](), list[Item](), ZERO
        for each in units[alone:][::way]:
            (parts if owed else heads).append(each)
            owed = owed - each.points if owed else each.figure
        if not owed and all(each.looks for each in heads):
            yield heads, parts
