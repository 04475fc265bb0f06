"""A clock that a test sets, in place of the one that Django's `timezone.now` reads."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

LONDON = ZoneInfo("Europe/London")


def london(text):
    return datetime.fromisoformat(text).replace(tzinfo=LONDON).astimezone(UTC)


def stand_in(read):
    """Return a stand-in for the `datetime` class of `django.utils.timezone`, whose `now` is what `read` gives."""

    class Stopped(datetime):
        @classmethod
        def now(cls, tz=None):
            return read().astimezone(tz)

    return Stopped


class Clock:
    """It starts on Monday 1 March 2027. London's clocks go forward on the 28th."""

    def __init__(self):
        self.now = london("2027-03-01 12:00")

    def read(self):
        # So that what happens later has a later time.
        self.now += timedelta(microseconds=1)
        return self.now

    def set(self, text):
        self.now = london(text)


@pytest.fixture
def clock(monkeypatch):
    made = Clock()
    monkeypatch.setattr("django.utils.timezone.datetime", stand_in(made.read))
    return made
