"""The desk and the wall of any scenario, at every stage of a random campaign."""

import pytest

from scenarios.registry import SCENARIOS
from tests.scenarios.profiles import profile_of
from tests.scenarios.random_campaign import RandomCampaign

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_remedy_is_allowed_and_leads_to_a_page(name):
    scenario, profile = SCENARIOS[name], profile_of(name)
    campaign, night, listed = RandomCampaign(scenario, profile, profile.runs[1]), scenario.club_night, 0
    table = campaign.table
    sections = {address.partition("/")[0] for address in scenario.pages} | {"players"}
    while not table.state.ended:
        table.send(*campaign.next_move(ending=len(table.entries) > 150))
        table.drain()
        assert night.wall(table.state, table.viewer("onlooker"))
        for umpire in (table.names[number].username for number in table.umpires):
            matters = list(night.outstanding(table.state, table.viewer(umpire)))
            listed += len(matters)
            for each in (*matters, *night.steps(table.state, table.viewer(umpire))):
                assert each.page.partition("/")[0] in sections
            for each in (each for each in matters if each.action):
                table.preview(umpire, each.action | ({each.blank.field: each.blank.most} if each.blank else {}))
    assert listed
    # A conquest's winner can still hang on dice that were never thrown.
    assert [each for each in matters if (name, each.type) != ("conquest", "enter_roll")] == []
