"""The rules that the workshop's packs are played by."""

from scenarios.pin_campaign.pack import Pack
from scenarios.registry import SCENARIOS

SCENARIO = next(scenario for scenario in SCENARIOS.values() if scenario.pack_type is Pack)
