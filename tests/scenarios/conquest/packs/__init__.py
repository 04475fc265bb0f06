"""The packs that the tests play: the presets, and three that between them use every mechanism."""

from functools import cache, partial
from pathlib import Path

from scenarios.common.scenario import with_common
from scenarios.conquest.hooks import HOOKS
from scenarios.conquest.packs import PRESETS
from scenarios.conquest.scenario import SCENARIO
from scenarios.core import data_files

CONQUEST = with_common(SCENARIO, HOOKS)


def read(name):
    return data_files.toml(Path(__file__).parent / f"{name}.toml")


def _free_for_all():
    """Return the Marches as cards, with every player a side."""
    marches = read("marches")
    cards = [{name: each[name] for name in each.keys() - {"x", "y", "holder"}} for each in marches["places"][3:]]
    dealt = {"map": "none", "reach": "anywhere", "deal": 2, "more_decks": True}
    return marches | dealt | {"sides": [], "places": cards, "links": []}


def _long_front():
    """Return the Marches as a front between two of its sides."""
    marches = read("marches")
    holders = ["red", "red", "red", None, None, "blue", "blue", "blue"]
    line = [card | {"holder": holder} for card, holder in zip(_free_for_all()["places"], holders, strict=True)]
    flat = {"map": "none", "reach": "anywhere", "deal": 0, "front": True}
    return marches | flat | {"sides": marches["sides"][:2], "places": line, "links": []}


DATA = {
    **{name: partial(preset.pack, preset.usual_sides) for name, preset in PRESETS.items()},
    "marches": partial(read, "marches"),
    "free-for-all": _free_for_all,
    "long-front": _long_front,
}


@cache
def pack(name):
    return CONQUEST.admit_pack(DATA[name]())
