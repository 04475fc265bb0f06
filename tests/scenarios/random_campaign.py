"""A whole club of random players, for any scenario."""

from random import Random

from scenarios.core.presentation import each_his_own
from tests.scenarios import random_player
from tests.scenarios.table import KeyedDice, Table, pack_of

MOST_TRIES = 2000


def drawn_house_rules(scenario, pack, chance):
    drawn = {}
    for name, about in scenario.house_rules(pack).model_json_schema()["properties"].items():
        if options := about.get("enum") or (about.get("type") == "boolean" and (True, False)):
            drawn[name] = chance.choice(options)
    return drawn


class RandomCampaign:
    def __init__(self, scenario, profile, run):
        self.profile, self.run, self.chance = profile, run, Random(run.seed)
        pack = run.pack() if run.pack else pack_of(scenario)
        house_rules = drawn_house_rules(scenario, pack, self.chance) | {**profile.house_rules, **run.house_rules}
        self.table = Table(scenario, house_rules, KeyedDice(self._face, run.table_dice), pack)
        offered = scenario.sides(self.table.state)
        sides = [""] if each_his_own(offered) else [each.side.id for each in offered]
        self.table.seat("umpire", self.chance.choice([None, None, *sides]), umpire=True)
        cast = [(f"{sides[at % len(sides)] or 'gang'}{at}", sides[at % len(sides)]) for at in range(run.players)]
        on_time = max(len(sides), 2, run.players * 2 // 3)
        for player in cast[:on_time]:
            self.table.seat(*player)
        self.late = cast[on_time:]

    def _face(self, sides):
        loaded = self.run.faces.get(sides)
        return self.chance.choice(loaded) if loaded and self.chance.random() < 0.5 else self.chance.randint(1, sides)

    def next_move(self, ending=False):
        """Who acts, and what he sends."""
        table, offered = self.table, {}
        if self.late and self.chance.random() < 0.05:
            table.seat(*self.late.pop())
        if self.run.unoffered and self.chance.random() < self.run.unoffered:
            drawn = self.profile.draw_unoffered(table, self.chance, ending)
            if drawn and table.allows(*drawn):
                return drawn
        for _ in range(MOST_TRIES):
            username = self.chance.choice(table.usernames)
            if username not in offered:
                offered[username] = table.offers(username)
            if offered[username]:
                offer = self.chance.choice(offered[username])
                if self.chance.random() < self._eagerness(offer.action["type"], ending):
                    return username, self._filled(offer)
        assert table.drain(), "a dead end: nobody can act, and the system owes nothing"
        return self.next_move(ending)

    def _eagerness(self, kind, ending):
        if kind in self.profile.endings:
            return ending
        return kind not in self.run.shuns and self.profile.eagerness.get(kind, 1)

    def _filled(self, offer):
        sent = random_player.fill(offer, self.chance)
        for blank in offer.blanks:
            if blank.field in self.run.leaning and self.run.leaning[blank.field] in blank.options:
                sent[blank.field] = self.run.leaning[blank.field]
            elif blank.least == 1 and blank.most in self.run.faces:
                sent[blank.field] = self._face(blank.most)
        return sent

    def work(self):
        """The worker is behind about a third of the time."""
        return self.table.drain() if self.chance.random() < 0.65 else []

    def play(self, moves):
        for _ in range(moves):
            if not self.table.state.ended:
                self.table.send(*self.next_move())
                self.work()
        return self.table
