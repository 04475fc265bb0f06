"""P20: the holder of changed signposts sends an enemy's new pin to another town."""

from collections.abc import Iterator
from dataclasses import dataclass

from scenarios.battles.seats import find_battle, speaks_for
from scenarios.core.contract import Dice
from scenarios.core.i18n import _, listed
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import Viewer
from scenarios.pin_campaign import seats
from scenarios.pin_campaign.messages.actions import ChangeSignposts
from scenarios.pin_campaign.messages.events import Fight, SignpostsChanged
from scenarios.pin_campaign.pack import ROLES, Role, enemy_of
from scenarios.pin_campaign.play import ground
from scenarios.pin_campaign.state import Battle, Pin, Signpost, State


@dataclass(frozen=True)
class Chance:
    """A pin that one holder could move. A defender who fights twice can win it in another battle."""

    battle: Battle
    role: Role
    target: Battle
    towns: list[str]


def chances(state: State) -> Iterator[Chance]:
    for battle in state.tonight:
        for role in ROLES:
            sabotage = battle.sabotage[role]
            if battle.status == "resolved" and sabotage and state.pack.effect[sabotage.effect].moves_pin:
                enemy = battle.terms.commands[enemy_of(role)]
                for target in state.provisional:
                    if target.claim and target.claim.command == enemy:
                        yield Chance(battle, role, target, _detours(state, target))


def _detours(state: State, target: Battle) -> list[str]:
    invader = state.commander(target, "invader")
    if target.terms.kind == "counter_attack":
        return [town for town in ground.counter_targets(state, invader) if town != target.terms.town]
    own = [pin.town for pin in state.pins_of(invader.id)]
    return sorted(ground.linked(state, own) & ground.open_towns(state))


def chosen(state: State, battle: int, role: Role) -> Signpost | None:
    return next((each for each in state.signposts if (each.battle, each.role) == (battle, role)), None)


def _chance(state: State, action: ChangeSignposts) -> Chance:
    for chance in chances(state):
        if (chance.battle.id, chance.target.id) == (action.battle, action.target or action.battle):
            return chance
    text = _("There is no pin to move: it takes espionage that moves one, and a pin that the enemy won in this bound.")
    raise Refusal(Objection("state", "P20", text))


def check(state: State, action: ChangeSignposts, actor: Viewer) -> Iterator[Objection]:
    find_battle(state, action.battle)
    chance = _chance(state, action)
    now = chosen(state, action.battle, chance.role)
    if not speaks_for(state, chance.battle, chance.role, actor):
        yield Objection("who", "P20", _("Only the holder of the espionage, or the umpire, can move that pin."))
    elif action.was not in (None, now.town if now else "-"):
        yield Objection("state", "P20", _("This choice has changed since you opened the page. Look again."))
    elif action.town is not None and action.town not in chance.towns:
        text = _(
            "The pin cannot be sent to {town}. It can go to: {towns}.",
            town=seats.known_town(state, action.town),
            towns=listed(state.town_name(town) for town in chance.towns) or _("nowhere"),
        )
        yield Objection("state", "P20", text, "town")


def choose(state: State, action: ChangeSignposts, actor: Viewer, dice: Dice) -> Iterator[Event]:
    chance = _chance(state, action)
    yield SignpostsChanged(
        battle=Fight.of(chance.battle), role=chance.role, target=Fight.of(chance.target), town=action.town
    )


def moved_pins(state: State) -> dict[int, Pin]:
    """Return the pins that signposts move, by battle. A town since taken is illegal, and the earlier choice wins."""
    legal = {(each.battle.id, each.role, each.target.id): each.towns for each in chances(state)}
    moved: dict[int, Pin] = {}
    for choice in state.signposts:
        free = choice.target not in moved and all(pin.town != choice.town for pin in moved.values())
        if free and choice.town in legal.get((choice.battle, choice.role, choice.target), ()):
            claim = state.battles[choice.target].claim
            assert claim
            assert claim.command
            owner = state.commands[claim.command]
            origin = ground.origin(state, owner, choice.town) if owner.stance else None
            moved[choice.target] = claim.but(town=choice.town, origin=origin)
    return moved
