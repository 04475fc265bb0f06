"""A Poland season and a conquest season on a real server whose clock the test sets. After set-up the umpire is away."""

import sys
import time
from datetime import UTC, date, datetime, timedelta

from tests.club.season.clubs import GAMES, NIGHTS, PLAYERS, on_the_clock, result_for, seats_of
from tests.support import processes
from tests.support.clock import london

TUESDAYS = [date(2027, 3, 9) + timedelta(weeks=week) for week in range(8)]
DEADLINES = {"poland-1939": {"after_nights": "09:00"}, "conquest": {"at": "2027-03-10T09:00:00Z", "every_days": 7}}
DROP_OUT, KILLED, SNOW = 1, 2, 5
"""The weeks in which someone drops out, the server is down from the night until summer time, and nobody plays."""


def wait_until(condition, what):
    """Ask seldom, or the answers would keep the server from its sweep."""
    processes.wait_until(lambda: condition() or time.sleep(0.2), what)


class Season:
    def __init__(self, site, tokens, game):
        self.site, self.tokens, self.url = site, tokens, "/api/v1/campaigns/"
        settings, sides = GAMES[game]
        self.url += self.ask("umpire", "", {"name": game, "scenario": game, **settings})["slug"] + "/"
        for username, side in zip(PLAYERS, sides, strict=True):
            self.ask("umpire", "players/", {"username": username, "side": side})
        self.ask("umpire", "nights/", NIGHTS)
        self.ask("umpire", "deadline/", DEADLINES[game], "PUT")
        self.ask("umpire", "season/", {"pair_days": 2}, "PUT")
        self.fought = []

    def ask(self, who, path="", body=None, method=None):
        reply = self.site.request(self.url + path, body, token=self.tokens[who], method=method)
        assert reply.status in (200, 201), reply.body
        return reply.json()

    def all_of(self, path):
        found, page = [], {"next": self.url + path}
        while page["next"]:
            page = self.ask("first", page["next"].partition(self.url)[2])
            found += page["results"]
        return found

    def reply(self, week, player, coming):
        self.ask(player, f"nights/{week + 1}/reply/", {"coming": coming}, "PUT")

    def booked(self):
        return [each for each in self.ask("first")["state"]["battles"] if each["status"] == "booked"]

    def wait_for_tables(self, players):
        def seated():
            return sorted(player for battle in self.booked() for seat in seats_of(battle) for player in seat)

        wait_until(lambda: seated() == sorted(players), f"a table for each of {players}")

    def play(self):
        """Every result is reported, and the last is left for the close to confirm."""
        battles = self.booked()
        for battle in battles:
            (first, *_partners), (second, *_others) = seats_of(battle)
            self.ask(first, "actions/", {"type": "report", "battle": battle["id"], **result_for(battle)})
            if battle is not battles[-1]:
                self.ask(second, "actions/", {"type": "confirm", "battle": battle["id"]})
        self.fought += [battle["id"] for battle in battles]
        self.owes = second

    def wait_for_reminder(self):
        def reminded():
            found = self.site.request("/api/v1/notices/", token=self.tokens[self.owes]).json()["results"]
            return any(each["todo"]["type"] == "deadline" and f"/{each['campaign']}/" in self.url for each in found)

        wait_until(reminded, "the reminder")

    def wait_for_deadline(self, bound, day):
        def closes():
            found = self.ask("first", "deadline/")
            return found["bound"], on_the_clock(found["at"])

        wait_until(lambda: closes() == (bound, day and f"{day} 09:00"), f"bound {bound} to be due on {day}")


def test_two_seasons_run_for_eight_weeks_with_no_umpire(site, tmp_path):
    def set_clock(day, hour):
        (new := tmp_path / "next").write_text(str((london(f"{day} {hour}") - datetime.now(UTC)).total_seconds()))
        new.replace(tmp_path / "clock")

    set_clock("2027-03-01", "12:00")
    env = {"MAPROOM_TEST_CLOCK": str(tmp_path / "clock")}
    server = site(env=env, command=[sys.executable, "-c", "from tests.club.season.timed_server import run; run()"])
    tokens = server.tokens("umpire", *PLAYERS)
    seasons, bound = [Season(server, tokens, game) for game in GAMES], 1
    del tokens["umpire"]

    for week, tuesday in enumerate(TUESDAYS):
        wednesday, coming = tuesday + timedelta(days=1), [] if week == SNOW else [*PLAYERS[:week], *PLAYERS[week + 1 :]]
        if week != KILLED + 1:
            set_clock(tuesday - timedelta(days=4), "20:00")
        for season in seasons:
            for player in coming:
                season.reply(week, player, True)
            assert not season.booked()
        set_clock(tuesday - timedelta(days=2), "19:30")
        for season in seasons:
            season.wait_for_tables(coming)
            if week == DROP_OUT:
                gone, *others = [seats_of(battle)[0][0] for battle in season.booked()]
                season.reply(week, gone, False)
                season.wait_for_tables(set(coming) - {gone})
                assert [seats_of(battle)[0][0] for battle in season.booked()] == others
        if coming:
            set_clock(tuesday, "22:00")
            for season in seasons:
                season.play()
            set_clock(wednesday, "08:30")
            for season in seasons:
                season.wait_for_reminder()
                season.wait_for_deadline(bound, wednesday)
            bound += 1
        if week == KILLED:
            server.server.kill()
            server.server.wait()
            set_clock("2027-03-28", "12:00")
            server.start()
        else:
            set_clock(wednesday, "09:00")
        for season, game in zip(seasons, GAMES, strict=True):
            waits_for_a_night = tuesday == TUESDAYS[-1] and game == "poland-1939"
            season.wait_for_deadline(bound, None if waits_for_a_night else wednesday + timedelta(weeks=1))

    for season in seasons:
        log = season.all_of("log/")
        closes = [(line["at"][:15], line["by"]) for line in log if line["type"] == "bound_closed"]
        # In UTC, to ten minutes. The third is the server's return, and from then on 09:00 is an hour earlier.
        times = ["03-10T09", "03-17T09", "03-28T11", "03-31T08", "04-07T08", "04-21T08", "04-28T08"]
        assert closes == [(f"2027-{each}:0", None) for each in times]
        assert [each["id"] for each in season.all_of("battles/") if each["status"] == "resolved"] == season.fought
        assert len(season.fought) == 20
    server.stop()
    server.run("verify")
