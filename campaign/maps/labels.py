"""Places names so that none touches another, for files and for pages without script.

With script, static/map/labels.js places them afresh for each view, from the real fonts' measurements.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from campaign.maps.layout import PLANE, Bounds, Label, Region, Site, TierLabels
from campaign.maps.symbols import BUSY, DOT, PIECE, PIN

FONT_SIZE = {"capital": 16, "city": 14, "town": 12}
REGION_FONT_SIZE = {True: 14, False: 11}
REGION_SPACING = 2.5
LEADING = 15
CELL = 40
"""The side of a `Grid`'s cell, in pixels."""


class Tier(NamedTuple):
    """A range of sizes, with the scale of its marks and type. widget.css has a query for each."""

    least: float
    most: float
    marks: float = 1
    type: float = 1


TIERS = (
    Tier(240, 320, 0.65, 0.88),
    Tier(320, 460, 0.65, 0.88),
    Tier(460, 740, 0.82),
    Tier(740, 900),
    Tier(900, 1400),
)


class Box(NamedTuple):
    """A rectangle in pixels, pinned to a point of the plane."""

    x: int
    y: int
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Box", tier: Tier) -> bool:
        """Return whether two boxes overlap at any size in the tier, since zooming can slide one across another."""
        least, most = tier.least, tier.most
        for apart, low, high in (
            (other.x - self.x, self.left - other.right, self.right - other.left),
            (other.y - self.y, self.top - other.bottom, self.bottom - other.top),
        ):
            if apart:
                first, last = sorted((low * PLANE / apart, high * PLANE / apart))
                least, most = max(least, first), min(most, last)
            if least > most or not (apart or low < 0 < high):
                return False
        return True

    def bounds(self, size: float) -> tuple[float, float, float, float]:
        unit = PLANE / size
        x, y = self.x, self.y
        return x + self.left * unit, y + self.top * unit, x + self.right * unit, y + self.bottom * unit

    def within(self, view: Bounds, size: float) -> bool:
        left, top, right, bottom = self.bounds(size)
        return view[0] <= left and view[1] <= top and right <= view[2] and bottom <= view[3]


