"""The packs that Map Room ships: each scenario's own, or one of its presets."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from scenarios.core.contract import Scenario
from scenarios.core.i18n import _, listed
from scenarios.core.messages import Objection, Refusal
from scenarios.core.model import Model


@dataclass(frozen=True)
class Shipped:
    """One game that can be started as it is. `preset` is empty for a scenario that has none."""

    scenario: Scenario[Any]
    preset: str = ""

    @property
    def id(self) -> str:
        return self.preset or self.scenario.id

    @property
    def suits(self) -> str:
        return _(self.scenario.presets[self.preset].suits if self.preset else self.scenario.suits)

    @property
    def sides(self) -> range:
        """Return the numbers of sides to choose from, if any."""
        return self.scenario.presets[self.preset].sides if self.preset else range(0)

    @property
    def usual_sides(self) -> int:
        return self.scenario.presets[self.preset].usual_sides if self.preset else 0

    def pack(self, sides: int | None = None) -> Any:
        """Return the pack, for the usual number of sides unless another is given. Refuse one that is not offered."""
        if sides is not None and not self.sides:
            raise _refusal("sides", _("This game has no choice of sides. Leave the number out."))
        if sides is not None and (type(sides) is not int or sides not in self.sides):
            raise _refusal("sides", _("Choose from {least} to {most} sides.", least=self.sides[0], most=self.sides[-1]))
        return _pack(self, sides or self.usual_sides)


@cache
def _pack(game: Shipped, sides: int) -> Model:
    scenario = game.scenario
    data = scenario.presets[game.preset].pack(sides) if game.preset else scenario.shipped_pack()
    return scenario.pack_type.model_validate(data)


def games(scenarios: Iterable[Scenario[Any]]) -> list[Shipped]:
    return [Shipped(scenario, preset) for scenario in scenarios for preset in scenario.presets or [""]]


def game(scenario: Scenario[Any], preset: str | None = None) -> Shipped:
    """Return a scenario's preset of that id, or with none its first. Refuse an id that it does not have."""
    if preset is None:
        return games([scenario])[0]
    if not scenario.presets:
        raise _refusal("preset", _("This scenario has no presets."))
    if not isinstance(preset, str) or preset not in scenario.presets:
        raise _refusal("preset", _("There is no such preset. There is: {ids}.", ids=listed(scenario.presets)))
    return Shipped(scenario, preset)


def _refusal(field: str, text: str) -> Refusal:
    return Refusal(Objection("input", None, text, field))
