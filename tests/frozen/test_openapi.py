"""A client written against a released OpenAPI document keeps working."""

import json
import re
from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest

from tests.frozen.seeing import HERE, load, lost
from tests.frozen.test_frozen import CHECKSUMS

PROSE = {"description", "summary", "title", "examples"}


def without_prose(part):
    if isinstance(part, list):
        return [without_prose(each) for each in part]
    if not isinstance(part, dict):
        return part
    # A field that happens to be called `title` has a schema for its value.
    return {key: without_prose(value) for key, value in part.items() if key not in PROSE or isinstance(value, dict)}


def sent_shapes(document):
    return shapes_in(document, "requestBody")


def replied_shapes(document):
    return shapes_in(document, "responses")


def shapes_in(document, part):
    schemas, found = document["components"]["schemas"], set()
    waiting = [operation.get(part) for path in document["paths"].values() for operation in path.values()]
    while waiting:
        named = set(re.findall(r"#/components/schemas/([^\"]+)", json.dumps(waiting.pop()))) - found
        found |= named
        waiting += [schemas[name] for name in named]
    return found


def choices(shape, document):
    if "$ref" in shape:
        return choices(document["components"]["schemas"][shape["$ref"].rpartition("/")[2]], document)
    return [each for part in shape["anyOf"] for each in choices(part, document)] if "anyOf" in shape else [shape]


def has_only_more_choices(path, then, now):
    """Return whether a shape has become one of several, as when another scenario comes to share a route."""
    if path[-1] not in ("$ref", "anyOf"):
        return False
    old, new = (choices(reduce(getitem, path[:-1], document), document) for document in (then, now))
    return all(any(not any(lost(one, other)) for other in new) for one in old)


def breaks(then, now):
    then, now = without_prose(then), without_prose(now)
    found = [path for path, _then, _now in lost(then, now) if not has_only_more_choices(path, then, now)]
    # A request may need less than it did.
    eased = {("components", "schemas", name, "required") for name in sent_shapes(then) - replied_shapes(then)}
    found = [path for path in found if path not in eased and path[-2:] != ("requestBody", "required")]
    old, new = then["components"]["schemas"], now["components"]["schemas"]
    for name in sent_shapes(then) & new.keys():
        found += [
            (name, field) for field in new[name].get("required", ()) if field not in old[name].get("required", ())
        ]
    return found


@pytest.mark.parametrize("release", CHECKSUMS)
def test_the_api_has_only_grown(client, release):
    assert breaks(load(HERE / release / "openapi.json.gz"), client.get("/api/v1/schema/").json()) == []


def test_a_lost_field_and_a_newly_needed_one_are_breaks_and_an_optional_one_is_none():
    then = load(HERE / "1" / "openapi.json.gz")
    now = deepcopy(then)
    schemas = now["components"]["schemas"]
    schemas["Book"]["properties"]["table"] = {"type": "integer"}
    assert breaks(then, now) == []
    schemas["Book"]["required"].append("table")
    del schemas["CommandView"]["properties"]["title"]
    assert breaks(then, now) == [("components", "schemas", "CommandView", "properties", "title"), ("Book", "table")]


def test_a_shape_that_is_swapped_for_another_is_a_break():
    then = load(HERE / "1" / "openapi.json.gz")
    now = deepcopy(then)
    now["components"]["schemas"]["Battles"]["properties"]["results"]["items"]["$ref"] = "#/components/schemas/Book"
    assert breaks(then, now) == [("components", "schemas", "Battles", "properties", "results", "items", "$ref")]
