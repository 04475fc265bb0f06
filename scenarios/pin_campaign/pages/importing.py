"""Gives the preview of an uploaded list its battle groups and categories, and makes an action of what is accepted."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from scenarios.battles.pages import seat_asked
from scenarios.core.presentation import Ask, Context
from scenarios.pin_campaign.force_list import ForceList, ListUnit
from scenarios.pin_campaign.list_tables import BattleGroup
from scenarios.pin_campaign.lists import access, categories, earlier, filing
from scenarios.pin_campaign.pack import Pack
from scenarios.pin_campaign.pages.list_rows import Row, as_units, priced, typed_rows
from scenarios.pin_campaign.state import State
from scenarios.pin_campaign.views.battle_view import battle_view


def preview(ask: Ask[State]) -> Context | None:
    found, state = seat_asked(ask), ask.state
    if not found or not access.holds(state, *found, ask.viewer):
        return None
    (battle, role), pack = found, state.pack
    shown, own = battle_view(state, battle, ask.viewer), state.secret(battle, role)
    uploading = bool(ask.text("uploading"))
    rows = [_from_sheet(pack, row) for row in ask.rows]
    unsaved = _carried(ask) or (_in_the_builder(ask, own.force) if uploading else [])
    groups = filing.groups_for(state, battle, role)
    chosen = next((group for group in groups if group.id == ask.text("group")), None)
    group = chosen or min(groups, key=lambda each: _unplaced(ask, each, rows))
    return {
        "battle": shown,
        "seat": shown.seats[role],
        "groups": groups,
        "group": group,
        "next": f"battles/{battle.id}/list/?role={role}",
        "sheet_template": "pin_campaign/import.html",
        "sheet_details": ("armour", "gun", "traits", "award"),
        "unknown": _unknown(ask, group, rows),
        "choices": categories.every(pack, group),
        # The builder's, so that a list which was saved from elsewhere meanwhile is not replaced unseen.
        "revision": own.revision if ask.text("refused") else ask.text("revision") or own.revision,
        "unsaved": unsaved,
        "keeping": bool(unsaved) if uploading else bool(ask.text("keep")),
        "saved": len(own.force.units) if own.force else 0,
    }


def _in_the_builder(ask: Ask[State], saved: ForceList | None) -> list[Row]:
    """Return the rows that were on the screen when he uploaded, unless they are just those that are saved."""
    rows = typed_rows(ask.typed, earlier.own_lists(ask).units)
    return [] if saved and Counter(as_units(rows)) == Counter(saved.units) and len(rows) == len(saved.units) else rows


def _carried(ask: Ask[State]) -> list[Row]:
    return typed_rows({"units": ask.typed.get("unsaved")})


def _from_sheet(pack: Pack, row: Mapping[str, Any]) -> Row:
    """Return a spreadsheet's row as a unit. If its award grants units, that award is its category."""
    award = pack.award.get(row["award"] or "")
    unit = {name: row[name] for name in ListUnit.model_fields if row[name] is not None}
    return unit | ({"category": award.id} if award and award.grant else {})


def _word(row: Row) -> str:
    """Return the word to ask about: the row's category, or its name if it has none."""
    return str(row["category"] or row["name"])


def _unknown(ask: Ask[State], group: BattleGroup, rows: Sequence[Row]) -> list[Context]:
    """Return each word that is no category of this group, with what he says it means, or else said last time."""
    finder, meanings = categories.CategoryFinder(ask.state.pack, group), _meanings(ask)
    found = {}
    for row, read in zip(rows, ask.rows, strict=True):
        if finder.category(str(row["category"])) is None:
            before = next((each.id for word in read["remembered"] if (each := finder.category(word))), "")
            text, word = read["category_text"] or row["name"], _word(row)
            found[word] = {"word": word, "text": text, "before": before, "meaning": meanings.get(word, before)}
    return list(found.values())


def _unplaced(ask: Ask[State], group: BattleGroup, rows: Sequence[Row]) -> tuple[int, int]:
    unknown = _unknown(ask, group, rows)
    return sum(not each["before"] for each in unknown), len(unknown)


def _meanings(ask: Ask[State]) -> dict[str, str]:
    answers = (each for each in ask.group("meaning").values() if isinstance(each, Mapping))
    return {str(each.get("word")): str(each.get("is", "")) for each in answers}


def read(ask: Ask[State]) -> Mapping[str, Any]:
    meanings, found = _meanings(ask), seat_asked(ask)
    rows = (_from_sheet(ask.state.pack, row) for row in ask.rows)
    units = [row | {"category": meanings.get(_word(row)) or row["category"]} for row in rows]
    saved = found and access.holds(ask.state, *found, ask.viewer) and ask.state.secret(*found).force
    kept = priced(_carried(ask)) if ask.text("keep") else []
    if saved and ask.text("keep") and not kept:
        kept = [unit.model_dump() for unit in saved.units]
    rest = {name: value for name, value in ask.typed.items() if name not in ("meaning", "keep", "unsaved")}
    return rest | {"units": [*kept, *units]}
