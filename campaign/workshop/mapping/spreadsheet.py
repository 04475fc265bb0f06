"""Reads a sheet as the towns of a map."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.files.spreadsheets import cells
from campaign.files.spreadsheets.cells import BadCell, comparable, digits
from campaign.files.spreadsheets.sheets import Entry, Question, Sheet
from campaign.files.spreadsheets.tables import Upload
from campaign.workshop.mapping import coordinates
from campaign.workshop.mapping.coordinates import Angle
from scenarios.core.authoring import Document
from scenarios.core.maps import FARTHEST, MOST_TOWNS, Point

MEANING, ASIDES = cells.vocabulary("town_headings"), cells.vocabulary("town_asides")
IN_ONE_CELL = {"lat lon": "lat lon", "lon lat": "lon lat", "x y": "both"}
AXES = (("lat", "lon"), ("x", "y"), ("x", "down"), ("x", "up"), ("lat lon",), ("lon lat",), ("both",))
MARKS = cells.vocabulary("town_marks") | {"": "no"}


class Listed(NamedTuple):
    name: str
    place: Point
    """This is x and y, with y downwards, or else longitude and latitude."""
    rank: str
    frontier: str | None
    terms: tuple[tuple[str, Any], ...] = ()
    """In a conquest, the fields of its own that the row gives it."""


class TownSheet(Sheet):
    globe = False
    afterword = ""
    """What the person should be told once the towns are on the map."""

    def __init__(self, upload: Upload, choices: Mapping[str, str], invaders: Sequence[Document]) -> None:
        self.invaders, self.towns = invaders, list[Listed]()
        super().__init__(upload, choices, self.column_names())
        self.axes = self._assign_columns()
        if self.axes and self.column("name") is not None:
            self._read([each for each in self.entries if not each.skipped and self._is_town(each)])
        else:
            text = _("The columns are not clear. Say which has the names, and which the coordinates.")
            self.problems.append(("file", text))
        facts = {"n": len(self.towns), **self.words}
        self.summary = ngettext("%(n)d %(place)s.", "%(n)d %(places)s.", len(self.towns)) % facts
        self.conclude(len(self.towns), MOST_TOWNS, "towns", _("There are no %(places)s under the headings.") % facts)

    @property
    def words(self) -> Mapping[str, str]:
        return {"place": _("town"), "places": _("towns")}

    def column_names(self) -> dict[str, str]:
        found = {"name": _("Name"), "lat": _("Latitude"), "lon": _("Longitude"), "x": _("X"), "y": _("Y")}
        found |= {"down": _("Y, downwards"), "up": _("Y, upwards"), "both": _("Both coordinates")}
        found |= {"lat lon": _("Latitude, longitude"), "lon lat": _("Longitude, latitude"), "city": _("Is a city")}
        found |= {"capital": _("Is the capital"), "rank": _("Town, city or capital"), "jump": _("Jump-off")}
        return found | {f"jump {e['id']}": _("%(side)s jump-off") % {"side": e["adjective"]} for e in self.invaders}

    def meaning_of(self, heading: str) -> str:
        """Return what a heading means, if anything. A side's own column of jump-offs is `jump` and its id."""
        words = comparable(heading)
        bare = [word for word in words.removesuffix(" y n").split() if word not in ASIDES]
        both = IN_ONE_CELL.get(" ".join(MEANING.get(word, "?") for word in bare))
        if meaning := MEANING.get(words) or MEANING.get(" ".join(bare)) or both:
            return meaning
        for side in self.invaders:
            rests = {f" {words} ".replace(f" {name} ", " ").strip() for name in names_of(side)} - {words}
            if any(not rest or MEANING.get(rest) == "jump" for rest in rests):
                return f"jump {side['id']}"
        return "both" if not bare and "both" in map(MEANING.get, words.split()) else ""

    def _assign_columns(self) -> tuple[str, ...]:
        """Return the meanings of the columns that place a town. If no heading names them, the person must."""
        said = {column: self.meaning_of(self.headings.get(column, "")) for column in self.columns}
        free = (column for column in self.columns if column not in self.chosen and not self.has_figures(column))
        wordy = [c for c in free if any(MARKS.get(comparable(cell)) not in ("yes", "no") for cell in self.cells_of(c))]
        # These head the names when nothing else does, and failing them the first column of words has the names.
        names = [c for meaning in ("town", "city", "location", "") for c in wordy if said[c] == meaning]
        said |= dict.fromkeys([] if "name" in (*said.values(), *self.chosen.values()) else names[:1], "name")
        self.assign((column, "both" if each == "location" else each) for column, each in said.items())
        axes = next((each for each in AXES if set(each) <= set(self.meanings.values())), ())
        others = {axis for each in AXES for axis in each if axes and axis not in axes}
        self.meanings = {c: each for c, each in self.meanings.items() if each not in others or c in self.chosen}
        return axes

    def _places(self, entry: Entry) -> list[str]:
        return [entry.line.cell(self.column(axis)) for axis in self.axes]

    def _is_town(self, entry: Entry) -> bool:
        line, name, places = entry.line, entry.line.cell(self.column("name")), self._places(entry)
        units = entry is self.entries[0] and not re.search(r"\w", name) and not re.search(r"\d", "".join(places))
        if units or cells.label_of(name) == "total" or not (any(places) or (name and line.filled[1:])):
            entry.skipped = "" if self.is_forced(line) else _("It has no coordinates")
        elif self.overflows(line) and (digits(line.cells[-1]) or "." not in "".join(map(digits, places))):
            advice = _("The row has more cells than there are headings. Put quotes round any cell with a comma in it.")
            self.fault(entry, len(line.cells) - 1, advice)
        return not entry.skipped

    def _read(self, entries: list[Entry]) -> None:
        marks = {".": True} if self.table.separator == "," else {}
        marks |= coordinates.decimal_marks(cell for each in entries for cell in self._places(each))
        pairs = [(each, pair) for each in entries if (pair := self._pair(each, marks))]
        way = self._way(pairs) if pairs else ""
        self.globe = way in ("lat lon", "lon lat")
        for entry in entries:
            entry.name = " ".join((self.read(entry, self.column("name"), cells.name_in) or "").split())
        rows: dict[Listed, int] = {}
        taken = {entry.name.casefold(): entry for entry in reversed(entries)}
        for entry, pair in pairs:
            town = Listed(entry.name.casefold(), self._place(entry, pair, way), *self._marks(entry), self._terms(entry))
            if (first := rows.setdefault(town, entry.line.number)) != entry.line.number:
                entry.skipped = _("It repeats row %(row)d") % {"row": first}
            elif not entry.faults:
                # Players pick towns by name, so a second town of one name is numbered.
                names = (f"{entry.name[:72]} ({n})" if n > 1 else entry.name for n in count(1))
                entry.name = next(name for name in names if taken.setdefault(name.casefold(), entry) is entry)
                self.towns.append(town._replace(name=entry.name))

    def _pair(self, entry: Entry, marks: Mapping[str, bool]) -> tuple[Angle, Angle] | None:
        if len(self.axes) == 1:
            return self.read(entry, self.column(self.axes[0]), coordinates.pair)
        one, other = (self.read(entry, self.column(axis), partial(self._coordinate, axis, marks)) for axis in self.axes)
        return one and other and (one, other)

    def _coordinate(self, axis: str, marks: Mapping[str, bool], cell: str) -> Angle:
        if axis not in ("lat", "lon") and not re.search("[°NSW]|E$", cell.upper()):
            return Angle(float(cells.number(cell, marks)))
        found = coordinates.angle(cell)
        if found.axis not in (None, "lon" if axis in ("lon", "x") else "lat"):
            raise BadCell(_("A latitude is N or S, and a longitude is E or W. Are the columns swapped?"))
        heading = set(comparable(self.headings.get(self.column(axis) or 0, "")).split())
        backwards = heading & {"w", "west", "s", "south"} and not heading & {"e", "east", "n", "north"}
        return Angle(-abs(found.degrees)) if backwards and not found.axis else found

    def _way(self, pairs: Sequence[tuple[Entry, tuple[Angle, Angle]]]) -> str:
        """Return what each row's two figures mean, and ask if neither the headings nor compass letters say."""
        named, across_first = " ".join(self.axes), self.axes[0] == "x"
        bare = [(entry, one.degrees, other.degrees) for entry, (one, other) in pairs if not (one.axis or other.axis)]
        if named in ("lat lon", "lon lat", "x down"):
            return named.removeprefix("x ")
        if not bare or (across_first and len(bare) < len(pairs)):
            return "lon lat"
        first, second = max(abs(each[1]) for each in bare), max(abs(each[2]) for each in bare)
        ways = {
            "lat lon": first <= 90 and second <= 360 and not across_first and _("Latitude, then longitude"),
            "lon lat": first <= 360 and second <= 90 and _("Longitude, then latitude"),
            "down": named != "x up" and _("Across, then down from the top, as on a picture"),
            "up": _("Across, then up from the bottom, as on a graph"),
        }
        if len(fitting := {way: words for way, words in ways.items() if words}) == 1:
            return "up"
        facts = {"row": bare[0][0].line.number, "figures": " / ".join(cell[:40] for cell in self._places(bare[0][0]))}
        self.questions.append(Question("axes", _("Row %(row)d has %(figures)s. What are they?") % facts, fitting))
        return self.choices["axes"] if self.choices.get("axes") in fitting else ""

    def _place(self, entry: Entry, pair: tuple[Angle, Angle], way: str) -> Point:
        one, other = pair
        lat_first = one.axis == "lat" or other.axis == "lon" if one.axis or other.axis else way == "lat lon"
        x, y = (other.degrees, one.degrees) if lat_first else (one.degrees, other.degrees)
        if self.globe:
            fits = abs(y) <= 90 and abs(x) <= 360 and (one.axis is None or one.axis != other.axis)
            text = _("Row %(row)d is not on the globe: latitude %(y)g, longitude %(x)g. Are the two swapped?")
        else:
            fits, text = max(abs(x), abs(y)) <= FARTHEST and not one.axis, _("Row %(row)d is off the grid.")
        entry.figure = f"{abs(y):.3f}°{'NS'[y < 0]} {abs(x):.3f}°{'EW'[x < 0]}" if self.globe else f"{x:.9g}, {y:.9g}"
        entry.faults += [text % {"row": entry.line.number, "x": x, "y": y}] if way and not fits else []
        return x, 0 - y if way == "up" else y

    def _terms(self, entry: Entry) -> tuple[tuple[str, Any], ...]:
        return ()

    def _marks(self, entry: Entry) -> tuple[str, str | None]:
        """Return a town's rank, and the side whose jump-off it is."""
        ranks = [self.read(entry, self.column(rank), partial(_rank_in, rank)) for rank in ("city", "capital")]
        # A column of types may also have ports, bridges and forts.
        ranks.append(MARKS.get(comparable(entry.line.cell(self.column("rank")))))
        rank = next((each for each in ("capital", "city") if each in ranks), "town")
        columns = {"jump": self.invaders} | {f"jump {side['id']}": [side] for side in self.invaders}
        marked = (self.read(entry, self.column(name), partial(_side_in, among)) for name, among in columns.items())
        if len(sides := sorted(set(filter(None, marked)))) > 1:
            entry.faults.append(_("Row %(row)d is a jump-off for two sides. Choose one.") % {"row": entry.line.number})
        words = [{"city": _("City"), "capital": _("Capital")}.get(rank), *(self.labels[f"jump {e}"] for e in sides)]
        entry.detail = " · ".join(filter(None, words))
        return rank, next(iter(sides), None)


def _rank_in(if_yes: str, cell: str) -> str:
    if mark := MARKS.get(comparable(cell)):
        return if_yes if mark == "yes" else mark
    raise BadCell(_("Write yes, no, town, city or capital, or leave it blank."))


def _side_in(sides: Sequence[Document], cell: str) -> str | None:
    named, mark = [side for side in sides if comparable(cell) in names_of(side)], MARKS.get(comparable(cell))
    if not named and mark == "no":
        return None
    if len(found := named or (sides if mark == "yes" else ())) == 1:
        return str(found[0]["id"])
    text = _("Write one of the invaders (%(sides)s), or leave it blank. They are named on the Sides page.")
    raise BadCell(text % {"sides": ", ".join(side["adjective"] for side in sides)})


def names_of(side: Document) -> set[str]:
    """Return the names by which a cell may mean this side, each with and without “the”."""
    bare = {comparable(side[field]).removeprefix("the ") for field in ("id", "name", "adjective", "people")} - {""}
    return bare | {f"the {name}" for name in bare}
