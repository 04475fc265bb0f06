"""Every scenario that a campaign can play. Each is imported on first use, so a process that needs one stays small."""

from collections.abc import Callable, Iterator, Mapping
from threading import Lock
from typing import Any

from scenarios.common.scenario import with_common
from scenarios.core.contract import Scenario


def _poland() -> Scenario[Any]:
    from scenarios.pin_campaign import hooks, scenario

    return with_common(scenario.pin_campaign("poland-1939", folder="poland_1939"), hooks.HOOKS)


def _conquest() -> Scenario[Any]:
    from scenarios.conquest import hooks, scenario

    return with_common(scenario.SCENARIO, hooks.HOOKS)


def _barbarossa() -> Scenario[Any]:
    from scenarios.board_games.barbarossa import corrections, ending, hooks, scenario
    from scenarios.board_games.shared.assembly import board_game

    return board_game(scenario.BARBAROSSA, hooks.HOOKS, ending.BARBAROSSA_ENDING, corrections.BARBAROSSA_CORRECTIONS)


def _groza() -> Scenario[Any]:
    from scenarios.board_games.groza import corrections, ending, hooks, scenario
    from scenarios.board_games.shared.assembly import board_game

    return board_game(scenario.GROZA, hooks.HOOKS, ending.GROZA_ENDING, corrections.GROZA_CORRECTIONS)


def _hof_gap() -> Scenario[Any]:
    from scenarios.board_games.hof_gap import corrections, ending, hooks, scenario
    from scenarios.board_games.shared.assembly import board_game

    return board_game(scenario.HOF_GAP, hooks.HOOKS, ending.HOF_GAP_ENDING, corrections.HOF_GAP_CORRECTIONS)


def _leningrad() -> Scenario[Any]:
    from scenarios.board_games.leningrad import corrections, ending, hooks, scenario
    from scenarios.board_games.shared.assembly import board_game

    return board_game(scenario.LENINGRAD, hooks.HOOKS, ending.LENINGRAD_ENDING, corrections.LENINGRAD_CORRECTIONS)


class _Registry(Mapping[str, Scenario[Any]]):
    def __init__(self, makers: Mapping[str, Callable[[], Scenario[Any]]]) -> None:
        self._makers, self._making = makers, Lock()
        self._made: dict[str, Scenario[Any]] = {}

    def __getitem__(self, id: str) -> Scenario[Any]:
        # Caches are keyed by the scenario itself, so two threads must not make one each.
        with self._making:
            if id not in self._made:
                self._made[id] = self._makers[id]()
            return self._made[id]

    def __contains__(self, id: object) -> bool:
        return id in self._makers

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)


SCENARIOS: Mapping[str, Scenario[Any]] = _Registry(
    {
        "poland-1939": _poland,
        "conquest": _conquest,
        "barbarossa-1941": _barbarossa,
        "groza-1941": _groza,
        "hof-gap-1985": _hof_gap,
        "leningrad-1941": _leningrad,
    }
)
