"""P1 and P6: taking a side, and nominating a jump-off."""

from collections.abc import Iterator

from scenarios.battles.seats import acting_for
from scenarios.core.contract import Dice
from scenarios.core.i18n import _, listed
from scenarios.core.maps import Side
from scenarios.core.messages import Event, Join, Objection
from scenarios.core.people import Viewer
from scenarios.core.presentation import Enlistment
from scenarios.pin_campaign import seats
from scenarios.pin_campaign.messages.actions import JumpOff
from scenarios.pin_campaign.messages.events import JumpedOff, PlayerJoined, PlayerReturned, SideChanged
from scenarios.pin_campaign.play import ground, negation
from scenarios.pin_campaign.state import Command, Pin, Stance, State, command_id


def sides(state: State) -> list[Enlistment]:
    defender = state.pack.defender
    offered = []
    for side in state.pack.side.values():
        commands: dict[Side, tuple[str, ...]] = {side: side.armies, defender: defender.armies}
        if side is defender:
            about = _("Hold {country} against every invader.", country=side.name)
        elif len(state.pack.invaders) == 1:
            about = _(
                "Invade, and also command {people} when another invader needs an opponent.", people=defender.people
            )
        else:
            about = _("Invade, and also command {people} against your rivals.", people=defender.people)
        players = [c.player for c in state.commands.values() if c.side == side.id and c.in_play]
        own = tuple(player for player in players if side is not defender or not state.invading(player))
        gone = (c.player for c in state.commands.values() if c.side == side.id and not state.plays(c.player))
        left = tuple(player for player in gone if state.side_of(player) == side.id)
        offered.append(Enlistment(side, about, own, commands, left))
    return offered


def check_join(state: State, action: Join, actor: Viewer) -> Iterator[Objection]:
    acting_for(state, action.player, actor)
    name, was = actor.names[action.player].name, state.side_of(action.player)
    if action.side != was:
        yield from against_side(state, action.player, action.side, actor)
    if state.plays(action.player):
        yield Objection("state", "P1", _("{name} is already playing.", name=name))
    elif was and was != action.side and not actor.umpire:
        text = _(
            "{name} comes back to the {people}. Only the umpire can move a player to another side.",
            name=name,
            people=state.pack.side[was].people,
        )
        yield Objection("who", "P1", text, "side")


def against_side(state: State, player: int, side: str, actor: Viewer) -> Iterator[Objection]:
    """Yield the objections to a player's taking a side that is not his own."""
    if side not in state.pack.side:
        text = _("“{side}” is not a side. The sides are {sides}.", side=side, sides=listed(state.pack.side))
        yield Objection("input", "P1", text, "side")
    for battle in state.tonight:
        if battle.unconfirmed and state.commander(battle, "invader").player == player:
            text = _(
                "{name} is invading at {town}. Settle that battle, or call it off, before he changes sides.",
                name=actor.names[player].name,
                town=state.town_name(battle.terms.town),
            )
            yield Objection("state", "P1", text)
    if actor.umpire and actor.player == player and negation.may_be_hidden(state, side, actor):
        text = _(
            "You would see what the {people} mean to do with their pins. Wait for the close, or look at their secrets "
            "first.",
            people=state.pack.side[side].people,
        )
        yield Objection("who", "P14", text)


def join(state: State, action: Join, actor: Viewer, dice: Dice) -> Iterator[Event]:
    player = action.player
    if own := state.commands_of(player):
        yield PlayerReturned(player=player, commands=tuple(command.id for command in own))
        if action.side != state.side_of(player):
            yield side_changed(state, player, action.side)
    else:
        sides = dict.fromkeys((action.side, state.defender))
        yield PlayerJoined(commands=tuple(_new_command(state, player, side) for side in sides))


def _new_command(state: State, player: int, side: str) -> Command:
    stance: Stance | None = None if side == state.defender else "blitzkrieg"
    return Command(id=command_id(player, side), player=player, side=side, stance=stance)


def side_changed(state: State, player: int, side: str) -> SideChanged:
    old = state.invading(player)
    return SideChanged(
        player=player,
        commands=(command_id(player, state.side_of(player) or side), command_id(player, side)),
        side=side,
        retired=old.id if old else None,
        raised=None if side == state.defender else _new_command(state, player, side),
    )


def check_jump_off(state: State, action: JumpOff, actor: Viewer) -> Iterator[Objection]:
    command = seats.invader_command(state, acting_for(state, action.player, actor), actor, "player")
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
    command = seats.invader_command(state, acting_for(state, action.player, actor), actor, "player")
    yield jumped_off(state, command, action.town)


def jumped_off(state: State, command: Command, town: str) -> JumpedOff:
    return JumpedOff(
        command=command.id,
        pin=Pin(town=town, side=command.side, command=command.id, jump_off=True, since=state.next_battle),
    )
