"""P4, P8 and P27: closing a bound, and ending the campaign."""

from collections.abc import Iterator
from functools import reduce

from scenarios.battles import closing
from scenarios.battles.actions import CloseBound, EndCampaign
from scenarios.core.contract import Dice
from scenarios.core.messages import Event
from scenarios.core.people import Viewer
from scenarios.pin_campaign.apply.campaign import apply
from scenarios.pin_campaign.messages.events import BoundClosed, BoundOpened, CampaignEnded, Fight, PinPlaced
from scenarios.pin_campaign.play import cancelling, negation, ranking, signposts
from scenarios.pin_campaign.state import OwedRoll, State


def pins_settled(state: State) -> list[Event]:
    """Return the events that settle the provisional pins: negations, then signposts, then every pin that is left."""
    events = list(negation.at_close(state))
    state = reduce(apply, events, state)
    moved = signposts.moved_pins(state)
    for battle in state.provisional:
        assert battle.claim
        events.append(PinPlaced(battle=Fight.of(battle), pin=moved.get(battle.id, battle.claim)))
    return events


def carries_over(state: State, roll: OwedRoll, *, ending: bool) -> bool:
    """Say whether an unthrown die is still owed after the close. Only an award's outlasts its battle."""
    battle = state.battles[roll.battle]
    return not ending and (roll.purpose == "award" or closing.fate_of(state, battle, ending=False) == "carried")


def close(state: State, action: CloseBound | EndCampaign, actor: Viewer, dice: Dice) -> Iterator[Event]:
    return closed(state, action, closing.deserted(state))


def closed(state: State, action: CloseBound | EndCampaign, deserted: set[int]) -> Iterator[Event]:
    settled, ending = pins_settled(state), isinstance(action, EndCampaign) or state.is_last
    yield from settled
    state = reduce(apply, settled, state)
    unfinished = closing.to_call_off(state, deserted, ending=ending)
    called_off = [event for battle, by in unfinished for event in cancelling.called_off(state, battle, by)]
    yield from called_off
    state = reduce(apply, called_off, state)
    carried = sum(battle.unfinished for battle in state.tonight)
    yield BoundClosed(bound=state.bound, pins=ranking.pin_counts(state), carried=carried)
    yield CampaignEnded(ending=ranking.ending(state)) if ending else BoundOpened(bound=state.bound + 1)
