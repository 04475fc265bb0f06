"""Members with a connection each, as a browser or a REST client keeps one, and the evenings that they play."""

import gzip
import http.client
import json
import time
from dataclasses import dataclass
from urllib.parse import urlencode

from tests.support.processes import PATIENCE


@dataclass
class Reply:
    status: int
    seconds: float
    etag: str | None
    sent: bytes
    zipped: bool

    @property
    def body(self):
        return gzip.decompress(self.sent) if self.zipped else self.sent

    def json(self):
        return json.loads(self.body)


class Member:
    def __init__(self, port, slug, name, session, token):
        self.name, self.session, self.token = name, session, token
        self.page, self.url = f"/c/{slug}/", f"/api/v1/campaigns/{slug}/"
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)

    def open(self, path):
        return self._ask("GET", path, {"Cookie": f"sessionid={self.session}"})

    def get(self, path, etag=None):
        headers = {"Authorization": f"Bearer {self.token}"} | ({"If-None-Match": etag} if etag else {})
        return self._ask("GET", path, headers)

    def state(self, etag=None):
        return self.get(self.url, etag)

    def act(self, type, *, preview=False, **fields):
        address = f"{self.url}actions/{'?preview=true' if preview else ''}"
        return self.post(address, json.dumps({"type": type, **fields}).encode())

    def post(self, path, body, content_type="application/json"):
        return self._ask("POST", path, {"Authorization": f"Bearer {self.token}", "Content-Type": content_type}, body)

    def _ask(self, method, path, headers, body=None):
        try:
            return self._try(method, path, headers, body)
        except (http.client.RemoteDisconnected, BrokenPipeError):
            # The server closes a connection that has been idle, and a browser then opens another.
            self.connection.close()
            return self._try(method, path, headers, body)

    def _try(self, method, path, headers, body):
        start = time.perf_counter()
        self.connection.request(method, path, body, headers | {"Accept-Encoding": "gzip"})
        response = self.connection.getresponse()
        sent = response.read()
        zipped = response.headers["Content-Encoding"] == "gzip"
        reply = Reply(response.status, time.perf_counter() - start, response.headers["ETag"], sent, zipped)
        assert reply.status in (200, 201, 304), f"{method} {path}: {reply.status} {reply.body[:300]}"
        return reply


def figures(invader, pole):
    return {"invader": {"destroyed": invader}, "pole": {"destroyed": pole}}


def result(battle):
    """A win by enough for an award. The sides take turns, so that the map never fills."""
    return figures(120, 0) if battle["id"] % 2 else figures(0, 120)


class Club:
    def __init__(self, port, slug, people):
        self.slug = slug
        self.umpire, *self.players = (Member(port, slug, **person) for person in people)
        self.named = {player.name: player for player in self.players}

    def book(self):
        """The next battle that can be booked, after closing the bound if there is none."""
        while True:
            seen = self.umpire.state().json()
            offer = next((each for each in seen["offers"] if each["action"]["type"] in ("book", "jump_off")), None)
            if offer is None:
                self.umpire.act("close_bound", bound=seen["state"]["bound"])
                continue
            chosen = {blank["field"]: blank["options"][0] for blank in offer["blanks"]}
            booked = self.umpire.act(**offer["action"], **chosen).json()
            if offer["action"]["type"] == "book":
                return booked["state"]["battles"][-1]

    def propose(self):
        """The reply that pairs every player."""
        return self.umpire.get(f"{self.umpire.url}pairings/?{urlencode({'present': [*self.named]}, doseq=True)}")

    def redraw(self):
        """Changes the map, in any ruleset: one of the night's battles is called off, or else a night is booked."""
        state = self.umpire.state().json()["state"]
        if booked := [battle for battle in state["battles"] if battle["status"] == "booked"]:
            self.umpire.act("cancel", battle=booked[0]["id"])
        else:
            self.umpire.act("close_bound", bound=state["bound"])
            self.umpire.act(**self.propose().json()["action"])

    def report(self, battle):
        return self.named[battle["invader"]].act("report", battle=battle["id"], **result(battle))

    def enter(self, battle):
        """The umpire reports and confirms it. Gives the seconds of each."""
        reported = self.umpire.act("report", battle=battle["id"], **result(battle))
        return [reported.seconds, self.umpire.act("confirm", battle=battle["id"]).seconds]

    def confirm(self, battle):
        """The seconds from sending the confirmation until a reply shows the battle's awards."""
        pole, start = self.named[battle["pole"]], time.perf_counter()
        seen = pole.act("confirm", battle=battle["id"]).json()
        while seen["pending"]:
            assert time.perf_counter() - start < PATIENCE, "The battle was never resolved"
            time.sleep(0.01)
            seen = pole.state().json()
        seconds = time.perf_counter() - start
        assert next(each for each in seen["state"]["battles"] if each["id"] == battle["id"])["rolls"]
        return seconds
