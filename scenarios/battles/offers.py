"""Turning candidate actions into offers, and the candidates that every ruleset of battles has."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from scenarios.battles.actions import Cancel, Dispute, KeepBattle
from scenarios.battles.phrases import G
from scenarios.battles.state import Booking
from scenarios.core.messages import Action
from scenarios.core.people import Viewer
from scenarios.core.presentation import Blank, Offer, one_of

Candidate = tuple[Action, tuple[Blank, ...]]
"""A sample of an action, and those of its fields that are left to whoever takes it."""


def offered(
    state: G, viewer: Viewer, candidates: Iterable[Candidate], allowed: Callable[[G, Action, Viewer], bool]
) -> Iterator[Offer]:
    """Yield each candidate that the rules allow, so that who may do what is written only once."""
    for sample, blanks in candidates if viewer.player is not None else ():
        if allowed(state, sample, viewer):
            open_fields = {blank.field.split(".")[0] for blank in blanks}
            fixed = sample.model_dump(mode="json", exclude_unset=True, exclude=open_fields)
            for field in fixed.keys() & {"player", *state.BATTLE.ROLES}:
                fixed[field] = viewer.names[fixed[field]].username
            yield Offer(action={"type": sample.type, **fixed}, blanks=blanks)


def any_player(field: str, players: Iterable[int], viewer: Viewer) -> Blank:
    return one_of(field, (viewer.names[player].username for player in players))


def disputing_or_cancelling(battle: Booking[Any]) -> Iterator[Candidate]:
    yield Dispute(battle=battle.id, revision=battle.revision, reason="?"), (Blank(field="reason"),)
    yield Cancel(battle=battle.id, revision=battle.revision), ()
    yield KeepBattle(battle=battle.id), ()
