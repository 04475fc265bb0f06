"""Clubs that play one campaign after another, through the API."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import cycle
from urllib.parse import urlencode
from uuid import uuid4

from tests.support.processes import PATIENCE

INVADERS = {"third_army": "german", "tenth_army": "german", "eleventh_army": "soviet", "fifth_army": "soviet"}
POLES = {"pomorze": "polish", "modlin": "polish"}
PLAYERS = (*INVADERS, *POLES)
PEOPLE = ("umpire", *PLAYERS)
BOUNDS = 12
UNATTENDED_BOUNDS = 6


class Club:
    """What every club does. A ruleset's own gives `book`, and the `result` that a battle's first seat reports."""

    def __init__(self, client, record, chance):
        self.client, self._record, self._chance = client, record, chance
        self.slug = self._campaign = None

    def play_bound(self):
        bookings = self.book()
        with ThreadPoolExecutor(len(bookings)) as tables:
            list(tables.map(self.fight, bookings))
        # A close does the owed work itself, so most bounds leave it to race the workers and some wait for them.
        if self._chance.random() < 0.3:
            self.wait_for_workers()
        self.close()

    def fight(self, battle):
        first, second = (seat["player"] for seat in battle["seats"].values())
        self.client.act(self.slug, first, {"type": "report", "battle": battle["id"], **self.result()})
        self.client.act(self.slug, second, {"type": "confirm", "battle": battle["id"]})
        self._record.confirmation.set()
        self._record.count("battles")
        self._record.count(f"battles in {self._campaign['scenario']}")

    def wait_for_workers(self):
        deadline = time.monotonic() + 5 * PATIENCE
        while self.client.campaign("umpire", f"{self.slug}/")["pending"]:
            assert time.monotonic() < deadline, f"No worker finished what {self.slug} owes"
            time.sleep(0.2)

    def close(self):
        self._act({"type": "close_bound", "bound": self._campaign["state"]["bound"]})

    def _found(self, sides, **settings):
        new = {"name": uuid4().hex, "public": True, **settings}
        self.slug = self.client.campaign("umpire", "", new, key=uuid4().hex)["slug"]
        for username, side in sides.items():
            place = {"username": username, "side": side} if side else {"username": username}
            # Enlisting takes no key. A repeat is refused, and the check of the ledger counts the places.
            reply = self.client.ask("umpire", f"/api/v1/campaigns/{self.slug}/players/", place)
            assert reply.status in (201, 409), reply.body
            self._record.accepted[self.slug].append({"type": "join", "side": side})
        self._campaign = self.client.campaign("umpire", f"{self.slug}/")

    def _booked(self):
        return [battle for battle in self._campaign["state"]["battles"] if battle["status"] == "booked"]

    def _filled_in(self, offer):
        return offer["action"] | {blank["field"]: self._chance.choice(blank["options"]) for blank in offer["blanks"]}

    def _act(self, action):
        self._campaign = self.client.act(self.slug, "umpire", action)


class PolandClub(Club):
    def book(self):
        """Books a battle for each invader who can have one, in a new campaign if this one has run its course."""
        if not self._campaign or self._campaign["state"]["bound"] > BOUNDS or not self._offer("book"):
            self._found(INVADERS | POLES, scenario="poland-1939")
            self._take_every("jump_off")
        self._take_every("book")
        return self._booked()

    def result(self):
        return {"invader": {"destroyed": self._chance.randint(0, 400)}, "pole": {"destroyed": 150}}

    def _offer(self, kind):
        return next((each for each in self._campaign["offers"] if each["action"]["type"] == kind), None)

    def _take_every(self, kind):
        while offer := self._offer(kind):
            self._act(self._filled_in(offer))


class CardsClub(Club):
    """Plays a conquest in which lots deal the cards, and a worker rolls each loser's comeback."""

    PRESET, SIDES = "territory-cards", ("",)

    def book(self):
        """Lets one player buy something if he can, and then books the night as it is proposed."""
        if not self._campaign or self._campaign["state"]["ended"]:
            self._found(dict(zip(PLAYERS, cycle(self.SIDES))), scenario="conquest", preset=self.PRESET)
        buyer = self._chance.choice(PLAYERS)
        offers = self.client.campaign(buyer, f"{self.slug}/")["offers"]
        if purchases := [each for each in offers if each["action"]["type"] == "buy"]:
            self.client.act(self.slug, buyer, self._filled_in(self._chance.choice(purchases)))
            self._record.count("purchases")
        came = urlencode({"present": PLAYERS}, doseq=True)
        self._act(self.client.ask("umpire", f"/api/v1/campaigns/{self.slug}/pairings/?{came}").json()["action"])
        return self._booked()

    def result(self):
        return {"winner": self._chance.choice(["attacker", "attacker", "defender", None])}


class HexClub(CardsClub):
    """Plays a conquest in which each close rolls the income of the mines."""

    PRESET, SIDES = "hex-empires", ("red", "blue", "green")


class UnattendedClub(PolandClub):
    """Plays Poland with no close or booking by the umpire. The sweep pairs each bound, and closes it at a deadline."""

    SIDES, SETTINGS = INVADERS | POLES, {"scenario": "poland-1939"}

    def book(self):
        state = self._campaign and self._campaign["state"]
        if not state or state["ended"] or state["bound"] > UNATTENDED_BOUNDS:
            self._found(self.SIDES, **self.SETTINGS)
            night = {"day": str(datetime.now(UTC).date() + timedelta(days=2)), "time": "19:30", "time_zone": "UTC"}
            self._send("umpire", "nights/", night, "POST")
            for player in PLAYERS:
                self._send(player, "nights/1/reply/", {"coming": True})
            self._send("umpire", "season/", {"pair_days": 3})
        self._wait_for(self._booked, "pair")
        return self._booked()

    def close(self):
        """Brings the weekly deadline forward to now, and waits for it to have moved on."""
        bound, now = self._campaign["state"]["bound"], datetime.now(UTC)
        self._send("umpire", "deadline/", {"at": now.isoformat(), "every_days": 7})

        def moved_on():
            at = self._send("umpire", "deadline/", None, "GET")["at"]
            return at is None or datetime.fromisoformat(at) > now

        self._wait_for(moved_on, "close")
        self._campaign = self.client.campaign("umpire", f"{self.slug}/")
        self._record.deadlines[self.slug].append(bound)
        self._record.count("bounds closed by a deadline")

    def _send(self, who, path, body, method="PUT"):
        reply = self.client.ask(who, f"/api/v1/campaigns/{self.slug}/{path}", body, method=method)
        assert reply.status in (200, 201), reply.body
        return reply.json()

    def _wait_for(self, done, what):
        deadline = time.monotonic() + 5 * PATIENCE
        while True:
            self._campaign = self.client.campaign("umpire", f"{self.slug}/")
            if done():
                return
            assert time.monotonic() < deadline, f"No sweep came to {what} {self.slug}"
            time.sleep(0.5)


class UnattendedHexClub(UnattendedClub):
    SIDES = dict(zip(PLAYERS, cycle(HexClub.SIDES)))
    SETTINGS = {"scenario": "conquest", "preset": HexClub.PRESET}
    result = CardsClub.result
