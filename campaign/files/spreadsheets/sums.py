"""Tells a list's units from its totals, subtotals and headings, and checks them against one another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import accumulate, product

from campaign.files.spreadsheets.words import ALLOWANCES, SUBTOTALS, TOTALS, comparable, phrases

FILLERS = frozenset(
    phrases(
        "grand, sub, sous, points, point, pts, cost, of, all, the, to, spend, units, list, army, force,"
        "punktów, punkty, pkt, punkte, général, des, de, puntos, punti, очков"
    )
)
ZERO = Decimal(0)


@dataclass(frozen=True)
class Item:
    """A row under one reading of the columns."""

    role: str
    """This is `unit`, `total`, `subtotal`, or the reason to skip it."""
    points: Decimal = ZERO
    count: Decimal = Decimal(1)
    category: str = ""
    marks: frozenset[str] = frozenset()
    """Which of the details that a unit has, and a sum lacks, are filled in."""
    otherwise: str = ""
    """The other role that it could have."""
    unsure: bool = False
    """Whether the person must choose between the two, unless the sheet's total does."""


def label_of(text: str, categories: frozenset[str] = frozenset()) -> str:
    """Return `total`, `subtotal` or `allowance` if the text says that and no more. “Total war battalion” is a unit."""
    words = {word for word in comparable(text).split() if not word.isdigit()}
    if text.startswith("'") or not words <= TOTALS | ALLOWANCES | FILLERS | categories or words <= categories:
        return ""
    if words & ALLOWANCES or not words & TOTALS:
        return "allowance" if words & ALLOWANCES else ""
    return "subtotal" if words & {*SUBTOTALS, "sub", "sous"} or words - TOTALS - FILLERS else "total"


def total_of(items: Sequence[Item]) -> Decimal:
    return sum((each.points for each in items if each.role == "unit"), ZERO)


def settle(items: list[Item], stated: Sequence[Decimal]) -> tuple[list[Item], bool]:
    """Find the sums that have no label, and settle doubtful rows by the sheet's total. Say too whether one agrees."""
    items = _with_unlabelled_sums(items)
    doubts = sorted({(each.role, each.otherwise) for each in items if each.otherwise})[:4]
    fitting = [
        [replace(each, unsure=False) for each in tried]
        for tried in _variations(items, doubts)
        if not mismatches(tried) and total_of(tried) in (*stated, *(each.points for each in tried if _is_stated(each)))
    ]
    if len({total_of(each) for each in fitting}) == 1:
        return fitting[0], True
    return items, any(each.role in ("total", "subtotal") for each in items) and not mismatches(items) and not stated


def _is_stated(item: Item) -> bool:
    return item.role in ("total", "subtotal") and not item.otherwise


def _variations(items: list[Item], doubts: list[tuple[str, str]]) -> Iterator[list[Item]]:
    for flips in product((False, True), repeat=len(doubts)):
        flipped = {doubt for doubt, flip in zip(doubts, flips, strict=True) if flip}
        yield [replace(e, role=e.otherwise, otherwise=e.role) if (e.role, e.otherwise) in flipped else e for e in items]


def mismatches(items: Sequence[Item]) -> list[int]:
    """Return the totals that are not the sum of the whole list, of a category, or of a run of rows beside them."""
    sums = [index for index, each in enumerate(items) if each.role in ("total", "subtotal")]
    before, categories = _running(items), Counter[str]()
    for each in items:
        categories[each.category] += int(each.points) if each.role == "unit" else 0
    ends = [
        i
        for i in range(1, len(items))
        if items[i].role != "unit" or items[i - 1].role != "unit" or items[i].category != items[i - 1].category
    ]
    edges = {ZERO, before[-1], *(before[index] for index in ends)}
    alone = [each.role for each in items].count("total") == 1

    def fits(index: int) -> bool:
        points = items[index].points
        if points == before[-1] or (alone and items[index].role == "total"):
            return points == before[-1]
        return points in categories.values() or bool({before[index] - points, before[index] + points} & edges)

    return [index for index in sums if not fits(index)]


def _running(items: Sequence[Item]) -> list[Decimal]:
    return [ZERO, *accumulate(each.points if each.role == "unit" else ZERO for each in items)]


def _with_unlabelled_sums(items: list[Item]) -> list[Item]:
    """A row that lacks what the units have, and costs as much as a run of them, is their sum in any language."""
    units = {index: each for index, each in enumerate(items) if each.role == "unit"}
    usual = Counter(mark for each in units.values() for mark in each.marks - {"sure"})
    if not usual:
        bare = _bare_sums({index: each.points for index, each in units.items()})
        return _doubting(items, {index: True for index in bare if not units[index].marks}, set())
    wanted = "category" if "category" in usual else usual.most_common(1)[0][0]
    odd = {index for index, each in units.items() if wanted not in each.marks and "sure" not in each.marks}
    full = [each for index, each in units.items() if index not in odd]
    points, counts = ([ZERO, *accumulate(getattr(each, name) for each in full)] for name in ("points", "count"))
    place = dict(enumerate(accumulate((index in units and index not in odd for index in range(len(items))), initial=0)))
    edges = {points[at]: at for at in (0, len(full), *(place[i] for i in place if i not in units or i in odd))}
    found = {}
    for index in odd:
        at, each = place[index], units[index]
        runs = [
            edges[end] for end in (points[at] - each.points, points[at] + each.points) if end in edges and each.points
        ]
        runs = [end for end in runs if "count" not in each.marks or abs(counts[end] - counts[at]) == each.count]
        if longest := max((abs(end - at) for end in runs), default=0):
            found[index] = longest == 1
    proven = not all(found.values())
    found = {
        index: unsure and not proven for index, unsure in found.items() if proven or "count" not in units[index].marks
    }
    return _doubting(items, found, odd if proven else set())


def _bare_sums(points: dict[int, Decimal]) -> list[int]:
    """With only names and points, a sum may be chance. Suspect it only if the whole list falls into such runs."""
    for order in (list(points), list(points)[::-1]):
        heads, owed = [], ZERO
        for index in order:
            heads += [index] if owed == 0 else []
            owed += points[index] if owed == 0 else -points[index]
            if owed < 0:
                break
        if owed == 0 and len(order) > 2 * len(heads):
            return heads
    return []


def _doubting(items: list[Item], sums: dict[int, bool], odd: set[int]) -> list[Item]:
    """Mark the rows that are sums, and doubt the units that look like them or stand below the last total."""
    last = max((index for index, each in enumerate(items) if each.role == "total"), default=len(items))
    footer = any(each.role == "unit" for each in items[:last])

    def marked(index: int, each: Item) -> Item:
        if index in sums:
            return replace(each, role="subtotal", otherwise="unit", unsure=sums[index])
        below = footer and index > last and each.role == "unit" and not each.marks
        return replace(each, otherwise="note", unsure=True) if index in odd or below else each

    return [marked(*each) for each in enumerate(items)]
