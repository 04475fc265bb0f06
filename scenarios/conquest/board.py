"""What a conquest gives the code that draws maps, and the rows that the server keeps of it."""

from collections.abc import Iterator

from scenarios.battles.summaries import topics_of
from scenarios.conquest import phrases
from scenarios.conquest.pack import ConquestPack
from scenarios.conquest.play import ground
from scenarios.conquest.state import Battle, Fight, State, of_side
from scenarios.core.contract import BattleRecord, PinRecord
from scenarios.core.maps import Board, Feature, Mark, Situation
from scenarios.core.people import Names, Viewer


def boards(pack: ConquestPack) -> list[Board]:
    return [pack.board] if pack.board else []


def situation(state: State, viewer: Viewer) -> Situation:
    names, shown = viewer.names, ground.in_play(state)

    def marks(sides: dict[str, str]) -> tuple[Mark, ...]:
        return tuple(Mark(town=id, side=sides[id], label=titles[sides[id]]) for id in shown if id in sides)

    titles = {side: phrases.side_title(state, side, names) for side in state.sides}
    kinds = {id: state.pack.kind[state.kinds.get(id, state.place[id].kind)] for id in shown}
    return Situation(
        bound=state.bound,
        pins=marks(state.holders),
        provisional=marks(state.provisional),
        battles=tuple(_attack(state, id, battle, names) for id, battle in ground.staked(state).items()),
        sides=tuple(phrases.side_look(state, side, names) for side in state.sides),
        features=tuple(
            Feature(town=id, symbol=kind.symbol, name=kind.name, home=state.place[id].home)
            for id, kind in kinds.items()
        ),
        targets=tuple(targets_of(state, viewer.player)),
        place_word=state.pack.words.place,
        bound_word=state.bound_word,
        place_pages="places",
    )


def _attack(state: State, place: str, battle: Battle, names: Names) -> Mark:
    """Return a battle's mark. It comes from a neighbour that the attacker's side holds, if there is one."""
    side = battle.seats["attacker"].side
    origin = min((id for id in state.pack.neighbours.get(place, ()) if state.holders.get(id) == side), default=None)
    return Mark(town=place, side=side, label=phrases.versus(Fight.of(battle), names), origin=origin)


def targets_of(state: State, player: int | None) -> list[str]:
    """Return the places that a player can attack now."""
    return ground.targets(state, state.people[player].side) if player and state.plays(player) else []


def pin_records(state: State) -> Iterator[PinRecord]:
    for provisional, sides in ((False, state.holders), (True, state.provisional)):
        yield from (PinRecord(id, side, None, provisional) for id, side in sides.items() if not state.place[id].retired)


def battle_records(state: State) -> Iterator[BattleRecord]:
    for battle in state.battles.values():
        sides = (of_side(seat.side) for seat in battle.seats.values())
        winner = battle.result.winner if battle.result and battle.status == "resolved" else None
        place = [f"place:{battle.place}"] if battle.place else []
        topics = (f"battle:{battle.id}", *place, *sides, *topics_of(state, battle, winner))
        yield BattleRecord(battle.id, battle.bound, topics, battle)
