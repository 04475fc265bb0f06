"""A battle, as one viewer may see it."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from scenarios.battles.phrases import status
from scenarios.battles.state import Status
from scenarios.common.places import viewer_before
from scenarios.conquest import phrases
from scenarios.conquest.play import lists
from scenarios.conquest.state import ROLES, ArmyUnit, Battle, Fight, Part, Result, Role, State
from scenarios.core.i18n import _
from scenarios.core.model import Model
from scenarios.core.people import Viewer


class PointsLine(Model):
    label: str
    points: int


class ArmyListView(Model):
    units: tuple[ArmyUnit, ...]
    total: int
    over: int = Field(description="By how many points it is over the seat's allowance, or 0 if it is legal")
    revision: int


class ConquestSeat(Model):
    role: Role
    player: str
    name: str
    partners: tuple[str, ...]
    title: str = Field(description="The names of all its players")
    side: str
    side_name: str
    stand_ins: tuple[str, ...] = Field(description="The names of those who fight for a side that is not theirs")
    allowance: int
    working: tuple[PointsLine, ...]
    list: ArmyListView | None = Field(description="Only your own, until the result is confirmed")


class ConquestResult(Result):
    verdict: str
    text: str = Field(description="The verdict with the tallies")
    reported_by: Role | None


class TableRollView(Model):
    table: str
    name: str
    role: Role | None = Field(description="Null for a mission")
    dice: str
    faces: tuple[int, ...]
    total: int
    text: str


class ConquestBattle(Model):
    id: int
    bound: int
    revision: int
    title: str
    attacker: str
    defender: str
    place: str | None
    place_name: str | None
    mission: str
    status: Status
    status_text: str
    allowance: dict[Role, int]
    winner: Role | None = Field(description="Once it is resolved. Null for a draw.")
    taken_by: str | None = Field(description="The side that won the stake")
    rolls: tuple[TableRollView, ...]
    seats: dict[Role, ConquestSeat]
    my_seat: Role | None
    result: ConquestResult | None
    dispute: str | None
    cancel_asked_by: Role | None


def _label(state: State, battle: Battle, part: Part) -> str:
    match part.why:
        case "round":
            return _("This {round}'s points", round=state.bound_word)
        case "cap":
            return _("Over the cap on lasting bonuses")
        case "defence":
            return _("The defence of {place}", place=phrases.place(state, battle.place or ""))
        case "underdog":
            return _("Underdog, {n} behind", n=part.name)
    return part.name


def _seat(state: State, battle: Battle, role: Role, viewer: Viewer) -> ConquestSeat:
    seat, names, force = battle.seats[role], viewer.names, lists.shown(state, battle, role, viewer)
    leader, *partners = (names[player] for player in seat.players)
    return ConquestSeat(
        role=role,
        player=leader.username,
        name=leader.name,
        partners=tuple(each.username for each in partners),
        title=phrases.people(seat.players, names),
        side=seat.side,
        side_name=phrases.side_title(state, seat.side, names),
        stand_ins=tuple(names[player].name for player in seat.stand_ins),
        allowance=seat.allowance,
        working=tuple(PointsLine(label=_label(state, battle, part), points=part.points) for part in seat.working),
        list=force and ArmyListView(**dict(force), total=force.total, over=max(0, force.total - seat.allowance)),
    )


def battle_view(state: State, battle: Battle, viewer: Viewer) -> ConquestBattle:
    viewer = viewer_before(viewer, state.hand_overs_since(battle))
    seats, names = {role: _seat(state, battle, role, viewer) for role in ROLES}, viewer.names
    result, fight = battle.result, Fight.of(battle)
    return ConquestBattle(
        id=battle.id,
        bound=battle.bound,
        revision=battle.revision,
        title=phrases.title(state, battle, names),
        attacker=seats["attacker"].player,
        defender=seats["defender"].player,
        place=battle.place,
        place_name=battle.place and phrases.place(state, battle.place),
        mission=battle.mission,
        status=battle.status,
        status_text=status(battle.status),
        allowance={role: seats[role].allowance for role in ROLES},
        winner=result.winner if result and battle.status == "resolved" else None,
        taken_by=battle.taken_by,
        rolls=tuple(
            TableRollView(
                table=roll.table,
                name=state.pack.table[roll.table].name,
                role=roll.role,
                dice=roll.throw.dice,
                faces=roll.throw.faces,
                total=roll.throw.total,
                text=roll.text,
            )
            for roll in battle.rolls
        ),
        seats=seats,
        my_seat=state.seat(battle, viewer.player),
        result=result
        and ConquestResult(
            **dict(result),
            verdict=phrases.verdict(state, fight, result, names),
            text=phrases.result(state, fight, result, names),
            reported_by=battle.reported_by,
        ),
        dispute=battle.dispute,
        cancel_asked_by=battle.cancel_asked_by,
    )


def stored_battle_view(state: State, facts: Mapping[str, Any], viewer: Viewer) -> ConquestBattle:
    return battle_view(state, Battle.model_validate(facts), viewer)
