"""A zone round one hex, laid out for templates/board_games/leningrad/parts/diagram.html."""

from typing import Any

from scenarios.board_games.leningrad.hexes import Hex

HALF_WIDTH, ROW_HEIGHT, RADIUS = 30, 52, 35
MOST_RINGS = 9
MOST_NUMBERED = 5
"""The most rings whose hexes are numbered. With more, a number in every hex is too small to read on a phone."""


def diagram(centre: Hex, reach: int, target: Hex | None = None) -> dict[str, Any]:
    away = centre.distance(target) if target and target.map == centre.map else 0
    rings = min(max(reach + 1, away if away <= MOST_RINGS else 0), MOST_RINGS)
    width, height = (2 * rings + 1) * HALF_WIDTH + 4, rings * ROW_HEIGHT + RADIUS + 4
    cells = [_cell(centre, reach, each, each == target) for each in centre.within(rings)]
    return {
        "box": f"{-width} {-height} {2 * width} {2 * height}",
        # Last, so that no neighbour is drawn over the target's outline.
        "cells": sorted(cells, key=lambda cell: cell["target"]),
        "numbered": rings <= MOST_NUMBERED,
        "centre": str(centre),
        "reach": reach,
        "target": str(target) if target else "",
        "cropped": reach > rings or away > rings,
    }


def _cell(centre: Hex, reach: int, place: Hex, target: bool) -> dict[str, Any]:
    down, away = place.row - centre.row, centre.distance(place)
    return {
        "at": f"{(2 * (place.q - centre.q) + down) * HALF_WIDTH} {down * ROW_HEIGHT}",
        "number": place.number,
        "kind": "centre" if away == 0 else "zone" if away <= reach else "beyond",
        "target": target,
    }
