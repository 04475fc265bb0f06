"""The sides, the set-up checklist (G2) and the look-up tables (G20)."""

import csv
import tomllib
from pathlib import Path
from typing import Any

from pydantic import Field

from scenarios.maps import Side
from scenarios.model import Model

DATA = Path(__file__).parent / "data"


class GrozaSetupItem(Model):
    step: int
    id: str
    item: str
    instruction: str
    allowance: int | None = Field(None, description="The most that may be placed, where they are counted")


class GrozaFrontage(Model):
    side: str
    formation: str
    map: str
    from_hex: str
    to_hex: str


class GrozaMatchingHex(Model):
    hex: str
    map37_hex: str
    note: str = ""


class GrozaDeletedRule(Model):
    rule: str
    subject: str
    note: str = ""


class GrozaPack(Model):
    id: str
    name: str
    summary: str
    sides: tuple[Side, ...]
    setup: tuple[GrozaSetupItem, ...]
    frontages: tuple[GrozaFrontage, ...]
    map37: tuple[GrozaMatchingHex, ...]
    deleted_rules: tuple[GrozaDeletedRule, ...]

    def items_of(self, step: int | None) -> list[GrozaSetupItem]:
        return [item for item in self.setup if item.step == step]

    def allowances_of(self, step: int | None) -> dict[str, int]:
        return {item.id: item.allowance for item in self.items_of(step) if item.allowance}


def shipped() -> dict[str, Any]:
    tables = {name.replace("-", "_"): _rows(name) for name in ("setup", "frontages", "map37", "deleted-rules")}
    return tomllib.loads((DATA / "pack.toml").read_text(encoding="utf-8")) | tables


def _rows(name: str) -> list[dict[str, str]]:
    lines = (DATA / f"{name}.csv").read_text(encoding="utf-8").splitlines()
    return [{column: cell for column, cell in row.items() if cell} for row in csv.DictReader(lines)]
