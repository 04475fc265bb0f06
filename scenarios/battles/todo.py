"""What a battle asks next of its players, and of the umpire."""

from collections.abc import Iterator, Sequence
from typing import Any

from scenarios.battles import desk
from scenarios.battles.phrases import G, Wording, link, names_at, one_tap
from scenarios.battles.state import B, BattleGame
from scenarios.core.i18n import _
from scenarios.core.people import Viewer
from scenarios.core.presentation import Todo


def at_table(wording: Wording[G, B], state: G, battle: B, viewer: Viewer) -> Todo | None:
    """Return what a battle asks of this viewer, if he has a seat at it."""
    role, names = state.seat(battle, viewer.player), names_at(state, battle, viewer)
    if role is None or not battle.unconfirmed:
        return None
    opens = Todo(type="report", title=wording.title(state, battle, names), button="", link=link(battle))
    if battle.cancel_asked_by == battle.opposite(role):
        enemy = wording.seat(state, battle, battle.opposite(role), viewer.names)
        return opens.but(type="cancel", detail=_("{command} asks to call it off.", command=enemy), button=_("Answer"))
    if state.deserted(battle):
        return opens.but(
            type="cancel",
            detail=_("One of its players has left. With no result, the close calls it off."),
            button=_("Call it off now"),
            action=one_tap("cancel", battle),
            or_button=_("Report the result"),
            or_link=link(battle, "report/"),
        )
    if battle.status == "booked":
        return opens.but(
            detail=wording.terms(state, battle, role, names),
            button=_("Report the result"),
            link=link(battle, "report/"),
            or_button=_("Briefing"),
            or_link=link(battle, "briefing/"),
        )
    if battle.status == "disputed":
        told = opens.but(detail=_("The result is disputed."), button=_("See the dispute"))
        advice = _("Agree on it and report it afresh, or ask an umpire who is not at your table.")
        return desk.with_second_umpire(told) if viewer.umpire else told.but(detail=f"{told.detail} {advice}")
    if role == battle.reported_by:
        return None
    return opens.but(
        type="confirm",
        detail=_("Reported: {result}.", result=wording.result(state, battle, names)),
        button=_("Confirm the result"),
        action=one_tap("confirm", battle),
        or_button=_("See the figures"),
    )


def disputes_to_settle(state: BattleGame[Any, Any], viewer: Viewer) -> Iterator[Todo]:
    for battle in state.tonight:
        if battle.status == "disputed" and not state.seat(battle, viewer.player):
            title = _("Settle the dispute over {battle}", battle=state.battle_name(battle))
            yield Todo(type="confirm", title=title, detail=battle.dispute, button=_("Settle it"), link=link(battle))


def leading_step(steps: Sequence[Todo]) -> Todo:
    """Return the umpire's first step, with the second as the other way to go."""
    first, *others = steps
    return first.but(or_button=others[0].button, or_link=others[0].link) if others else first


def booking(title: str, detail: str, button: str) -> Todo:
    played = _("We already played")
    return Todo(
        type="book", title=title, detail=detail, button=button, link="book/", or_button=played, or_link="played/"
    )
