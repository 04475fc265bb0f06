"""A seeded club that plays on the real database, while its umpires use every way of putting things right."""

from collections import Counter
from contextlib import suppress
from random import Random
from types import SimpleNamespace

from campaign.accounts.models import Member
from campaign.club.members.account_deletion import erase
from campaign.club.stories import contributions
from campaign.game import ledger, roster
from campaign.game.reading import read
from scenarios.core.messages import Refusal
from tests.scenarios import putting_right
from tests.scenarios.board_games.board_corrector import random_addition, random_correction
from tests.scenarios.conquest import unoffered
from tests.scenarios.profiles import profile_of
from tests.scenarios.random_player import fill
from tests.support.club import folded

DOOMED = "Zawisza"
"""His account is deleted, and the name must go from all that the product writes."""
BENCH = ("reserve", "militia")


class Mixer:
    def __init__(self, club, people, seed):
        self.club, self.chance, self.done = club, Random(seed), Counter()
        self.people, self.id = [*people, *BENCH], club.campaign.pk
        self.profile = profile_of(club.campaign.scenario)
        self.conquest = club.campaign.scenario == "conquest"
        for name in self.people:
            club.api(name)

    def reading(self, who):
        return read(self.club.slug, Member.objects.named(who).get())

    def send(self, who, sent):
        """A correction or a ruling is held to its preview."""
        member = Member.objects.named(who).get().pk
        if "reason" in sent:
            sent = sent | {"reason": "The club agreed"}
            if previewed := ledger.preview(self.id, member, sent).fingerprint:
                sent |= {"previewed": previewed}
        ledger.submit(self.id, member, sent)
        self.done[sent["type"]] += 1

    def play(self, ending):
        who = self.chance.choice(self.people)
        reading = self.reading(who)
        offers = [*reading.scenario.offers(reading.state, reading.viewer)]
        last = [offer for offer in offers if offer.action["type"] in self.profile.endings]
        offers = last if ending and last else [offer for offer in offers if offer not in last]
        if offers:
            weights = [self.profile.eagerness.get(offer.action["type"], 1) for offer in offers]
            self.send(who, fill(self.chance.choices(offers, weights)[0], self.chance))
        if self.chance.random() < 0.8:
            ledger.drain(self.id)

    def meddle(self):
        """The rules may refuse it."""
        umpires = self.club.campaign.players.filter(umpire=True).values_list("member__username", flat=True)
        umpire = self.chance.choice(list(umpires))
        ways = (self.correct, self.correct, self.correct, self.rule, self.reseat, self.oversee, self.write_up)
        with suppress(Refusal):
            self.chance.choice(ways)(umpire, self.reading(umpire))

    def correct(self, umpire, reading):
        if reading.scenario.retyping:
            who = self.chance.choice([umpire, *self.people])
            history = self.reading(who).history
            own = history.typed_entries()
            if self.chance.random() < 0.25 and (past := history.past_moments()):
                self.send(who, random_addition(past, own, self.chance))
            elif own:
                self.send(who, random_correction(own, self.chance)[0])
        elif fought := [x.facts for x in folded(reading.campaign).battles.values() if x.facts.result]:
            battle = self.chance.choice(fought)
            void = {"type": "void", "battle": battle.id, "reason": ""}
            self.send(umpire, self.chance.choice([*self.amendments(reading.state, battle), void]))

    def amendments(self, state, battle):
        if self.conquest:
            return [
                {"type": "amend", "battle": battle.id, "reason": ""} | unoffered.any_result(state.pack, self.chance)
            ]
        return putting_right.any_amendment(battle, self.chance), putting_right.any_figure(state, battle, self.chance)[0]

    def ruling(self, reading):
        if self.conquest:
            table = SimpleNamespace(state=reading.state, names=reading.viewer.names)
            return self.chance.choice(unoffered.RULINGS)(table, self.chance)
        return putting_right.any_ruling(reading.state, self.chance)

    def rule(self, umpire, reading):
        if reading.scenario.theatre and self.chance.random() < 0.7:
            return self.send(umpire, self.ruling(reading))
        rules = reading.scenario.house_rules(reading.state.pack).model_json_schema()["properties"]
        rule, about = self.chance.choice(list(rules.items()))
        values = about.get("enum") or ([True, False] if about.get("type") == "boolean" else range(3, 9))
        change = {"type": "change_house_rule", "rule": rule, "value": self.chance.choice(values), "reason": ""}
        return self.send(umpire, change)

    def reseat(self, umpire, reading):
        way = self.chance.choice(("leave", "change_side", "enlist", "enlist", "hand_on", "hand_on", "set_umpire"))
        someone = Member.objects.named(self.chance.choice(self.people)).get()
        place, side = self.chance.choice(reading.people).number, self.chance.choice(list(reading.side))
        by, player = Member.objects.named(umpire).get().pk, reading.viewer.names[place].username
        if way == "leave":
            return self.send(umpire, {"type": way, "player": player})
        if way == "change_side":
            return self.send(umpire, {"type": way, "player": player, "side": side})
        if way == "enlist":
            roster.enlist(self.id, by, someone, side)
        elif way == "hand_on":
            roster.hand_on(self.id, by, place, self.chance.choice([someone, someone, "Landwehr"]))
        else:
            roster.set_umpire(self.id, by, someone, umpire=self.chance.random() < 0.7)
        self.done[way] += 1
        return None

    def oversee(self, umpire, reading):
        self.send(umpire, {"type": self.chance.choice(("look", "stop_looking", "take_back", "take_back"))})

    def write_up(self, umpire, reading):
        if reading.scenario.theatre and reading.state.next_battle > 1:
            battle = self.chance.randrange(1, reading.state.next_battle)
            own = self.reading(self.chance.choice(self.people))
            contributions.write(contributions.require_fighter(own, battle), battle, "We held the bridge")
            self.done["write_up"] += 1

    def move(self, ending=False):
        campaign = self.club.campaign
        if campaign.ended and self.chance.random() < 0.3:
            self.send(campaign.players.filter(umpire=True)[0].member.username, {"type": "reopen", "reason": ""})
        elif campaign.ended or self.chance.random() < 0.3:
            self.meddle()
        else:
            self.play(ending)

    def delete_an_account(self):
        erase(Member.objects.named(DOOMED).get())
        self.people.remove(DOOMED)
