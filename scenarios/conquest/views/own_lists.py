"""Q16: a player's earlier force lists, and the units that he has typed in them."""

from pydantic import Field

from scenarios.battles.lists import MOST_EARLIER, MOST_REMEMBERED
from scenarios.conquest.messages.events import ListSaved
from scenarios.conquest.state import ArmyUnit, State
from scenarios.core.model import Model
from scenarios.core.presentation import Ask


class EarlierArmyList(Model):
    campaign: str | None = Field(description="The slug of another campaign, or null for this one")
    battle: int
    role: str
    units: tuple[ArmyUnit, ...]
    total: int

    @property
    def key(self) -> str:
        return f"{self.battle} {self.role} {self.campaign or ''}".strip()


class OwnArmyLists(Model):
    """The lists and units that this player typed, in any campaign with this pack, newest first."""

    lists: tuple[EarlierArmyList, ...]
    units: tuple[ArmyUnit, ...]


def own_lists(ask: Ask[State]) -> OwnArmyLists | None:
    if not ask.state.rules.force_lists:
        return None
    latest, units = dict[str, EarlierArmyList](), dict[str, ArmyUnit]()
    for campaign, event in ask.history.own_events("lists"):
        if isinstance(event, ListSaved):
            force = event.force
            saved = EarlierArmyList(
                campaign=campaign, battle=event.battle.id, role=event.role, units=force.units, total=force.total
            )
            latest.setdefault(saved.key, saved)
    lists = [each for each in latest.values() if each.units]
    for unit in (unit for each in lists for unit in each.units):
        units.setdefault(unit.name.casefold(), unit)
    return OwnArmyLists(lists=lists[:MOST_EARLIER], units=list(units.values())[:MOST_REMEMBERED])
