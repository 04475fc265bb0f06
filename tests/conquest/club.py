"""A conquest with a fixed cast, played through the REST API. The packs are those of the rule cases."""

from tests.scenarios.conquest import packs
from tests.support.club import Club

CAST = {"red": "red", "red2": "red", "blue": "blue", "green": "green"}
VALLEY = {
    "cave": (0, 0), "mill": (1, 0), "ford": (2, 0), "keep": (4, 0), "blue-home": (5, 0), "red-home": (1, 1),
    "pit": (3, 1), "marsh": (5, 1), "cross": (2, 2), "moor": (3, 2), "green-home": (4, 2),
}  # fmt: skip
SECRET = "Zubr"


def valley(**edits):
    """Return the valley on a map, with edits as in the rule cases."""
    placed = {"map": "points", "places": {id: {"x": x, "y": y} for id, (x, y) in VALLEY.items()}}
    return packs.edited(packs.edited(packs.DATA["valley"](), placed), edits)


class Conquest(Club):
    def __init__(self, api_for, cast=CAST, **settings):
        chosen = {} if settings.keys() & {"preset", "pack"} else {"pack": valley()}
        super().__init__(api_for, cast=cast, scenario="conquest", **chosen, **settings)

    def book(self, attacker="red", defender="blue", place=None, **terms):
        booked = self.do(attacker, "book", attacker=attacker, defender=defender, place=place, **terms)
        return booked["battles"][-1]["id"]

    def fight(self, attacker="red", defender="blue", place=None, winner="attacker", **declared):
        battle = self.book(attacker, defender, place)
        self.do(attacker, "report", battle=battle, winner=winner, **declared)
        self.do(defender, "confirm", battle=battle)
        self.work()
        return battle

    def change_pack(self, **edits):
        pack = packs.edited(self.get("umpire", "pack/").json(), edits)
        return self.do("umpire", "change_pack", pack=pack, reason="Agreed")

    def holders(self, query=""):
        return {each["id"]: each["holder"] for each in self.get("umpire", query).json()["state"]["places"]}

    def counter(self, name):
        state = self.state()
        owners = {each["id"]: each for each in state["sides"]}
        if not any(name in each["counters"] for each in owners.values()):
            owners = {each["player"]: each for each in state["people"]}
        return {who: each["counters"][name] for who, each in owners.items()}

    def logged(self, kind):
        return [line["type"] for line in self.everything("umpire", "log/")].count(kind)
