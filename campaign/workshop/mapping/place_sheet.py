"""Reads a sheet as a conquest's places, with or without coordinates."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaign.files.spreadsheets import cells
from campaign.files.spreadsheets.cells import BadCell, comparable
from campaign.files.spreadsheets.sheets import Entry
from campaign.files.spreadsheets.tables import Upload
from campaign.workshop.mapping.conquest_map import ConquestMap
from campaign.workshop.mapping.coordinates import Angle
from campaign.workshop.mapping.draft_map import DraftMap
from campaign.workshop.mapping.spreadsheet import AXES, MARKS, TownSheet, names_of
from scenarios.core.maps import Point
from scenarios.core.texts import legible

MEANING = cells.vocabulary("place_headings")
PIN_MARKS = ("city", "capital", "rank", "jump")
LONGEST_TEXT = 500
MOST_POINTS = 100_000


def sheet_for(draft_map: DraftMap, upload: Upload, choices: Mapping[str, str]) -> TownSheet:
    if not isinstance(draft_map, ConquestMap):
        return TownSheet(upload, choices, draft_map.sides)
    return (CardSheet if draft_map.ground == "none" else PlaceSheet)(upload, choices, draft_map)


class PlaceSheet(TownSheet):
    def __init__(self, upload: Upload, choices: Mapping[str, str], draft_map: ConquestMap) -> None:
        self.draft_map = draft_map
        super().__init__(upload, choices, ())
        kinds = {comparable(kind): kind for town in self.towns if (kind := dict(town.terms).get("kind"))}
        if new := [name for name in kinds.values() if not draft_map.kind_named(name)]:
            self.notes.append(_("These kinds are new, and will be worth 1 until you change them: %s.") % ", ".join(new))

    @property
    def words(self) -> Mapping[str, str]:
        return self.draft_map.words

    def column_names(self) -> dict[str, str]:
        found = {name: label for name, label in super().column_names().items() if name not in PIN_MARKS}
        found |= {"kind": _("Kind"), "holder": _("Held by"), "home": _("Is a home"), "mission": _("Mission")}
        return found | {"boon": _("Boon"), "value": _("Worth"), "defence": _("Defence")}

    def meaning_of(self, heading: str) -> str:
        words = comparable(heading)
        own = "town" if words in (comparable(self.words["place"]), comparable(self.words["places"])) else ""
        return MEANING.get(words) or super().meaning_of(heading) or own

    def _marks(self, entry: Entry) -> tuple[str, str | None]:
        return "town", None

    def _terms(self, entry: Entry) -> tuple[tuple[str, Any], ...]:
        readers: dict[str, Callable[[str], Any]] = {"kind": cells.short_text, "holder": self._holder, "home": _flag}
        readers |= {"mission": _text, "boon": _text, "value": _points, "defence": _points}
        filled = {name: self.column(name) for name in readers if entry.line.cell(self.column(name))}
        terms = {name: self.read(entry, column, readers[name]) for name, column in filled.items()}
        shown = (f"{self.labels[name]}: {entry.line.cell(column)[:40]}" for name, column in filled.items())
        entry.detail = " · ".join(shown)
        return tuple((name, value) for name, value in terms.items() if value is not None)

    def _holder(self, cell: str) -> str:
        sides = self.draft_map.sides
        for side in sides:
            if comparable(cell) in names_of(side | {"people": ""}):
                return str(side["id"])
        if MARKS.get(comparable(cell)) == "no" or comparable(cell) in ("nobody", "neutral", "unheld"):
            return ""
        text = _("Write one of the sides (%(sides)s), or leave it blank. They are named under “Who fights”.")
        raise BadCell(text % {"sides": ", ".join(side["name"] for side in sides) or _("there are none")})


class CardSheet(PlaceSheet):
    """Places that stand on no map. A row's name does the work of its coordinates: with one, it is a place."""

    def column_names(self) -> dict[str, str]:
        axes = {axis for each in AXES for axis in each}
        return {name: label for name, label in super().column_names().items() if name not in axes}

    def _assign_columns(self) -> tuple[str, ...]:
        said = {column: self.meaning_of(self.headings.get(column, "")) for column in self.columns}
        unheaded = sorted((c for c in said if not said[c]), key=self.has_figures)
        names = [
            *(c for meaning in ("name", "town", "city", "location") for c in said if said[c] == meaning),
            *unheaded,
        ]
        self.assign((said | dict.fromkeys(names[:1], "name")).items())
        # A list of names alone may still have a heading.
        for entry in [] if self.header else self.entries[:1]:
            if not self.is_forced(entry.line) and self.meaning_of(entry.line.cell(self.column("name"))) in (
                "name",
                "town",
            ):
                entry.skipped = _("It is a heading")
        return ("name",)

    def _pair(self, entry: Entry, marks: Mapping[str, bool]) -> tuple[Angle, Angle]:
        return Angle(0), Angle(0)

    def _way(self, pairs: Sequence[tuple[Entry, tuple[Angle, Angle]]]) -> str:
        return ""

    def _place(self, entry: Entry, pair: tuple[Angle, Angle], way: str) -> Point:
        return 0, 0


def _flag(cell: str) -> bool:
    if (mark := MARKS.get(comparable(cell))) in ("yes", "no") or comparable(cell) == "home":
        return mark != "no"
    raise BadCell(_("Write yes or no, or leave it blank."))


def _text(cell: str) -> str:
    text = " ".join(cells.unguarded(cell).split())
    if len(text) > LONGEST_TEXT:
        raise BadCell(_("Shorten it to %(most)d characters.") % {"most": LONGEST_TEXT})
    if "�" in legible(text) or cells.SPREADSHEET_ERROR.fullmatch(text):
        raise BadCell(_("It has an error, or a character that cannot be printed. Type it again."))
    return text


def _points(cell: str) -> int:
    figure = cells.number(cell, {})
    if not 0 <= figure <= MOST_POINTS or figure != int(figure):
        raise BadCell(_("Write a whole number from 0 to 100,000."))
    return int(figure)
