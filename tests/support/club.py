"""A campaign with a fixed cast, played through the REST API inside the test's process."""

from random import Random
from types import SimpleNamespace

import pytest
from rest_framework.test import APIClient

from campaign.accounts.models import Member
from campaign.game import roster, serialize, tasks
from campaign.models import Campaign, new_code
from scenarios.engine import timeline

CAST = {"german": "german", "soviet": "soviet", "pole": "polish"}


def figures(invader=0, pole=0):
    return {"invader": {"destroyed": invader}, "pole": {"destroyed": pole}}


class Club:
    def __init__(self, api_for, name="Autumn", cast=CAST, accepted=True, slug=None, **settings):
        """Start a campaign, unless `slug` names one that the umpire has started, and give it its players."""
        self._api_for, self._clients = api_for, {None: APIClient()}
        if slug is None:
            made = self.api("umpire").post("/api/v1/campaigns/", {"name": name, "scenario": "poland-1939", **settings})
            assert made.status_code == 201, made.content
        self.slug = slug or made.json()["slug"]
        self.url, self.page = f"/api/v1/campaigns/{self.slug}/", f"/c/{self.slug}/"
        campaign, umpire = self.campaign, Member.objects.named("umpire").get()
        for username, side in cast.items():
            self.api(username)
            # The API's route would take three times as long, since it answers with the whole campaign.
            roster.enlist(campaign.pk, umpire.pk, Member.objects.named(username).get(), side or "")
        if accepted:
            campaign.players.update(accepted=True)
            Campaign.objects.filter(slug=self.slug).update(stamp=new_code())

    @property
    def campaign(self):
        return Campaign.objects.get(slug=self.slug)

    def api(self, who):
        if who not in self._clients:
            self._clients[who] = self._api_for(who)
        return self._clients[who]

    def forget_clients(self):
        """Have everyone take a new token, as he must after a restore."""
        self._clients = {None: APIClient()}

    def get(self, who, path="", **options):
        return self.api(who).get(self.url + path, **options)

    def post(self, who, path, headers=None, **body):
        return self.api(who).post(self.url + path, body, headers=headers)

    def send(self, who, type, **fields):
        return self.post(who, "actions/", type=type, **fields)

    def do(self, who, type, **fields):
        reply = self.send(who, type, **fields)
        assert reply.status_code == 200, reply.content
        return reply.json()["state"]

    def state(self, who="umpire"):
        return self.get(who).json()["state"]

    def work(self):
        tasks.sweep()

    def drain(self):
        """Do only what the rules owe, without the sweep's look at every job."""
        for campaign in Campaign.objects.filter(slug=self.slug, owes_since__isnull=False).values_list("pk", flat=True):
            tasks.drain(campaign)

    def book(self, invader="german", start="mlawa", town="plock", pole="pole"):
        if start:
            self.do(invader, "jump_off", town=start)
        return self.do(invader, "book", invader=invader, pole=pole, town=town)["battles"][-1]["id"]

    def fight(self, invader="german", start="mlawa", town="plock", pole="pole", score=(40, 0)):
        battle = self.book(invader, start, town, pole)
        self.do(invader, "report", battle=battle, **figures(*score))
        self.do(pole, "confirm", battle=battle)
        self.work()
        return battle

    def both_invaders_win(self):
        return self.fight(), self.fight("soviet", "ostrog", "luck")

    def win_awards(self, *rolls):
        """With table dice: the German wins these, and books the next bound's battle."""
        self.fight(score=(100 * len(rolls), 0))
        for roll in rolls:
            self.do("german", "enter_roll", value=roll)
        self.close()
        return self.book(start=None, town="kutno")

    def close(self):
        return self.do("umpire", "close_bound", bound=self.campaign.bound)

    def everything(self, who, path):
        """All the pages of a listing."""
        found, address = [], self.url + path
        while address:
            page = self.api(who).get(address).json()
            found, address = found + page["results"], page["next"]
        return found


@pytest.fixture
def found(api_for):
    return lambda **settings: Club(api_for, **settings)


@pytest.fixture
def club(found):
    return found()


@pytest.fixture
def fixed_dice(monkeypatch):
    """The same game every time, and so the same pages."""
    chance = Random(1)
    monkeypatch.setattr(
        "campaign.game.dice.secrets", SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    )


def folded(campaign):
    """Return a campaign's whole ledger, folded afresh."""
    scenario, start = serialize.scenario_of(campaign), serialize.start_of(campaign)
    return timeline.fold_ledger(scenario, start, serialize.events_of(campaign))
