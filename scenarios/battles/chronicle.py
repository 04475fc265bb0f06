"""What every ruleset's `Chronicle` needs: who fought a battle, how it went for each, and a bound's battles."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from scenarios.battles.phrases import G
from scenarios.battles.state import Facts
from scenarios.battles.summaries import summaries
from scenarios.common.places import number_now
from scenarios.core.chronicle import Encounter, Outcome
from scenarios.core.people import Viewer
from scenarios.core.presentation import Ask

V = TypeVar("V")
TOLD_ELSEWHERE = ("battle_resolved", "bound_closed", "campaign_ended")
"""The types of event that a gazette leaves out of its news, since its other parts tell them."""


def fighters(state: G, facts: Facts) -> set[int]:
    """Return the present numbers of those who fought a stored battle."""
    battle = state.BATTLE.model_validate(facts)
    since = state.hand_overs_since(battle)
    return {number_now(player, since) for role in battle.ROLES for player in state.players_at(battle, role)}


def encounters(ask: Ask[G], player: int) -> Iterator[Encounter]:
    """Yield how each of a player's resolved battles went for him, newest first."""
    for battle in summaries(ask, topic=f"player:{player}"):
        if battle.status == "resolved":
            enemy = next(role for role, players in battle.seats.items() if player not in players)
            outcome: Outcome = "drawn" if battle.winner is None else "lost" if battle.winner == enemy else "won"
            yield Encounter(battle.number, battle.seats[enemy], outcome)


def fought_in(ask: Ask[G], bound: int, view: Callable[[G, Facts, Viewer], V]) -> list[V]:
    """Return the views of a bound's resolved battles, oldest first."""
    stored = reversed(ask.history.battles(bound=bound))
    return [view(ask.state, facts, ask.viewer) for facts in stored if facts["status"] == "resolved"]
