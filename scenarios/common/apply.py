"""Applying the common events."""

from scenarios.common import events as e
from scenarios.common.hooks import HookedScenario
from scenarios.core.contract import S
from scenarios.core.messages import Event
from scenarios.core.oversight import OpenLook, Oversight, PastHandOver


def apply(hooked: HookedScenario[S], state: S, event: Event) -> S:
    match event:
        case e.Reopened() if event.bound not in (None, state.bound):
            return state
        case e.Reopened():
            return hooked.hooks.reopened(state).but(ended=False, oversight=state.oversight.but(reopened=True))
        case e.HouseRuleChanged():
            return state.but(rules=state.rules.but(**{event.rule: event.value}))
    # After the end, the last bound has closed although no other has opened.
    return state.but(oversight=_apply_to_oversight(state.oversight, event, state.bound + state.ended))


def _apply_to_oversight(oversight: Oversight, event: Event, bound: int) -> Oversight:
    match event:
        case e.Looked(at="secrets"):
            return oversight.but(looks=(*oversight.looks, OpenLook(umpire=event.umpire, player=event.player)))
        case e.LookEnded():
            return oversight.without_looks(event.umpire)
        case e.SideTaken():
            return oversight.with_players(event.player)
        case e.UmpireSet():
            return oversight.without_looks(event.player)
        case e.HandedOn():
            made = PastHandOver(place=event.place, giver=event.giver, taker=event.taker, bound=bound)
            oversight = oversight.without_looks(event.place, event.taker).with_players(event.giver)
            return oversight.but(hand_overs=(*oversight.hand_overs, made))
    return oversight
