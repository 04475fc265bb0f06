"""The games that can be played."""

from django.http import Http404, HttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from campaign.game import serialize
from campaign.http.rest import base, schemas
from campaign.http.rest.base import described, reply, route
from scenarios.core.i18n import listed
from scenarios.engine import shipped
from scenarios.engine.shipped import Shipped
from scenarios.registry import SCENARIOS

PRESET = OpenApiParameter("preset", str, description="One of the scenario's `presets`. Its first, if left out.")
SIDES = OpenApiParameter("sides", int, description="How many, where the preset offers a choice")


@described("GET", "list_scenarios", "List the scenarios", {200: schemas.Scenarios})
@route("GET")
def scenarios(request: Request) -> HttpResponse:
    found = []
    for scenario in SCENARIOS.values():
        data = serialize.shipped_pack(scenario)
        presets = [game for game in shipped.games([scenario]) if game.preset]
        rules = scenario.house_rules(data).model_json_schema()
        found.append(
            schemas.ScenarioSummary(
                id=scenario.id,
                name=scenario.id.capitalize() if scenario.presets else data.name,
                summary=listed(game.pack().name for game in presets) if presets else data.summary,
                presets=[_preset(game) for game in presets],
                house_rules=rules,
                calculators=list(scenario.calculators),
            )
        )
    return reply(schemas.Scenarios(found))


def _preset(game: Shipped) -> schemas.PresetSummary:
    about = {"name": game.pack().name, "summary": game.pack().summary, "suits": game.suits}
    return schemas.PresetSummary(id=game.preset, sides=list(game.sides), usual_sides=game.usual_sides or None, **about)


@described(
    "GET", "get_scenario_pack", "Get a scenario's maps and tables", {200: schemas.Pack}, parameters=[PRESET, SIDES]
)
@route("GET")
def pack(request: Request, id: str) -> HttpResponse:
    if id not in SCENARIOS:
        raise Http404
    return reply(shipped.game(SCENARIOS[id], request.query_params.get("preset")).pack(base.number(request, "sides")))
