"""A client that behaves as a careful script would: it sends the same key again until it gets an answer."""

import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import chain
from threading import Event, Lock
from uuid import uuid4

from tests.support.processes import PATIENCE

SENT_TWICE_AT_ONCE = 0.05
SENT_AGAIN_LATER = 0.05


class StoppedError(Exception):
    """The run is over, because something else failed."""


class Record:
    """What the players were told, kept apart from anything that the server stores."""

    def __init__(self):
        self.accepted = defaultdict(list)
        self.deadlines = defaultdict(list)
        self.rolls_seen = defaultdict(set)
        self.counts = Counter()
        self.confirmation, self.stopped = Event(), Event()
        self._lock = Lock()

    def count(self, what, number=1):
        with self._lock:
            self.counts[what] += number

    def see(self, campaign):
        with self._lock:
            for battle in campaign["state"]["battles"]:
                # Poland shows each roll as a number, and a conquest as the faces of its dice.
                faces = (each["faces"] if isinstance(each, dict) else [each] for each in battle["rolls"])
                for place, value in enumerate(chain.from_iterable(faces)):
                    self.rolls_seen[campaign["slug"], battle["id"], place].add(value)
        return campaign


class Client:
    def __init__(self, rig, tokens, record, chance):
        self._rig, self._tokens, self._record, self._chance = rig, tokens, record, chance

    def ask(self, who, path, body=None, key=None, method=None):
        """The first reply that is an answer. Only a cut connection and a 503 are not."""
        headers, deadline = {"Idempotency-Key": key} if key else {}, time.monotonic() + 5 * PATIENCE
        while not self._record.stopped.is_set():
            port = self._chance.choice(self._rig.webs).port
            try:
                reply = self._rig.site.request(
                    path, body, token=self._tokens[who], headers=headers, port=port, method=method
                )
            except ConnectionRefusedError:
                pass
            except (ConnectionError, HTTPException):
                self._record.count("requests cut off")
            else:
                if reply.status != 503:
                    return reply
                self._record.count("requests answered 503")
            assert time.monotonic() < deadline, f"No answer from {path}"
            time.sleep(0.1)
        raise StoppedError

    def campaign(self, who, path, body=None, key=None):
        reply = self.ask(who, f"/api/v1/campaigns/{path}", body, key)
        assert reply.status in (200, 201), f"{who} sent {body} to {path}, and got {reply.status}: {reply.body}"
        return self._record.see(reply.json())

    def act(self, slug, who, action):
        """Only legal actions are sent, so a refusal means that a repeat was taken for a new one."""
        request, luck = (who, f"{slug}/actions/", action, uuid4().hex), self._chance.random()
        if luck < SENT_TWICE_AT_ONCE:
            with ThreadPoolExecutor(2) as pool:
                campaign, _twin = pool.map(lambda _each: self.campaign(*request), range(2))
            self._record.count("actions sent twice at once")
        else:
            campaign = self.campaign(*request)
        if luck > 1 - SENT_AGAIN_LATER:
            campaign = self.campaign(*request)
            self._record.count("actions sent again after their reply")
        self._record.accepted[slug].append(action)
        return campaign
