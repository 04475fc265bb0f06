"""The packs that the tests play: the presets, three small ones for cases, and three that use every mechanism."""

from functools import cache, partial
from pathlib import Path

from scenarios.common.scenario import with_common
from scenarios.conquest.hooks import HOOKS
from scenarios.conquest.packs import PRESETS
from scenarios.conquest.scenario import SCENARIO
from scenarios.core import data_files

CONQUEST = with_common(SCENARIO, HOOKS)
LISTS = ("sides", "kinds", "places", "counters", "results", "tallies", "purchases", "tables")


def read(name):
    return data_files.toml(Path(__file__).parent / f"{name}.toml")


def edited(data, edits):
    """Return a pack's data with edits. A list of things with ids is edited by id, and "none" removes or empties."""
    if isinstance(data, list) and isinstance(edits, dict):
        known = {each["id"]: each for each in data}
        new = {id: {"id": id, "name": id.title()} for id in edits if id not in known}
        return [each for each in edited(known | new, edits).values() if each]
    if isinstance(data, dict) and isinstance(edits, dict):
        return data | {key: edited(data.get(key, [] if key in LISTS else None), each) for key, each in edits.items()}
    return None if edits == "none" else edits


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
    **{name: partial(read, name) for name in ("valley", "line", "cards", "marches")},
    "free-for-all": _free_for_all,
    "long-front": _long_front,
}


@cache
def pack(name):
    return CONQUEST.admit_pack(DATA[name]())
