"""Reads a sheet as the units of a force list. It knows no ruleset: categories and traits stay the user's own words."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import BaseModel, ConfigDict, Field

from campaign.files.spreadsheets import builder_text, costs, list_headings, sums
from campaign.files.spreadsheets.costs import Costing
from campaign.files.spreadsheets.errors import BadCell, SheetError
from campaign.files.spreadsheets.list_rows import ListRows, amount, reason_for
from campaign.files.spreadsheets.numbers import digits
from campaign.files.spreadsheets.sheets import Entry, Sheet
from campaign.files.spreadsheets.sums import Item
from campaign.files.spreadsheets.tables import Table
from campaign.files.spreadsheets.uploads import Upload
from campaign.files.spreadsheets.words import LONGEST_NAME, comparable, name_in, phrases, short_text, underscored

MOST_UNITS = 500
MOST_POINTS = 100_000
MOST_COUNT = 999
MOST_FIGURES = 6
"""Only this many columns of figures are tried against one another, those with known headings first."""
COSTING = ("count", "each", "points")
DETAILS = ("category", "armour", "gun", "traits", "award")
USUAL_ORDER = ("name", "category", "points", "count", "armour", "gun", "traits", "award")
HEADQUARTERS = phrases("hq, h.q., headquarters, headquarter, head quarters")
NOTHING = phrases("-, none, n/a, na, no, nil, null, brak, keine")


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
    remembered: tuple[str, ...] = Field(
        default=(), description="The categories that the caller has chosen for this word before, newest first."
    )

    @property
    def word(self) -> str:
        """The word that is mapped to a ruleset's category: the row's own category, or its name if it has none."""
        return self.category or self.name


class ListSheet(Sheet):
    """A force list. `details` are those of `DETAILS` that the ruleset has a use for."""

    def __init__(self, upload: Upload, choices: Mapping[str, str], details: Iterable[str] = DETAILS) -> None:
        labels = {"name": _("Name"), "points": _("Points for the line"), "each": _("Points each"), "count": _("Count")}
        more = dict(zip(DETAILS, (_("Category"), _("Armour"), _("Gun"), _("Traits"), _("Award")), strict=True))
        # Categories are read for any ruleset, since they help to tell units from subtotals.
        super().__init__(upload, choices, labels | {name: more[name] for name in ("category", *details)})
        self.units: list[Row] = []
        said = self._said()
        self._assign_words(said)
        self.rows = ListRows(self)
        unedited = {name: value for name, value in choices.items() if not name.startswith(("row.", "cell."))}
        before = ListSheet(upload, unedited, details).tried if len(unedited) < len(choices) else None
        self.tried: costs.Tried | None = self._costing(said, before)
        if self.tried:
            self._read(self.tried, before)
        self.note_unused()

    @property
    def total(self) -> int:
        return sum(unit.points for unit in self.units)

    @property
    def summary(self) -> str:
        text = ngettext("%(n)d unit, %(total)s points.", "%(n)d units, %(total)s points.", len(self.units))
        return text % {"n": len(self.units), "total": amount(self.total)}

    def with_remembered(self, remembered: Mapping[str, tuple[str, ...]]) -> list[Row]:
        return [unit.model_copy(update={"remembered": remembered.get(unit.word, ())}) for unit in self.units]

    def meaning_of(self, heading: str) -> str:
        return list_headings.meaning_of(heading)

    def from_text(self, text: str) -> Table:
        """Read text as a builder's if it has no headings, and as many units that way as it has rows with figures."""
        try:
            table = super().from_text(text)
        except SheetError:
            if (built := builder_text.read(text)).lines and all(line.kind != "note" for line in built.lines[1:]):
                return built
            raise
        if (
            table.separator == "\t"
            and all(len(line.cells) > 1 and line.cells[0] for line in table.lines[1:])
            and table.lines[1:]
        ):
            return table
        if any(self.headings_in(line) > 1 for line in table.lines[:60]):
            return table
        built = builder_text.read(text)
        rows = sum(len(line.filled) > 1 and any(map(digits, line.filled)) for line in table.lines)
        units = sum(bool(line.cell(2)) for line in built.lines[1:])
        return built if units > rows or (units == rows > 0 and table.separator == ",") else table

    def _said(self) -> dict[int, str]:
        """Return what each column's heading says. With none, the columns may be in the order of our own files."""
        if self.header or not self.columns:
            return {column: self.meaning_of(self.headings.get(column, "")[:60]) for column in self.columns}
        first = self.columns[0]
        name, category, points, count, armour = (self.has_figures(first + offset) for offset in range(5))
        sizes = [sum(len(digits(cell)) for cell in self.cells_of(first + offset)) for offset in (2, 3)]
        fits = (points and sizes[0] > sizes[1]) or (bool(self.cells_of(first + 2)) != count and not points)
        usual = dict(enumerate(USUAL_ORDER, first)) if fits and not (name or category or armour) else {}
        return dict.fromkeys(self.columns, "") | usual

    def _assign_words(self, said: dict[int, str]) -> None:
        # “Nombre” is a count in French and a name in Spanish.
        said |= {
            c: "name" for c in said if comparable(self.headings.get(c, "")) == "nombre" and not self.has_figures(c)
        }
        known = [(column, kind) for column, kind in said.items() if kind in ("name", *DETAILS)]
        known.sort(key=lambda each: list_headings.precedence(self.headings.get(each[0], "")))
        wordy = [
            c for c in said if not said[c] and c not in self.chosen and self.cells_of(c) and not self.has_figures(c)
        ]
        if "name" not in (*said.values(), *self.chosen.values()):
            # Of two columns of words, the one that repeats itself is the categories.
            repeats = len(wordy) > 1 and len(set(self.cells_of(wordy[0]))) < len(set(self.cells_of(wordy[1])))
            pair = wordy[1::-1] if repeats and self.header else wordy[:2]
            known += zip(pair, ("name", "category"), strict=False)
            known += [] if wordy else [(column, "name") for column, kind in known if kind == "category"]
            known = [each for each in known if wordy or each[1] != "category"]
        self.assign(known)

    def _kinds(self, said: dict[int, str]) -> dict[int, str]:
        """Return what is known of each column that may hold a count or a cost."""
        figures, name = self.rows.figures, self.column("name") or 0
        kinds = {column: f"{each}!" for column, each in self.meanings.items() if each in COSTING}
        for column in sorted(said.keys() - self.meanings.keys(), key=lambda each: (not said[each], each)):
            kind = said[column]
            if (
                kind in DETAILS
                or kind == "name"
                or not (kind in (*list_headings.COSTS, "count") or self.has_figures(column))
            ):
                continue
            if kind in ("number", "") and costs.is_numbering(figures[column]):
                kind = "index" if column < name or not kind else kind
            elif kind == "number" and column > name:
                kind = "count"
            if len(kinds) < MOST_FIGURES and not costs.is_running_total(column, figures):
                kinds[column] = kind
        return kinds

    def _costing(self, said: dict[int, str], before: costs.Tried | None) -> costs.Tried | None:
        """Choose the columns of costs. What the total showed `before` the person changed the rows still holds."""
        kinds = self._kinds(said)
        if before and before.evidence[0]:
            kinds = {c: f"{name}!" for c, name in zip(before.costing, COSTING, strict=True) if c is not None}
        found = costs.best(kinds, self.rows.figures, self.rows.under) if self.column("name") is not None else []
        if not found:
            text = _(
                "The columns are not clear. Say which has the names and which the points, or head them Name and Points."
            )
            self.problems.append(("file", text if self.entries else _("The sheet has no units.")))
            return None
        first = found[0]
        unheaded = self.header and not any(kinds.get(column) for column in first.costing[1:] if column is not None)
        if len(found) > 1 or (unheaded and not any(first.evidence) and self.header[0].number):
            options = {each.costing.key: self._describe(each) for each in found}
            answer = self.ask("costs", _("It is not clear what each line costs. Which is right?"), options)
            first = next((each for each in found if each.costing.key == answer), first)
        elif (
            first.costing.each is None
            and not first.evidence[0]
            and self.header
            and kinds[first.costing.points or 0] == "points"
        ) and any(each.count > 1 for each in first.items if each.role == "unit"):
            text = _("Column %(column)s is taken as the cost of the whole line, and not of each one in it.")
            self.notes.append(text % {"column": self.label(first.costing.points or 0)})
        self.meanings |= {c: name for c, name in zip(first.costing, COSTING, strict=True) if c is not None}
        return first

    def _describe(self, tried: costs.Tried) -> str:
        used = tried.costing[:2] if tried.costing.points is None else tried.costing[2:]
        columns = " × ".join(self.label(column) for column in used if column is not None)
        return _("%(columns)s: %(total)s points") % {"columns": columns, "total": amount(sums.total_of(tried.items))}

    def _read(self, tried: costs.Tried, before: costs.Tried | None) -> None:
        for index, was in enumerate(before.items if before else ()):
            # A subtotal does not become a unit because he has changed a row under it.
            touched = f"row.{self.entries[index].line.number}" in self.choices
            if not touched and was.otherwise and ((before and before.evidence[0]) or not tried.evidence[0]):
                tried.items[index] = replace(tried.items[index], role=was.role, unsure=was.unsure)
            elif touched:
                tried.items[index] = replace(tried.items[index], unsure=False)
        if sum(item.role == "unit" for item in tried.items) > MOST_UNITS:
            text = _("The list has more than %(most)d units.") % {"most": MOST_UNITS}
            if len(self.tables) == 1:
                raise SheetError(text, too_large=True)
            self.problems.append(("sheet", text))
        for entry, item in zip(self.entries, tried.items, strict=True):
            if item.unsure:
                text = _(
                    "Row %(row)d, “%(name)s”, may be a unit, or else a total, a title or a note. Say whether to use it."
                )
                entry.doubt = text % {"row": entry.line.number, "name": entry.line.filled[0][:40]}
            if item.role == "unit":
                self._unit(entry, item, tried.costing)
            else:
                entry.skipped = entry.skipped or reason_for(item.role)
                entry.figure = amount(item.points) if item.points else ""
        if not self.units and not self.faults:
            self.problems.append(("file", _("The sheet has no units.")))
        self._check(tried.items, agreed=bool(before and before.evidence[0]))

    def _check(self, items: list[Item], *, agreed: bool) -> None:
        """Compare our total with the sheet's. The person may overrule it, but only for the total that he was shown."""
        wrong = [(self.entries[index].line.number, items[index].points) for index in sums.mismatches(items)]
        wrong += [(row, points) for row, points in self.rows.stated.items() if points != self.total]
        given = [*self.rows.stated.values(), *(each.points for each in items if each.role in ("total", "subtotal"))]
        self.totals = self.total, self.total if self.total in given else float(wrong[-1][1]) if wrong else None
        if wrong and not agreed and not any(each.faults or each.doubt for each in self.entries):
            text = _(
                "Row %(row)d gives %(stated)s points, which does not agree with the units. They come to %(total)s."
            )
            facts = {"row": wrong[-1][0], "stated": amount(wrong[-1][1]), "total": amount(self.total)}
            self.ask("total", text % facts, {str(self.total): _("The units are right: use %(total)s points") % facts})

    def _unit(self, entry: Entry, item: Item, costing: Costing) -> None:
        name = self.read(entry, self.column("name"), name_in) or ""
        category = (
            self.read(entry, self.column("category"), lambda cell: short_text(cell or item.category))
            or item.category[:LONGEST_NAME]
        )
        self.rows.check_figures(entry, costing)
        for column, value, least, most in (
            (costing.number, item.count, 1, MOST_COUNT),
            (costing.each if costing.points is None else costing.points, item.points, 0, MOST_POINTS),
        ):
            if not entry.faults and (value != int(value) or not least <= value <= most):
                text = _("It comes to %(value)s, and must be a whole number from %(least)d to %(most)s.")
                self.fault(entry, column or 0, text % {"value": amount(value), "least": least, "most": amount(most)})
        armour, gun = (self.read(entry, self.column(each), _class) for each in ("armour", "gun"))
        traits, award = self.read(entry, self.column("traits"), _traits), self.read(entry, self.column("award"), _word)
        entry.name = name + (f" × {amount(item.count)}" if item.count != 1 else "")
        entry.detail = " · ".join(filter(None, (category, armour, gun, *(traits or ()), award)))
        if not entry.faults:
            entry.figure = amount(item.points)
            word = "hq" if comparable(category) in HEADQUARTERS else underscored(category)
            self.units.append(
                Row(
                    row=entry.line.number,
                    name=name,
                    category=word,
                    category_text=category,
                    armour=armour,
                    gun=gun,
                    traits=traits or (),
                    award=award,
                    points=int(item.points),
                    count=int(item.count),
                )
            )


def _word(cell: str) -> str | None:
    return None if comparable(short_text(cell)) in NOTHING else underscored(cell)


def _class(cell: str) -> str | None:
    if _word(cell) is None:
        return None
    found = re.sub(r"^(CLASS|KLASA|KLASSE|ARMOU?R|GUN) *", "", short_text(cell).upper())
    found = re.sub(r"[.,]0+$", "", found)
    if not re.fullmatch(r"[^\W_]{1,3}[+-]?", found):
        raise BadCell(_("Write a class, such as C or 4, or leave it empty."))
    return found


def _traits(cell: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(_word, re.split(r"[,;|+&]|(?<!^[nN])/| and ", cell)))))
