import subprocess
import sys

from scenarios.registry import SCENARIOS


def test_each_scenario_is_made_once_and_listed_under_its_own_id():
    assert [scenario.id for scenario in SCENARIOS.values()] == list(SCENARIOS)
    assert SCENARIOS["conquest"] is SCENARIOS["conquest"]


def test_the_check_of_an_upload_loads_only_the_rules_that_it_asks_for():
    program = """
import sys
from campaign.transfer.exports.upload_check import SCENARIOS
assert "groza-1941" in SCENARIOS and SCENARIOS["conquest"]
print(*(name for name in ("pin_campaign", "conquest", "board_games") if f"scenarios.{name}" in sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["conquest"]
