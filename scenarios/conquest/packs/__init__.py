"""The five presets. Each has its figures in a TOML file beside this one."""

from functools import partial
from pathlib import Path
from typing import Any

from scenarios.conquest.hexes import hex_map
from scenarios.conquest.normandy import normandy
from scenarios.core import data_files
from scenarios.core.i18n import gettext_noop
from scenarios.core.maps import STOCK_SIDES
from scenarios.core.presets import Preset


def _read(name: str, sides: int = 0) -> dict[str, Any]:
    return data_files.toml(Path(__file__).parent / f"{name}.toml")


def _two_sided_front(sides: int) -> dict[str, Any]:
    scenery = normandy()
    ground = {name: scenery.pop(name) for name in ("places", "links")}
    return _read("two-sided-front") | ground | {"backdrop": {"countries": scenery.pop("land"), **scenery}}


def _hex_empires(sides: int) -> dict[str, Any]:
    teams = [
        {"id": id, "name": id.title(), "colour": colour, "shape": shape} for id, colour, shape in STOCK_SIDES[:sides]
    ]
    return _read("hex-empires") | {"sides": teams} | hex_map([team["id"] for team in teams], seed=1)


PRESETS = {
    "two-sided-front": Preset(
        gettext_noop("Two teams on a real map, for a club that plays one period together."), _two_sided_front
    ),
    "hex-empires": Preset(
        gettext_noop("Two to six factions who like to plan, build and spend, in any setting."),
        _hex_empires,
        sides=range(2, 7),
        usual_sides=4,
    ),
    "territory-cards": Preset(
        gettext_noop("Everyone for himself, for skirmish players who come when they can."),
        partial(_read, "territory-cards"),
    ),
    "ladder": Preset(
        gettext_noop("Two teams and a tug of war, for a club that wants a story and no paperwork."),
        partial(_read, "ladder"),
    ),
    "league": Preset(
        gettext_noop("A growing league that rewards painting, for new armies and new players."),
        partial(_read, "league"),
    ),
}
