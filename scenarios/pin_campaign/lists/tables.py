"""The part of a pack that limits force lists."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from pydantic import Field

from scenarios.maps import Slug
from scenarios.model import Model

Arm = Literal["infantry", "artillery", "tanks"]
"""What intelligence counts."""
ARMS: tuple[Arm, ...] = ("infantry", "artillery", "tanks")


class ListCategory(Model):
    id: Slug
    name: str
    aliases: tuple[Slug, ...] = ()
    least: int = Field(0, description="Per cent of the allowance")
    most: int | None = None
    least_count: int = 0
    most_count: int | None = None
    counted: str = Field("", description="What a unit's count is of, if a rule needs one")
    formations: bool = Field(False, description="Whether each thing counted is destroyed, and scores, by itself")
    counts_as: Arm | None = None
    asks: tuple[Literal["armour", "gun"], ...] = Field((), description="The classes that its units may have")
    reconnaissance: Literal["always", "sometimes", "never"] = "never"
    vehicles: bool = Field(False, description="Whether its units are vehicles even when no armour is given")
    unarmoured: bool = False
    aircraft: bool = False


class BattleGroup(Model):
    id: Slug
    name: str
    side: Slug
    mechanised: bool = False
    categories: tuple[ListCategory, ...]
    divisional: tuple[str, ...] = Field((), description="Units that come only on loan")


class UnitTrait(Model):
    id: Slug
    name: str
    aliases: tuple[Slug, ...] = ()
    sides: tuple[Slug, ...] = Field((), description="Who may have it with no award")
    among: tuple[Arm, ...] = Field((), description="What such a unit must count as, if it matters")
    permit: str = Field("", description="How much of it one award permits")


class ClassOrder(Model):
    armour: tuple[str, ...] = Field(description="Heaviest first")
    guns: tuple[str, ...] = Field(description="Strongest first")


class ListRules(Model):
    classes: ClassOrder
    best_armour: str
    best_vehicle_gun: str
    best_gun: str
    aircraft_for: tuple[Slug, ...]
    headquarters: ListCategory
    aircraft: ListCategory
    traits: tuple[UnitTrait, ...]
    groups: tuple[BattleGroup, ...]

    @cached_property
    def group(self) -> Mapping[str, BattleGroup]:
        return {group.id: group for group in self.groups}
