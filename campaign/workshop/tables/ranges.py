"""The arithmetic of a table that dice are thrown on. Its die is the smallest that has its highest roll."""

from fractions import Fraction

from scenarios.core.authoring import Document
from scenarios.pin_campaign.checks.tables import DICE

USUAL_DIE = 6


def _die_for(roll: int) -> int:
    return next((sides for sides in DICE if sides >= roll), DICE[-1])


def die_of(rows: list[Document]) -> int:
    return _die_for(max((max(row["rolls"]) for row in rows), default=USUAL_DIE))


def faces(row: Document) -> int:
    low, high = row["rolls"]
    return int(max(0, min(high, DICE[-1]) - max(low, 1) + 1))


def is_whole(rows: list[Document]) -> bool:
    """Return whether every roll has one row, and every row a roll."""
    spans = sorted(row["rolls"] for row in rows)
    starts = [1, *(high + 1 for _low, high in spans)]
    joined = all(start == low <= high for start, (low, high) in zip(starts, spans, strict=False))
    return not rows or (joined and starts[-1] == die_of(rows) + 1)


def make_room(rows: list[Document]) -> tuple[int, list[int]]:
    """Return the index and rolls for a new row: the first gap, else half of the widest row's, else a larger die's."""
    free, die = 1, die_of(rows)
    for at, row in sorted(enumerate(rows), key=lambda each: each[1]["rolls"]):
        if row["rolls"][0] > free:
            return at, [free, row["rolls"][0] - 1]
        free = max(free, row["rolls"][1] + 1)
    if free <= die:
        return len(rows), [free, die]
    at, widest = max(enumerate(rows), key=lambda each: (faces(each[1]), each[0]))
    if half := faces(widest) // 2:
        widest["rolls"][1] -= half
        return at + 1, [widest["rolls"][1] + 1, widest["rolls"][1] + half]
    return len(rows), [free, _die_for(free)]


def swap(upper: Document, lower: Document) -> None:
    """Swap the rolls of two neighbouring rows, so that each keeps its odds."""
    first, second = sorted((upper, lower), key=lambda row: row["rolls"])
    (start, first_end), (second_start, end) = first["rolls"], second["rolls"]
    if first is upper and first_end + 1 == second_start:
        second["rolls"], first["rolls"] = [start, start + end - second_start], [end - first_end + start, end]


def close_gaps(rows: list[Document]) -> None:
    """Remove gaps and overlaps. Each row keeps its lowest roll where it can, and runs up to the next row's."""
    die = max(die_of(rows), _die_for(len(rows)))
    rows.sort(key=lambda row: row["rolls"])
    start = 1
    for at, row in enumerate(rows, 1):
        wanted = rows[at]["rolls"][0] - 1 if at < len(rows) else die
        row["rolls"] = [start, end := min(max(start, wanted), die - len(rows) + at)]
        start = end + 1


def fit(rows: list[Document], die: int) -> None:
    """Share out a die's faces in proportion to the rows' odds, with at least one each."""
    weights = [max(1, faces(row)) for row in rows]
    fair = [Fraction(weight * die, sum(weights)) for weight in weights]
    given = [1] * len(rows)
    for _face in range(die - len(rows)):
        given[max(range(len(rows)), key=lambda at: fair[at] - given[at])] += 1
    start = 1
    for row, count in zip(rows, given, strict=True):
        row["rolls"], start = [start, start + count - 1], start + count
