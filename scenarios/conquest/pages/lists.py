"""Q16: writing, uploading and reading a seat's force list."""

from collections.abc import Mapping
from typing import Any

from scenarios.battles.lists import bar, unpriced
from scenarios.battles.pages import seat_asked
from scenarios.conquest.play import lists
from scenarios.conquest.state import LONGEST_UNIT_NAME, State
from scenarios.conquest.views.battle_view import battle_view
from scenarios.conquest.views.own_lists import OwnArmyLists, own_lists
from scenarios.core.i18n import _
from scenarios.core.messages import Objection, Refusal
from scenarios.core.presentation import Ask, Context, whole_number

BLANK_ROWS = 5
"""How many empty rows a browser with no script is given at a time."""
Row = dict[str, str]


def _earlier(ask: Ask[State]) -> OwnArmyLists:
    return own_lists(ask) or OwnArmyLists(lists=(), units=())


def _typed_rows(ask: Ask[State], earlier: OwnArmyLists) -> list[Row]:
    """Return the rows as typed, for the rules to judge. A remembered name with no points fills in its own."""
    known = {unit.name.casefold(): str(unit.points) for unit in earlier.units}
    rows = []
    for row in ask.group("units").values():
        if isinstance(row, Mapping) and "remove" not in row:
            name, points = (text if isinstance(text := row.get(field), str) else "" for field in ("name", "points"))
            if name or points:
                rows.append({"name": name or _("Unnamed"), "points": points or known.get(name.casefold(), "")})
    return rows


def force_list(ask: Ask[State]) -> Context | None:
    state, found = ask.state, seat_asked(ask)
    if not found or not (state.rules.force_lists or found[0].lists):
        return None
    battle, role = found
    shown = battle_view(state, battle, ask.viewer)
    seat, holds = shown.seats[role], lists.sees(state, battle.seats[role].players, ask.viewer)
    editing = holds and battle.unconfirmed and not state.ended
    unsaved = ask.text("type") == "save_list" and "copy" not in ask.typed
    context = {"battle": shown, "seat": seat, "next": f"battles/{battle.id}/list/?role={role}", "editing": editing}
    # A list that was refused because the battle has moved on stays on the screen.
    if not (editing or (holds and unsaved)):
        return None if ask.text("uploading") or ask.rows else context
    earlier, revision = _earlier(ask), seat.list.revision if seat.list else 0
    saved = [{"name": unit.name, "points": str(unit.points)} for unit in seat.list.units] if seat.list else []
    rows = _typed_rows(ask, earlier) if unsaved else saved
    total = sum(whole_number(row["points"]) or 0 for row in rows)
    previewing = ask.rows and not ask.text("refused")
    return context | {
        "form": True,
        "rows": [row | {"n": n} for n, row in enumerate(rows)],
        "blank_rows": [{"n": len(rows) + n} for n in range(BLANK_ROWS)],
        "total": total,
        "bar": bar(total, 0, seat.allowance),
        "unsaved": rows != saved,
        # An upload keeps the form's revision, so that a list which was saved elsewhere is not replaced unseen.
        "revision": (previewing and ask.text("revision")) or revision,
        "keeping": rows != saved if ask.text("uploading") else bool(ask.text("keep")),
        "remembered": earlier.units,
        "earlier": [each for each in earlier.lists if each.key != f"{battle.id} {role}"],
        "sheet_template": "conquest/import.html",
    }


def _from_sheet(row: Mapping[str, Any]) -> dict[str, Any]:
    """Return a spreadsheet's row as a unit. Its points are the whole line's, so its count goes into its name."""
    count = f" × {row['count']}" if row["count"] > 1 else ""
    return {"name": row["name"][: LONGEST_UNIT_NAME - len(count)] + count, "points": row["points"]}


def read_list(ask: Ask[State]) -> Mapping[str, Any]:
    if ask.text("type") != "save_list":
        return ask.typed
    earlier = _earlier(ask)
    sent = {name: ask.typed[name] for name in ("type", "battle", "role", "revision") if name in ask.typed}
    if "copy" in ask.typed:
        for each in earlier.lists:
            if each.key == ask.text("copy"):
                return sent | {"units": [unit.model_dump() for unit in each.units]}
        raise Refusal(Objection("state", "Q16", _("That list is no longer among your earlier ones. Choose again.")))
    rows = _typed_rows(ask, earlier) if ask.text("keep") or not ask.rows else []
    if missing := [row["name"] for row in rows if not row["points"]]:
        raise Refusal(Objection("input", "Q16", unpriced(name)) for name in missing)
    return sent | {"units": [*rows, *map(_from_sheet, ask.rows)]}


def shortfall(ask: Ask[State]) -> str | None:
    """Return a warning if the list that was saved is too large."""
    found = seat_asked(ask) if ask.text("type") == "save_list" else None
    force = found and lists.shown(ask.state, *found, ask.viewer)
    if found and force and (over := force.total - found[0].seats[found[1]].allowance) > 0:
        return _("Saved, but it is {over:,} points over the allowance.", over=over)
    return None
