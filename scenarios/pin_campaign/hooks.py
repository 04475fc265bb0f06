"""A pin campaign's secrets, reopening it, and changing its house rules."""

from collections.abc import Iterator
from typing import Any

from scenarios.battles.closing import against_last
from scenarios.common.events import HouseRuleChanged
from scenarios.common.hooks import Hooks
from scenarios.core.i18n import _, gettext_noop, listed
from scenarios.core.messages import Event
from scenarios.core.people import Viewer
from scenarios.core.presentation import Line
from scenarios.pin_campaign.lists import view as lists
from scenarios.pin_campaign.messages.events import BoundOpened
from scenarios.pin_campaign.pack import ROLES, Role
from scenarios.pin_campaign.play import negation
from scenarios.pin_campaign.state import Battle, State

MOST_BOUNDS = 1000


def _secrets(state: State, viewer: Viewer) -> Iterator[Line]:
    for battle in state.tonight:
        for role in ROLES if battle.unconfirmed else ():
            yield from _at_seat(state, battle, role, viewer)
    for own, target in negation.visible(state, viewer).items():
        terms, town = state.battles[own].terms, state.town_name(state.battles[target].terms.town)
        text = _(
            "{command} means to negate {town}", command=state.title(terms.commands.invader, viewer.names), town=town
        )
        yield Line(text=text, link=f"battles/{own}/")


def _at_seat(state: State, battle: Battle, role: Role, viewer: Viewer) -> Iterator[Line]:
    words = {
        "command": state.title(battle.terms.commands[role], viewer.names),
        "town": state.town_name(battle.terms.town),
    }
    if shown := lists.list_view(state, battle, role, viewer):
        detail = f"{shown.group_name}: {listed(unit.name for unit in shown.units)}."
        link = f"battles/{battle.id}/list/?role={role}"
        yield Line(text=_("The list of {command} for {town}", **words), detail=detail, link=link)
    for spying in lists.intelligence_views(state, battle, role, viewer):
        figures = [f"{name}: {figure}." for name, figure in spying.named_figures if figure is not None]
        rolled = spying.die and _("Rolled {die}.", die=spying.die)
        detail = " ".join(part for part in (rolled, *figures, spying.question, spying.answer) if part)
        link = f"battles/{battle.id}/#intelligence"
        yield Line(text=_("The intelligence of {command} at {town}", **words), detail=detail, link=link)


def _reopened(state: State) -> State:
    """Undo the ending. This comes before the next bound opens, which keeps only old battles that are owed a roll."""
    return state.but(ending=None, owed=state.unthrown, unthrown=())


def _on_reopening(state: State, reason: str) -> Iterator[Event]:
    bound = state.bound + 1
    yield BoundOpened(bound=bound)
    if state.is_last:
        last = bound if bound <= MOST_BOUNDS else None
        yield HouseRuleChanged(rule="last_bound", was=state.rules.last_bound, value=last, reason=reason)


def _reopening_means(state: State) -> Iterator[str]:
    yield _("Bound {old} stays closed, with its pins, and bound {new} opens.", old=state.bound, new=state.bound + 1)
    yield _("Any battle that the end called off stays so. It can be booked again, or entered as already played.")
    if state.unthrown:
        yield _("The dice that were still to be thrown are owed again.")
    if state.is_last and state.bound < MOST_BOUNDS:
        yield _("Bound {new} becomes the last. Change that house rule to play for longer.", new=state.bound + 1)


def _against_rule(state: State, rule: str, value: Any) -> str | None:
    if rule == "map":
        return _("The pins stand on this map, so it cannot be changed. Start a new campaign for another.")
    if rule == "last_bound":
        return against_last(state, value)
    # Whether anyone has chosen is secret, so it is enough that someone could have.
    if rule == "negation_costs_pin" and any(negation.rivals(state, battle) for battle in state.provisional):
        return _("Invaders may have chosen to negate in this bound, knowing the price. Close the bound first.")
    return None


_BOOKED = gettext_noop("Battles that are booked keep their terms.")
_UNCONFIRMED = gettext_noop("It applies to every result that has not been confirmed yet.")

HOOKS = Hooks[State](
    secret_kinds=gettext_noop("force lists, intelligence, and choices about pins that are not yet revealed"),
    secrets=_secrets,
    joining_tells=lambda state: state.next_battle > 1,
    reopened=_reopened,
    on_reopening=_on_reopening,
    reopening_means=_reopening_means,
    against_rule=_against_rule,
    rule_notes={
        "points": _BOOKED,
        "advance": _BOOKED,
        "poles_against_own_side": _BOOKED,
        "blitzkrieg_returns": _UNCONFIRMED,
        "winning_draw_counts": _UNCONFIRMED,
        "lists_required": gettext_noop("It applies to every battle that has not been reported yet."),
        "mechanised": gettext_noop("Claims that have been made stand. Lists for unfought battles are judged by it."),
        "winner_by": gettext_noop("The standings are ranked by it at once, counting every battle so far."),
    },
)
