"""Starting a game, or running a calculator."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from maproom._dice import SeededDice
from maproom._errors import Refusal, refusing
from maproom._game import Game
from scenarios.core import messages
from scenarios.core.contract import Scenario
from scenarios.core.i18n import _, listed  # noqa: PLC2701
from scenarios.core.model import Model
from scenarios.core.validation_errors import objections_to
from scenarios.engine import shipped
from scenarios.engine.in_memory import MemoryLedger
from scenarios.registry import SCENARIOS


def new_game(
    scenario: str,
    *,
    preset: str | None = None,
    sides: int | None = None,
    pack: Mapping[str, Any] | None = None,
    house_rules: Mapping[str, Any] | None = None,
    seed: int | None = None,
) -> Game:
    """Start a campaign whose umpire is called `umpire`. The same seed rolls the same dice. Raises `Refusal`.

    It plays `pack`, or else the `preset` with that many `sides`, or else the scenario's own pack or first preset.
    """
    chosen = _scenario(scenario)
    if pack is not None and (preset is not None or sides is not None):
        raise Refusal(_("A pack of your own has no presets. Leave `preset` and `sides` out."))
    with refusing():
        played = shipped.game(chosen, preset).pack(sides) if pack is None else _admitted(chosen, pack)
        try:
            rules = chosen.house_rules(played).model_validate(house_rules or {})
        except ValidationError as error:
            raise messages.Refusal(objections_to(error, under="house_rules")) from None
    ledger = MemoryLedger(chosen, chosen.begin(played, rules, table_dice=False), SeededDice(seed))
    ledger.seat("umpire", umpire=True)
    return Game(ledger)


def calculate(scenario: str, name: str, figures: Mapping[str, Any]) -> dict[str, Any]:
    """Return what `scenarios/{scenario}/calculators/{name}/` would reply. Raises `Refusal`."""
    chosen = _scenario(scenario)
    if not chosen.calculators:
        raise Refusal(_("This scenario has no calculators."))
    if name not in chosen.calculators:
        raise Refusal(_("There is no such calculator. There is: {names}.", names=listed(chosen.calculators)))
    with refusing():
        return chosen.calculators[name].run(shipped.game(chosen).pack(), figures).model_dump(mode="json")


def _scenario(id: str) -> Scenario[Any]:
    if id not in SCENARIOS:
        raise Refusal(_("There is no such scenario. There is: {ids}.", ids=listed(SCENARIOS)))
    return SCENARIOS[id]


def _admitted(scenario: Scenario[Any], pack: Mapping[str, Any]) -> Model:
    if scenario.admit_pack is None:
        raise Refusal(_("This scenario is played only with its own tables."))
    return scenario.admit_pack(pack)
