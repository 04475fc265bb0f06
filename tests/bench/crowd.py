"""Many members with the map open, while results come in."""

import threading
import time
from http.client import HTTPException
from itertools import cycle
from random import Random
from statistics import quantiles

from tests.bench.measures import Figure

FAILURES = (AssertionError, OSError, HTTPException)
POLL_SECONDS = 3
SECONDS_A_BATTLE = 1
USUAL_CROWD = 300
"""A larger one has no goal for its waits."""


def figures(clubs, seconds):
    waits, errors, battles = _watch(clubs, seconds)
    members, work = sum(len(club.players) for club in clubs), f"{len(waits)} requests, {battles} battles"
    p99 = 1000 * quantiles(waits, n=100)[98]
    yield Figure(f"{members} members polling, errors", len(errors), "", 0, str(errors[0]) if errors else work)
    yield Figure(f"{members} members polling, p99", p99, "ms", 250 if members <= USUAL_CROWD else None)


def _watch(clubs, seconds):
    """Each request's seconds, the errors, and how many battles were fought."""
    waits, errors, chance = [], [], Random(1)
    watchers = [player for club in clubs for player in club.players]
    for watcher in watchers:
        watcher.watch()
    start = time.perf_counter() + 1

    def poll(watcher, offset):
        """As static/js/live.js does, but by the clock: a slow reply must not thin the load that is measured."""
        for due in (start + offset + POLL_SECONDS * turn for turn in range(seconds // POLL_SECONDS)):
            time.sleep(max(0, due - time.perf_counter()))
            try:
                has_news = watcher.has_news()
                waits.append(time.perf_counter() - due)
                if has_news:
                    waits.append(watcher.watch().seconds)
            except FAILURES as error:
                errors.append(error)

    threads = [threading.Thread(target=poll, args=(each, chance.uniform(0, POLL_SECONDS))) for each in watchers]
    for thread in threads:
        thread.start()
    battles = _fight(clubs, start, seconds, waits, errors)
    for thread in threads:
        thread.join()
    return waits, errors, battles


def _fight(clubs, start, seconds, waits, errors):
    """The umpires enter them, since each player's connection is busy watching."""
    battles = 0
    for turn, club in zip(range(seconds // SECONDS_A_BATTLE), cycle(clubs)):
        time.sleep(max(0, start + turn * SECONDS_A_BATTLE - time.perf_counter()))
        if time.perf_counter() > start + seconds:
            break
        try:
            waits += club.enter(club.book())
            battles += 1
        except FAILURES as error:
            errors.append(error)
    return battles
