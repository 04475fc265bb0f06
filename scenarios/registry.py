"""Every scenario that a campaign can play."""

from typing import Any

from scenarios.board_games.barbarossa import hooks as barbarossa
from scenarios.board_games.barbarossa.corrections import BARBAROSSA_CORRECTIONS
from scenarios.board_games.barbarossa.ending import BARBAROSSA_ENDING
from scenarios.board_games.barbarossa.scenario import BARBAROSSA
from scenarios.board_games.groza import hooks as groza
from scenarios.board_games.groza.corrections import GROZA_CORRECTIONS
from scenarios.board_games.groza.ending import GROZA_ENDING
from scenarios.board_games.groza.scenario import GROZA
from scenarios.board_games.hof_gap import hooks as hof_gap
from scenarios.board_games.hof_gap.corrections import HOF_GAP_CORRECTIONS
from scenarios.board_games.hof_gap.ending import HOF_GAP_ENDING
from scenarios.board_games.hof_gap.scenario import HOF_GAP
from scenarios.board_games.leningrad import hooks as leningrad
from scenarios.board_games.leningrad.corrections import LENINGRAD_CORRECTIONS
from scenarios.board_games.leningrad.ending import LENINGRAD_ENDING
from scenarios.board_games.leningrad.scenario import LENINGRAD
from scenarios.board_games.shared.assembly import board_game
from scenarios.common.scenario import with_common
from scenarios.conquest import hooks as conquest
from scenarios.conquest.scenario import SCENARIO as CONQUEST
from scenarios.core.contract import Scenario
from scenarios.pin_campaign import hooks as pins
from scenarios.pin_campaign.scenario import pin_campaign

_ALL: tuple[Scenario[Any], ...] = (
    with_common(pin_campaign("poland-1939", folder="poland_1939"), pins.HOOKS),
    with_common(CONQUEST, conquest.HOOKS),
    board_game(BARBAROSSA, barbarossa.HOOKS, BARBAROSSA_ENDING, BARBAROSSA_CORRECTIONS),
    board_game(GROZA, groza.HOOKS, GROZA_ENDING, GROZA_CORRECTIONS),
    board_game(HOF_GAP, hof_gap.HOOKS, HOF_GAP_ENDING, HOF_GAP_CORRECTIONS),
    board_game(LENINGRAD, leningrad.HOOKS, LENINGRAD_ENDING, LENINGRAD_CORRECTIONS),
)
SCENARIOS = {scenario.id: scenario for scenario in _ALL}
