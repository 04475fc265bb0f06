"""P26: a player's earlier lists, and the units that he has typed in them."""

from collections.abc import Iterable

from scenarios.battles.lists import MOST_EARLIER, MOST_REMEMBERED
from scenarios.core.model import Model
from scenarios.core.presentation import Ask
from scenarios.pin_campaign.force_list import ForceList, ListUnit
from scenarios.pin_campaign.messages.list_events import LISTS, ListSaved
from scenarios.pin_campaign.state import Battle, State


class EarlierList(ForceList):
    campaign: str | None
    """The slug of another campaign, or None for this one."""
    battle: int
    town: str

    @property
    def key(self) -> str:
        return f"{self.battle} {self.campaign or ''}".strip()


class OwnLists(Model):
    """The lists and units that this player typed, in any campaign, or that his commands fielded in this one."""

    lists: tuple[EarlierList, ...]
    units: tuple[ListUnit, ...]


def own_lists(ask: Ask[State]) -> OwnLists:
    state, latest = ask.state, dict[tuple[str | None, int], EarlierList]()

    def note(campaign: str | None, battle: int, town: str, force: ForceList) -> None:
        name = state.board.town[town].name if town in state.board.town else town.title()
        latest.setdefault((campaign, battle), EarlierList(**dict(force), campaign=campaign, battle=battle, town=name))

    for campaign, event in ask.history.own_events(LISTS):
        if isinstance(event, ListSaved):
            note(campaign, event.battle.id, event.battle.town, event.force)
    for command in (each for each in state.commands.values() if each.player == ask.viewer.player):
        for facts in ask.history.battles(topic=f"command:{command.id}", most=MOST_EARLIER):
            battle = Battle.model_validate(facts)
            if force := battle.lists["invader" if command.stance else "pole"]:
                note(None, battle.id, battle.terms.town, force)
    return OwnLists(lists=tuple(latest.values())[:MOST_EARLIER], units=_remembered(latest.values()))


def _remembered(lists: Iterable[ForceList]) -> tuple[ListUnit, ...]:
    newest: dict[str, ListUnit] = {}
    for unit in (unit for force in lists for unit in force.units):
        newest.setdefault(unit.name.casefold(), unit)
    return tuple(newest.values())[:MOST_REMEMBERED]
