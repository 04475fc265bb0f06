"""Offers a latecomer who has no opponent a partner's seat, on the pairing form of any ruleset."""

from collections.abc import Callable, Sequence
from typing import Any

from scenarios.battles.phrases import G
from scenarios.battles.seats import speaks_for
from scenarios.battles.state import B
from scenarios.core.i18n import _
from scenarios.core.messages import Objection, Refusal
from scenarios.core.presentation import Ask


def seats_for(
    ask: Ask[G],
    player: int,
    present: Sequence[int],
    misfit: Callable[[G, B, Any, int], tuple[int, ...] | None],
    changed: Callable[[Ask[G], B], bool],
    label: Callable[[Ask[G], B, Any], str],
) -> list[dict[str, Any]]:
    """Return the seats at tonight's unfought battles that a latecomer could share, the best first.

    `changed` says whether a partner may have left a battle. Such a table is never proposed, as he has seen one list.
    The umpire is offered no seat for himself, since it would show him that side's list.
    """
    state = ask.state
    ranked = [
        ((changed(ask, battle), cost), battle, role)
        for battle in (state.tonight if player != ask.viewer.player else ())
        if battle.status == "booked" and all(state.leader(battle, role) in present for role in battle.ROLES)
        for role in battle.ROLES
        if speaks_for(state, battle, role, ask.viewer) and (cost := misfit(state, battle, role, player)) is not None
    ]
    return [
        {
            "value": f"{battle.id}:{role}:{len(state.players_at(battle, role)) - 1}",
            "label": label(ask, battle, role),
            "changed": has_changed,
        }
        for (has_changed, _cost), battle, role in sorted(ranked, key=lambda seat: seat[0])
    ]


def chosen_seat(ask: Ask[G], player: int) -> tuple[Any, Any, str]:
    """Return the battle and the role that were posted for a latecomer, and how many partners the form saw there."""
    number, role, was = [*str(ask.group("seat").get(str(player), "")).split(":"), "", ""][:3]
    battle = next((each for each in ask.state.tonight if str(each.id) == number), None)
    if battle is None or role not in battle.ROLES:
        raise Refusal(Objection("input", None, _("Choose whose partner he is to be.")))
    return battle, role, was
