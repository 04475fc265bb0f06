"""Reads a sheet as the units of a force list. It knows no ruleset: categories and traits stay the user's own words."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext
from pydantic import BaseModel, ConfigDict, Field

from campaign.files.spreadsheets import builder_text, cells, list_columns, sums
from campaign.files.spreadsheets.cells import LONGEST_NAME, BadCell, comparable, short_text, underscored
from campaign.files.spreadsheets.list_columns import COSTS, Costing
from campaign.files.spreadsheets.list_rows import ListRows
from campaign.files.spreadsheets.sheets import Entry, Question, Sheet
from campaign.files.spreadsheets.tables import Upload

MOST_UNITS, MOST_POINTS, MOST_COUNT = 500, 100_000, 999
DETAILS = ("armour", "gun", "traits", "award")
WORDS = cells.vocabulary("unit_details")
REASONS = {
    "total": gettext_noop("It is a total"),
    "subtotal": gettext_noop("It is a subtotal"),
    "sum": gettext_noop("It seems to be a subtotal or a total"),
    "allowance": gettext_noop("It is about the allowance"),
    "heading": gettext_noop("It is a heading"),
    "title": gettext_noop("It is a title"),
    "note": gettext_noop("It is a note"),
    "option": gettext_noop("It is part of the unit above"),
    "untaken": gettext_noop("None are taken"),
    "free": gettext_noop("It costs nothing"),
}


class Row(BaseModel):
    """A unit as the sheet gives it. Its words are the user's, and are not yet matched to a scenario's."""

    model_config = ConfigDict(frozen=True)

    row: int = Field(description="Its row number in the sheet.")
    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    category: str = Field(default="", description="In snake case. Empty if the sheet gives none.")
    category_text: str = Field(default="", description="The category as written.")
    points: int = Field(ge=0, le=MOST_POINTS, description="The cost of the whole line.")
    count: int = Field(default=1, ge=1, le=MOST_COUNT)
    armour: str | None = None
    gun: str | None = None
    traits: tuple[str, ...] = ()
    award: str | None = None

    @property
    def word(self) -> str:
        """The word that is mapped to a ruleset's category: the row's own category, or its name if it has none."""
        return self.category or self.name


class Reading(NamedTuple):
    checks: tuple[bool, bool]
    """Whether one of the sheet's sums is wrong, and whether it has none. The lower is the better, as with `strain`."""
    strain: tuple[int, bool]
    """How many kinds of row it leaves unlikely or unexplained, and whether it goes against the headings."""
    costing: Costing
    items: list[sums.Item]


