"""Makes up names for the hexes of a generated map. A name is short, and its ending suits the hex's kind."""

from collections.abc import Iterable, Iterator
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


def made_up(kinds: list[str], chance: Random, taken: Iterable[str] = ()) -> Iterator[str]:
    """Yield a different name for each hex. No stem comes round again until all have been used."""
    used = set(taken)
    stems = _stems(chance)
    for kind in kinds:
        free: list[str] = []
        for tried, stem in enumerate(stems):
            # Once a kind's own endings have run out, any will do.
            suiting = (
                ENDINGS.get(kind, ENDINGS["open"]) if tried < 2 * len(STEMS.split()) else " ".join(ENDINGS.values())
            )
            endings = (ending for ending in suiting.split() if ending[0] != stem[-1])
            free = [stem + ending for ending in endings if stem + ending not in used]
            if free:
                break
        used.add(name := chance.choice(free))
        yield name


def _stems(chance: Random) -> Iterator[str]:
    stems = STEMS.split()
    while True:
        yield from chance.sample(stems, len(stems))
