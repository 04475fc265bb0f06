"""Runs slow work that the database says is owed, such as a photo to resize or a mail to send.

A job is a query for the rows that wait, and a function that deals with one. It runs on the slow queue, so it
never delays a battle. A message names only the job, so losing or repeating one changes nothing.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Min, QuerySet
from django.db.models.expressions import Combinable

from campaign.infra import queue
from campaign.infra.celery import SLOW_QUEUE

logger = logging.getLogger(__name__)

TASK = "campaign.errand"
"""Messages that are already queued have this name."""
SLICE_SECONDS = 3
"""After this long a job goes to the back of the queue, so that a backlog of one kind holds up no other."""

Owed = Callable[[], QuerySet[Any]]
JOBS: dict[str, "Job"] = {}
_busy = threading.Event()
_in_line: set[str] = set()
"""The jobs that this process has enqueued, and has not yet seen finish."""


@dataclass(frozen=True)
class Job:
    name: str
    owed: Owed
    do: Callable[[int], None]
    """It takes a row's id. It must bear running twice, even at once, and in time take a failing row from `owed`."""
    sliced: bool = False
    """Whether `do` does only a part of a row's work, so that it goes round again while any is owed."""
    since: Combinable | None = None
    """When an owed row began to wait for a worker, if that is known."""
    punctual: bool = False
    """Whether the sweep runs it itself, so that it waits for neither the broker nor slow work. It must be quick."""

    def enqueue(self) -> None:
        """Have the job start when this transaction commits, and not at the next sweep."""
        transaction.on_commit(partial(self.send, 0))

    def send(self, after: int) -> None:
        queue.enqueue(TASK, [self.name, after], SLOW_QUEUE)

    def run_slice(self, after: int = 0) -> int | None:
        """Work through the rows by id, and return the one to go on after, if any. Failing rows starve no others."""
        deadline, again = time.monotonic() + SLICE_SECONDS, self.sliced
        for row in list(self.owed().filter(pk__gt=after).order_by("pk").values_list("pk", flat=True)):
            try:
                self.do(row)
            except Exception:
                logger.exception("%s failed for row %d. The sweep will come back to it.", self.name, row)
                again = False
            if time.monotonic() >= deadline:
                return int(row)
        return 0 if again and self.owed().exists() else None


def job(
    name: str, owed: Owed, *, sliced: bool = False, since: Combinable | None = None, punctual: bool = False
) -> Callable[[Callable[[int], None]], Job]:
    """Declare a job. Do so in an app's `tasks.py`, which every worker imports."""

    def declare(do: Callable[[int], None]) -> Job:
        JOBS[name] = Job(name, owed, do, sliced, since, punctual)
        return JOBS[name]

    return declare


def run(name: str, after: int) -> None:
    _busy.set()
    _in_line.add(name)
    reached = None
    try:
        if (reached := JOBS[name].run_slice(after)) is not None:
            JOBS[name].send(reached)
    finally:
        if reached is None:
            _in_line.discard(name)
        _busy.clear()


def sweep() -> None:
    """Run or enqueue each owed job. A busy worker gets one message a job at most; an idle one has lost its own."""
    in_line = set(_in_line) if _busy.is_set() else set()
    for each in JOBS.values():
        if each.punctual:
            after: int | None = 0
            while after is not None:
                after = each.run_slice(after)
        elif each.name not in in_line and each.owed().exists():
            _in_line.add(each.name)
            each.send(0)


def waiting_since() -> Iterator[datetime | None]:
    """Yield the time at which each job's oldest row began to wait."""
    return (each.owed().aggregate(since=Min(each.since))["since"] for each in JOBS.values() if each.since)
