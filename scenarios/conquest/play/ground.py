"""Q3 and Q7: which places a side reaches, which it may stake, and where a front moves."""

from scenarios.conquest.state import Battle, Result, State


def in_play(state: State) -> list[str]:
    return [id for id, place in state.place.items() if not place.retired]


def reach(state: State, side: str) -> set[str]:
    """Return the places that a side reaches, but for its own and for homes. One taken this round gives no reach."""
    holders = state.holders
    open_to = {id for id, place in state.place.items() if not (place.retired or place.home or holders.get(id) == side)}
    if state.pack.reach == "anywhere":
        return open_to
    linked = {beside for own in state.held_by(side) for beside in state.pack.neighbours.get(own, ())}
    return open_to & linked or open_to


def staked(state: State) -> dict[str, Battle]:
    """Return the unfinished battles that have a stake, by place. One that is now a home or retired is no stake."""
    booked = {battle.place: battle for battle in state.tonight if battle.place and battle.unfinished}
    return {id: battle for id, battle in booked.items() if not (state.place[id].home or state.place[id].retired)}


def targets(state: State, side: str, *, anywhere: bool = False) -> list[str]:
    """Return the places that a side may stake now, in the pack's order. `anywhere` sets reach aside."""
    if state.pack.front or state.ended:
        return []
    reached, busy = reach(state, side), staked(state).keys() | state.provisional.keys()
    return [
        id
        for id in in_play(state)
        if id not in busy
        and (id in reached or (anywhere and not state.place[id].home and state.holders.get(id) != side))
    ]


def taker(state: State, battle: Battle, result: Result) -> str | None:
    """Return the side that a result gives the stake to, if it moves.

    An attacker's reach is not judged again, so that a battle stands as it was fought after a waiver or a correction.
    """
    place = battle.place
    if not (place and result.winner and result.grade and state.pack.graded(result.grade).takes):
        return None
    side, holder, now = battle.seats[result.winner].side, state.holders.get(place), state.place[place]
    if place in state.provisional or holder == side or now.home or now.retired:
        return None
    return side if result.winner == "attacker" or (holder is None and place in reach(state, side)) else None


def next_on_front(state: State, side: str) -> str | None:
    """Return the first place from a side's own end that it does not hold."""
    line = in_play(state)
    ahead = (id for id in (line if side == state.sides[0] else line[::-1]) if state.holders.get(id) != side)
    return next(ahead, None)


def wins_tonight(state: State) -> dict[str, int]:
    won = [
        battle.seats[battle.result.winner].side
        for battle in state.tonight
        if battle.status == "resolved" and battle.result and battle.result.winner
    ]
    return {side: won.count(side) for side in state.sides}


def changing_hands(state: State) -> dict[str, str]:
    """Return the places that the close would hand over, and to which side."""
    if not state.pack.front:
        return state.provisional
    wins = wins_tonight(state)
    leader, other = sorted(wins, key=lambda side: -wins[side])
    place = next_on_front(state, leader)
    return {place: leader} if place and wins[leader] > wins[other] and not state.place[place].home else {}
