"""A run: clubs play, while faults are dealt out evenly over their battles."""

import sys
import time
from collections import Counter
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from random import Random
from threading import Event

from tests.faults.clients import Client, Record, StoppedError
from tests.faults.clubs import PEOPLE, CardsClub, HexClub, PolandClub, UnattendedClub, UnattendedHexClub
from tests.support.processes import wait_until

CLUBS = (PolandClub, PolandClub, CardsClub, HexClub, UnattendedClub, UnattendedHexClub)


class Run:
    def __init__(self, rig, seed):
        self.rig, self.record, self.happened = rig, Record(), Counter()
        self._chance, self._tokens = Random(seed), rig.site.tokens(*PEOPLE)
        self._dealt = Event()

    def club(self, kind=PolandClub):
        chance = Random(self._chance.random())
        return kind(Client(self.rig, self._tokens, self.record, chance), self.record, chance)

    def play(self, faults, *, battles, rounds, seconds):
        """Plays at least `battles`, and until each fault has been dealt `rounds` times. Fails after `seconds`."""
        deck = [name for _round in range(rounds) for name in self._chance.sample(list(faults), len(faults))]
        with ThreadPoolExecutor(len(CLUBS) + 1) as pool:
            try:
                jobs = [pool.submit(self._keep_playing, self.club(kind), battles) for kind in CLUBS]
                jobs.append(pool.submit(self._deal, faults, deck, battles))
                done, unfinished = wait(jobs, seconds, FIRST_EXCEPTION)
            finally:
                self.record.stopped.set()
        for job in done:
            job.result()
        assert not unfinished, f"Only {self.record.counts['battles']} battles were played in {seconds} s"
        self.record.stopped.clear()
        owing = "SELECT id FROM campaign_campaign WHERE owes_since IS NOT NULL"
        wait_until(lambda: not self.rig.query(owing), "the owed work to be done")

    def _keep_playing(self, club, battles):
        while self.record.counts["battles"] < battles or not self._dealt.is_set():
            club.play_bound()

    def _deal(self, faults, deck, battles):
        for place, name in enumerate(deck):
            # Just after a confirmation, when a message is on its way and a worker is about to write.
            self.record.confirmation.clear()
            while not self.record.confirmation.wait(0.1) or self.record.counts["battles"] < battles * place / len(deck):
                self.record.confirmation.clear()
                if self.record.stopped.is_set():
                    raise StoppedError
            time.sleep(self._chance.uniform(0, 0.05))
            self.happened[name] += faults[name](self.rig, self._chance)
            print(f"After {self.record.counts['battles']} battles: {name}", file=sys.stderr)
        self._dealt.set()
