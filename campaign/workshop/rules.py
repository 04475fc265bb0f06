"""The scenarios that a club can make packs for, and which of them a pack belongs to."""

from typing import Any

from scenarios.core.authoring import Authoring
from scenarios.core.contract import Scenario
from scenarios.registry import SCENARIOS

AUTHORING: dict[str, Authoring] = {id: each.authoring for id, each in SCENARIOS.items() if each.authoring}
PINS, CONQUEST = "poland-1939", "conquest"


def scenario_of(pack: Any) -> Scenario[Any]:
    """Return the scenario whose packs have most of this one's fields. That scenario says what is wrong with it."""
    fields = set(pack) if isinstance(pack, dict) else set()
    if "scenario" in fields and isinstance(pack["scenario"], str) and pack["scenario"] in AUTHORING:
        return SCENARIOS[pack["scenario"]]
    return max((SCENARIOS[id] for id in AUTHORING), key=lambda each: len(fields & each.pack_type.model_fields.keys()))


def authoring_of(pack: Any) -> Authoring:
    return AUTHORING[scenario_of(pack).id]
