"""The list builder, in a battle and on its own, and the umpire's limits."""

from collections.abc import Mapping
from typing import Any

from scenarios.battles.pages import seat_asked
from scenarios.core.i18n import _
from scenarios.core.messages import Action, Objection, Refusal
from scenarios.core.presentation import Ask, Context, whole_number
from scenarios.pin_campaign import awards, rules
from scenarios.pin_campaign.lists import access, earlier, filing, restrictions
from scenarios.pin_campaign.lists.view import visible_force
from scenarios.pin_campaign.messages import list_actions as a
from scenarios.pin_campaign.pack import Pack, Role, enemy_of
from scenarios.pin_campaign.pages import list_rows
from scenarios.pin_campaign.state import Battle, State
from scenarios.pin_campaign.views.battle_view import award_view, battle_view

USUAL_ALLOWANCE = 1000


def force_list(ask: Ask[State]) -> Context | None:
    if not (found := seat_asked(ask)):
        return None
    (battle, role), state, viewer = found, ask.state, ask.viewer
    shown, holds = battle_view(state, battle, viewer), access.holds(state, battle, role, viewer)

    def may(action: Action) -> bool:
        return rules.allowed(state, action, viewer)

    context = {
        "battle": shown,
        "seat": shown.seats[role],
        "enemy": shown.seats[enemy_of(role)],
        "may_unlock": may(a.UnlockList(battle=battle.id, role=role)),
        "may_approve": may(a.ApproveList(battle=battle.id, role=role)),
        "lines": lines_of(state, battle, role, ask),
    }
    editing = holds and battle.unconfirmed and not battle.locked[role] and not state.ended
    # A list that was refused because the battle has moved on stays on the screen.
    if editing or (holds and ask.text("type") == "save_list"):
        claim = a.ClaimMechanised(battle=battle.id, claimed=not battle.mechanised)
        context |= {"editing": editing, "may_claim": may(claim), **_editor(ask, battle, role)}
    return context


def lines_of(state: State, battle: Battle, role: Role, ask: Ask[State]) -> list[dict[str, Any]]:
    """Return a list's rows by category, for reading, or nothing if the viewer may not see it."""
    force = visible_force(state, battle, role, ask.viewer)
    if force is None:
        return []
    conditions = restrictions.Conditions(battle.allowance(role), state.pack.lists.classes)
    form = list_rows.builder(
        state.pack, state.pack.lists.group[force.group], [dict(u) for u in force.units], conditions
    )
    strays = [{"category": None, "rows": form["strays"]}] if form["strays"] else []
    return [*(section for section in form["sections"] if section["rows"]), *strays]


def _editor(ask: Ask[State], battle: Battle, role: Role) -> dict[str, Any]:
    state, own, before = ask.state, ask.state.secret(battle, role), earlier.own_lists(ask)
    groups = {group.id: group for group in filing.groups_for(state, battle, role)}
    side = state.commander(battle, role).side
    context = {
        "groups": groups.values(),
        "revision": own.revision,
        "remembered": before.units,
        "earlier": [
            (each, groups[each.group].name, sum(unit.points for unit in each.units))
            for each in before.lists
            if each.group in groups and (each.campaign, each.battle) != (None, battle.id)
        ],
        "playable": [award_view(state, card, side) for card in awards.playable(state, battle, role)],
    }
    group = groups.get(ask.text("group") or (own.force.group if own.force else ""))
    if group is None:
        return context
    unsaved = ask.text("type") == "save_list" and "copy" not in ask.typed
    saved = [dict(unit) for unit in own.force.units] if own.force else []
    rows = list_rows.typed_rows(ask.typed, before.units) if unsaved else saved
    form = list_rows.builder(state.pack, group, rows, access.conditions(state, battle, role))
    return context | {"builder": form, "unsaved": unsaved}


def read_list(ask: Ask[State]) -> Mapping[str, Any]:
    if ask.text("type") != "save_list":
        return ask.typed
    before, sent = earlier.own_lists(ask), {name: value for name, value in ask.typed.items() if name != "copy"}
    for each in before.lists:
        if ask.text("copy") == each.key:
            return sent | {"group": each.group, "units": [unit.model_dump() for unit in each.units], "copied": True}
    if "copy" in ask.typed:
        raise Refusal(Objection("state", "P26", _("That list is no longer among your earlier ones. Choose again.")))
    return sent | {"units": list_rows.priced(list_rows.typed_rows(ask.typed, before.units))}


def shortfall(ask: Ask[State]) -> str | None:
    """Return a notice if the list was saved, but its last change made locking or asking for approval impossible."""
    found = seat_asked(ask) if ask.text("type") == "save_list" else None
    if not found or not (judged := access.judgement(ask.state, *found)):
        return None
    if ask.text("then") == "lock" and not judged.legal:
        return _("Saved, but not locked, because it is not legal. {breach}", breach=judged.problems[0].text)
    if ask.text("then") == "ask_approval" and judged.legal:
        return _("Saved. It is legal, so the umpire was not asked. You can lock it.")
    return None


def calculator(pack: Pack, typed: Mapping[str, Any]) -> Context:
    allowance = whole_number(str(typed.get("allowance", USUAL_ALLOWANCE)))
    group, ticked = pack.lists.group.get(str(typed.get("group"))), typed.get("awards", ())
    useful = [row for row in pack.awards if row.grant or row.permits]
    held = [row.id for row in useful if row.id in ticked]
    context = {
        "sides": [(side, [each for each in pack.lists.groups if each.side == side.id]) for side in pack.side.values()],
        "allowance": typed.get("allowance", USUAL_ALLOWANCE),
        "bad_allowance": allowance is None,
        "awards": [(row, row.id in held) for row in useful],
    }
    if group is None:
        return context
    conditions = restrictions.Conditions(allowance or 0, pack.lists.classes, held)
    return context | {"builder": list_rows.builder(pack, group, list_rows.typed_rows(typed), conditions)}


def limits(ask: Ask[State]) -> Context:
    state = ask.state
    found = restrictions.limits(state.pack)
    return {
        "limits": [(limit, words, state.lifted.get(limit)) for limit, words in found.items()],
        "classes": state.classes or state.pack.lists.classes,
    }


def read_limits(ask: Ask[State]) -> Mapping[str, Any]:
    classes = {name: ask.text(name).replace(",", " ").split() for name in ("armour", "guns")}
    return {**ask.typed, **classes} if ask.text("type") == "order_classes" else ask.typed
