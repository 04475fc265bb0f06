"""Applying the umpire's rulings."""

from scenarios.pin_campaign.messages import ruling_events as e
from scenarios.pin_campaign.state import Pin, State


def apply(state: State, event: e.Ruled) -> State:
    if event.lapsed:
        return state.but(lapsed=(*state.lapsed, event.reason))
    match event:
        case e.PinRuled():
            return state.but(pins=_pins(state, event))
        case e.StanceRuled():
            return state.with_command(event.command, stance=event.stance)
        case e.AwardGranted():
            held = (*state.commands[event.command].awards, event.award)
            return state.with_command(event.command, awards=held).but(granted=state.granted + 1)
        case e.AwardAdded():
            return state.but(own_awards=(*state.own_awards, event.award))
        case e.AwardWithdrawn():
            held = tuple(award for award in state.commands[event.command].awards if award.id != event.award.id)
            return state.with_command(event.command, awards=held)
        case e.AllowancesRuled():
            return state.with_battle(state.battles[event.battle.id], ruled=event.ruled)
    return state


def _pins(state: State, event: e.PinRuled) -> dict[str, Pin]:
    """Return the pins after a ruling. One moved, or given within its side, keeps its age. Others become spearheads."""
    pin, was = event.pin, event.was
    in_place = pin if pin and was and pin.side == was.side else None
    others = (each for each in state.pins.values() if not (event.moved and pin and each.town == pin.town))
    pins = [*(in_place if each.town == event.town else each for each in others), pin, event.restored]
    return {each.town: each for each in pins if each}
