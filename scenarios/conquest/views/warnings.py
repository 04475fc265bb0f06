"""The editor's warnings, for the preview of a change to a running campaign's pack or house rules."""

from collections.abc import Iterator

from scenarios.conquest import playability
from scenarios.conquest.state import State
from scenarios.core.i18n import _


def brought_on(before: State, after: State) -> Iterator[str]:
    """Yield the warnings that hold after a change and did not before."""
    known = set(_warnings(before))
    return (_("Warning: {text}", text=text) for text in _warnings(after) if text not in known)


def _warnings(state: State) -> list[str]:
    """Return the warnings on the pack as it is played: with today's holders and kinds, and the house rules' ending."""
    pack, rules = state.pack, state.rules
    places = (
        each.but(kind=state.kind_of(each.id).id, holder=state.holders.get(each.id) if pack.sides else None)
        for each in pack.places
    )
    ending = pack.ending.but(last_round=rules.last_round, score=rules.winning_score)
    return [each.text for each in playability.findings(pack.but(places=tuple(places), ending=ending), running=True)]
