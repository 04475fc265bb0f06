"""Reads a BattleScribe or New Recruit roster, in XML or JSON, as a table with a column for each currency."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from campaign.files.text import encoding_of
from campaign.files.unpacking import LONGEST_CELL, MOST_COLUMNS, MOST_LINES, MOST_ROSTER, Lines, Refused

Node = dict[str, Any]
POINTS = re.compile(r"pts?\.?|points?|point\(s\)", re.IGNORECASE)


def tables(data: bytes) -> dict[str, Lines]:
    if len(data) > MOST_ROSTER:
        raise Refused("unpacked")
    roster = _roster(data.decode(encoding_of(data), "replace").strip("\ufeff\x1a \t\r\n"))
    units = [(each, _costs(each, within=True)) for each in _units(roster)]
    currencies = list(dict.fromkeys(name for _unit, costs in units for name, cost in costs.items() if cost))
    rows = [
        [_name(unit), _category(unit), str(unit.get("number", 1)), *_figures(costs, currencies)]
        for unit, costs in units
    ]
    if len(rows) >= MOST_LINES or len(currencies) > MOST_COLUMNS // 2:
        raise Refused("unpacked")
    lines = [(0, ["Name", "Category", "Count", *currencies], "")]
    lines += [(number, [cell[:LONGEST_CELL] for cell in row], "selection") for number, row in enumerate(rows, 1)]
    if (stated := _costs(roster, within=False)).keys() & {"Points", *currencies[:1]}:
        lines.append((len(lines), ["Total", "", "", *_figures(stated, currencies)], "total"))
    return {"": lines}


def _roster(text: str) -> Node:
    if text.startswith("<"):
        root = fromstring(text, forbid_dtd=True)
        found = _node(root) if _tag(root) == "roster" else None
    else:
        # One that was copied from a chat has a fence around it.
        found = json.JSONDecoder().raw_decode(text, text.find("{"))[0].get("roster")
    if not isinstance(found, dict):
        raise Refused("document")
    return found


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _node(element: Element) -> Node:
    """Return an element as the JSON has it, with attributes as keys and wrappers as lists."""
    return element.attrib | {_tag(wrapper): [_node(each) for each in wrapper] for wrapper in element}


def _units(holder: Node) -> Iterator[Node]:
    for force in holder.get("forces", ()):
        yield from force.get("selections", ())
        yield from _units(force)


def _costs(node: Node, *, within: bool) -> dict[str, Decimal]:
    """Add up a node's costs by currency, `within` all that it holds if asked. Each is already times its `number`."""
    found = defaultdict[str, Decimal](Decimal)
    for cost in node.get("costs", ()):
        name = str(cost.get("name", "")).strip()[:40]
        found["Points" if POINTS.fullmatch(name) else name] += Decimal(str(cost.get("value", 0)))
    for held in node.get("selections", ()) if within else ():
        for name, value in _costs(held, within=True).items():
            found[name] += value
    return found


def _figures(costs: dict[str, Decimal], currencies: list[str]) -> list[str]:
    return [f"{float(costs[name]):.4f}".removesuffix(".0000") if name in costs else "" for name in currencies]


def _name(unit: Node) -> str:
    return str(unit.get("customName") or unit.get("name", ""))


def _category(unit: Node) -> str:
    primary = (each for each in unit.get("categories", ()) if each.get("primary") in (True, "true"))
    return next((str(each.get("name", "")) for each in primary), "")
