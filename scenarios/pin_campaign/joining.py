"""P1 and P6: taking a side, and nominating a jump-off."""

from collections.abc import Iterator

from scenarios.contract import Dice
from scenarios.maps import Side
from scenarios.messages import Event, Join, Objection
from scenarios.people import Viewer
from scenarios.pin_campaign import ground, seats
from scenarios.pin_campaign.actions import JumpOff
from scenarios.pin_campaign.events import JumpedOff, PlayerJoined
from scenarios.pin_campaign.state import Command, Pin, State, command_id
from scenarios.showing import Enlistment
from scenarios.words import _, listed


def sides(state: State) -> list[Enlistment]:
    defender = state.pack.defender
    offered = []
    for side in state.pack.side.values():
        commands: dict[Side, tuple[str, ...]] = {side: side.armies, defender: defender.armies}
        if side is defender:
            about = _("Hold {country} against every invader.", country=side.name)
        else:
            about = _("Invade, and also command {people} against your rivals.", people=defender.people)
        players = [c.player for c in state.commands.values() if c.side == side.id]
        own = tuple(player for player in players if side is not defender or not state.invading(player))
        offered.append(Enlistment(side, about, own, commands))
    return offered


def check_join(state: State, action: Join, actor: Viewer) -> Iterator[Objection]:
    seats.acting_for(action.player, actor)
    if action.side not in state.pack.side:
        text = _("“{side}” is not a side. The sides are {sides}.", side=action.side, sides=listed(state.pack.side))
        yield Objection("input", "P1", text, "side")
    elif state.defending(action.player):
        yield Objection("state", "P1", _("{name} is already playing.", name=actor.names[action.player].name))


def join(state: State, action: Join, actor: Viewer, dice: Dice) -> Iterator[Event]:
    commands = tuple(
        Command(
            id=command_id(action.player, side),
            player=action.player,
            side=side,
            stance=None if side == state.defender else "blitzkrieg",
        )
        for side in dict.fromkeys((action.side, state.defender))
    )
    yield PlayerJoined(commands=commands)


def check_jump_off(state: State, action: JumpOff, actor: Viewer) -> Iterator[Objection]:
    command = seats.invader_command(state, seats.acting_for(action.player, actor), actor, "player")
    yield from against_jump_off(state, command, action.town, "town")


def against_jump_off(state: State, command: Command, town: str, field: str) -> Iterator[Objection]:
    name, free = seats.known_town(state, town, field), ground.jump_offs(state, command)
    if not free:
        text = _("A jump-off is nominated once, before the first battle, and only while one is free.")
        yield Objection("state", "P6", text, field)
    elif town not in free:
        text = _(
            "{town} is not a free town on the {side} frontier. These are: {free}.",
            town=name,
            side=state.pack.side[command.side].adjective,
            free=listed(state.town_name(each) for each in free),
        )
        yield Objection("state", "P6", text, field, waivable=town in ground.open_towns(state))


def jump_off(state: State, action: JumpOff, actor: Viewer, dice: Dice) -> Iterator[Event]:
    command = seats.invader_command(state, seats.acting_for(action.player, actor), actor, "player")
    yield jumped_off(state, command, action.town)


def jumped_off(state: State, command: Command, town: str) -> JumpedOff:
    return JumpedOff(
        command=command.id,
        pin=Pin(town=town, side=command.side, command=command.id, jump_off=True, since=state.next_battle),
    )
