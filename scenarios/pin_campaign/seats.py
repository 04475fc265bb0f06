"""Finding the command or town that an action is about, and who may see a command's secrets."""

from scenarios.core.i18n import _
from scenarios.core.messages import Objection, Refusal
from scenarios.core.people import Viewer
from scenarios.pin_campaign.state import Command, State


def invader_command(state: State, player: int, actor: Viewer, field: str) -> Command:
    command = state.invading(player)
    if command is None:
        text = _("{name} has no invading command.", name=actor.names[player].name)
        raise Refusal(Objection("input", "P1", text, field))
    return still_playing(command, actor, field)


def still_playing(command: Command, actor: Viewer, field: str) -> Command:
    if command.left:
        text = _("{name} has left the campaign.", name=actor.names[command.player].name)
        raise Refusal(Objection("state", "P1", text, field))
    return command


def known_command(state: State, command: str, field: str) -> Command:
    if command not in state.commands:
        raise Refusal(Objection("input", "P1", _("There is no command “{command}”.", command=command), field))
    return state.commands[command]


def known_town(state: State, town: str, field: str = "town") -> str:
    if town not in state.board.town:
        raise Refusal(Objection("input", "P5", _("There is no town “{town}” on this map.", town=town), field))
    return state.town_name(town)


def keeps_secrets_for(state: State, command: Command, viewer: Viewer) -> bool:
    """Return whether an umpire may see a command's secrets. One who has played must ask, even for an absent player."""
    return state.oversight.neutral(viewer) or state.oversight.looks_at([command.player], viewer)


def sees_negation_of(state: State, invader: Command, viewer: Viewer) -> bool:
    """Return whether a viewer may see a command's choice. Its own player still may after a change of side."""
    own = state.invading(viewer.player)
    ally = own is not None and own.side == invader.side
    return ally or viewer.player == invader.player or keeps_secrets_for(state, invader, viewer)
