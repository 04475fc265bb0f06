"""A club of seven that meets on Tuesdays, in either ruleset."""

from datetime import datetime

from campaign.club.season import tasks  # noqa: F401  Declares the job that the sweep runs.
from tests.club.notices import conftest as notices
from tests.support.clock import LONDON
from tests.support.club import Club, figures

PLAYERS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
GAMES = {
    "poland-1939": ({}, ("german", "polish", "soviet", "polish", "german", "polish", "soviet")),
    "conquest": ({"preset": "hex-empires"}, ("red", "blue", "green", "red", "blue", "green", "red")),
}
NIGHTS = {"day": "2027-03-09", "time": "19:30", "weeks": 8, "time_zone": "Europe/London"}


def seats_of(battle):
    """Each seat's usernames, with its commander first."""
    if "attacker" in battle:
        return [[battle[role], *battle["seats"][role]["partners"]] for role in ("attacker", "defender")]
    return [[battle["seats"][role]["player"], *battle["seats"][role]["partners"]] for role in ("invader", "pole")]


def result_for(battle):
    """Most attacks fail in a conquest, or it would be won before its season was out."""
    return {"winner": "attacker" if battle["id"] % 3 == 1 else "defender"} if "attacker" in battle else figures(40)


def on_the_clock(at):
    return at and f"{datetime.fromisoformat(at).astimezone(LONDON):%Y-%m-%d %H:%M}"


class SeasonClub(Club):
    def __init__(self, api_for, clock, game, **more):
        settings, sides = GAMES[game]
        super().__init__(api_for, cast=dict(zip(PLAYERS, sides, strict=True)), scenario=game, **settings, **more)
        self.clock = clock
        assert self.post("umpire", "nights/", **NIGHTS).status_code == 201

    def put(self, who, path, **body):
        return self.api(who).put(self.url + path, body)

    def patch(self, who, path, **body):
        return self.api(who).patch(self.url + path, body)

    def set_deadline(self, **body):
        reply = self.put("umpire", "deadline/", **body)
        assert reply.status_code == 200, reply.content

    @property
    def deadline(self):
        return self.get("first", "deadline/").json()

    @property
    def closes(self):
        """The open bound, and when it closes on the club's clock."""
        return self.campaign.bound, on_the_clock(self.deadline["at"])

    def at(self, time):
        self.clock.set(time)
        self.work()
        notices.work()

    def reply(self, night, *players, coming=True):
        for player in players:
            reply = self.put(player, f"nights/{night}/reply/", coming=coming)
            assert reply.status_code == 200, reply.content

    @property
    def tables(self):
        return {each["id"]: seats_of(each) for each in self.state()["battles"] if each["status"] == "booked"}

    @property
    def seated(self):
        return sorted(player for table in self.tables.values() for seat in table for player in seat)

    def pair(self, *players):
        """The umpire books what is proposed, and gets the last battle."""
        proposed = self.get("umpire", "pairings/", data={"present": players}).json()
        return self.do("umpire", **proposed["action"])["battles"][-1]

    def report(self, battle=None):
        battle = battle or self.pair("first", "second")
        self.do(seats_of(battle)[0][0], "report", battle=battle["id"], **result_for(battle))
        return battle

    def duties(self, who):
        return [each["todo"] for each in self.api(who).get("/api/v1/notices/").json()["results"]]

    def told(self, who, type):
        return [f"{each['title']} {each['detail']}".strip() for each in self.duties(who) if each["type"] == type]
