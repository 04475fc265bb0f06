"""What the server does for any scenario in the registry."""

import json
import re
from collections import defaultdict

import pytest
from django.test import Client

from campaign.game import audit
from scenarios.registry import SCENARIOS
from tests.scenarios.table import pack_of
from tests.support.selection import also_on_postgres
from tests.transfer.games import play_at_random
from tests.web.crawl import crawl, markup_in
from tests.web.routes import page_addresses

CALCULATORS = [(scenario.id, name) for scenario in SCENARIOS.values() for name in scenario.calculators]
NAME = "O'Neill & Sons <u>3 {town}"
NONSENSE = (
    {"type": "\x00", "a.b.c.d.e": "1", "thrown": "x"},
    {"type": "report", "tile": "x", "hq": "y", "destroyed.a.b.c.d": "\x00"},
    {},
)
NONSENSE_QUERY = NONSENSE[1] | {"invader.x": "1", "bound": "²", "find[]": "a"}
ANSWERS_TO_NONSENSE = {
    r"(wall/.*|tag/|desk/|gazette/.*|chronicle/|downloads/|photos/.*|map\.jpg|overlay/|dispatches/|dice/)": 405,
    r"(nights|export|delete|players|players/\d+|calculators/force-list)/": 200,
    r"(chat|chat/retry|retry|who-is-who|battles/\d+/story)/": 302,
    r"passwords/": 404,
    r".*": 422,
}
"""By the first pattern that fits. The server's own pages show their form again, and a scenario's refuse the action."""
BY_BOUND = r"|((towns|places)(/.+)?|gazette|downloads|overlay|dispatches|dice)/"
"""These can show an earlier bound. The first is the front page."""


def seated(found, name, /, **settings):
    scenario = SCENARIOS[name]
    pack = pack_of(scenario)
    sides = scenario.sides(scenario.start(pack, scenario.house_rules(pack)()))
    cast = {offer.side.id: offer.side.id for offer in sides}
    return found(scenario=name, cast=cast, public=True, **settings), ["umpire", *cast]


@pytest.mark.parametrize("name", SCENARIOS)
def test_random_play_through_the_api_leaves_every_page_open_and_the_ledger_sound(found, client_for, fixed_dice, name):
    club, people = seated(found, name, name=NAME)
    clients = {who: client_for(who) for who in people}

    def open_what_is_due(move, stuck):
        if move % 4 == 0 or stuck:
            who = people[move // 4 % len(people)]
            for link in {"", *(each["link"].partition("#")[0] for each in club.get(who).json()["todo"])}:
                assert clients[who].get(club.page + link).status_code == 200, (who, link)

    play_at_random(club, people, 90, before_each=open_what_is_due)
    for who, client in {"stranger": Client(), **clients}.items():
        pages = markup_in(crawl(club, client, who if who in ("stranger", "umpire") else "player"))
        assert [path for path, text in pages.items() if "<u>3" in text] == []
        assert "O&#x27;Neill &amp; Sons &lt;u&gt;3" in pages[""]
    assert club.everything("umpire", "log/")
    assert audit.faults(club.campaign.pk) == []


@pytest.mark.parametrize("name", also_on_postgres(SCENARIOS, "poland-1939", "groza-1941"))
def test_nonsense_sent_to_any_page_changes_nothing(found, client_for, name):
    club, _people = seated(found, name)
    if name == "poland-1939":
        club.fight(pole="polish")
    head, umpire, wrong = club.campaign.head, client_for("umpire"), []
    for address in page_addresses(club):
        path, plain = address.removeprefix(club.page), umpire.get(address).status_code
        due = next(status for pattern, status in ANSWERS_TO_NONSENSE.items() if re.fullmatch(pattern, path))
        due = 404 if plain == 404 and due != 405 else due
        wrong += [(path, sent) for sent in NONSENSE if umpire.post(address, sent).status_code != due]
        by_bound = re.fullmatch(BY_BOUND, path) and (path or SCENARIOS[name].theatre)
        if umpire.get(address, NONSENSE_QUERY).status_code != (404 if by_bound else plain):
            wrong.append((path, NONSENSE_QUERY))
    assert wrong == []
    assert club.campaign.head == head
    assert umpire.get(f"/new/{name}/").status_code == 200


@pytest.mark.parametrize(("scenario", "name"), CALCULATORS)
def test_a_calculator_needs_no_login_and_refuses_nonsense(client, scenario, name):
    page = f"/calculators/{scenario}/{name}/"
    assert page in client.get("/calculators/").text
    fields = SCENARIOS[scenario].calculators[name].figures.model_fields
    for value in ("", "0", "-1", "x", "9" * 40):
        assert client.get(page, dict.fromkeys(fields, value)).status_code == 200
    route = f"/api/v1/scenarios/{scenario}/calculators/{name}/"
    assert client.post(route, {"nonsense": 1}, content_type="application/json").status_code == 422


def test_no_two_shapes_share_a_name_in_the_openapi_document():
    """The document keeps one shape for each name, and would describe the other wrongly."""
    shapes = defaultdict(set)
    for scenario in SCENARIOS.values():
        calculators = [each for c in scenario.calculators.values() for each in (c.figures, c.answer)]
        schemas = [model.model_json_schema() for model in (scenario.view_type, scenario.pack_type, *calculators)]
        for schema in (*schemas, scenario.sent_action.json_schema()):
            for title, shape in [*schema.pop("$defs", {}).items(), (schema.get("title"), schema)]:
                shapes[title].add(json.dumps(shape, sort_keys=True))
    assert [
        title for title, kinds in shapes.items() if title and (len(kinds) > 1 or title.startswith("scenarios__"))
    ] == []
