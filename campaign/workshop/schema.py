"""The JSON Schema of a pack's file."""

import json
from functools import cache

from campaign.workshop.rules import AUTHORING, PINS
from scenarios.core.authoring.form import format_of
from scenarios.registry import SCENARIOS


@cache
def published(scenario: str = PINS) -> str:
    pack_type = SCENARIOS[scenario].pack_type
    schema, title = pack_type.model_json_schema(), f"{AUTHORING[scenario].title}, format {format_of(pack_type)}"
    schema["properties"]["$schema"] = {"type": "string", "description": "For an editor. It is ignored."}
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title}
    return json.dumps(head | schema | head, indent=1, ensure_ascii=False) + "\n"
