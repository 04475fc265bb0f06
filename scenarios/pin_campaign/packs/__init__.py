"""The packs that ship with the product. Each is a folder of data, which `read` joins into one document."""

from pathlib import Path

from scenarios.core import data_files
from scenarios.core.authoring import Document


def read(name: str) -> Document:
    folder = Path(__file__).parent / name
    pack = data_files.toml(folder / "pack.toml")
    pack["lists"] = data_files.toml(folder / "lists.toml")
    pack["towns"] = [_town(row) for row in data_files.rows(folder / "towns.csv")]
    for key, network in pack["maps"].items():
        network["links"] = [(row["a"], row["b"]) for row in data_files.rows(folder / f"links-{key}.csv")]
    backdrop = pack["backdrop"]
    homelands = backdrop.pop("homelands")
    backdrop["countries"] = [
        {
            "id": about["id"],
            "name": about["name"],
            "label": (about["label_lon"], about["label_lat"]),
            "side": homelands.get(about["state"]),
            "polygons": parts,
        }
        for about, parts in data_files.features(folder / "countries.geojson")
    ]
    backdrop["rivers"] = [
        {"name": about["name"], "rank": about["rank"], "lines": parts}
        for about, parts in data_files.features(folder / "rivers.geojson")
    ]
    backdrop["boundaries"] = [
        {"name": about["name"], "lines": parts} for about, parts in data_files.features(folder / "lines.geojson")
    ]
    return pack


def blank() -> Document:
    return data_files.toml(Path(__file__).parent / "blank" / "pack.toml")


def _town(row: dict[str, str]) -> Document:
    aliases = [alias for alias in row.get("aliases", "").split(";") if alias]
    return {
        **row,
        "lat": float(row["lat"]),
        "lon": float(row["lon"]),
        "aliases": aliases,
    }
