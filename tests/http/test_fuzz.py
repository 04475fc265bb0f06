"""No request gets a 500, and every reply fits the OpenAPI document. `make fuzz` tries many more."""

from collections import defaultdict
from typing import get_args

import pytest
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from django.test import Client
from django.urls import resolve

from campaign.http.rest.base import reply
from scenarios.registry import SCENARIOS
from tests.http.fuzzing import EXAMPLES, SEED, Fuzzer, generated, load
from tests.http.table import MEMBERS, PEOPLE, rows, server_tables, tables_of
from tests.http.world import FILES, World, has_files
from tests.transfer.games import play_at_random

CAMPAIGN = "/api/v1/campaigns/{slug}/"
ACTIONS = CAMPAIGN + "actions/"


@pytest.fixture(scope="module")
def document():
    return Client().get("/api/v1/schema/").json()


@pytest.fixture(scope="module")
def schema(document):
    # Each request runs inside the test's transaction, whose connection must stay open.
    around = (signals.request_started, signals.request_finished)
    handler = WSGIHandler()

    def application(environ, start_response):
        for signal in around:
            signal.disconnect(close_old_connections)
        return handler(environ, start_response)

    yield load(document, application)
    for signal in around:
        signal.connect(close_old_connections)


def operations(schema):
    return [each.ok() for each in schema.get_all_operations()]


def sound_rows(schema, table):
    """The access table's rows, by the operation that each calls."""
    found = defaultdict(list)
    for row in table:
        if row.api and row.let_in and (operation := schema.find_operation_by_path(row.method, row.path)):
            found[operation.label].append(row)
    return found


def as_written(operation, row):
    files = {name: FILES[row.body[name]][1] for name in has_files(row)}
    if operation.path.endswith("/photos/"):
        # It takes several.
        files = {"file": [files["file"]]}
    body = {"body": row.body | files, "media_type": "multipart/form-data" if files else "application/json"}
    return operation.Case(path_parameters=resolve(row.path).kwargs, **(body if row.body else {}))


@pytest.mark.both_databases
def test_every_operation(schema, found, member, monkeypatch):
    fuzzer, astray = Fuzzer(World(found, member)), []
    sound = sound_rows(schema, rows([*server_tables(), "every-scenario"], fuzzer.world.items))
    for operation in operations(schema):
        row = next(iter(sound[operation.label]), None)
        role = next(role for role in ("umpire", *MEMBERS) if not row or row.lets_in(role, public=False))
        real = resolve(row.path).kwargs if row else {}
        if row:
            fuzzer.learn(row.body)
            if fuzzer.send(as_written(operation, row), role).status_code not in row.let_in:
                astray.append(str(row))
        # Each scenario's own test makes its actions.
        for case in generated(operation, EXAMPLES - 1) if operation.path != ACTIONS else ():
            fuzzer.send(case, role)
            if real or isinstance(case.body, dict):
                case.path_parameters = {**case.path_parameters, **real}
                case.body = fuzzer.steered(case.body) if case.media_type == "application/json" else case.body
                fuzzer.send(case, role)
    assert not fuzzer.faults, fuzzer.report()
    assert len(fuzzer.statuses) > 70
    assert not astray, "These did not get as far as the access table says"

    monkeypatch.setattr("campaign.api.scenarios.reply", lambda document: reply('[{"id": 1}]'))
    fuzzer.send(schema["/api/v1/scenarios/"]["GET"].Case(), "umpire")
    assert "violates schema" in fuzzer.report()


def test_the_document_asks_for_a_login_wherever_the_access_table_does(schema, found, member):
    sound = sound_rows(schema, rows([*server_tables(), "every-scenario"], World(found, member).items))
    differ = [
        operation.label
        for operation in operations(schema)
        if sound[operation.label]
        and ({} in operation.definition.raw.get("security", [{}]))
        != any(row.lets_in("stranger", public=True) for row in sound[operation.label])
    ]
    # The table asks for a list that is still secret. Once revealed, it is as public as its campaign.
    assert differ == [f"GET {CAMPAIGN}battles/{{id}}/{{role}}.csv"]


def actions_of(document, scenario):
    """Bodies for each of its action types, made from that type's own part of the document."""
    paths = {}
    for action in get_args(scenario.actions):
        assert action.__name__ in document["components"]["schemas"]
        content = {"application/json": {"schema": {"$ref": f"#/components/schemas/{action.__name__}"}}}
        operation = {"requestBody": {"required": True, "content": content}, "responses": {}}
        paths[f"/{action.__name__}"] = {"post": operation}
    apart = load(document | {"paths": paths}, None)
    for action in get_args(scenario.actions):
        for case in generated(apart[f"/{action.__name__}"]["POST"], EXAMPLES):
            tag = {"type": action.model_fields["type"].default}
            yield tag | case.body if isinstance(case.body, dict) else case.body


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_action_as_a_game_goes_on(document, schema, found, member, name):
    fuzzer, act = Fuzzer(World(found, member, name)), schema[ACTIONS]["POST"]
    club, chance = fuzzer.world.club, fuzzer.chance
    table = [row for row in rows(tables_of(name), fuzzer.world.items) if row.let_in]
    bodies = [each for each in actions_of(document, SCENARIOS[name]) if not isinstance(each, bytes)]
    reads = [each for each in operations(schema) if each.method == "get" and each.path.startswith(CAMPAIGN)]
    reads = [each for each in reads if each.path.count("{") == 1 and each.path.endswith("/")]

    def send(body, role):
        query = {"preview": "true"} if chance.random() < 0.2 else {}
        fuzzer.send(act.Case(path_parameters={"slug": club.slug}, query=query, body=body), role)

    for stage in range(min(EXAMPLES - 1, 8)):
        legal = [("umpire", row.body) for row in table if "type" in row.body] + fuzzer.offered()
        by_type = {body["type"]: (who, body) for who, body in chance.sample(legal, len(legal))}
        for _who, body in by_type.values():
            fuzzer.learn(body)
        for body in chance.sample(bodies, len(bodies) // 2):
            who, sound = by_type.get(str(body.get("type")) if isinstance(body, dict) else "", (None, None))
            if sound and chance.random() < 0.7:
                # A legal action with one field made up gets furthest.
                field = chance.choice(sorted(body))
                send(sound | {field: body[field]}, who)
            else:
                send(fuzzer.steered(body), chance.choice(PEOPLE))
        for operation in reads:
            fuzzer.send(operation.Case(path_parameters={"slug": club.slug}), chance.choice(PEOPLE))
        if "entry" in fuzzer.world.items:
            item = {"slug": club.slug, "id": chance.choice(club.everything("umpire", "entries/"))["id"]}
            fuzzer.send(schema[CAMPAIGN + "entries/{id}/"]["GET"].Case(path_parameters=item), "umpire")
        if stage < EXAMPLES - 2:
            play_at_random(club, PEOPLE, moves=15, seed=SEED + stage)
    assert not fuzzer.faults, fuzzer.report()
    seen = fuzzer.statuses[act.label]
    assert seen[200] and seen[409] and seen[422] and not seen[401], seen
