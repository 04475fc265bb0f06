"""Makes up names for the hexes of a generated map. A name is short, and its ending suits the hex's kind."""

from collections.abc import Iterator
from random import Random

STEMS = """
    Ash Bram Briar Cold Crow Dun Elm Ember Fern Fox Frost Gale Gorse Grim Gull Hart Haw Hazel High Holly Ivy Kite Lark
    Long Mist Moon Moss Oak Otter Owl Pike Pine Rain Raven Reed Rook Rowan Rush Rye Salt Sedge Sloe Star Stone Storm
    Sun Swan Tarn Thorn Wasp Whin Wind Wolf Wren Yew
"""
ENDINGS = {
    "open": "moor fen mead dale heath wold lea marsh combe vale field mere",
    "mine": "delve pit lode seam shaft",
    "fort": "keep guard watch gate wall",
    "city": "bury haven stead wick burgh",
}


def names(kinds: list[str], chance: Random) -> Iterator[str]:
    """Yield a different name for each hex. No stem comes round again until all have been used."""
    used: set[str] = set()
    stems = _stems(chance)
    for kind in kinds:
        free: list[str] = []
        while not free:
            stem = next(stems)
            endings = (ending for ending in ENDINGS[kind].split() if ending[0] != stem[-1])
            free = [stem + ending for ending in endings if stem + ending not in used]
        used.add(name := chance.choice(free))
        yield name


def _stems(chance: Random) -> Iterator[str]:
    stems = STEMS.split()
    while True:
        yield from chance.sample(stems, len(stems))
