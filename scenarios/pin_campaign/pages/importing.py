"""The preview of an uploaded or pasted list, which asks what its unknown categories mean."""

from collections.abc import Mapping, Sequence
from typing import Any

from scenarios.pin_campaign.battle_view import battle_view
from scenarios.pin_campaign.lists import access, categories, filing
from scenarios.pin_campaign.lists.force import ListUnit
from scenarios.pin_campaign.lists.tables import BattleGroup
from scenarios.pin_campaign.pack import Pack
from scenarios.pin_campaign.pages.list_rows import Row, as_units, typed_rows
from scenarios.pin_campaign.pages.lists import seat_asked
from scenarios.pin_campaign.state import State
from scenarios.showing import Ask, Context


def preview(ask: Ask[State]) -> Context | None:
    found, state = seat_asked(ask), ask.state
    if not found or not access.holds(state, *found, ask.viewer):
        return None
    (battle, role), pack = found, state.pack
    shown, own = battle_view(state, battle, ask.viewer), state.secret(battle, role)
    rows = [_from_sheet(pack, row) for row in ask.rows] or typed_rows(ask.typed)
    groups = filing.groups_for(state, battle, role)
    chosen = next((group for group in groups if group.id == ask.text("group")), None)
    group = chosen or min(groups, key=lambda each: len(_unknown(pack, each, rows)))
    unknown, placer = _unknown(pack, group, rows), categories.Placer(pack, group)
    return {
        "battle": shown,
        "seat": shown.seats[role],
        "groups": groups,
        "group": group,
        "rows": [(row, placer.category(str(row["category"]))) for row in rows],
        "total": sum(unit.points for unit in as_units(rows)),
        "unknown": [(word, _meanings(ask).get(word)) for word in unknown],
        "choices": categories.every(pack, group),
        "revision": own.revision,
        "saved": len(own.force.units) if own.force else 0,
    }


def _from_sheet(pack: Pack, row: Mapping[str, Any]) -> Row:
    """A unit with an award that grants units belongs to that award, whatever else it is."""
    award = pack.award.get(row["award"] or "")
    unit = {name: row[name] for name in ListUnit.model_fields if row[name] is not None}
    return unit | ({"category": award.id} if award and award.grant else {})


def _word(row: Row) -> str:
    """Units with no category at all are asked about one by one."""
    return str(row["category"] or row["name"])


def _unknown(pack: Pack, group: BattleGroup, rows: Sequence[Row]) -> list[str]:
    placer = categories.Placer(pack, group)
    return list(dict.fromkeys(_word(row) for row in rows if placer.category(str(row["category"])) is None))


def _meanings(ask: Ask[State]) -> dict[str, Any]:
    answers = (each for each in ask.group("meaning").values() if isinstance(each, Mapping))
    return {str(each.get("word")): each["is"] for each in answers if "is" in each}


def read(ask: Ask[State]) -> Mapping[str, Any]:
    meanings, found = _meanings(ask), seat_asked(ask)
    units = [row | {"category": meanings.get(_word(row), row["category"])} for row in typed_rows(ask.typed)]
    saved = found and access.holds(ask.state, *found, ask.viewer) and ask.state.secret(*found).force
    kept = [unit.model_dump() for unit in saved.units] if saved and ask.text("keep") else []
    rest = {name: value for name, value in ask.typed.items() if name not in ("meaning", "keep")}
    return rest | {"units": [*kept, *units]}
