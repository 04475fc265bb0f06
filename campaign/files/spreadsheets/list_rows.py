"""Works out what each row of a force list is, and what it costs, under one reading of the columns."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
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


class ListRows:
    def __init__(self, sheet: Sheet, columns: Collection[int], subtotals: Collection[int]) -> None:
        """`columns` may hold counts or costs. `subtotals` were found to be so before the person changed others."""
        self.sheet, self.name, self.category = sheet, sheet.column("name"), sheet.column("category")
        self.lines, self.extra = [each.line for each in sheet.entries], sheet.column("extra")
        self.categories = frozenset(w for line in self.lines for w in comparable(line.cell(self.category)).split())
        repeats = any(one and one == other for one, other in pairwise(e.cell(self.category) for e in self.lines))
        self.fills_down = self.category is not None and self.category < (self.name or 0) and not repeats
        self.is_ours = [line.cells for line in sheet.header] == [OWN_HEADINGS]
        self.labels = {e.number: "subtotal" if e.number in subtotals else self._label(e) for e in self.lines}
        filled = ((column, sheet.cells_of(column)) for column in columns)
        self.in_thousands = {c for c, found in filled if found[1:] and all(re.search("[.,]000$", e) for e in found)}
        self.figures = {line.number: self._figures(line, columns) for line in self.lines}
        self.last_figure = max((row for row, found in self.figures.items() if found), default=0)
        beside = [line for line in self.lines if not (self.labels[line.number] or line.kind or sheet.is_forced(line))]
        self.stated = [found for line in (*sheet.above, *beside) if (found := self._stated(line))]
        # Whatever its label, a figure above the table speaks for a reading that comes to just that.
        self.hints = {Decimal(n): e.number for e in sheet.above for n in re.findall(r"\d{2,6}", "\t".join(e.cells))}

    def number(self, column: int, cell: str) -> Decimal:
        """Parse a cell. Points have no three decimals, so 1,050 is thousands unless it could well be otherwise."""
        decimal = "," if self.sheet.table.separator == ";" else "."
        either = cells.TWO_WAYS.fullmatch(digits(cell))
        doubtful = either and (column in self.in_thousands or (either[1] == decimal and not either[0].endswith("0")))
        return number(cell, {} if doubtful else {".": False, ",": False})

    def _figures(self, line: Line, columns: Collection[int]) -> dict[int, Decimal]:
        found = {}
        for column, cell in ((c, v) for c, v in enumerate(line.cells) if c in columns or self.labels[line.number]):
            with suppress(BadCell):
                # A total may be written over its limit, as 285/500.
                found[column] = self.number(column, cell.split("/")[0].strip() if self.labels[line.number] else cell)
        return found

    def _label(self, line: Line) -> str:
        """Return `total`, `subtotal` or `allowance` if the row's words say that it is one."""
        name, category, words = line.cell(self.name), line.cell(self.category), self.categories
        if line.kind or name.startswith("'") or self.sheet.is_forced(line):
            return ""
        if not name:
            return next(filter(None, (label_of(cell, words) for cell in line.filled)), "")
        label = label_of(name, words) or ("subtotal" if label_of(category) in SUMS else "")
        return "" if category and label == "allowance" else label

    def _stated(self, line: Line) -> Item | None:
        for column, cell in enumerate(line.cells):
            words, _colon, figure = cell.partition(":")
            if not cell.isdigit() and label_of(words) == "total":
                after = figure or next(filter(None, line.cells[column + 1 :]), "")
                with suppress(BadCell):
                    return Item(line.number, "stated", self.number(-1, after.split("/")[0].strip()))
        return None

    def under(self, costing: Costing) -> tuple[list[Item], bool]:
        """Return what each row is under this reading, and whether the sheet's sums agree with it."""
        items: list[Item] = []
        heading, so_far = "", defaultdict[str | None, Decimal](Decimal)
        for entry in self.sheet.entries:
            line, written = entry.line, entry.line.cell(self.category)
            item = Item(line.number, "note") if entry.skipped else self._item(line, costing, items, so_far)
            if item.role == "heading" and not line.kind and (self.fills_down or not self.categories):
                heading = line.filled[0].strip(":+*= ")
            elif item.role == "unit" and self.fills_down:
                heading = written or heading
            items.append(replace(item, category=written or heading))
            for part in (None, written) if item.role == "unit" else ():
                so_far[part] += item.points
        hinted = [Item(row, "stated", figure) for figure, row in self.hints.items() if figure == so_far[None]]
        return sums.settle(self._with_sums(items) + (self.stated or hinted))

    def _item(self, line: Line, costing: Costing, above: list[Item], so_far: Mapping[str | None, Decimal]) -> Item:
        """`so_far` has the points of the units above in each category, and under None of them all."""
        row, name, category = line.number, line.cell(self.name), line.cell(self.category)
        figures = self.figures[row]
        count, each, whole = (None if column is None else figures.get(column) for column in costing)
        if each and costing.count_in is None and (counted := cells.COUNTED.fullmatch(name)):
            count = Decimal(counted["count"] or counted["after"])
        points = (each or ZERO) * (ONE if count is None else count) if whole is None else whole
        points += ZERO if self.extra is None else figures.get(self.extra, ZERO)
        unit, as_sum = Item(row, "unit", points, count), Item(row, "subtotal", whole or each or ZERO)
        if self.sheet.is_forced(line):
            return unit
        if line.kind:
            return builder_text.item(line.kind, unit, priced=bool(figures))
        if self.labels[row] or not (name or (category and as_sum.points not in (0, so_far[category]))):
            others = [value for c, value in figures.items() if c != costing.count_in and c > (self.name or 0)]
            figure, role = as_sum.points or next(reversed(others), ZERO), self.labels[row] or "subtotal"
            alone = line.filled == [category] and not self.labels[row]
            return Item(row, role, figure) if figure else Item(row, "heading" if alone else "note")
        if count == 0 or (each and not count and not whole and None not in costing):
            return Item(row, "untaken")
        if not any(line.cell(column).strip("-–—") for column in costing[1:]):
            return self._unpriced(line, unit, above)
        if labels_in(name) & set(SUMS) and not (category or name.startswith("'")):
            sure = self.categories and as_sum.points == so_far[None]
            either = replace(unit, otherwise=replace(as_sum, role="total"), unsure=points >= so_far[None])
            return either.swapped() if sure else either
        if not count and costing.count_in is not None and (category or not self.categories):
            # With no count it is one unit, unless the total shows that it is an option which was not taken.
            adds_up = not self.categories and each in (None, so_far[None])
            return replace(unit, otherwise=as_sum if adds_up else Item(row, "untaken"))
        return unit if (name and category) or (self.is_ours and count) else replace(unit, otherwise=as_sum)

    def _unpriced(self, line: Line, unit: Item, above: list[Item]) -> Item:
        """Tell a heading or a note from a unit whose points were forgotten, which must not be dropped."""
        row, text = line.number, line.cell(self.name)
        apart = not above or above[-1].row < row - 1 or above[-1].role in (*SUMS, "allowance", "note")
        prose = text.endswith(":") or ": " in text or len(text.split()) > 4
        if row > self.last_figure:
            return Item(row, "note") if prose or (apart and len(line.filled) == 1) else unit
        if len(line.filled) > 1:
            return unit
        sure = self.categories or apart or prose or text.isupper() or above[0].role == "heading"
        role = "heading" if above or self.sheet.header else "title"
        return Item(row, role, otherwise=None if sure else Item(row, "note"), unsure=not sure)

    def _with_sums(self, items: list[Item]) -> list[Item]:
        """Find the sums that have no label, and doubt what stands below the last total."""
        if self.sheet.table.built:
            return items
        counted = not self.categories and any(each.count for each in items)
        able = [each for each in items if each.role == "unit" and each.otherwise]
        odd = {
            e.row for e in able if (self.categories and e.choice == ("unit", "subtotal")) or (counted and not e.count)
        }
        last = max((each.row for each in items if each.role == "total"), default=0)
        if any(each.role == "unit" and each.row < last for each in items):
            # One that looks like the other units may have been added later, so the total cannot settle it.
            below = {e.row: Item(e.row, "note") if e.row in odd else None for e in able if e.row > last}
            items = [replace(e, otherwise=below[e.row], unsure=True) if e.row in below else e for e in items]
            odd -= below.keys()
        if odd:
            return sums.with_unlabelled_sums(items, odd, fills_down=self.fills_down)
        return items if self.categories else sums.with_bare_sums(items)
