"""A seeded player who knows no game: he only takes what the rules offer. Any scenario can be given to him."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from scenarios.contract import S, Scenario
from scenarios.people import Viewer
from scenarios.showing import Offer

Choice = tuple[Viewer, Offer]


def choices(scenario: Scenario[S], state: S, viewers: Sequence[Viewer]) -> Iterator[Choice]:
    return ((viewer, offer) for viewer in viewers for offer in scenario.offers(state, viewer))


def fill(offer: Offer, chance: Random) -> dict[str, Any]:
    """The offered action, with every blank filled in at random."""
    action, used = dict(offer.action), dict[str | None, int]()
    for blank in offer.blanks:
        value: Any = "As it seemed at the table"
        if blank.options:
            value = chance.choice(blank.options)
        elif blank.most is not None:
            value = chance.randint(blank.least, blank.most - used.get(blank.pool, 0))
            if blank.pool:
                used[blank.pool] = used.get(blank.pool, 0) + value
        *parents, name = blank.field.split(".")
        place = action
        for parent in parents:
            place = place.setdefault(parent, {})
        place[name] = value
    return action
