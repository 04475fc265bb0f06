"""Schemathesis, steered towards things that exist so that its requests reach the rules."""

import os
from collections import Counter, defaultdict
from copy import deepcopy
from random import Random
from urllib.parse import urlsplit

import hypothesis
import schemathesis
from schemathesis import GenerationMode
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from scenarios.core.presentation import Offer
from tests.http.table import PEOPLE
from tests.http.world import undone
from tests.scenarios.random_player import fill

EXAMPLES = int(os.environ.get("MAPROOM_FUZZ_EXAMPLES", "3"))
SEED = int(os.environ.get("MAPROOM_FUZZ_SEED", "1"))
CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
CONFIG = {"generation": {"with-security-parameters": False}}


def load(document, application):
    schema = schemathesis.openapi.from_dict(document, config=schemathesis.Config.from_dict(CONFIG))
    schema.app = application
    return schema


def _takes_anything(operation):
    """Return whether no request can break the document, which Hypothesis would take a thousand tries to find out."""
    any_text = all(each.definition["schema"] == {"type": "string"} for each in operation.path_parameters)
    return any_text and not [*operation.body, *operation.query, *operation.headers]


def generated(operation, count):
    """So many requests that fit the document, and so many that do not."""
    found = []
    for mode in [GenerationMode.POSITIVE] if _takes_anything(operation) else GenerationMode:

        @hypothesis.seed(SEED)
        @hypothesis.settings(
            max_examples=count,
            database=None,
            deadline=None,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(operation.as_strategy(mode))
        def collect(case):
            found.append(case)

        try:
            collect()
        except hypothesis.errors.Unsatisfiable:
            # An operation that takes nothing cannot be sent anything wrong.
            assert mode is GenerationMode.NEGATIVE, operation.label
    return found


class Fuzzer:
    def __init__(self, world):
        self.world, self.chance = world, Random(SEED)
        self.faults, self.statuses = {}, defaultdict(Counter)
        self.known = defaultdict(list, {name: [*PEOPLE, "spare"] for name in ("player", "invader", "pole", "username")})

    def learn(self, body):
        """Notes values that mean something here, by the name of their field."""
        for name, value in body.items():
            if isinstance(value, dict):
                self.learn(value)
            if name != "type":
                self.known[name] = [*self.known[name], value]

    def offered(self):
        """The legal actions, each with someone who may take it."""
        offers = [(who, each) for who in PEOPLE for each in self.world.club.get(who).json()["offers"]]
        return [(who, fill(Offer(**each), self.chance)) for who, each in offers]

    def steered(self, value, name=None):
        """A copy in which most fields that have known values take one."""
        if alike := [each for each in self.known[name] if type(each) is type(value) and self.chance.random() < 0.8]:
            return deepcopy(self.chance.choice(alike))
        if isinstance(value, dict):
            return {key: self.steered(each, key) for key, each in value.items()}
        return [self.steered(each, name) for each in value] if isinstance(value, list) else value

    def send(self, case, role):
        label = case.operation.label
        with undone():
            reply = case.call(headers={"Authorization": f"Bearer {self.world.tokens[role]}", "Accept-Encoding": ""})
        self.statuses[label][reply.status_code] += 1
        try:
            case.validate_response(reply, checks=CHECKS)
        except FailureGroup as failures:
            for each in failures.exceptions:
                sent = f"{urlsplit(reply.request.url)._replace(scheme='', netloc='').geturl()} {case.body!a:.400}"
                self.faults.setdefault((label, each.title, each.message[:60]), f"{sent}\n{each.message[:600]}")
        return reply

    def report(self):
        return "\n\n".join(f"{label}: {title}\n{example}" for (label, title, _start), example in self.faults.items())