class ListSheet(Sheet):
    """A force list. `details` are those of `DETAILS` that the ruleset has a use for."""

    meaning_of = staticmethod(list_columns.meaning_of)
    table_in = staticmethod(builder_text.or_table)

    def __init__(self, upload: Upload, choices: Mapping[str, str], details: Iterable[str] = DETAILS) -> None:
        labels = {"name": _("Name"), "points": _("Points for the line"), "each": _("Points each"), "count": _("Count")}
        labels |= {"extra": _("Extra points for the line"), "category": _("Category")}
        more = {"armour": _("Armour"), "gun": _("Gun"), "traits": _("Traits"), "award": _("Award")}
        # Categories are read for any ruleset, since they help to tell units from subtotals.
        super().__init__(upload, choices, labels | {name: more[name] for name in details})
        self.units, self.total = list[Row](), 0
        said = list_columns.headed(self)
        self.assign(list_columns.of_words(self, said))
        self.rows = ListRows(self, kinds := list_columns.of_figures(self, said))
        if self.column("name") is not None and (found := self._readings(kinds)):
            self._choose(found, kinds)
        elif self.entries:
            text = _("The columns are not clear. Say which has the names and which the points.")
            self.problems.append(("file", text))
        text = ngettext("%(n)d unit, %(total)s points.", "%(n)d units, %(total)s points.", len(self.units))
        self.summary = text % {"n": len(self.units), "total": amount(self.total)}
        self.conclude(len(self.units), MOST_UNITS, "units", _("The sheet has no units."))

    def _readings(self, kinds: Mapping[int, str]) -> dict[Decimal, Reading]:
        """Return the best reading that gives each total, with the best of all first."""
        found, best = [], dict[Decimal, Reading]()
        figures = [figures for row, figures in self.rows.figures.items() if not self.rows.labels[row]]
        for costing, strained in list_columns.costings(kinds, figures):
            for items, swaps in sums.variants(self.rows.under(costing)):
                checks = bool(sums.mismatches(items)), not any(each.role in (*sums.SUMS, "sum") for each in items)
                found.append(Reading(checks, (swaps, strained), costing, items))
        for reading in sorted(found, key=lambda each: (each.checks, each.strain)):
            best.setdefault(sums.total_of(reading.items), reading)
        return best

    def _choose(self, found: Mapping[Decimal, Reading], kinds: Mapping[int, str]) -> None:
        """Take the best reading. Ask if another is as good, or if the sheet's own figures do not bear it out."""
        total, best = next(iter(found.items()))
        wrong, text = sums.mismatches(best.items), _("It is not clear what each line costs. Which is right?")
        confirmed = any(each.role == "total" and each.figure == total for each in best.items)
        doubts = [each.row for each in best.items if (each.unsure or each.role == each.otherwise) and not confirmed]
        # A total cannot excuse leaving out a column of costs.
        omits = any(kind in COSTS and column not in best.costing for column, kind in kinds.items())
        rivals = [e for e in found.values() if e.strain <= best.strain and (e.checks == best.checks or omits)]
        offered = {f"{total.normalize():f}": e for total, e in found.items() if wrong or doubts or e in rivals}
        self._take(reading := offered.get(self.choices.get("total", ""), best))
        given = [each.figure for each in reading.items if each.role in sums.SUMS]
        self.totals = self.total, self.total if self.total in given else float(wrong[-1].figure) if wrong else None
        if wrong:
            text = _("Row %(row)d gives %(stated)s points, but the units come to %(total)s. Are they right?")
            text %= {"row": wrong[-1].row, "stated": amount(wrong[-1].figure), "total": amount(self.total)}
        elif doubts:
            text = _("Row %d, and any like it, may not be a unit. What does the list come to?") % doubts[0]
        if (wrong or len(offered) > 1) and not any(each.faults for each in self.entries):
            self.questions.append(Question("total", text, {total: self._describe(e) for total, e in offered.items()}))
        elif not confirmed:
            self._note_guesses(reading, kinds)

    def _note_guesses(self, reading: Reading, kinds: Mapping[int, str]) -> None:
        """Say what was presumed, where the sheet has no total to check it by."""
        guesses, (_count, each, whole) = {(item.role, item.otherwise) for item in reading.items}, reading.costing
        if ("unit", "untaken") in guesses and whole is None:
            self.notes.append(_("A row with no count is taken as one. Leave out any that you do not field."))
        if ("sum", "unit") in guesses:
            self.notes.append(_("A row with no category is taken as a subtotal, by its name and its cost. Check it."))
        if rows := ", ".join(str(item.row) for item in reading.items if item.looks == "chance"):
            self.notes.append(_("These rows are counted as units, but by its cost each may be a sum: %s.") % rows)
        unchecked = reading.checks[1] and each is None and not (self.rows.is_ours or self.table.built)
        if unchecked and whole is not None and kinds[whole] == "points" and any(e.count > 1 for e in self.units):
            text = _("Column %s is taken as the cost of the whole line, and not of each one in it.")
            self.notes.append(text % self.label(whole))

    def _describe(self, reading: Reading) -> str:
        used = reading.costing[:2] if reading.costing.points_in is None else reading.costing[2:]
        columns = " × ".join(self.label(column) for column in used if column is not None)
        text = _("Use %(total)s points") if self.table.built else _("Use %(total)s points, from %(columns)s")
        return text % {"columns": columns, "total": amount(sums.total_of(reading.items))}

    def _take(self, reading: Reading) -> None:
        meanings = zip(reading.costing, ("count", "each", "points"), strict=True)
        self.meanings |= {column: name for column, name in meanings if column is not None}
        for entry, item in zip(self.entries, reading.items, strict=False):
            if item.role == "unit":
                self._check_figures(entry, item, reading.costing)
                self._unit(entry, item)
            else:
                entry.skipped = entry.skipped or _(REASONS[item.role])
        self.total = sum(unit.points for unit in self.units)

    def _check_figures(self, entry: Entry, item: sums.Item, costing: Costing) -> None:
        """Give a unit's row a fault for each figure that is missing, cannot be read or is out of range."""
        line, cost_in = entry.line, (costing.each_in if costing.points_in is None else costing.points_in) or 0
        # An unquoted 1,050 in a file of commas would otherwise be read as 1.
        rest = r"\d{1,3}" if self.overflows(line) else r"0\d\d"
        for column in (c for c in (*costing, self.rows.extra) if c is not None and line.cell(c).strip("-–—")):
            self.read(entry, column, partial(self.rows.number, column))
            after = line.cell(column + 1) if self.table.separator == "," and line.cell(column).isdigit() else ""
            if re.fullmatch(rest, after) and (column + 1 not in costing or len(after) == 3):
                self.fault(entry, column + 1, _("It seems to be the rest of the number before it. Use digits alone."))
        if not any(line.cell(column).strip("-–—") for column in costing[1:]):
            text = _("Give the unit its points, or leave the row out. If it is a formula, open the file and save it.")
            self.fault(entry, cost_in, text)
        ranges = (costing.count_in or 0, item.count, 1, MOST_COUNT), (cost_in, item.points, 0, MOST_POINTS)
        for column, value, least, most in ranges:
            if not entry.faults and value is not None and (value != int(value) or not least <= value <= most):
                text = _("It comes to %(value)s, and must be a whole number from %(least)d to %(most)s.")
                self.fault(entry, column, text % {"value": amount(value), "least": least, "most": amount(most)})

    def _unit(self, entry: Entry, item: sums.Item) -> None:
        parsers = {"name": cells.name_in, "armour": _class, "gun": _class, "traits": _traits, "award": _word}
        read = {name: self.read(entry, self.column(name), parse) for name, parse in parsers.items()}
        category = self.read(entry, self.column("category"), short_text) or item.category[:LONGEST_NAME]
        entry.name = f"{read['name'] or ''}" + (f" × {amount(item.count)}" if item.count and item.count != 1 else "")
        entry.detail = " · ".join(filter(None, (category, *(entry.line.cell(self.column(name)) for name in DETAILS))))
        if not entry.faults:
            entry.figure = amount(item.points)
            word = "hq" if WORDS.get(comparable(category)) == "hq" else underscored(category)
            facts = {"row": item.row, "points": int(item.points), "count": int(item.count or 1), "category": word}
            given = {name: value for name, value in read.items() if value is not None}
            self.units.append(Row.model_validate(given | facts | {"category_text": category}))


def amount(value: Decimal | int) -> str:
    return f"{float(value):,.12g}"


def _word(cell: str) -> str | None:
    return None if WORDS.get(comparable(short_text(cell))) == "nothing" else underscored(cell) or None


def _class(cell: str) -> str | None:
    if _word(cell) is None:
        return None
    found = re.sub(r"^(CLASS|KLASA|KLASSE|ARMOU?R|GUN) *|[.,]0+$", "", short_text(cell).upper())
    if not re.fullmatch(r"[^\W_]{1,3}[+-]?", found):
        raise BadCell(_("Write a class, such as C or 4, or leave it empty."))
    return found


def _traits(cell: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(_word, re.split(r"[,;|+&]|(?<!^[nN])/| and ", cell)))))
