"""The mixer's club over a whole season: the clock runs, the pack changes, and people come and go."""

from collections import Counter
from contextlib import suppress
from datetime import timedelta
from types import SimpleNamespace

from campaign.accounts.models import Member
from campaign.club.members import membership
from campaign.club.members.account_deletion import erase
from campaign.club.nights import replies, schedule
from campaign.club.season import settings, tasks
from campaign.game import ledger, roster, serialize
from scenarios.core.messages import Refusal
from tests.game.mixing import Mixer
from tests.scenarios.conquest import pack_edits, unoffered
from tests.scenarios.random_player import fill

SECRET = r"Zubr\d+"


class SeasonMixer(Mixer):
    def __init__(self, club, people, seed, clock):
        super().__init__(club, people, seed)
        self.clock, self.newcomers = clock, 0
        self.opened = Counter()
        """How often a page of each shape has been opened."""
        self.secrets = {}
        """The battle and the role of each list that was sent, by the name of its first unit."""

    @property
    def umpire(self):
        return self.chance.choice(list(self.club.campaign.players.filter(umpire=True).exclude(member=None))).member

    def send(self, who, sent):
        if sent is None:
            return
        if sent["type"] == "save_list" and sent.get("role"):
            name = f"Zubr{len(self.secrets)}"
            self.secrets[name] = sent["battle"], sent["role"]
            first, *rest = sent.get("units") or [{"points": 50} | ({} if self.conquest else {"category": "hq"})]
            sent = sent | {"units": [first | {"name": name}, *rest]}
        super().send(who, sent)

    def move(self, ending=False):
        if self.club.campaign.ended and self.chance.random() < 0.5:
            self.reopen(self.umpire)
        elif self.chance.random() < 0.6:
            super().move(ending)
        else:
            ways = {self.wait: 4, self.reply: 4, self.set_dates: 1, self.come_or_go: 1, self.hurry: 4, self.close: 1}
            ways |= {self.change_pack: 4, self.arrange: 3} if self.conquest else {}
            with suppress(Refusal):
                [way] = self.chance.choices(list(ways), ways.values())
                way(self.umpire)
                self.done[way.__name__] += 1

    def reopen(self, umpire):
        self.send(umpire.username, {"type": "reopen", "reason": ""})

    def close(self, umpire):
        kind = "end_campaign" if self.chance.random() < 0.25 else "close_bound"
        self.send(umpire.username, {"type": kind, "bound": self.club.campaign.bound, "waive": True})

    def wait(self, umpire):
        self.clock.now += timedelta(hours=self.chance.choice((3, 24, 48, 96)))
        head = self.club.campaign.head
        tasks.keep_time.do(self.id)
        self.done.update(f"timed {x.action['type']}" for x in self.club.campaign.entries.filter(number__gt=head))

    def reply(self, umpire):
        if nights := schedule.still_to_end(self.club.campaign):
            for player in sorted(self.reading(umpire.username).playing):
                if self.chance.random() < 0.6:
                    coming = self.chance.random() < 0.8
                    replies.give(self.id, umpire.pk, nights[0].night.number, coming=coming, player=player)
            tasks.keep_time.do(self.id)

    def set_dates(self, umpire):
        nights = schedule.still_to_end(self.club.campaign)
        match self.chance.randrange(5):
            case 0:
                settings.set_deadline(self.id, self.clock.now + timedelta(days=2), every_days=7)
            case 1:
                settings.set_deadline(self.id, settings.MORNING)
            case 2:
                settings.set_before_nights(self.id, ask=True, pair_days=self.chance.choice((None, 3, 7, 14)))
            case 3 if nights:
                schedule.change(self.id, nights[0].night.number, {"cancelled": not nights[0].night.cancelled})
            case _:
                settings.change_deadline(self.id, paused=False)

    def come_or_go(self, umpire):
        """Someone is taken out, deletes his account or is brought back. A newcomer makes up the numbers."""
        reading = self.reading(umpire.username)
        place, side = self.chance.choice(reading.roster), self.chance.choice(["", *reading.side])
        if place.member == umpire or not place.member:
            return roster.bring_back(self.id, umpire.pk, place.number, side)
        if self.chance.random() < 0.5:
            membership.take_out(self.id, umpire.pk, place.number, leave=self.chance.random() < 0.5)
        else:
            erase(place.member)
            self.people.remove(place.member.username)
        self.newcomers += 1
        self.people.append(name := f"levy{self.newcomers}")
        self.club.api(name)
        return roster.enlist(self.id, umpire.pk, Member.objects.named(name).get(), side)

    def hurry(self, umpire):
        """Take a battle from wherever it stands towards its result, which few would reach by chance alone."""
        for kind in ("save_list", "report", "confirm")[: self.chance.choice((1, 2, 3, 3, 3))]:
            for who in self.chance.sample(self.people, len(self.people)):
                reading = self.reading(who)
                if offers := [
                    x for x in reading.scenario.offers(reading.state, reading.viewer) if x.action["type"] == kind
                ]:
                    self.send(who, fill(self.chance.choice(offers), self.chance))
                    break
        ledger.drain(self.id)

    def table(self, umpire):
        reading = self.reading(umpire.username)
        events = serialize.events_of(reading.campaign)
        return SimpleNamespace(state=reading.state, names=reading.viewer.names, events=list(events))

    def change_pack(self, umpire):
        self.send(umpire.username, pack_edits.change_pack(self.table(umpire), self.chance))

    def arrange(self, umpire):
        """Send what is never offered: doubles, stand-ins, a night's bookings, or a die put right."""
        ways = (unoffered.book, unoffered.book_night, unoffered.add_partner, unoffered.roll_table, unoffered.amend_roll)
        self.send(umpire.username, self.chance.choice(ways)(self.table(umpire), self.chance))
