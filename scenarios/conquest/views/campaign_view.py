"""A conquest, as one viewer may see it."""

from typing import Literal

from pydantic import Field

from scenarios.conquest import board, phrases
from scenarios.conquest.pack import in_use
from scenarios.conquest.play import ground, points, standings, throwing
from scenarios.conquest.state import Owner, State, of_player, of_side
from scenarios.conquest.views.battle_view import ConquestBattle, battle_view
from scenarios.conquest.views.challenges import ChallengeView, open_challenges
from scenarios.core.model import Model
from scenarios.core.people import Names, Viewer


class BonusView(Model):
    id: str
    name: str
    points: int
    for_good: bool
    reserved_for: int | None = Field(description="The battle that was booked with it, and will use it up")


class SideStanding(Model):
    id: str
    name: str
    rank: int
    score: int
    wins: int
    places: int = Field(description="How many it holds")
    counters: dict[str, int]
    bonuses: tuple[BonusView, ...]


class PersonStanding(Model):
    player: str
    number: int
    name: str
    side: str
    left: bool
    played: int
    won: int
    drawn: int
    lost: int
    counters: dict[str, int]
    bonuses: tuple[BonusView, ...]


class PlaceView(Model):
    id: str
    name: str
    kind: str
    holder: str | None


class ProvisionalPlace(Model):
    place: str
    side: str


class OwedThrow(Model):
    key: str
    dice: str
    purpose: str
    players: tuple[str, ...] = Field(description="Who may throw it, besides the umpire")


class ConquestView(Model):
    bound: int
    ended: bool
    winners: tuple[str, ...]
    points: int = Field(description="This round's points, before any bonus")
    sides: tuple[SideStanding, ...] = Field(description="In the pack's order, or in that of joining")
    people: tuple[PersonStanding, ...]
    places: tuple[PlaceView, ...]
    provisional: tuple[ProvisionalPlace, ...]
    targets: tuple[str, ...] = Field(description="The places that you can stake now")
    battles: tuple[ConquestBattle, ...]
    challenges: tuple[ChallengeView, ...] = Field(description="Those that wait for an answer")
    throws: tuple[OwedThrow, ...] = Field(description="The dice that are to be thrown at the table")


def _holdings(state: State, owner: Owner, of: Literal["side", "player"]) -> dict[str, object]:
    own = [bonus for bonus in state.bonuses.values() if bonus.owner == owner]
    reserved = points.reserved(state) if own else {}
    return {
        "counters": {each.id: state.balance(owner, each.id) for each in in_use(state.pack.counters) if each.of == of},
        "bonuses": tuple(BonusView(**x.model_dump(exclude={"owner"}), reserved_for=reserved.get(x.id)) for x in own),
    }


def side_standings(state: State, names: Names) -> list[SideStanding]:
    scores = standings.scores(state)
    ranks = standings.ranks(state, scores)
    held = [state.holders.get(place) for place in ground.in_play(state)]
    return [
        SideStanding(
            id=side,
            name=phrases.side_title(state, side, names),
            rank=ranks[side],
            score=scores[side],
            wins=state.wins.get(side, 0),
            places=held.count(side),
            **_holdings(state, of_side(side), "side"),
        )
        for side in state.sides
    ]


def person_standings(state: State, names: Names) -> list[PersonStanding]:
    return [
        PersonStanding(
            player=names[player].username,
            number=player,
            name=names[player].name,
            played=person.played,
            **dict(person),
            **_holdings(state, of_player(player), "player"),
        )
        for player, person in state.people.items()
    ]


def view(state: State, viewer: Viewer) -> ConquestView:
    names = viewer.names
    return ConquestView(
        bound=state.bound,
        ended=state.ended,
        winners=standings.winners(state),
        points=state.pack.points_in(state.bound),
        sides=side_standings(state, names),
        people=person_standings(state, names),
        places=[
            PlaceView(id=id, name=place.name, kind=state.kinds.get(id, place.kind), holder=state.holders.get(id))
            for id, place in state.place.items()
            if not place.retired
        ],
        provisional=[ProvisionalPlace(place=place, side=side) for place, side in state.provisional.items()],
        targets=board.targets_of(state, viewer.player),
        battles=[battle_view(state, battle, viewer) for battle in state.tonight],
        challenges=open_challenges(state, viewer),
        throws=[
            OwedThrow(
                key=roll.key,
                dice=roll.dice,
                purpose=phrases.owed(state, roll),
                players=[names[player].username for player in throwing.throwers(state, roll)],
            )
            for roll in throwing.to_throw(state)
        ],
    )
