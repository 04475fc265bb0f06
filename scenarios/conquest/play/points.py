"""Q5: a seat's points, with their working."""

from collections.abc import Iterator, Mapping

from scenarios.conquest.state import Bonus, Part, State, of_player, of_side


def reserved(state: State) -> dict[str, int]:
    """Return the number of the unfinished battle that each bonus was booked with, by the bonus's id."""
    unfinished = (battle for battle in state.tonight if battle.unfinished)
    return {used: battle.id for battle in unfinished for seat in battle.seats.values() for used in seat.uses_up}


def bonuses_for(state: State, players: tuple[int, ...], side: str) -> list[Bonus]:
    owners, taken = {of_side(side), *map(of_player, players)}, reserved(state)
    return [bonus for bonus in state.bonuses.values() if bonus.owner in owners and bonus.id not in taken]


def bonus_lines(bonuses: list[Bonus], most: int | None) -> Iterator[Part]:
    yield from (Part(why="bonus", name=bonus.name, points=bonus.points) for bonus in bonuses)
    for_good = sum(bonus.points for bonus in bonuses if bonus.for_good)
    if most is not None and for_good > most:
        yield Part(why="cap", points=most - for_good)


def working(
    state: State, bonuses: list[Bonus], side: str, enemy: str, scores: Mapping[str, int], defends: str | None
) -> Iterator[Part]:
    """Yield the lines of a seat's points. `defends` is the stake, if this is the defender's seat."""
    pack = state.pack
    yield Part(why="round", points=pack.points_in(state.bound))
    yield from bonus_lines(bonuses, pack.most_for_good)
    if defends and defends in state.holders and (defence := state.kind_of(defends).defence):
        yield Part(why="defence", points=defence)
    behind = scores[enemy] - scores[side]
    if pack.underdog and (help := min(pack.underdog.step * behind, pack.underdog.most)) > 0:
        yield Part(why="underdog", name=str(behind), points=help)
