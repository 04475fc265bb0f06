"""The evenings that a campaign's members play, in either ruleset."""

import time
from itertools import cycle
from urllib.parse import urlencode

from tests.bench.members import Member
from tests.support.processes import PATIENCE


class Club:
    """A subclass names the two `SEATS` of a battle, and gives `book`, `result` and `amendment`."""

    def __init__(self, ports, slug, people):
        self.slug = slug
        # As behind a proxy, every web process serves every campaign.
        members = (Member(port, slug, **person) for person, port in zip(people, cycle(ports)))
        self.umpire, *self.players = members
        self.named = {player.name: player for player in self.players}

    def propose(self):
        """Return the reply that pairs every player."""
        return self.umpire.get(f"{self.umpire.url}pairings/?{urlencode({'present': [*self.named]}, doseq=True)}")

    def onlookers(self, battle):
        return [each for each in self.players if each.name not in map(battle.get, self.SEATS)]

    def report(self, battle):
        return self.named[battle[self.SEATS[0]]].act("report", battle=battle["id"], **self.result(battle))

    def enter(self, battle):
        """Report and confirm it as the umpire, and return the seconds of each."""
        reported = self.umpire.act("report", battle=battle["id"], **self.result(battle))
        return [reported.seconds, self.umpire.act("confirm", battle=battle["id"]).seconds]

    def confirm(self, battle):
        """Return the seconds from sending the confirmation until a reply shows the battle resolved."""
        opponent, start = self.named[battle[self.SEATS[1]]], time.perf_counter()
        seen = opponent.act("confirm", battle=battle["id"]).json()
        while seen["pending"]:
            assert time.perf_counter() - start < PATIENCE, "The battle was never resolved"
            time.sleep(0.01)
            seen = opponent.state().json()
        seconds = time.perf_counter() - start
        assert next(each for each in seen["state"]["battles"] if each["id"] == battle["id"])["status"] == "resolved"
        return seconds


class Poland(Club):
    SEATS = ("invader", "pole")

    def book(self):
        """Return the next battle that can be booked, after closing the bound if there is none."""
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

    def result(self, battle):
        """Return a win by enough for an award. The sides take turns, so that the map never fills."""
        return _destroyed(120, 0) if battle["id"] % 2 else _destroyed(0, 120)

    def amendment(self):
        return _destroyed(0, 300)


def _destroyed(invader, pole):
    return {"invader": {"destroyed": invader}, "pole": {"destroyed": pole}}


class Conquest(Club):
    SEATS = ("attacker", "defender")

    def book(self):
        """Return a booked battle, after closing the round and pairing another night if there is none."""
        state = self.umpire.state().json()["state"]
        while not (booked := [battle for battle in state["battles"] if battle["status"] == "booked"]):
            if state["battles"]:
                self.umpire.act("close_bound", bound=state["bound"])
            state = self.umpire.act(**self.propose().json()["action"]).json()["state"]
        return booked[0]

    def result(self, battle):
        return {"winner": self.SEATS[battle["id"] % 2]}

    def amendment(self):
        first = self.umpire.get(f"{self.umpire.url}battles/1/").json()
        return {"winner": "defender" if first["winner"] == "attacker" else "attacker"}
