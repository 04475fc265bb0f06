"""Q12 and Q13: scores, ranks, and when the campaign ends."""

from scenarios.conquest.pack import in_use
from scenarios.conquest.play import ground
from scenarios.conquest.state import State, of_player, of_side


def place_values(state: State) -> dict[str, int]:
    # Every booking needs the scores, so this goes without `kind_of`, which would take most of its time.
    values, places, kinds, changed = dict.fromkeys(state.sides, 0), state.place, state.pack.kind, state.kinds
    for id, side in state.holders.items():
        if not (place := places[id]).retired:
            values[side] += kinds[changed.get(id, place.kind)].value if place.value is None else place.value
    return values


def scores(state: State) -> dict[str, int]:
    """Return each side's score. A player who has left still counts for his side."""
    totals = place_values(state)
    for counter in in_use(state.pack.counters):
        if counter.scores and counter.of == "side":
            for side in totals:
                totals[side] += state.balance(of_side(side), counter.id)
        elif counter.scores:
            for player, person in state.people.items():
                totals[person.side] += state.balance(of_player(player), counter.id)
    return totals


def ranks(state: State, scored: dict[str, int]) -> dict[str, int]:
    """Return each side's rank, best first. Most wins breaks a tie, and then the rank is shared."""
    merit = {side: (-score, -state.wins.get(side, 0)) for side, score in scored.items()}
    order = sorted(merit.values())
    return {side: order.index(merit[side]) + 1 for side in sorted(merit, key=merit.__getitem__)}


def leaders(state: State) -> tuple[str, ...]:
    return tuple(side for side, rank in ranks(state, scores(state)).items() if rank == 1)


def winners(state: State) -> tuple[str, ...]:
    return leaders(state) if state.ended else ()


def is_over(state: State) -> bool:
    """Return whether one of the conditions for the end holds."""
    ending, needed = state.pack.ending, state.rules.winning_score
    holders = {state.holders.get(place) for place in ground.in_play(state)}
    return (
        state.is_last
        or (ending.every_place and len(holders) == 1 and None not in holders)
        or (
            needed is not None and state.bound >= ending.score_from and max(scores(state).values(), default=0) >= needed
        )
    )
