"""P1 and P4: leaving, and changing sides. What a command has done stands, and nothing waits for it."""

from collections.abc import Iterator

from scenarios.battles.seats import acting_for
from scenarios.core.contract import Dice
from scenarios.core.i18n import _, ngettext
from scenarios.core.messages import ChangeSide, Event, Leave, Objection, Refusal
from scenarios.core.people import Viewer
from scenarios.pin_campaign.messages.events import PlayerLeft
from scenarios.pin_campaign.pack import ROLES
from scenarios.pin_campaign.play import joining
from scenarios.pin_campaign.state import State


def _playing(state: State, player: int, actor: Viewer) -> None:
    if not state.plays(player):
        text = _("{name} is not playing.", name=actor.names[player].name)
        raise Refusal(Objection("state", "P1", text, "player"))


def check_leave(state: State, action: Leave, actor: Viewer) -> tuple[()]:
    _playing(state, acting_for(state, action.player, actor), actor)
    return ()


def leave(state: State, action: Leave, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield PlayerLeft(player=action.player, commands=tuple(each.id for each in state.commands_of(action.player)))


def check_change(state: State, action: ChangeSide, actor: Viewer) -> Iterator[Objection]:
    if not actor.umpire:
        raise Refusal(Objection("who", "P1", _("Only the umpire can move a player to another side.")))
    _playing(state, action.player, actor)
    if action.side == state.side_of(action.player):
        yield Objection("state", "P1", _("{name} is on that side.", name=actor.names[action.player].name), "side")
    else:
        yield from joining.against_side(state, action.player, action.side, actor)


def change(state: State, action: ChangeSide, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield joining.side_changed(state, action.player, action.side)


def preview(state: State, action: Leave | ChangeSide, viewer: Viewer) -> Iterator[str]:
    invader = state.invading(action.player)
    if invader and (pins := len(state.pins_of(invader.id))):
        title = state.title(invader.id, viewer.names)
        yield ngettext("{command} keeps its pin.", "{command} keeps its {n} pins.", pins, command=title)
    name = viewer.names[action.player].name
    if isinstance(action, ChangeSide):
        yield _("{name} plays for the {people} from now on.", name=name, people=state.pack.side[action.side].people)
        return
    for battle in state.tonight:
        if battle.status == "booked" and any(state.commander(battle, r).player == action.player for r in ROLES):
            town = state.town_name(battle.terms.town)
            yield _("The close will call off the battle at {town}, unless it has a result by then.", town=town)
    yield _("{name} is no longer paired or waited for.", name=name)
