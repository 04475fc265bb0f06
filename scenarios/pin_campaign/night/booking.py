"""Booking a whole night. Each battle is judged by the same rules as if it were booked alone."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial, reduce

from scenarios.battles.night import against_doubling_up
from scenarios.core.contract import Dice
from scenarios.core.i18n import _
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import SYSTEM, Viewer
from scenarios.pin_campaign import seats
from scenarios.pin_campaign.apply import turnout
from scenarios.pin_campaign.apply.campaign import apply
from scenarios.pin_campaign.messages.actions import Book
from scenarios.pin_campaign.messages.events import BattleBooked, Fight, PartnersNamed
from scenarios.pin_campaign.messages.night import BookNight, NightBattle, NightBooked
from scenarios.pin_campaign.pack import ROLES, Both
from scenarios.pin_campaign.play import battle_terms, booking, ground, joining
from scenarios.pin_campaign.state import State


def alone(battle: NightBattle) -> Book:
    return Book.model_validate(battle.model_dump(exclude={"jump_off"}))


def people_in(battle: NightBattle) -> set[int]:
    return {battle.invader, battle.pole, *battle.invader_partners, *battle.pole_partners}


def pencil(state: State, action: Book, actor: Viewer) -> Iterator[Event]:
    """Yield the events of a pencilled booking, which brings no award and so rolls no die."""
    commands = booking.commands_in(state, action, actor)
    kind = booking.kind_of(state, action, commands.invader)
    terms = battle_terms.terms_for(state, commands, kind, action.town, state.rules.points, Both(invader=(), pole=()))
    fight = Fight(id=state.next_battle, town=terms.town, commands=terms.commands)
    yield BattleBooked(battle=fight, terms=terms)
    for role, partners in zip(ROLES, (action.invader_partners, action.pole_partners), strict=True):
        if partners:
            yield PartnersNamed(battle=fight, role=role, partners=partners)


def pencilled_in(state: State, action: Book, actor: Viewer) -> State:
    return reduce(apply, pencil(state, action, actor), state)


def check(state: State, action: BookNight, actor: Viewer) -> Iterator[Objection]:
    if not actor.umpire:
        yield Objection("who", "P3", _("Only the umpire books a whole night. You can book your own battle."))
    elif action.bound not in (None, state.bound):
        yield Objection("state", "P4", _("The bound has closed since these pairings were made. Pair the night again."))
    elif not action.battles and set(action.present) in (set(), set(state.present)):
        yield Objection("input", None, _("There is nothing to book. Give an invader an opponent."))
    else:
        yield from against_present(state, action.present, actor)
        if not action.double_up:
            seated = (player for battle in action.battles for player in sorted(people_in(battle)))
            yield from against_doubling_up(seated, actor.names, None)
        yield from _against_battles(state, action, actor)


def against_present(state: State, present: tuple[int, ...], actor: Viewer) -> Iterator[Objection]:
    for player in dict.fromkeys(present):
        if not state.defending(player):
            text = _("{name} has not taken a side yet.", name=actor.names[player].name)
            yield Objection("input", "P1", text, "present")
        elif not state.plays(player):
            text = _("{name} has left the campaign.", name=actor.names[player].name)
            yield Objection("state", "P1", text, "present")


def _against_battles(state: State, action: BookNight, actor: Viewer) -> Iterator[Objection]:
    """Yield the objections to every battle. One that cannot stand is left out, and the rest are judged without it."""
    fallen = set()
    for step in (_try_jump_off, _try_battle):
        for at, battle in enumerate(action.battles):
            if at in fallen:
                continue
            try:
                objections, after = step(state, battle, actor)
            except Refusal as refusal:
                objections, after = list(refusal.objections), state
            yield from (replace(each, field=f"battles.{at}.{each.field or 'invader'}") for each in objections)
            if all(each.waivable for each in objections):
                state = after
            else:
                fallen.add(at)


def _try_jump_off(state: State, battle: NightBattle, actor: Viewer) -> tuple[list[Objection], State]:
    if battle.jump_off is None:
        return [], state
    command = seats.invader_command(state, battle.invader, actor, "invader")
    objections = list(joining.against_jump_off(state, command, battle.jump_off, "jump_off"))
    return objections, apply(state, joining.jumped_off(state, command, battle.jump_off))


def _try_battle(state: State, battle: NightBattle, actor: Viewer) -> tuple[list[Objection], State]:
    invader = seats.invader_command(state, battle.invader, actor, "invader")
    proposed = [battle.town] == ground.counter_targets(state, invader)[:1]
    objections = list(booking.check_book(state, alone(battle), actor, proposed=proposed))
    return objections, pencilled_in(state, alone(battle), actor)


def book(state: State, action: BookNight, actor: Viewer, dice: Dice) -> Iterator[Event]:
    return events(state, action, actor, partial(booking.book, dice=dice))


def events(
    state: State, action: BookNight, actor: Viewer, book_one: Callable[[State, Book, Viewer], Iterable[Event]]
) -> Iterator[Event]:
    for battle in action.battles:
        if battle.jump_off:
            command = seats.invader_command(state, battle.invader, actor, "invader")
            jumped = joining.jumped_off(state, command, battle.jump_off)
            state = apply(state, jumped)
            yield jumped
    for battle in action.battles:
        booked = list(book_one(state, alone(battle), actor))
        state = reduce(apply, booked, state)
        yield from booked
    present = set(action.present or state.present).union(*map(people_in, action.battles))
    idle = turnout.sitting_out(state, present)
    yield NightBooked(
        present=tuple(sorted(present)), battles=len(action.battles), sitting_out=idle, ahead=actor is SYSTEM
    )
