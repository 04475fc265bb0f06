"""P23 and P25: the limits that are changed or claimed in the open."""

from collections.abc import Iterator

from scenarios.battles.seats import own_battle, speaks_for
from scenarios.core.contract import Dice
from scenarios.core.i18n import _, listed
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import Viewer
from scenarios.pin_campaign.list_tables import LONGEST_CLASS, ClassOrder
from scenarios.pin_campaign.lists import restrictions
from scenarios.pin_campaign.messages.events import Fight
from scenarios.pin_campaign.messages.list_actions import ClaimMechanised, LiftLimit, OrderClasses
from scenarios.pin_campaign.messages.list_events import ClassesOrdered, LimitLifted, MechanisedClaimed
from scenarios.pin_campaign.state import Battle, State


def _umpire(actor: Viewer) -> None:
    if not actor.umpire:
        raise Refusal(Objection("who", "P23", _("Only the umpire changes the limits.")))


def check_lift(state: State, action: LiftLimit, actor: Viewer) -> Iterator[Objection]:
    _umpire(actor)
    if action.limit not in (known := restrictions.limits(state.pack)):
        yield Objection("input", "P23", _("The limits are {limits}.", limits=listed(known)), "limit")
    elif action.from_bound is not None and action.from_bound < state.bound:
        yield Objection("state", "P23", _("Bound {bound} is closed.", bound=action.from_bound), "from_bound")
    elif action.lifted == (action.limit in state.lifted):
        yield Objection("state", "P23", _("That has been done already."))


def lift(state: State, action: LiftLimit, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield LimitLifted(limit=action.limit, from_bound=(action.from_bound or state.bound) if action.lifted else None)


def check_order(state: State, action: OrderClasses, actor: Viewer) -> Iterator[Objection]:
    _umpire(actor)
    rules = state.pack.lists
    for field, given, needed in (
        ("armour", action.armour, {rules.best_armour}),
        ("guns", action.guns, {rules.best_vehicle_gun, rules.best_gun}),
    ):
        needed -= {""}
        if len(set(given)) != len(given) or not needed <= set(given):
            among = _("Name each class once, with {needed} among them.", needed=listed(sorted(needed)))
            yield Objection("input", "P23", among if needed else _("Name each class once."), field)
        elif not all(name.isprintable() and len(name) <= LONGEST_CLASS for name in given):
            yield Objection("input", "P23", _("A class is up to {most} letters or digits.", most=LONGEST_CLASS), field)


def order(state: State, action: OrderClasses, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield ClassesOrdered(classes=ClassOrder(armour=action.armour, guns=action.guns))


def check_claim(state: State, action: ClaimMechanised, actor: Viewer) -> Iterator[Objection]:
    battle, _seat = own_battle(state, action.battle, actor)
    if not speaks_for(state, battle, "pole", actor):
        yield Objection("who", "P25", _("The mechanised group is the defender's to claim."))
    elif state.rules.mechanised == "free":
        yield Objection("state", "P25", _("In this campaign mechanised groups need no claim."))
    elif battle.status != "booked" or battle.locked.pole:
        yield Objection("state", "P25", _("The claim cannot change once the list is locked or the result is in."))
    elif battle.mechanised == action.claimed:
        yield Objection("state", "P25", _("That has been done already."))
    elif action.claimed and (text := _taken(state, battle)):
        yield Objection("state", "P25", text, waivable=True)


def _taken(state: State, battle: Battle) -> str:
    pole, claims = state.commander(battle, "pole"), [other for other in state.tonight if other.mechanised]
    if state.rules.mechanised == "per_command":
        used = pole.mechanised_used or any(other.terms.commands.pole == pole.id for other in claims)
        return _("This command has had its one mechanised group.") if used else ""
    towns = listed(state.town_name(other.terms.town) for other in claims)
    return _("This bound's mechanised group is claimed already, for {town}.", town=towns) if claims else ""


def claim(state: State, action: ClaimMechanised, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield MechanisedClaimed(battle=Fight.of(state.battles[action.battle]), role="pole", claimed=action.claimed)
