"""Tells a list's units from its totals and subtotals, and checks them against one another."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import accumulate, pairwise, product

ZERO, ONE = Decimal(0), Decimal(1)
SUMS = ("total", "subtotal", "stated")
"""A `stated` total stands above the table or beside it."""
MOST_CHOICES = 3


@dataclass(frozen=True)
class Item:
    """A row under one reading of the columns. Its `role` is `unit`, one of `SUMS`, or another reason to skip it."""

    row: int
    role: str
    points: Decimal = ZERO
    count: Decimal | None = None
    category: str = ""
    otherwise: "Item | None" = None
    """What else it could be. The sheet's total may show which."""
    unsure: bool = False
    """Whether the person must say which, if the total does not."""

    def swapped(self, *, unsure: bool = False) -> "Item":
        return replace(self.otherwise or self, otherwise=self, unsure=unsure)

    @property
    def choice(self) -> tuple[str, str] | None:
        return (self.role, self.otherwise.role) if self.otherwise else None


def total_of(items: Sequence[Item]) -> Decimal:
    return sum((each.points for each in items if each.role == "unit"), ZERO)


def _running(items: Sequence[Item]) -> list[Decimal]:
    return [ZERO, *accumulate(each.points if each.role == "unit" else ZERO for each in items)]


def mismatches(items: Sequence[Item]) -> list[Item]:
    """Return the totals that are not the sum of the whole list, of a category, or of a run of rows beside them."""
    before, categories = _running(items), defaultdict[str, Decimal](Decimal)
    for each in items:
        categories[each.category] += each.points if each.role == "unit" else ZERO
    kinds = pairwise((each.role, each.category) for each in items)
    edges = {ZERO, before[-1], *(before[at] for at, (one, other) in enumerate(kinds, 1) if one != other)}
    whole = ("stated", "total") if [each.role for each in items].count("total") == 1 else ("stated",)

    def is_a_part(points: Decimal, above: Decimal) -> bool:
        return points in categories.values() or above - points in edges or above + points in edges

    sums = ((each, before[at]) for at, each in enumerate(items) if each.role in SUMS and each.points != before[-1])
    return [each for each, above in sums if each.role in whole or not is_a_part(each.points, above)]


def settle(items: list[Item]) -> tuple[list[Item], bool]:
    """Settle the doubtful rows by the sheet's total, if just one way fits it. Say too whether its sums all agree."""
    stated = {each.points for each in items if each.role in SUMS and not each.otherwise}
    choices = sorted({each.choice for each in items if each.choice and (each.points or each.swapped().points)})
    fitting: dict[Decimal, list[Item]] = {}
    for swaps in product(*((None, each) for each in choices[:MOST_CHOICES])) if stated else ():
        tried = [each.swapped() if each.choice and each.choice in swaps else each for each in items]
        if (total := total_of(tried)) in stated and not mismatches(tried):
            fitting.setdefault(total, [replace(each, unsure=False) if each.otherwise else each for each in tried])
    if len(fitting) == 1:
        return fitting.popitem()[1], True
    return items, any(each.role in SUMS and not each.unsure for each in items) and not mismatches(items)


def with_unlabelled_sums(items: list[Item], odd: set[int], *, fills_down: bool) -> list[Item]:
    """Mark the sums that no word of ours names. Each unit that could be one has that as its `otherwise`.

    The `odd` rows lack something that the units have. One that costs as much as a run of units is their sum. If
    categories are written once and left blank below, as with `fills_down`, it may be chance.
    """
    full = [each for each in items if each.role == "unit" and each.row not in odd]
    points, counts = _running(full), [ZERO, *accumulate(each.count or ONE for each in full)]
    places = list(accumulate((each.role == "unit" and each.row not in odd for each in items), initial=0))
    breaks = [places[at] for at, each in enumerate(items) if each.role != "unit" or each.row in odd]
    edges, runs = {points[at]: at for at in (0, len(full), *breaks)}, {}
    for at, each in zip(places, items, strict=False):
        if each.row in odd and (figure := each.swapped().points):
            ends = [edges[end] for end in (points[at] - figure, points[at] + figure) if end in edges]
            lengths = [abs(end - at) for end in ends if each.count in (None, abs(counts[end] - counts[at]))]
            runs[each.row] = max(lengths, default=0)
    proven = sum(length > 1 for length in runs.values())
    # One sum that leaves other units outside it may be a unit which costs that much by chance.
    sure = proven > 1 or (proven and sum(runs.values()) >= len(full))

    def marked(each: Item) -> Item:
        if runs.get(each.row) and (proven or not (fills_down or each.count)):
            return each.swapped(unsure=fills_down or not sure)
        return replace(each, unsure=True) if each.row in odd and proven and not fills_down else each

    return list(map(marked, items))


def with_bare_sums(items: list[Item]) -> list[Item]:
    """Doubt rows in a list where all look alike, if it falls into sums and their parts, or ends in a footer."""
    units = [each for each in items if each.role == "unit"]
    before, near_the_end = _running(units), range(max(3, len(units) - 4), len(units))
    footer = next((set(units[at:]) for at in near_the_end if units[at].points == before[at] > 0), set())
    heads = _heads(units[::-1]) or _heads(units) or footer
    # Among three rows it is too often chance, as with 50, 50 and 100.
    marked = (replace(e, unsure=len(units) > 3) if e in heads else replace(e, otherwise=None) for e in items)
    return [new if old.choice == ("unit", "subtotal") else old for old, new in zip(items, marked, strict=True)]


def _heads(units: list[Item]) -> set[Item]:
    heads, owed, counted = set(), ZERO, ZERO
    for each in units:
        heads |= set() if owed else {each}
        counted += (each.count or ZERO) * (-1 if owed else 1)
        owed = owed - each.points if owed else each.swapped().points
    return heads if owed == counted == 0 and len(units) > 2 * len(heads) else set()
