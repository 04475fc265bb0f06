"""Every scenario that a campaign can play."""

from typing import Any

from scenarios.barbarossa.scenario import BARBAROSSA
from scenarios.contract import Scenario
from scenarios.groza.scenario import GROZA
from scenarios.hof_gap.scenario import HOF_GAP
from scenarios.leningrad.scenario import LENINGRAD
from scenarios.pin_campaign.scenario import pin_campaign

SCENARIOS: dict[str, Scenario[Any]] = {
    scenario.id: scenario
    for scenario in (
        pin_campaign("poland-1939", folder="poland_1939"),
        BARBAROSSA,
        GROZA,
        HOF_GAP,
        LENINGRAD,
    )
}  # fmt: skip
