"""Plays one rule case of a pin campaign. README.md describes the format."""

from scenarios.registry import SCENARIOS
from tests.scenarios.cases import CaseScript
from tests.scenarios.pin_campaign import pin_invariants
from tests.scenarios.pin_campaign.pin_summary import assert_shows
from tests.scenarios.pin_campaign.units import units
from tests.scenarios.table import Table

CAST = ("german", "german2", "soviet", "pole")
JUMP_OFFS = {"german": "mlawa", "german2": "czestochowa", "soviet": "rokitno"}
WHERE = r"(?: at (?P<town>[\w-]+))?(?: against (?P<pole>\w+))?"
SENTENCES = {
    "occupy": r"(?P<side>\w+)s occupy (?P<but>everything but )?(?P<towns>.+)",
    "book": rf"(?P<invader>\w+) books{WHERE}",
    "fight": rf"(?P<invader>\w+) (?P<how>wins|loses|ties)(?: by (?P<margin>\d+))?{WHERE}",
    "finish": r"battle (?P<battle>\d+) is (?P<reported>reported )?(?P<how>won|lost|tied)(?: by (?P<margin>\d+))?",
}


class Script(CaseScript):
    SENTENCES = CaseScript.SENTENCES | SENTENCES

    def __init__(self, case):
        unknown = set(case) - {"name", "house_rules", "dice", "rolls", "jump_offs", "umpire_plays", "steps"}
        assert not unknown
        super().__init__(case)
        self.table = Table(SCENARIOS["poland-1939"], case.get("house_rules", {}), self.dice)
        for player in CAST:
            self.join(player)
        self.table.seat("umpire", case.get("umpire_plays"), umpire=True)
        for player, town in case.get("jump_offs", JUMP_OFFS).items():
            self.send(player, type="jump_off", town=town)

    def assert_shows(self, username, expected):
        assert_shows(self.table, username, expected)

    def in_full(self, sent):
        return sent | ({"units": units(*sent["units"])} if "units" in sent else {})

    def check(self, before, username, sent, steps):
        pin_invariants.check_preview(before, username, sent, self.table, steps)

    def join(self, player):
        side = player.rstrip("0123456789")
        self.table.seat(player, "polish" if side == "pole" else side)

    def occupy(self, side, towns, but=""):
        board, named = self.table.state.board, set(towns.split(", "))
        held = {pin["town"] for pin in self.table.view("umpire")["pins"] if pin["side"] != "polish"}
        wanted = set(board.town) - named - held if but else named
        # The frontier goes last, since nobody jumps off once it is full.
        for town in sorted(wanted, key=lambda town: (board.town[town].frontier == side, town)):
            player = f"{side}{100 + len(self.table.usernames)}"
            self.join(player)
            self.send("umpire", type="jump_off", player=player, town=town, waive=True)

    def book(self, invader, town=None, pole="pole"):
        if town is None:
            offer = next(x for x in self.table.offers(invader) if x.action.get("invader") == invader)
            town = offer.blanks[0].options[0]
        self.send(invader, type="book", invader=invader, pole=pole, town=town)
        return self.table.view(invader)["battles"][-1]["id"]

    def fight(self, invader, how, margin=10, **where):
        self.finish(self.book(invader, **where), {"wins": "won", "loses": "lost", "ties": "tied"}[how], margin)

    def finish(self, battle, how, margin=10, reported=""):
        seen = next(each for each in self.table.view("umpire")["battles"] if each["id"] == int(battle))
        invader, pole = {"won": (int(margin), 0), "lost": (0, int(margin)), "tied": (0, 0)}[how]
        figures = {"invader": {"destroyed": invader}, "pole": {"destroyed": pole}}
        self.send(seen["invader"], type="report", battle=seen["id"], **figures)
        if not reported:
            self.send(seen["pole"], type="confirm", battle=seen["id"])


def played(**case):
    return Script(case).play(case["steps"])
