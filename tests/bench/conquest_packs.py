"""The conquests that the benchmark plays. None has an ending, so each lasts for as many rounds as are asked for."""

from dataclasses import dataclass
from itertools import combinations
from math import dist

from scenarios.conquest.hexes import COLUMN, HALF_ROW
from scenarios.conquest.packs import PRESETS
from scenarios.core.maps import STOCK_SIDES
from scenarios.engine.shipped import Shipped

ACROSS, DOWN = 25, 20


def largest():
    """Return hex empires that are costly to close: 12 sides hold all of 500 hexes, and every hex pays in dice."""
    sides = [{"id": id, "name": id.title(), "colour": colour, "shape": shape} for id, colour, shape in STOCK_SIDES]
    centres = {f"h{x}-{y}": (x * COLUMN, (2 * y + x % 2) * HALF_ROW) for x in range(ACROSS) for y in range(DOWN)}
    # Each side has a strip of the map, two or three hexes wide.
    places = [
        {"id": id, "name": id, "kind": "mine", "holder": sides[at * len(sides) // len(centres)]["id"], "x": x, "y": y}
        for at, (id, (x, y)) in enumerate(centres.items())
    ]
    links = [pair for pair in combinations(centres, 2) if dist(*map(centres.get, pair)) <= 2 * HALF_ROW]
    assert (len(sides), len(places)) == (12, 500)
    return PRESETS["hex-empires"].pack(2) | {"sides": sides, "places": places, "links": links}


@dataclass(frozen=True)
class Endless(Shipped):
    """A preset, or the `largest` pack, for `sample.play`."""

    def pack(self, sides=None):
        data = largest() if self.preset == "largest" else PRESETS[self.preset].pack(self.usual_sides)
        return self.scenario.admit_pack(data | {"ending": {}})
