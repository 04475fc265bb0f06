"""Reading the files that a shipped pack is kept in."""

import csv
import json
import tomllib
from pathlib import Path
from typing import Any


def toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def rows(path: Path) -> list[dict[str, str]]:
    """Return the rows of a CSV file. An empty cell is left out, so that its field takes its default."""
    found = csv.DictReader(path.read_text(encoding="utf-8").splitlines())
    return [{heading: cell for heading, cell in row.items() if cell} for row in found]


def features(path: Path) -> list[tuple[dict[str, Any], list[Any]]]:
    """Return each GeoJSON feature's properties, and its geometry as a list of parts, even if it has only one."""
    found = []
    for feature in json.loads(path.read_text(encoding="utf-8"))["features"]:
        shape = feature["geometry"]
        parts = shape["coordinates"] if shape["type"].startswith("Multi") else [shape["coordinates"]]
        found.append((feature["properties"], parts))
    return found
