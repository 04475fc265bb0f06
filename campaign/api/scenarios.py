"""The games that can be played."""

from django.http import Http404, HttpResponse
from rest_framework.request import Request

from campaign import stored
from campaign.api import shapes
from campaign.api.base import described, reply, route
from scenarios.registry import SCENARIOS


@described("GET", "list_scenarios", "List the scenarios", {200: shapes.Scenarios})
@route("GET")
def scenarios(request: Request) -> HttpResponse:
    found = []
    for scenario in SCENARIOS.values():
        data = stored.shipped_pack(scenario)
        rules = scenario.house_rules(data).model_json_schema()
        found.append(
            shapes.ScenarioSummary(
                id=scenario.id,
                name=data.name,
                summary=data.summary,
                house_rules=rules,
                calculators=list(scenario.calculators),
            )
        )
    return reply(shapes.Scenarios(found))


@described("GET", "get_scenario_pack", "Get a scenario's maps and tables", {200: shapes.Pack})
@route("GET")
def pack(request: Request, id: str) -> HttpResponse:
    if id not in SCENARIOS:
        raise Http404
    return reply(stored.shipped_pack(SCENARIOS[id]))
