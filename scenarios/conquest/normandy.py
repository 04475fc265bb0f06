"""Reads the map of Normandy in 1944 from its data files."""

from pathlib import Path
from typing import Any

from scenarios.core import data_files

FOLDER = Path(__file__).parent / "packs" / "normandy"
CREDIT = "Places: GeoNames (geonames.org), CC BY 4.0. Made with Natural Earth. Beaches and rivers model-drawn."


def normandy() -> dict[str, Any]:
    """Return the map's `places` and `links`, and its scenery.

    `land` fills a `Backdrop`'s `countries`. `rivers`, `seas`, `frame` and `credit` fill the fields of those names.
    """
    return {
        "places": [_place(row) for row in data_files.rows(FOLDER / "places.csv")],
        "links": [[row["a"], row["b"]] for row in data_files.rows(FOLDER / "links.csv")],
        "land": [{**about, "polygons": parts} for about, parts in data_files.features(FOLDER / "land.geojson")],
        "rivers": [{**about, "lines": parts} for about, parts in data_files.features(FOLDER / "rivers.geojson")],
        "seas": [{"name": "Bay of the Seine", "label": [-0.62, 49.56]}],
        "frame": [-3.2, 47.9, 1.4, 50.4],
        "credit": CREDIT,
    }


def _place(row: dict[str, str]) -> dict[str, Any]:
    return {
        **row,
        "home": row["home"] == "yes",
        "holder": row.get("holder"),
        "lat": float(row["lat"]),
        "lon": float(row["lon"]),
    }
