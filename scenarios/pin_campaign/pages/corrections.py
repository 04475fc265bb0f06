"""The public record of what has been put right, the search for an old battle, and the forms for its other figures."""

from scenarios.battles import pages
from scenarios.battles.pages import find
from scenarios.battles.state import Facts
from scenarios.common.places import viewer_before
from scenarios.core.presentation import Ask, Context
from scenarios.pin_campaign.corrections import figures
from scenarios.pin_campaign.pack import ROLES
from scenarios.pin_campaign.state import Battle, State
from scenarios.pin_campaign.views.battle_view import battle_view, listed_battle_view


def record(ask: Ask[State]) -> Context:
    return pages.corrections(ask, listed_battle_view, _names)


def _names(ask: Ask[State], facts: Facts) -> str:
    """Return the words by which a battle is found: its town, commands and players."""
    state, battle = ask.state, Battle.model_validate(facts)
    names = viewer_before(ask.viewer, state.hand_overs_since(battle)).names
    town, commands = state.board.town[battle.terms.town], [state.commander(battle, role) for role in ROLES]
    people = [names[command.player] for command in commands]
    titles = (state.title(command.id, names) for command in commands)
    return " ".join((town.name, *town.aliases, *titles, *(f"{p.name} {p.username}" for p in people)))


def points(ask: Ask[State]) -> Context | None:
    battle = find(ask)
    if battle is None or not ask.viewer.umpire:
        return None
    shown, terms = battle_view(ask.state, battle, ask.viewer), battle.terms
    return {
        "battle": shown,
        "total": ask.text("points") if ask.posted else terms.points,
        "seats": [
            (shown.seats[role], ask.text(f"{role}_fielded") if ask.posted else terms.fielded[role] or "")
            for role in ROLES
        ],
    }


def dice(ask: Ask[State]) -> Context | None:
    state, battle = ask.state, find(ask)
    if battle is None or not ask.viewer.umpire:
        return None
    shown = battle_view(state, battle, ask.viewer)
    thrown = figures.dice_of(state, battle) if state.table_dice else ()
    return {"battle": shown, "dice": [(die, shown.seats[die.role].title) for die in thrown]}
