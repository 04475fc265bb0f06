"""P14: an invader gives up his pin to cancel a rival's."""

from collections.abc import Iterator

from scenarios.battles.seats import find_battle
from scenarios.core.contract import Dice
from scenarios.core.i18n import _
from scenarios.core.messages import Event, Objection
from scenarios.core.people import Viewer
from scenarios.pin_campaign import seats
from scenarios.pin_campaign.messages.actions import Negate
from scenarios.pin_campaign.messages.events import Fight, NegationChosen, PinNegated
from scenarios.pin_campaign.state import Battle, State


def invaders_gains(state: State) -> list[Battle]:
    return [battle for battle in state.provisional if battle.claim and battle.claim.side != state.defender]


def rivals(state: State, battle: Battle) -> list[Battle]:
    """Return the battles whose pins the winner of this one could cancel."""
    gains, side = invaders_gains(state), state.commander(battle, "invader").side
    if all(gain.id != battle.id for gain in gains):
        return []
    return [gain for gain in gains if state.commander(gain, "invader").side != side]


def visible(state: State, viewer: Viewer) -> dict[int, int]:
    """Return the negations that this viewer may see. This is their only way out."""
    return {
        own: target
        for own, target in state.negations.items()
        if seats.sees_negation_of(state, state.commander(state.battles[own], "invader"), viewer)
    }


def may_be_hidden(state: State, side: str, viewer: Viewer) -> bool:
    """Return whether a side could have chosen a negation that this viewer cannot see. It does not say if one was."""
    choosers = (state.commander(gain, "invader") for gain in invaders_gains(state) if rivals(state, gain))
    return any(each.side == side and not seats.sees_negation_of(state, each, viewer) for each in choosers)


def check(state: State, action: Negate, actor: Viewer) -> Iterator[Objection]:
    battle = find_battle(state, action.battle)
    invader = state.commander(battle, "invader")
    # An umpire who plays for a rival would be choosing for his own enemy, and could probe the secret.
    if not (actor.acts_for(invader.player) and seats.sees_negation_of(state, invader, actor)):
        text = _("Only the invader who won a pin can give it up, or an umpire who is not his enemy.")
        yield Objection("who", "P14", text)
    elif battle not in invaders_gains(state):
        yield Objection("state", "P14", _("That battle has no provisional pin to give up in this bound."))
    elif action.was not in (None, state.negations.get(battle.id, 0)):
        yield Objection("state", "P14", _("This choice has changed since you opened the page. Look again."))
    elif action.target is not None and action.target not in [each.id for each in rivals(state, battle)]:
        text = _("Only a pin that a rival invader has won in this bound can be negated.")
        yield Objection("state", "P14", text, "target")


def choose(state: State, action: Negate, actor: Viewer, dice: Dice) -> Iterator[Event]:
    target = None if action.target is None else Fight.of(state.battles[action.target])
    yield NegationChosen(battle=Fight.of(state.battles[action.battle]), target=target)


def at_close(state: State) -> Iterator[Event]:
    for own, target in sorted(state.negations.items()):
        yield PinNegated(
            battle=Fight.of(state.battles[own]),
            target=Fight.of(state.battles[target]),
            gave_up=state.rules.negation_costs_pin,
        )
