"""Works out what each row of a force list is, and what it costs, under one reading of the columns."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from campaign.files.spreadsheets import builder_text, cells, sums
from campaign.files.spreadsheets.cells import BadCell, comparable, digits, label_of, labels_in, number
from campaign.files.spreadsheets.list_columns import OWN_HEADINGS, Costing
from campaign.files.spreadsheets.sheets import Sheet
from campaign.files.spreadsheets.sums import ONE, SUMS, ZERO, Item
from campaign.files.spreadsheets.tables import Line

FORMATION = re.compile(r"(\d+(\.|-?[^\W\d]{1,3})|[IVX]+\.?) \w")
"""This starts the name of a numbered formation in most languages: 1st Battalion, 2. Kompanie, III Korpus."""


class ListRows:
    def __init__(self, sheet: Sheet, columns: Collection[int]) -> None:
        """Read each row's label and figures. `columns` are those that may hold counts or costs."""
        self.sheet, self.name, self.category = sheet, sheet.column("name"), sheet.column("category")
        self.lines, self.extra = {each.line.number: each.line for each in sheet.entries}, sheet.column("extra")
        written = [line.cell(self.category) for line in self.lines.values()]
        self.categories = frozenset(word for each in written for word in comparable(each).split())
        repeats = any(one and one == other for one, other in pairwise(written))
        self.fills_down = self.category is not None and self.category < (self.name or 0) and not repeats
        self.is_ours = [line.cells for line in sheet.header] == [OWN_HEADINGS]
        self.labels = {row: self._label(line) for row, line in self.lines.items()}
        filled = ((column, sheet.cells_of(column)) for column in columns)
        self.in_thousands = {c for c, found in filled if found[1:] and all(re.search("[.,]000$", e) for e in found)}
        self.figures = {row: dict(self._figures(line, columns)) for row, line in self.lines.items()}
        self.last_figure = max((row for row, found in self.figures.items() if found), default=0)
        beside = [line for row, line in self.lines.items() if not (self.labels[row] or self._is_settled(line))]
        self.stated = [total for line in (*sheet.above, *beside) for total in self._stated(line)]

    def number(self, column: int, cell: str) -> Decimal:
        """Parse a cell. Points have no three decimals, so 1,050 is thousands unless it could well be otherwise."""
        decimal = "," if self.sheet.table.separator == ";" else "."
        either = cells.TWO_WAYS.fullmatch(digits(cell))
        doubtful = either and (column in self.in_thousands or (either[1] == decimal and not either[0].endswith("0")))
        return number(cell, {} if doubtful else {".": False, ",": False})

    def _figures(self, line: Line, columns: Collection[int]) -> Iterator[tuple[int, Decimal]]:
        """Yield the numbers in a row. A total may stand in any column, and may be written over its limit: 285/500."""
        for column in range(len(line.cells)) if self.labels[line.number] else columns:
            with suppress(BadCell):
                yield column, self.number(column, line.cell(column).split("/")[0].strip())

    def _is_settled(self, line: Line) -> bool:
        """Return whether the person, an army builder or our own download has said what a row is."""
        return bool(line.kind) or self.sheet.is_forced(line) or line.cell(self.name).startswith("'")

    def _label(self, line: Line) -> str:
        """Return `total`, `subtotal` or `allowance` if the row's words say that it is one."""
        name, category, words = line.cell(self.name), line.cell(self.category), self.categories
        if self._is_settled(line):
            return ""
        if not name:
            return next(filter(None, (label_of(cell, words) for cell in line.filled)), "")
        label = label_of(name, words) or ("subtotal" if label_of(category) in SUMS else "")
        return "" if category and label == "allowance" else label

    def _stated(self, line: Line) -> Iterator[Item]:
        """Yield a total that stands above the table or beside it, in the cell of its label or in the next."""
        for cell, following in pairwise((*line.filled, "")):
            words, _colon, figure = cell.partition(":")
            if label_of(words) == "total":
                with suppress(BadCell):
                    yield Item(line.number, "total", self.number(-1, (figure or following).split("/")[0].strip()))

    def under(self, costing: Costing) -> list[Item]:
        """Return what each row is under this reading, and then the totals that stand outside the table."""
        items, heading = list[Item](), ""
        for entry in self.sheet.entries:
            line, written = entry.line, entry.line.cell(self.category)
            item = Item(line.number, "note") if entry.skipped else self._item(line, costing, items)
            if item.role == "heading" and not line.kind and (self.fills_down or not self.categories):
                heading = line.filled[0].strip(":+*= ")
            elif item.role == "unit" and self.fills_down:
                heading = written or heading
            items.append(replace(item, category=written or heading))
        # Whatever its label, a figure above the table speaks for a reading that comes to just that.
        total = sums.total_of(items := sums.with_doubts(items))
        hints = (e for e in self.sheet.above if total in map(Decimal, re.findall(r"\d{2,6}", "\t".join(e.cells))))
        return items + (self.stated or [Item(line.number, "subtotal", total) for line in hints])

    def _item(self, line: Line, costing: Costing, above: list[Item]) -> Item:
        row, name, category = line.number, line.cell(self.name), line.cell(self.category)
        count, each, whole = costing.of(self.figures[row])
        if each and costing.count_in is None and (counted := cells.COUNTED.fullmatch(name)):
            count = Decimal(counted["count"] or counted["after"])
        points = (each or ZERO) * (ONE if count is None else count) if whole is None else whole
        points += ZERO if self.extra is None else self.figures[row].get(self.extra, ZERO)
        unit = Item(row, "unit", whole or each or ZERO, points, count)
        if self.sheet.is_forced(line):
            return unit
        if line.kind:
            return builder_text.item(line.kind, unit)
        if self.labels[row] or not (name or (category and unit.figure)):
            others = [value for c, value in self.figures[row].items() if c != costing.count_in and c > (self.name or 0)]
            if figure := unit.figure or next(reversed(others), ZERO):
                return Item(row, self.labels[row] or "subtotal", figure)
            return Item(row, "heading" if line.filled == [category] and not self.labels[row] else "note")
        if count == 0 or (each and not count and not whole and None not in costing):
            return Item(row, "untaken")
        if not any(line.cell(column).strip("-–—") for column in costing[1:]):
            return replace(unit, role=self._unpriced(line, above))
        # With no count it is one unit, unless the total shows that it is an option which was not taken.
        otherwise = "untaken" if not count and costing.count_in is not None else ""
        return replace(unit, looks=self._looks(line, costing, above), otherwise=otherwise)

    def _unpriced(self, line: Line, above: list[Item]) -> str:
        """Tell a heading or a note from a unit whose points were forgotten, which must not be dropped."""
        text, alone = line.cell(self.name), len(line.filled) == 1
        apart = not above or above[-1].row < line.number - 1 or above[-1].role in (*SUMS, "allowance", "note")
        prose = text.endswith(":") or ": " in text or len(text.split()) > 4
        if line.number > self.last_figure:
            return "note" if prose or (apart and alone) else "unit"
        if alone and (self.categories or apart or prose or text.isupper() or above[0].role == "heading"):
            return "heading" if above or self.sheet.header else "title"
        return "unit"

    def _looks(self, line: Line, costing: Costing, above: list[Item]) -> str:
        """Return how much a priced row looks like a sum. See `Item.looks`."""
        name, first = line.cell(self.name), next((each for each in above if each.role == "unit"), None)
        if line.cell(self.category) or self._is_settled(line) or (self.is_ours and line.cell(costing.count_in)):
            return ""
        # Units are numbered too, so a number only marks a formation in a list that starts with one.
        heads = self.categories and FORMATION.match(name) and (first is None or first.looks == "named")
        if heads or labels_in(name) & set(SUMS):
            return "named"
        lacks = (self.categories and not self.fills_down) or not all(line.cell(c) for c in costing if c is not None)
        return "odd" if lacks else "bare"
