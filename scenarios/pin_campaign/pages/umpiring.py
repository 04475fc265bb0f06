"""Closing a bound, and ending the campaign."""

from scenarios.core.presentation import Ask, Context
from scenarios.pin_campaign.pages import pairing
from scenarios.pin_campaign.play import booking, rolling
from scenarios.pin_campaign.state import State
from scenarios.pin_campaign.views import preview
from scenarios.pin_campaign.views.battle_view import battle_view


def close(ask: Ask[State]) -> Context | None:
    return _closing(ask, ending=ask.state.is_last)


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
            (viewer.names[rolling.thrower(state, roll)].name, f"battles/{roll.battle}/")
            for roll in state.owed
            if not roll.automatic
        ],
        "idle": [pairing.card(state, invader, viewer) for invader in booking.waiting_invaders(state)],
        "effects": list(preview.of_close(state, viewer, ending=ending)),
    }
