"""Every route against every role. The expectations are in access/."""

from dataclasses import replace
from typing import get_args

import pytest
from django.db import connection
from django.urls import resolve

from campaign.web import pages
from scenarios.registry import SCENARIOS
from tests.http.table import PEOPLE, ROLES, Row, rows, server_tables, tables_of
from tests.http.world import World, everything_stored, undone
from tests.transfer.games import MARKER
from tests.web.routes import all_routes

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
OUTSIDERS = [role for role in ROLES if role not in PEOPLE]
LOG_IN = "log in"
POLICY = {"default-src 'self'", "object-src 'none'", "base-uri 'none'", "form-action 'self'", "frame-ancestors 'none'"}
PICTURES = "img-src 'self' data:"


def outcome(reply):
    sent_there = reply.status_code == 302 and reply["Location"].startswith("/login/")
    return (
        LOG_IN
        if sent_there or (reply.status_code == 403 and b"_login-password" in reply.content)
        else reply.status_code
    )


def refusal(row, role, hidden):
    """What someone who is not let in may be told. `hidden` is whether the campaign is unknown to him."""
    stranger = row.acting_as(role) == "stranger"
    if row.api and row.method != "GET" and stranger:
        return [403 if role == "read-only" else 401]
    if row.api and row.who in ("umpire", "people") and stranger:
        return [401]
    if hidden:
        is_page = not row.api and row.path.endswith("/")
        return [LOG_IN] if stranger and is_page else [LOG_IN, 404] if stranger and not row.api else [404]
    return [401 if row.api else LOG_IN, *(row.refused if row.method == "GET" else ())] if stranger else row.refused


class Trial:
    def __init__(self, world, public=False):
        self.world, self.public, self.stored = world, public, everything_stored()

    def faults(self, table, roles):
        # A row with no status for those who are let in is about the others alone.
        cells = [(row, role) for row in table for role in roles if row.let_in or not row.lets_in(role, self.public)]
        return [f"{row} as {role}: {fault}" for row, role in cells for fault in self._try(row, role)]

    def _try(self, row, role):
        let_in, slug = row.lets_in(role, self.public), self.world.club.slug
        hidden = f"/{slug}/" in row.path and not self.public and row.acting_as(role) not in PEOPLE
        reply, changed = self.send(row, role, watch=not let_in)
        if outcome(reply) not in (expected := row.let_in if let_in else refusal(row, role, hidden)):
            yield f"{outcome(reply)}, not {expected} {reply.content[:200] if row.api else ''}"
        if changed:
            yield "refused, but the database changed"
        if hidden and not self._as_if_missing(row, role, reply):
            yield "not as for a campaign that does not exist"
        yield from self._leaks(row, role, b"".join(reply) if reply.streaming else reply.content, hidden)
        scripts = {"script-src 'none'"} if "svg" in reply.get("Content-Type", "") else set()
        if set(reply["Content-Security-Policy"].split("; ")) != {*POLICY, PICTURES, *scripts}:
            yield "another content security policy"
        if reply["X-Content-Type-Options"] != "nosniff":
            yield "a browser may guess its type"

    def send(self, row, role, *, watch=True, forged=False):
        """The reply, and whether it changed the database."""
        verbs = set()

        def note(execute, sql, *rest):
            verbs.add(sql.split()[0])
            return execute(sql, *rest)

        with undone(), connection.execute_wrapper(note):
            reply = self.world.send(row, role, forged)
            return reply, watch and bool(verbs & {"INSERT", "UPDATE", "DELETE"}) and everything_stored() != self.stored

    def _as_if_missing(self, row, role, reply):
        if not row.api and row.path.endswith("/"):
            # `refusal` allows a page only the one answer.
            return True
        missing = self.world.send(replace(row, address=row.address.replace(self.world.club.slug, "missing")), role)
        return reply.content == missing.content if row.api else outcome(reply) == outcome(missing)

    def _leaks(self, row, role, content, hidden):
        invitation = self.world.items["invitation"]
        secrets = {
            invitation: role == "umpire" or invitation in row.address,
            MARKER: row.acting_as(role) in ("player", "umpire"),
            "Jesień": not hidden,
        }
        return [f"shows {secret}" for secret, may_see in secrets.items() if not may_see and secret.encode() in content]


