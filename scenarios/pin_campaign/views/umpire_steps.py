"""How the umpire moves the night on. His desk offers every step, and his other pages the first two."""

from scenarios.battles import desk
from scenarios.core.i18n import _
from scenarios.core.people import Viewer
from scenarios.core.presentation import Todo
from scenarios.pin_campaign.play import booking, ground
from scenarios.pin_campaign.state import State


def steps(state: State, viewer: Viewer) -> list[Todo]:
    """Return the umpire's next steps, the likeliest first."""
    if state.ended:
        return []
    if ground.has_fallen(state):
        return [_end(state), *([desk.closing_step(state)] if state.tonight else [])]
    can_pair = any(booking.opponents(state, invader) for invader in booking.waiting_invaders(state))
    return desk.steps(state, can_pair=can_pair, to_start=_("It takes an invader and one opponent to start."))


def _end(state: State) -> Todo:
    title, detail = _("{country} has fallen", country=state.pack.defender.name), _("No ground is left to take.")
    return Todo(type="end_campaign", title=title, detail=detail, button=_("End the campaign"), link="end/")
