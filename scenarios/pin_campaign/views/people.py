"""One row for each person, over all the commands that he has or has had."""

from collections import defaultdict

from pydantic import Field

from scenarios.core.i18n import plain
from scenarios.core.model import Model
from scenarios.core.people import Viewer
from scenarios.pin_campaign.state import Command, Record, State


class PersonRecord(Model):
    player: str
    number: int
    name: str
    sides: tuple[str, ...] = Field(description="Those of his present commands")
    left: bool
    played: int
    won: int
    drawn: int
    lost: int
    pins: int


def _record(state: State, player: int, own: list[Command], viewer: Viewer) -> PersonRecord:
    records = [record for command in own for record in (command.record, command.as_partner)]
    records.append(state.as_guest.get(player, Record()))
    return PersonRecord(
        player=viewer.names[player].username,
        number=player,
        name=viewer.names[player].name,
        sides=[command.side for command in own if not command.retired],
        left=not any(command.in_play for command in own),
        played=sum(each.fought for each in records),
        won=sum(each.wins for each in records),
        drawn=sum(each.ties for each in records),
        lost=sum(each.losses for each in records),
        pins=sum(len(state.pins_of(command.id)) for command in own if command.stance),
    )


def person_records(state: State, viewer: Viewer) -> list[PersonRecord]:
    """Return everyone's record, by most wins, then most ties, then fewest losses."""
    commands = defaultdict(list)
    for command in state.commands.values():
        commands[command.player].append(command)
    found = (_record(state, player, own, viewer) for player, own in commands.items())
    return sorted(found, key=lambda each: (-each.won, -each.drawn, each.lost, plain(each.name)))