def faults_in(world, table):
    found = Trial(world).faults(table, ROLES)
    world.publish()
    # Publishing changes nothing for a campaign's own people.
    public = Trial(world, public=True).faults([row for row in table if f"/{world.club.slug}/" in row.path], OUTSIDERS)
    return found + [f"public: {fault}" for fault in public]


@pytest.fixture
def world(found, member):
    return World(found, member)


@pytest.mark.parametrize("table", server_tables())
def test_the_servers_routes_let_in_only_whom_the_table_says(world, table):
    faults = faults_in(world, rows([table], world.items))
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("name", SCENARIOS)
def test_so_do_a_scenarios_pages_and_actions(found, member, name):
    world, scenario = World(found, member, name), SCENARIOS[name]
    table = rows(tables_of(name), world.items)
    opened = [resolve(row.path) for row in table]
    opened = [
        pages._find(scenario.pages, each.kwargs.get("address", ""))[0] for each in opened if each.func is pages.page
    ]
    faults = [f"no row for {address}" for address, page in scenario.pages.items() if all(page is not p for p in opened)]
    sent = types_in(scenario.actions)
    faults += [f"no row for {type}" for type in sent - {row.body.get("type") for row in table}]
    for type in {"join", "set_umpire", "hand_on", "claim_place", *types_in(scenario.system_actions)}:
        if "no such action" not in world.club.send("umpire", type).json()["detail"]:
            faults.append(f"{type} is the server's own, but can be sent")
    faults += faults_in(world, table)
    assert not faults, "\n".join(faults)


def types_in(union):
    return {action.model_fields["type"].default for action in get_args(union)}


def test_every_route_and_method_has_a_row(world):
    table = rows([*server_tables(), *tables_of("poland-1939")], world.items)
    table += rows(["board-games"], world.items | {"entry": "any"})
    for scenario in SCENARIOS.values():
        # They are made by one function, and site.txt has a row for one of them.
        base = f"/api/v1/scenarios/{scenario.id}/calculators"
        table += [Row("POST", f"{base}/{name}/", "anyone", (), (), {}) for name in scenario.calculators]
    by_route = {}
    for row in table:
        by_route.setdefault(resolve(row.path).route, {}).setdefault(row.method, row)
    faults = [f"no row for {route}" for route in all_routes() if route not in by_route]
    for route, listed in by_route.items():
        row = next(iter(listed.values()))
        role = next((role for role in ROLES if row.lets_in(role, public=False)), "umpire")
        for method in (each for each in METHODS if each not in listed):
            with undone():
                if world.send(replace(row, method=method, body={}), role).status_code != 405:
                    faults.append(f"no row for {method} {route}")
    assert not faults, "\n".join(faults)


def test_no_other_site_can_write_with_a_members_login(world):
    trial = Trial(world)
    for row in rows(server_tables(), world.items):
        if row.method != "GET" and row.who not in ("anyone", "nobody"):
            role = next(role for role in ROLES if row.lets_in(role, public=False))
            reply, changed = trial.send(row, role, forged=True)
            assert (reply.status_code, changed) == (403, False), row


def test_the_trial_notices_a_wrong_person_let_in(world, monkeypatch):
    monkeypatch.setattr("campaign.club.nights.views.umpire_only", lambda reading: None)
    row = Row("POST", f"{world.club.page}nights/", "umpire", (302,), (403,), {"_do": "replace"})
    assert [fault.partition("as ")[2] for fault in Trial(world).faults([row], ["player", "umpire"])] == [
        "player: 302, not (403,) ",
        "player: refused, but the database changed",
    ]