class Grid:
    """A spatial index of boxes, so that a map of thousands of towns is labelled in linear time."""

    def __init__(self, tier: Tier) -> None:
        self.tier = tier
        self.cells: defaultdict[tuple[int, int], list[tuple[str, Box]]] = defaultdict(list)

    def add(self, key: str, box: Box) -> None:
        for cell in self._cells(box):
            self.cells[cell].append((key, box))

    def blocks(self, box: Box, but: str | None = None) -> bool:
        close = (entry for cell in self._cells(box) for entry in self.cells[cell])
        return any(key != but and box.meets(other, self.tier) for key, other in close)

    def meeting(self, box: Box) -> set[str]:
        close = {entry for cell in self._cells(box) for entry in self.cells[cell]}
        return {key for key, other in close if box.meets(other, self.tier)}

    def _cells(self, box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = box.bounds(self.tier.least)
        cell = CELL * PLANE / self.tier.least
        for column in range(int(min(left, box.x) // cell), int(max(right, box.x) // cell) + 1):
            for row in range(int(min(top, box.y) // cell), int(max(bottom, box.y) // cell) + 1):
                yield column, row


def text_width(words: str, size: float, bold: bool = False) -> float:
    """Estimate a text's width, erring on the wide side, since a file may be opened where our fonts are missing."""
    return sum(map(_ems, unicodedata.normalize("NFD", words))) * size * (1.13 if bold else 1)


def _ems(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if letter in "MW" or unicodedata.east_asian_width(letter) in "WF":
        return 1
    if letter in "mw":
        return 0.8
    if letter in "Iijlłftr .,'-":
        return 0.32
    return 0.7 if letter.isupper() else 0.55


def region_extent(lines: Sequence[str], water: bool) -> tuple[float, float]:
    size = REGION_FONT_SIZE[water]
    widths = (text_width(words, size) + REGION_SPACING * len(words) for words in lines)
    return max(widths, default=0), LEADING * len(lines) + 4


def label_tiers(
    sites: Sequence[Site], regions: Sequence[Region], first: Collection[str] = (), *, pieces: bool = False
) -> tuple[TierLabels, ...]:
    """Place names at every tier, for any situation: each label records which marks would get in its way.

    With `pieces`, every town has a picture on it.
    """
    fixed = {site.id: PIN[site.rank] for site in sites if site.rank != "town"} | dict.fromkeys(first, BUSY)
    if pieces:
        fixed = {site.id: PIECE for site in sites}
    return tuple(place_labels(sites, regions, tier, (0, 0, PLANE, PLANE), fixed, first) for tier in TIERS)


def place_labels(
    sites: Sequence[Site],
    regions: Sequence[Region],
    tier: Tier,
    view: Bounds,
    marks: Mapping[str, float],
    first: Collection[str] = (),
    arrows: Sequence[tuple[Site, Site]] = (),
) -> TierLabels:
    """Place names in order of importance, clear of `marks` (radii by town) and, if possible, of `arrows`."""
    site_of = {site.id: site for site in sites}
    taken, towns, shafts = Grid(tier), Grid(tier), _shafts(arrows, tier)
    for site in sites:
        towns.add(site.id, _square(site, BUSY * tier.marks))
        if site.id in marks:
            taken.add(site.id, _square(site, marks[site.id] * tier.marks))
    labels: list[Label] = []
    covered: set[str] = set()
    for site in sorted(sites, key=lambda s: (s.id not in first, -FONT_SIZE[s.rank], s.id not in marks, -s.room)):
        minor = site.rank == "town" and site.id not in marks
        if minor and (site.id in covered or site.room * tier.least / PLANE < 17):
            continue
        if not _square(site, DOT).within(view, tier.least):
            continue
        best: tuple[float, Label, Box] | None = None
        for dx, dy, anchor, box in _positions(site, marks.get(site.id, PIN[site.rank]), tier):
            if not box.within(view, tier.least) or taken.blocks(box, but=site.id):
                continue
            near = {town: _reach(box, site_of[town], tier) for town in sorted(towns.meeting(box) - {site.id})}
            cost = sum(1 / reach for reach in near.values()) + len(shafts.meeting(box)) / 10
            if not (minor and DOT in near.values()) and cost < (best[0] if best else inf):
                best = cost, Label(site.id, dx, dy, anchor, near), box
            if not cost:
                break
        if best:
            labels.append(best[1])
            covered.update(town for town, reach in best[1].near.items() if reach == DOT)
            taken.add("", best[2])
            taken.add(site.id, _square(site, DOT * tier.marks))
    return TierLabels(labels=tuple(labels), regions=tuple(_regions(regions, tier, view, taken, towns)))


def _regions(regions: Sequence[Region], tier: Tier, view: Bounds, taken: Grid, towns: Grid) -> Iterator[int]:
    for index, region in enumerate(regions):
        width, height = region_extent(region.lines, region.water)
        box = Box(region.x, region.y, -width / 2, -height / 2, width / 2, height / 2)
        fits = region.fits_from <= tier.least and box.within(view, tier.least)
        if fits and not taken.blocks(box) and not towns.blocks(box):
            taken.add("", box)
            yield index


def _shafts(arrows: Sequence[tuple[Site, Site]], tier: Tier) -> Grid:
    grid = Grid(tier)
    for origin, target in arrows:
        for step in range(1, 8):
            x, y = origin.x + (target.x - origin.x) * step // 8, origin.y + (target.y - origin.y) * step // 8
            grid.add(f"{target.id} {step}", Box(x, y, 0, 0, 0, 0))
    return grid


def _square(site: Site, radius: float) -> Box:
    return Box(site.x, site.y, -radius, -radius, radius, radius)


def _reach(box: Box, site: Site, tier: Tier) -> float:
    radii = (DOT, PIN[site.rank])
    return next((radius for radius in radii if box.meets(_square(site, radius * tier.marks), tier)), BUSY)


def _positions(site: Site, radius: float, tier: Tier) -> Iterator[tuple[int, int, str, Box]]:
    """Yield the places where a name may go, best first: its offset, its anchor and the box that it would fill."""
    size, radius = FONT_SIZE[site.rank] * tier.type, radius * tier.marks
    width = text_width(site.name, size, bold=site.rank != "town")
    above, below = round(-radius - 0.3 * size), round(radius + 0.9 * size)
    beside, level = round(radius + 3), round(0.33 * size)
    for dx, dy, anchor in (
        (0, above, "middle"),
        (0, below, "middle"),
        (beside, level, "start"),
        (-beside, level, "end"),
        (-2, above, "start"),
        (2, above, "end"),
        (-2, below, "start"),
        (2, below, "end"),
    ):
        left = dx - width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        box = Box(site.x, site.y, left - 2, dy - 1.05 * size - 1, left + width + 2, dy + 0.35 * size + 1)
        yield dx, dy, anchor, box
