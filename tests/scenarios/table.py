"""A campaign in memory, with dice that watch how they are used, and ways to look at it."""

from contextlib import suppress
from copy import copy
from functools import cache

from scenarios.core.contract import is_lot
from scenarios.core.messages import Correction, Refusal, TakeBack
from scenarios.engine import in_memory, play


class KeyedDice:
    """`source` gives a face for a number of sides. With `at_table`, people throw instead."""

    def __init__(self, source, at_table=False):
        self.source, self.at_table = source, at_table
        self.rolled, self.secret = {}, frozenset()

    def ready(self, key):
        return not self.at_table or is_lot(key) or key in self.rolled

    def roll(self, key, sides, thrown=None, *, secret=False):
        self.secret |= {key} if secret else set()
        if key in self.rolled:
            assert thrown is None, f"{key} was thrown a second time"
        else:
            assert thrown or self.ready(key), f"{key} was rolled for a player who throws his own"
            self.rolled = self.rolled | {key: thrown or self.source(sides)}
        assert 1 <= self.rolled[key] <= sides
        return self.rolled[key]

    def retype(self, faces):
        assert self.at_table or faces.items() <= self.rolled.items(), "a server roll was changed"
        assert faces.keys() <= self.rolled.keys(), "a correction rolled"
        self.rolled = self.rolled | faces


@cache
def pack_of(scenario):
    return scenario.pack_type.model_validate(scenario.shipped_pack())


class Table(in_memory.MemoryLedger):
    def __init__(self, scenario, house_rules, dice, pack=None):
        pack = pack or pack_of(scenario)
        rules = scenario.house_rules(pack).model_validate(house_rules)
        super().__init__(scenario, scenario.begin(pack, rules, table_dice=dice.at_table), dice)

    def fork(self):
        other = copy(self)
        other.dice = copy(self.dice)
        return other

    def allows(self, username, sent):
        try:
            self.fork().send(username, sent)
        except Refusal:
            return False
        return True

    @property
    def usernames(self):
        return [person.username for person in self.names.people.values()]

    def preview(self, username, sent):
        action, actor = play.parse(self.scenario, sent, self.names), self.viewer(username)
        if isinstance(action, Correction):
            return list(self.fork()._plan(action, actor).differences)
        play.judge(self.scenario.check(self.state, action, actor), action, actor)
        return list(self.scenario.preview(self.state, action, actor))

    def view(self, username):
        return self.scenario.view(self.state, self.viewer(username)).model_dump(mode="json")

    def todo(self, username):
        return list(self.scenario.todo(self.state, self.viewer(username)))

    def offers(self, username):
        return list(self.scenario.offers(self.state, self.viewer(username)))

    def log(self, username, events=None):
        viewer = self.viewer(username)
        lines = (self.scenario.narrate(self.state, x, viewer) for x in (self.events if events is None else events))
        return [line for line in lines if line]

    def slip(self, username):
        """What he could take back."""
        with suppress(Refusal):
            return self._slip(TakeBack(), self.viewer(username)).text
