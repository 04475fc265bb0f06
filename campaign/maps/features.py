"""The situation as GeoJSON."""

from typing import Any

from campaign.maps.layout import Layout
from campaign.maps.stacks import Stack, stacks
from scenarios.core.maps import Board, Situation, Town


def geojson(board: Board, layout: Layout, situation: Situation) -> dict[str, Any]:
    standing = stacks(layout, situation)
    return {
        "type": "FeatureCollection",
        "credit": layout.credit,
        "features": [_feature(town, standing.get(town.id) or Stack(layout.site[town.id])) for town in board.towns],
    }


def _coordinates(town: Town) -> list[float]:
    """Return a town's coordinates. Without a longitude they are the map's own, with y negated to point up."""
    x, y = town.place
    return [x, 0 - y] if town.lon is None else [x, y]


def _feature(town: Town, stack: Stack) -> dict[str, Any]:
    feature = stack.feature
    return {
        "type": "Feature",
        "geometry": {"type": "Point", "coordinates": _coordinates(town)},
        "properties": {
            "town": town.id,
            "name": town.name,
            "rank": town.rank,
            "side": stack.pin.side if stack.pin else None,
            "label": stack.pin.label if stack.pin else None,
            "provisional": stack.provisional.side if stack.provisional else None,
            "battle": stack.battle is not None,
            **({"kind": feature.name, "symbol": feature.symbol, "home": feature.home} if feature else {}),
        },
    }
