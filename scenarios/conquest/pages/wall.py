"""What the projector shows."""

from typing import Any

from scenarios.conquest.pages.overview import overview
from scenarios.conquest.state import State
from scenarios.conquest.views.battle_view import battle_view
from scenarios.core.people import Viewer


def wall(state: State, viewer: Viewer) -> dict[str, Any]:
    return overview(state, viewer) | {"battles": [battle_view(state, battle, viewer) for battle in state.tonight]}
