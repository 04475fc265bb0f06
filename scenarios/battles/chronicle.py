"""What every ruleset's `Chronicle` needs: who fought a battle, how it went for each, and a bound's battles."""

from collections.abc import Callable
from typing import TypeVar

from scenarios.battles.phrases import G
from scenarios.battles.state import B, BattleGame, Facts, R
from scenarios.common.places import number_now
from scenarios.core.chronicle import Encounter
from scenarios.core.people import Viewer
from scenarios.core.presentation import Ask

V = TypeVar("V")
TOLD_ELSEWHERE = ("battle_resolved", "bound_closed", "campaign_ended")
"""The types of event that a gazette leaves out of its news, since its other parts tell them."""


def fighters(state: BattleGame[R, B], facts: Facts) -> set[int]:
    """Return the present numbers of those who fought a stored battle."""
    since = state.hand_overs_since(state.BATTLE.model_validate(facts))
    return {number_now(player, since) for players in state.seats_in(facts).values() for player in players}


def encounter(state: BattleGame[R, B], facts: Facts, player: int, winner: R | None) -> Encounter:
    """Return how a resolved battle went for one of its players."""
    seats = state.seats_in(facts)
    opponents = next(players for players in seats.values() if player not in players)
    return Encounter(
        facts["id"], opponents, "drawn" if winner is None else "won" if player in seats[winner] else "lost"
    )


def fought_in(ask: Ask[G], bound: int, view: Callable[[G, Facts, Viewer], V]) -> list[V]:
    """Return the views of a bound's resolved battles, oldest first."""
    stored = reversed(ask.history.battles(bound=bound))
    return [view(ask.state, facts, ask.viewer) for facts in stored if facts["status"] == "resolved"]
