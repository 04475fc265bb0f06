"""Plays one rule case of a conquest. README.md describes the format."""

from collections import Counter, defaultdict

from scenarios.conquest.state import ROLES
from tests.scenarios.cases import CaseScript, part
from tests.scenarios.conquest import conquest_invariants, packs
from tests.scenarios.conquest.packs import CONQUEST, edited
from tests.scenarios.table import Table

CAST = ("red", "red2", "blue", "blue2", "green")
KEYS = {"name", "preset", "ground", "pack", "cast", "house_rules", "dice", "rolls", "other_rolls", "umpire_plays"}
REASONED = {"adjust", "give_place", "grant_bonus", "withdraw_bonus", "change_pack", "change_house_rule", "reopen"}
REASONED |= {"amend", "amend_roll", "void", "dispute"}
WHO = r"(?P<defender>\w+)(?: at (?P<place>[\w.-]+))?"
SENTENCES = {
    "book": rf"(?P<attacker>\w+) books {WHO}",
    "fight": rf"(?P<attacker>\w+) (?P<how>beats|loses to|draws with) {WHO}",
    "finish": r"battle (?P<battle>\d+) is (?P<reported>reported )?(?P<how>won|lost|drawn)",
    "close_until": r"close until round (?P<bound>\d+)",
}
WINNERS = {"beats": "attacker", "won": "attacker", "loses to": "defender", "lost": "defender"}


class Script(CaseScript):
    SENTENCES = CaseScript.SENTENCES | SENTENCES

    def __init__(self, case):
        assert set(case) - {"steps"} <= KEYS
        super().__init__(case)
        data = packs.DATA[case.get("preset", "valley")]()
        if "ground" in case:
            ground = packs.DATA[case["ground"]]()
            data |= {"map": "none", "backdrop": {}, "places": ground["places"], "links": ground.get("links", [])}
        pack = CONQUEST.admit_pack(edited(data, case.get("pack", {})))
        self.table = Table(CONQUEST, case.get("house_rules", {}), self.dice, pack)
        for player in case.get("cast", CAST):
            self.join(player)
        self.table.seat("umpire", case.get("umpire_plays"), umpire=True)

    def assert_shows(self, username, expected):
        shown = part(summary(self.table, username), expected)
        assert expected
        assert shown == expected, f"{username} is shown {shown}"

    def in_full(self, sent):
        if "edit" in sent:
            pack = edited(self.table.state.pack.model_dump(mode="json"), sent["edit"])
            sent = {name: value for name, value in sent.items() if name != "edit"} | {"pack": pack}
        sent = {"by" if name == "amount" else name: None if value == "none" else value for name, value in sent.items()}
        return ({"reason": "Agreed"} if sent["type"] in REASONED else {}) | sent

    def send(self, by, **sent):
        if sent["type"] == "join":
            self.table.seat(by, sent.get("side", ""))
        else:
            super().send(by, **sent)

    def check(self, before, username, sent, steps):
        conquest_invariants.check_preview(before, username, sent, self.table, steps)
        for step in steps:
            conquest_invariants.check_step(step)
        for closed in self.table.folded().closed.values() if sent["type"] == "amend" else ():
            assert CONQUEST.view(closed, self.table.viewer(username))
        for event in self.table.entries[-1].events:
            assert all(line.text for line in self.table.log("onlooker", [event]))

    def join(self, player):
        self.table.seat(player, "" if self.table.state.pack.solo else player.rstrip("0123456789"))

    def book(self, attacker, **terms):
        self.send(attacker, type="book", attacker=attacker, **terms)
        return self.table.state.next_battle - 1

    def fight(self, how, **terms):
        self.finish(self.book(**terms), how)

    def finish(self, battle, how, reported=""):
        seats = self.table.state.battles[int(battle)].seats
        attacker, defender = (self.table.names[seats[role].players[0]].username for role in ROLES)
        self.send(attacker, type="report", battle=int(battle), winner=WINNERS.get(how))
        if not reported:
            self.send(defender, type="confirm", battle=int(battle))

    def close_until(self, bound):
        while self.table.state.bound < int(bound):
            self.close()


def _battle(battle):
    seats = battle["seats"]
    return battle | {
        "points": [battle["allowance"][role] for role in ROLES],
        "sides": [seats[role]["side"] for role in ROLES],
        "working": {role: [line["points"] for line in seats[role]["working"]] for role in ROLES},
        "list": {role: seats[role]["list"] for role in ROLES},
        "rollers": [roll["role"] for roll in battle["rolls"]],
        "rolls": [roll["text"] for roll in battle["rolls"]],
    }


def summary(table, username):
    """Return what one viewer is shown, keyed by name so that a case can point at one fact."""
    view, viewer, state = table.view(username), table.viewer(username), table.state
    called = {each["side"]: each["player"] for each in view["people"]} if state.pack.solo else {}
    sides = {called.get(each["id"], each["id"]): each for each in view["sides"]}
    people = {each["player"]: each for each in view["people"]}
    counters = defaultdict(dict)
    for name, owner in (*sides.items(), *people.items()):
        for counter, amount in owner["counters"].items():
            counters[counter][name] = amount
    facts = {n: record.facts.model_dump(mode="json") for n, record in table.folded().battles.items()}
    battles = {n: CONQUEST.theatre.battle_view(state, each, viewer) for n, each in facts.items()}
    holder = {each["id"]: called.get(each["holder"], each["holder"]) for each in view["places"]}
    return {
        **view,
        **counters,
        **{key: {name: side[key] for name, side in sides.items()} for key in ("score", "rank", "wins")},
        "side": {name: each["side"] for name, each in people.items()},
        "sides": list(sides),
        "winners": [called.get(side, side) for side in view["winners"]],
        "record": {name: [each[key] for key in ("played", "won", "drawn", "lost")] for name, each in people.items()},
        "bonuses": {name: [x["points"] for x in each["bonuses"]] for name, each in people.items()},
        "side_bonuses": {name: [x["points"] for x in each["bonuses"]] for name, each in sides.items()},
        "holder": holder,
        "held": Counter(side or "nobody" for side in holder.values()),
        "kind": {each["id"]: each["kind"] for each in view["places"]},
        "provisional": {each["place"]: called.get(each["side"], each["side"]) for each in view["provisional"]},
        "targets": sorted(view["targets"]),
        "battle": {str(n): _battle(each.model_dump(mode="json")) for n, each in battles.items()},
        "open": [each["id"] for each in view["battles"]],
        "challenged": [each["defender"] for each in view["challenges"]],
        "throws": [each["dice"] for each in view["throws"]],
        "log": " ".join(f"{line.text} {line.detail}" for line in table.log(username)),
    }


def played(**case):
    return Script(case).play(case["steps"])
