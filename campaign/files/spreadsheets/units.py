"""Reads a sheet as the units of a force list. It knows no ruleset: categories and traits stay the user's own words."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext
from pydantic import BaseModel, ConfigDict, Field

from campaign.files.spreadsheets import builder_text, cells, list_columns, sums
from campaign.files.spreadsheets.cells import LONGEST_NAME, BadCell, comparable, short_text, underscored
from campaign.files.spreadsheets.list_columns import Costing, Reading, readings
from campaign.files.spreadsheets.list_rows import ListRows
from campaign.files.spreadsheets.sheets import Entry, Question, Sheet
from campaign.files.spreadsheets.tables import Table, Upload

MOST_UNITS, MOST_POINTS, MOST_COUNT = 500, 100_000, 999
DETAILS = ("armour", "gun", "traits", "award")
WORDS = cells.vocabulary("unit_details")
REASONS = {
    "total": gettext_noop("It is a total"),
    "subtotal": gettext_noop("It is a subtotal"),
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


class ListSheet(Sheet):
    """A force list. `details` are those of `DETAILS` that the ruleset has a use for."""

    def __init__(self, upload: Upload, choices: Mapping[str, str], details: Iterable[str] = DETAILS) -> None:
        labels = {"name": _("Name"), "points": _("Points for the line"), "each": _("Points each"), "count": _("Count")}
        labels |= {"extra": _("Extra points for the line"), "category": _("Category")}
        more = {"armour": _("Armour"), "gun": _("Gun"), "traits": _("Traits"), "award": _("Award")}
        # Categories are read for any ruleset, since they help to tell units from subtotals.
        super().__init__(upload, choices, labels | {name: more[name] for name in details})
        self.units, self.subtotals, self.total = list[Row](), set[int](), 0
        said = list_columns.headed(self)
        self.assign(list_columns.of_words(self, said))
        kinds = list_columns.of_figures(self, said)
        # A subtotal does not become a unit because he has changed a row under it.
        unedited = {name: value for name, value in choices.items() if not name.startswith(("row.", "cell."))}
        self.rows = ListRows(self, kinds, ListSheet(upload, unedited, details).subtotals if unedited != choices else ())
        if self.column("name") is not None and (found := readings(kinds, self.rows.figures, self.rows.under)):
            self._read(found, kinds)
        else:
            text = _("The columns are not clear. Say which has the names and which the points.")
            self.problems.append(("file", text if self.entries else _("The sheet has no units.")))
        text = ngettext("%(n)d unit, %(total)s points.", "%(n)d units, %(total)s points.", len(self.units))
        self.summary = text % {"n": len(self.units), "total": amount(self.total)}
        self.note_unused()

    def meaning_of(self, heading: str) -> str:
        return list_columns.meaning_of(heading)

    def from_text(self, text: str) -> Table:
        return builder_text.or_table(text, self.headings_in)

    def _read(self, found: Mapping[Decimal, Reading], kinds: Mapping[int, str]) -> None:
        """Take the best reading. Ask which is right if another is as good, or if none agrees with the sheet's sums."""
        best = next(iter(found.values()))
        wrong = sums.mismatches(best.items)
        offered = {f"{total.normalize():f}": each for total, each in found.items() if wrong or each.rivals(best)}
        costing, items, (agrees, _proof), _strays = offered.get(self.choices.get("total", ""), best)
        meanings = zip(costing, ("count", "each", "points"), strict=True)
        self.meanings |= {column: name for column, name in meanings if column is not None}
        self._take(items, costing)
        self.total = sum(unit.points for unit in self.units)
        given = [each.points for each in items if each.role in sums.SUMS]
        self.totals = self.total, self.total if self.total in given else float(wrong[-1].points) if wrong else None
        if (wrong or len(offered) > 1) and not any(each.faults or each.doubt for each in self.entries):
            text = _("It is not clear what each line costs. Which is right?")
            if wrong:
                text = _("Row %(row)d gives %(stated)s points, but the units come to %(total)s. Are they right?")
                text %= {"row": wrong[-1].row, "stated": amount(wrong[-1].points), "total": amount(self.total)}
            self.questions.append(Question("total", text, {total: self._describe(e) for total, e in offered.items()}))
        elif costing.points_in is None:
            blank = not agrees and any(each.choice == ("unit", "untaken") for each in items)
            self.notes += [_("A row with no count is taken as one. Leave out any that you do not field.")] * blank
        elif not (agrees or self.rows.is_ours) and costing.each_in is None and kinds[costing.points_in] == "points":
            text = _("Column %s is taken as the cost of the whole line, and not of each one in it.")
            several = not self.table.built and any(each.count > 1 for each in self.units)
            self.notes += [text % self.label(costing.points_in)] * several

    def _describe(self, reading: Reading) -> str:
        used = reading.costing[:2] if reading.costing.points_in is None else reading.costing[2:]
        columns = " × ".join(self.label(column) for column in used if column is not None)
        text = _("Use %(total)s points") if self.table.built else _("Use %(total)s points, from %(columns)s")
        return text % {"columns": columns, "total": amount(sums.total_of(reading.items))}

    def _take(self, items: list[sums.Item], costing: Costing) -> None:
        for entry, item in zip(self.entries, items, strict=False):
            if item.unsure:
                text = _("Row %(row)d, “%(name)s”, may be a unit, or a total or a note. Say whether to use it.")
                entry.doubt = text % {
                    "row": item.row,
                    "name": (entry.line.cell(self.rows.name) or entry.line.filled[0])[:40],
                }
            if item.role == "unit":
                self._check_figures(entry, item, costing)
                self._unit(entry, item)
            else:
                entry.skipped = entry.skipped or _(REASONS[item.role])
                self.subtotals |= {item.row} if item.role == "subtotal" and not item.unsure else set()
        if len(self.units) > MOST_UNITS:
            self.too_large("units")
        elif not self.units and not self.faults:
            self.problems.append(("file", _("The sheet has no units.")))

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
