"""Closing a bound, and ending the campaign."""

from scenarios.pin_campaign import booking, closing, foresight, rolling
from scenarios.pin_campaign.battle_view import battle_view
from scenarios.pin_campaign.pages import pairing
from scenarios.pin_campaign.state import State
from scenarios.showing import Ask, Context


def close(ask: Ask[State]) -> Context | None:
    return _closing(ask, ending=closing.is_last(ask.state))


def end(ask: Ask[State]) -> Context | None:
    return _closing(ask, ending=True)


def _closing(ask: Ask[State], *, ending: bool) -> Context | None:
    state, viewer = ask.state, ask.viewer
    if not viewer.umpire:
        return None
    return {
        "ending": ending,
        "battles": [battle_view(state, battle, viewer) for battle in state.tonight if battle.unconfirmed],
        "throws": [
            (viewer.names[rolling.thrower(state, roll)].name, roll.battle) for roll in state.owed if not roll.automatic
        ],
        "idle": [pairing.card(state, invader, viewer) for invader in booking.waiting_invaders(state)],
        "effects": list(foresight.of_close(state, viewer, ending=ending)),
    }
