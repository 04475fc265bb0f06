"""The lines of a list that are not units: totals, headings and notes."""

import re
from collections.abc import Sequence

from campaign.sheets.columns import Layout, is_header
from campaign.sheets.numbers import digits
from campaign.sheets.rows import Row
from campaign.sheets.tables import Line, Uncalculated
from campaign.sheets.words import TOTALS, phrases, plain

FILLERS = set(
    phrases("grand, sub, points, pts, cost, of, all, the, units, list, army, force, punktów, punkty, pkt, punkte")
)
NOTE = re.compile(r"#|//|\*|(notes?|nb|source|uwag[ai]|hinweis|anmerkung|exported|generated|printed)\b", re.IGNORECASE)
RULED = re.compile(r"[-=_:+\s]*")


def is_total_label(text: str) -> bool:
    words = {word for word in plain(text).split() if not word.isdigit()}
    return bool(words & TOTALS) and words <= TOTALS | FILLERS


def is_total(line: Line, layout: Layout, figures: Sequence[int], above: Sequence[Row]) -> bool:
    """A word alone is not proof, for a unit may be called “Total war battalion”."""
    name, category = layout.cell(line, "name"), layout.cell(line, "category")
    if name.startswith("'"):
        return False
    if not name:
        unsaved = any(isinstance(line.cell(column), Uncalculated) for column in layout.costs)
        labelled = any(TOTALS & set(plain(cell).split()) for cell in line.cells)
        return labelled or (not category and (unsaved or _adds_up(figures, above, least=2)))
    words = set(plain(name).split())
    if not words & TOTALS:
        return False
    if is_total_label(name):
        return not category or is_total_label(category) or digits(category) is not None or _adds_up(figures, above)
    if category:
        return False
    categories = {word for row in above for word in plain(row.category_text).split()}
    return words <= TOTALS | FILLERS | categories or _adds_up(figures, above, least=2)


def _adds_up(figures: Sequence[int], above: Sequence[Row], least: int = 1) -> bool:
    """Whether a figure is the sum of an unbroken run of units that ends here, or of them all."""
    running = 0
    for taken, row in enumerate(reversed(above), 1):
        running += row.points
        starts_block = taken == len(above) or above[-taken - 1].row < row.row - 1
        if taken >= least and starts_block and running in figures:
            return True
    return False


def is_remark(line: Line, layout: Layout, following: Line | None, below_list: bool) -> bool:
    """A repeated header, a ruled line, a heading or a note. None of them has a number for its points."""
    costs = [line.cell(column) for column in layout.costs]
    if any(digits(cell) is not None for cell in costs):
        return False
    filled = [cell for cell in line.cells if cell and not isinstance(cell, Uncalculated)]
    if all(RULED.fullmatch(cell) for cell in filled) or is_header(line):
        return True
    name = layout.cell(line, "name")
    if NOTE.match(filled[0]) and (below_list or not any(costs) or filled[0].startswith("# ")):
        return True
    if not name:
        return not any(costs)
    if len(filled) > 1:
        return below_list and not any(costs) and _reads_as_prose(name)
    heads = following is not None and plain(name) == plain(layout.cell(following, "category"))
    return heads or name.endswith(":") or _reads_as_prose(name) or (below_list and "category" in layout.places)


def _reads_as_prose(text: str) -> bool:
    return text.endswith(":") or ": " in text or (len(text.split()) > 4 and text.endswith((".", "!")))
