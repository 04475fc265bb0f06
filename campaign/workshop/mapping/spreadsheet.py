"""Reads a sheet as the towns of a map."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.files.spreadsheets import numbers
from campaign.files.spreadsheets.errors import BadCell, SheetError
from campaign.files.spreadsheets.sheets import Entry, Sheet
from campaign.files.spreadsheets.sums import label_of
from campaign.files.spreadsheets.uploads import Upload
from campaign.files.spreadsheets.words import comparable, name_in, phrases
from campaign.workshop.mapping import coordinates, headings
from campaign.workshop.mapping.coordinates import Angle
from scenarios.core.maps import FARTHEST, MOST_TOWNS, Point
from scenarios.pin_campaign.packs import Document

YES = {*phrases("yes, y, x, true, 1, tak, ja, j, oui, si, да, wahr, vrai, prawda"), "✓", "✔", "☑", "*", "+"}
NO = {*phrases("no, n, false, 0, none, n a, nie, nein, non, нет, falsch, faux, fałsz"), "", "-", "–", "—", "☐"}
RANKS = {
    word: rank
    for rank, words in {
        "capital": "capital, capital city, stolica, hauptstadt, capitale, primary",
        "city": "city, admin, major, major city, miasto, großstadt, stadt, ville, ciudad",
        "town": "town, village, hamlet, minor, dorf, wieś",
    }.items()
    for word in phrases(words)
}


class Listed(NamedTuple):
    row: int
    name: str
    place: Point
    """This is x and y, with y downwards, or else longitude and latitude."""
    rank: str
    frontier: str | None


class TownSheet(Sheet):
    def __init__(self, upload: Upload, choices: Mapping[str, str], invaders: Sequence[Document]) -> None:
        self.invaders = invaders
        super().__init__(upload, choices, headings.labels(invaders))
        self.towns: list[Listed] = []
        self.globe = False
        self.afterword = ""
        """What the person should be told once the towns are on the map."""
        self.axes = self._assign_columns()
        if self.axes and self.column("name") is not None:
            self._read([each for each in self.entries if self._is_town(each)])
        else:
            text = _(
                "The columns are not clear. Say which has the names, and which the latitude and longitude, or X and Y."
            )
            self.problems.append(("file", text))
        self.note_unused()

    @property
    def summary(self) -> str:
        return ngettext("%d town.", "%d towns.", len(self.towns)) % len(self.towns)

    def meaning_of(self, heading: str) -> str:
        return headings.meaning_of(heading, self.invaders)

    def _assign_columns(self) -> tuple[str, ...]:
        """Give the columns their meanings, and return those of the one or two that say where a town is."""
        said = {column: self.meaning_of(heading[:60]) for column, heading in sorted(self.headings.items())}
        wordy = [c for c in self.columns if c not in self.chosen and self._has_names(c)]
        # These head the names when nothing else does, and failing them the first column of words has the names.
        names = [c for meaning in ("name", "town", "city", "location", "") for c in wordy if said.get(c, "") == meaning]
        if "name" not in (*said.values(), *self.chosen.values()) and names:
            said[names[0]] = "name"
        self.assign((column, "both" if each == "location" else each) for column, each in said.items())
        for axes in (*headings.PAIRS, *((each,) for each in headings.IN_ONE_CELL)):
            if all(self.column(each) is not None for each in axes):
                places = {*chain(*headings.PAIRS), *headings.IN_ONE_CELL} - set(axes)
                self.meanings = {c: each for c, each in self.meanings.items() if each not in places or c in self.chosen}
                return axes
        left = [
            c
            for c in self.columns
            if c not in self.meanings and not self._has_names(c) and any(map(str.isdigit, "".join(self.cells_of(c))))
        ]
        if len(left) == 2 and not {"x", "y"} & set(self.meanings.values()):
            self.meanings |= dict(zip(left, ("x", "y"), strict=True))
            return "x", "y"
        return ()

    def _has_names(self, column: int) -> bool:
        cells = [cell for cell in self.cells_of(column) if comparable(cell) not in YES | NO]
        return 2 * sum(bool(re.search(r"[^\W\dNSEW]", cell)) and cell[0] not in "-0123456789" for cell in cells) > len(
            cells
        )

    def _places(self, entry: Entry) -> list[str]:
        return [entry.line.cell(self.column(axis)) for axis in self.axes]

    def _is_town(self, entry: Entry) -> bool:
        line = entry.line
        name, place = line.cell(self.column("name")), "".join(self._places(entry))
        if not (entry.skipped or self.is_forced(entry)):
            units = entry is self.entries[0] and not comparable(name) and not any(map(str.isdigit, place))
            if label_of(name) == "total":
                entry.skipped = _("It is a total")
            elif units or (not place and (not name or len(line.filled) == 1)):
                entry.skipped = _("It has no coordinates")
        if (
            not entry.skipped
            and self.table.separator == ","
            and self.header
            and len(line.cells) > max(self.headings) + 1
        ):
            advice = _("The row has more cells than there are headings. Put quotes round any cell with a comma in it.")
            if (
                numbers.digits(line.cells[-1])
                or not all(map(numbers.digits, self._places(entry)))
                or not any("." in each for each in self._places(entry))
            ):
                self.fault(entry, len(line.cells) - 1, advice)
        return not entry.skipped

    def _read(self, entries: list[Entry]) -> None:
        if len(entries) > MOST_TOWNS:
            raise SheetError(_("The sheet has more than %(most)s towns.") % {"most": f"{MOST_TOWNS:,}"}, too_large=True)
        if not entries:
            self.problems.append(("file", _("There are no towns under the headings.")))
        marks = {".": True} if self.table.separator == "," else {}
        marks |= numbers.decimal_marks(cell for each in entries for cell in self._places(each))
        pairs = [(each, pair) for each in entries if (pair := self._pair(each, marks))]
        way = self._way(pairs) if pairs else ""
        self.globe = way in ("lat lon", "lon lat")
        for entry in entries:
            entry.name = " ".join((self.read(entry, self.column("name"), name_in) or "").split())
        for entry, pair in pairs:
            town = Listed(
                entry.line.number, entry.name, self._place(entry, pair, way), self._rank(entry), self._side(entry)
            )
            side = [self.labels[f"jump {town.frontier}"]] if town.frontier else []
            entry.detail = " · ".join({"city": [_("City")], "capital": [_("Capital")]}.get(town.rank, []) + side)
            if not entry.faults:
                self.towns.append(town)
        self._make_distinct({each.line.number: each for each in entries})

    def _pair(self, entry: Entry, marks: Mapping[str, bool]) -> tuple[Angle, Angle] | None:
        if len(self.axes) == 1:
            return self.read(entry, self.column(self.axes[0]), coordinates.pair)
        one, other = (self.read(entry, self.column(axis), partial(self._coordinate, axis, marks)) for axis in self.axes)
        return one and other and (one, other)

    def _coordinate(self, axis: str, marks: Mapping[str, bool], cell: str) -> Angle:
        if axis not in ("lat", "lon") and not set(cell.upper()) & set("°NSW") and not cell.upper().endswith("E"):
            # With no heading to go by, 49.175 is taken for degrees.
            return Angle(float(numbers.number(cell, marks if self._is_headed else {".": True, ",": True, **marks})))
        found = coordinates.angle(cell)
        if self._is_headed and found.axis not in (None, "lon" if axis in ("lon", "x", "east") else "lat"):
            raise BadCell(_("A latitude is N or S, and a longitude is E or W. Are the columns swapped?"))
        heading = set(comparable(self.headings.get(self.column(axis) or 0, "")).split())
        backwards = heading & {"w", "west", "s", "south"} and not heading & {"e", "east", "n", "north"}
        return Angle(-abs(found.degrees)) if backwards and not found.axis else found

    @cached_property
    def _is_headed(self) -> bool:
        """Whether a heading or the person has said which coordinate is which."""
        column = self.column(self.axes[0]) or 0
        return column in self.chosen or bool(self.meaning_of(self.headings.get(column, "")))

    def _way(self, pairs: Sequence[tuple[Entry, tuple[Angle, Angle]]]) -> str:
        """Return what each row's two figures mean, and ask if neither the headings nor compass letters say."""
        named = " ".join(self.axes)
        bare = [(entry, one.degrees, other.degrees) for entry, (one, other) in pairs if not (one.axis or other.axis)]
        across_first = named in ("x y", "east north") and self._is_headed
        if named in ("lat lon", "lon lat", "x down"):
            return named.removeprefix("x ")
        if not bare or (across_first and len(bare) < len(pairs)):
            return "lon lat"
        first, second = max(abs(each[1]) for each in bare), max(abs(each[2]) for each in bare)
        ways = {
            "lat lon": (_("Latitude, then longitude"), first <= 90 and second <= 360 and not across_first),
            "lon lat": (_("Longitude, then latitude"), first <= 360 and second <= 90),
            "down": (_("Across, then down from the top, as on a picture"), named != "east north"),
            "up": (_("Across, then up from the bottom, as on a graph"), True),
        }
        fitting = {way: words for way, (words, fits) in ways.items() if fits}
        facts = {"row": bare[0][0].line.number, "figures": " / ".join(cell[:40] for cell in self._places(bare[0][0]))}
        return (
            "up"
            if len(fitting) == 1
            else self.ask("axes", _("Row %(row)d has %(figures)s. What are they?") % facts, fitting)
        )

    def _place(self, entry: Entry, pair: tuple[Angle, Angle], way: str) -> Point:
        one, other = pair
        lat_first = one.axis == "lat" or other.axis == "lon" if one.axis or other.axis else way == "lat lon"
        x, y = (other.degrees, one.degrees) if lat_first else (one.degrees, other.degrees)
        if self.globe:
            fits = abs(y) <= 90 and abs(x) <= 360 and (one.axis is None or one.axis != other.axis)
            text = _("Row %(row)d is not on the globe: latitude %(y)g, longitude %(x)g. Are the two swapped?")
            entry.figure = f"{abs(y):.3f}°{'NS'[y < 0]} {abs(x):.3f}°{'EW'[x < 0]}"
        else:
            fits, text = max(abs(x), abs(y)) <= FARTHEST and not one.axis, _("Row %(row)d is off the grid.")
            entry.figure = f"{x:.10g}, {y:.10g}"
        if way and not fits:
            entry.faults.append(text % {"row": entry.line.number, "x": x, "y": y})
        return x, 0 - y if way == "up" else y

    def _rank(self, entry: Entry) -> str:
        ranks = [self.read(entry, self.column(rank), partial(_rank_in, rank)) for rank in ("city", "capital")]
        # A column of types may also have ports, bridges and forts.
        ranks.append(RANKS.get(comparable(entry.line.cell(self.column("rank")))))
        return next((rank for rank in ("capital", "city") if rank in ranks), "town")

    def _side(self, entry: Entry) -> str | None:
        columns = {"jump": self.invaders} | {f"jump {side['id']}": [side] for side in self.invaders}
        found = {self.read(entry, self.column(name), partial(_side_in, sides)) for name, sides in columns.items()} - {
            None
        }
        if len(found) > 1:
            entry.faults.append(_("Row %(row)d is a jump-off for two sides. Choose one.") % {"row": entry.line.number})
        return next(iter(found), None)

    def _make_distinct(self, entries: Mapping[int, Entry]) -> None:
        """Leave out repeated rows. Players pick towns by name, so a second town of one name is numbered."""
        seen: dict[object, int] = {}
        towns, self.towns = self.towns, []
        taken, last = {town.name.casefold() for town in towns}, dict[str, int]()
        for town in towns:
            name, entry = town.name.casefold(), entries[town.row]
            if (first := seen.setdefault((name, *town[2:]), town.row)) != town.row:
                entry.skipped = _("It repeats row %(row)d") % {"row": first}
                continue
            if name in last:
                while (new := f"{town.name[:72]} ({last[name] + 1})").casefold() in taken:
                    last[name] += 1
                taken.add(new.casefold())
                entry.name = new
            last.setdefault(name, 1)
            self.towns.append(town._replace(name=entry.name))


def _rank_in(if_yes: str, cell: str) -> str:
    word = comparable(cell) or cell
    if word in YES or word in NO or word in RANKS:
        return if_yes if word in YES else RANKS.get(word, "town")
    raise BadCell(_("Write yes, no, town, city or capital, or leave it blank."))


def _side_in(sides: Sequence[Document], cell: str) -> str | None:
    word = comparable(cell) or cell
    named = [side for side in sides if word in headings.names_of(side)]
    if not named and word in NO:
        return None
    if len(found := named or (sides if word in YES else ())) == 1:
        return str(found[0]["id"])
    text = _("Write one of the invaders (%(sides)s), or leave it blank. They are named on the Sides page.")
    raise BadCell(text % {"sides": ", ".join(side["adjective"] for side in sides)})
