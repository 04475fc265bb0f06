"""What the projector shows."""

from typing import Any

from scenarios.conquest.pages.overview import overview
from scenarios.conquest.state import State
from scenarios.conquest.views.battle_view import battle_view
from scenarios.core.people import Viewer

LEADERS = 20
"""How many sides can be read from across a hall."""


def wall(state: State, viewer: Viewer) -> dict[str, Any]:
    shown, seated = overview(state, viewer), {player for battle in state.tonight for player in battle.players}
    waiting = (player for player in state.present if state.plays(player) and player not in seated)
    return shown | {
        "tabletop": "conquest/parts/wall_tabletop.html",
        "stylesheets": ("css/conquest.css", "css/conquest-night.css"),
        "sides": shown["sides"][:LEADERS],
        "hands": shown.get("hands", [])[:LEADERS],
        "stood_in": "",  # The note can grow long, and the wall has no room to spare.
        "more_sides": max(0, len(shown["sides"]) - LEADERS),
        "battles": [battle_view(state, battle, viewer) for battle in state.tonight],
        "sitting_out": [viewer.names[player].name for player in waiting],
    }
