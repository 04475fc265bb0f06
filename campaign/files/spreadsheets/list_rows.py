"""Works out what each row of a force list is, and what it costs, under one reading of the columns."""

import re
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import partial

from django.utils.translation import gettext as _

from campaign.files.spreadsheets import sums
from campaign.files.spreadsheets.costs import Costing
from campaign.files.spreadsheets.errors import BadCell
from campaign.files.spreadsheets.numbers import TWO_WAYS, digits, number
from campaign.files.spreadsheets.sheets import RULED, Entry, Sheet
from campaign.files.spreadsheets.sums import ZERO, Item, label_of
from campaign.files.spreadsheets.tables import Line
from campaign.files.spreadsheets.words import TOTALS, comparable

ONE = Decimal(1)
SUMS = ("total", "subtotal")


def reason_for(role: str) -> str:
    return {
        "total": _("It is a total"),
        "subtotal": _("It is a subtotal"),
        "allowance": _("It is about the allowance"),
        "heading": _("It is a heading"),
        "title": _("It is a title"),
        "option": _("It is part of the unit above"),
        "untaken": _("None are taken"),
        "free": _("It costs nothing"),
    }.get(role, _("It has no points"))


def amount(value: Decimal | int) -> str:
    return f"{float(value):,.12g}"


class ListRows:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.name, self.category = sheet, sheet.column("name"), sheet.column("category")
        lines = [each.line for each in sheet.entries]
        words = frozenset(word for line in lines for word in comparable(line.cell(self.category)).split()) - TOTALS
        self.labels = ["" if sheet.is_forced(each) else self._label(each.line, words) for each in sheet.entries]
        self.in_thousands = {
            c
            for c in sheet.columns
            if len(cells := sheet.cells_of(c)) > 1 and all(re.search(r"[.,]000$", each) for each in cells)
        }
        self.numbers = [
            {c: n for c in range(len(line.cells)) if (n := self._figure(line, c)) is not None} for line in lines
        ]
        rows = zip(sheet.entries, self.labels, self.numbers, strict=True)
        units = [
            found
            for each, label, found in rows
            if not (label or each.skipped)
            and each.line.cell(self.name)
            and (self.category is None or each.line.cell(self.category) or len(found) > 2)
        ]
        self.figures = {
            column: [each.get(column) for each in units] for column in range(max(sheet.columns, default=0) + 8)
        }
        self.categorized = any(line.cell(self.category) for line in lines)
        titles = [
            *sheet.above,
            *(line for line, label in zip(lines, self.labels, strict=True) if not label and not line.kind),
        ]
        self.stated = {line.number: found for line in titles if (found := self._total_beside(line)) is not None}
        """The totals that stand above the table or beside it, by row."""

    def number(self, column: int, cell: str) -> Decimal:
        """Parse a cell. Points have no three decimals, so 1,050 is thousands unless it could well be otherwise."""
        decimal = "," if self.sheet.table.separator == ";" else "."
        either = TWO_WAYS.fullmatch(digits(cell))
        doubtful = either and (column in self.in_thousands or (either[1] == decimal and not either[0].endswith("0")))
        return number(cell, {} if doubtful else {".": False, ",": False})

    def _figure(self, line: Line, column: int) -> Decimal | None:
        with suppress(BadCell):
            cell = line.cell(column)
            return self.number(
                column,
                cell.partition("/")[0].strip()
                if any(map(label_of, line.cells[:column] if "/" in cell else ()))
                else cell,
            )
        return None

    def _label(self, line: Line, categories: frozenset[str]) -> str:
        if line.kind:
            return line.kind if line.kind in (*SUMS, "allowance") else ""
        name, category = line.cell(self.name), line.cell(self.category)
        if not name:
            return next(filter(None, (label_of(cell, categories) for cell in line.filled)), "")
        if label_of(category) and not name.startswith("'"):
            return "subtotal" if label_of(category) in SUMS and name != category else label_of(category)
        label = label_of(name, categories)
        return "" if label == "allowance" and category else label

    def _total_beside(self, line: Line) -> Decimal | None:
        for column, cell in enumerate(line.cells):
            words, _colon, figure = cell.partition(":")
            if label_of(words) == "total":
                after = figure.strip() or next(filter(None, line.cells[column + 1 :]), "")
                with suppress(BadCell):
                    return self.number(-1, after.partition("/")[0].strip())
        return None

    def under(self, costing: Costing) -> tuple[list[Item], bool]:
        """Return what each row is under this reading, and whether the sheet's totals agree with it."""
        items: list[Item] = []
        heading = ""
        for index, entry in enumerate(self.sheet.entries):
            item, written = self._item(index, costing, items), entry.line.cell(self.category)
            # A category that stands to the left of the names is often written only on the first row that it covers.
            leads = self.category is not None and self.category < (self.name or 0)
            if item.role == "heading" and not entry.line.kind and (leads or not self.categorized):
                heading = entry.line.filled[0].strip(":+*= ")
            elif written and leads and item.role == "unit":
                heading = written
            marks = item.marks | ({"category"} if leads and heading and item.role == "unit" else set())
            items.append(replace(item, category=written or heading, marks=marks))
        return sums.settle(items, list(self.stated.values()))

    def _item(self, index: int, costing: Costing, above: list[Item]) -> Item:
        entry, numbers = self.sheet.entries[index], self.numbers[index]
        line, label = entry.line, self.labels[index]
        count, each, whole = (None if column is None else numbers.get(column) for column in costing)
        if entry.skipped:
            return Item("note")
        if label or not (line.cell(self.name) or self.sheet.is_forced(entry)):
            others = [
                figure for column, figure in numbers.items() if column != costing.number and column > (self.name or 0)
            ]
            figure = next((found for found in (whole, each, *others[::-1]) if found is not None), None)
            return self._sum(line, label, figure, above)
        points = whole if whole is not None else (each or ZERO) * (ONE if count is None else count)
        marks = {"category": line.cell(self.category), "count": count, "each": each and costing.points is not None}
        unit = Item(
            "unit", points, ONE if count is None else count, marks=frozenset(name for name in marks if marks[name])
        )
        if self.sheet.is_forced(entry):
            return replace(unit, marks=unit.marks | {"sure"})
        if line.kind:
            return _from_a_builder(line.kind, unit, priced=bool(numbers))
        if not any(line.cell(column).strip("-–—") for column in costing[1:]):
            return self._unpriced(index, unit, count, above)
        if count == 0 or (count is None and costing.number is not None and RULED.fullmatch(line.cell(costing.number))):
            if count == 0 or (
                each and costing.points is not None and not whole and line.cell(costing.points) in ("", "0", "-")
            ):
                return replace(unit, role="untaken", points=ZERO)
            if not self.categorized or "category" in unit.marks:
                return replace(unit, otherwise="untaken")
        name = line.cell(self.name)
        if not unit.marks and not name.startswith("'") and TOTALS & set(comparable(name).split()):
            adds_up = points == sums.total_of(above) and self.categorized
            unsure = points >= sums.total_of(above)
            return replace(unit, role="total") if adds_up else replace(unit, otherwise="total", unsure=unsure)
        return unit

    def _sum(self, line: Line, label: str, figure: Decimal | None, above: list[Item]) -> Item:
        """Return a row that has a label such as Total, or no name."""
        if figure is None or label == "allowance" or not (figure or label):
            return Item(
                label if label == "allowance" else "heading" if line.filled == [line.cell(self.category)] else "note"
            )
        if not label and (category := line.cell(self.category)):
            same = sum(each.points for each in above if each.role == "unit" and each.category == category)
            return (
                Item("subtotal", figure)
                if same == figure
                else Item("unit", figure, marks=frozenset({"category"}), otherwise="subtotal")
            )
        return Item(label or "subtotal", figure)

    def _unpriced(self, index: int, unit: Item, count: Decimal | None, above: list[Item]) -> Item:
        """Tell a heading or a note from a unit whose points were forgotten, which must not be dropped."""
        entries = self.sheet.entries
        line, text = entries[index].line, entries[index].line.cell(self.name)
        apart = (
            index == 0
            or entries[index - 1].line.number < line.number - 1
            or above[-1].role in (*SUMS, "allowance", "note")
        )
        prose = text.endswith(":") or ": " in text or len(text.split()) > 4
        if count == 0:
            return replace(unit, role="untaken")
        if not any(self.numbers[index:]) and (apart or prose) and (len(line.filled) == 1 or prose):
            return Item("note")
        if len(line.filled) > 1 or not any(self.numbers[index:]):
            return unit
        sure = self.categorized or apart or prose or text.isupper() or above[0].role == "heading"
        return Item(
            "title" if not self.sheet.header and index == 0 else "heading",
            otherwise="" if sure else "note",
            unsure=not sure,
        )

    def check_figures(self, entry: Entry, costing: Costing) -> None:
        """Give a unit's row a fault for each figure that is missing or cannot be read."""
        line, sheet = entry.line, self.sheet
        for column in costing:
            if column is not None and line.cell(column).strip("-–—"):
                sheet.read(entry, column, partial(self.number, column))
                # An unquoted 1,050 in a file of commas would otherwise be read as 1.
                overflows = bool(sheet.header) and len(line.cells) > max(sheet.headings) + 1
                split = line.cell(column).isdigit() and re.fullmatch(
                    r"\d{1,3}" if overflows else r"0\d\d", line.cell(column + 1)
                )
                if (
                    split
                    and sheet.table.separator == ","
                    and (column + 1 not in costing or not overflows or len(line.cell(column + 1)) == 3)
                ):
                    sheet.fault(
                        entry,
                        column + 1,
                        _("It seems to be the rest of the number before it. Write points with digits alone."),
                    )
        if not any(line.cell(column).strip("-–—") for column in costing[1:]):
            advice = _(
                "Give the unit its points, or leave the row out. If it is a formula, open the file and save it again."
            )
            sheet.fault(entry, (costing.each if costing.points is None else costing.points) or 0, advice)


def _from_a_builder(kind: str, unit: Item, *, priced: bool) -> Item:
    sure = replace(unit, marks=frozenset({"sure"}))
    if kind == "selection":
        return sure if unit.points else Item("free")
    if kind == "doubt":
        return replace(sure, otherwise="title", unsure=True)
    if kind == "unit":
        return sure if "category" in unit.marks else replace(unit, marks=frozenset())
    return replace(sure, role=kind, otherwise="unit" if kind == "option" and priced else "")
