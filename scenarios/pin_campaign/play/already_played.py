"""P3: booking and reporting in one step, for those who open the page only after the game."""

from collections.abc import Iterator
from functools import reduce

from scenarios.battles import answering
from scenarios.core.contract import Dice
from scenarios.core.i18n import _
from scenarios.core.messages import Event, Objection
from scenarios.core.people import Viewer
from scenarios.pin_campaign import awards
from scenarios.pin_campaign.apply.campaign import apply
from scenarios.pin_campaign.lists import filing
from scenarios.pin_campaign.messages.actions import AlreadyPlayed
from scenarios.pin_campaign.pack import ROLES, Both, both
from scenarios.pin_campaign.play import battle_terms, booking, joining, results
from scenarios.pin_campaign.state import Award, Battle, Command, State


def bringable(state: State, command: Command) -> tuple[Award, ...]:
    """Return the awards that a command can have brought. Unrolled espionage cannot have been used, so it is kept."""
    free = awards.to_bring(state, command)
    return tuple(award for award in free if award.sabotage or not state.award[award.kind].espionage)


def as_fought(state: State, action: AlreadyPlayed, actor: Viewer) -> Battle:
    """Return the battle as the action describes it. `state` must already have any jump-off."""
    commands = booking.commands_in(state, action, actor)
    brought = both(lambda role: tuple(a for a in bringable(state, commands[role]) if a.id in action.brought))
    kind, points = booking.kind_of(state, action, commands.invader), action.points or state.rules.points
    terms = battle_terms.terms_for(state, commands, kind, action.town, points, brought)
    return Battle(
        id=state.next_battle,
        bound=state.bound,
        terms=terms.but(fielded=Both(invader=action.invader_fielded, pole=action.pole_fielded)),
        partners=Both(invader=action.invader_partners, pole=action.pole_partners),
        sabotage=both(lambda role: next((a.sabotage for a in brought[role] if a.sabotage), None)),
    )


def check(state: State, action: AlreadyPlayed, actor: Viewer) -> Iterator[Objection]:
    if action.jump_off and jump_off(state, action, actor):
        invader = booking.commands_in(state, action, actor).invader
        yield from joining.against_jump_off(state, invader, action.jump_off, "jump_off")
        state = apply(state, joining.jumped_off(state, invader, action.jump_off))
    yield from booking.against_pairing(state, action, actor)
    battle = as_fought(state, action, actor)
    if set(action.brought) - {award.id for role in ROLES for award in battle.terms.brought[role]}:
        text = _("One of those awards is not held, or is reserved for another battle.")
        yield Objection("state", "P15", text, "brought")
    yield from results.against_result(state, battle, action.result.as_result())
    yield from filing.against_missing_lists(state, battle, actor)
    yield from answering.against_settling(state, battle, action.confirm, actor)


def jump_off(state: State, action: AlreadyPlayed, actor: Viewer) -> list[Event]:
    """Return the jump-off's event. There is none if the invader nominated that town while the form was open."""
    invader = booking.commands_in(state, action, actor).invader
    made = [pin.town for pin in state.pins_of(invader.id) if pin.jump_off]
    if not action.jump_off or action.jump_off in made:
        return []
    return [joining.jumped_off(state, invader, action.jump_off).but(by_opponent=actor.player == action.pole)]


def decide(state: State, action: AlreadyPlayed, actor: Viewer, dice: Dice) -> Iterator[Event]:
    jumped = jump_off(state, action, actor)
    yield from jumped
    state = reduce(apply, jumped, state)
    battle = as_fought(state, action, actor)
    yield from booking.booked(state, action, battle.terms, dice)
    yield from results.reported(state, battle, action.result.as_result(), action.confirm, actor)
