"""Rule cases as data: reading them, and playing their steps. pin_campaign/README.md describes the format."""

import re
import tomllib
from typing import ClassVar

import pytest

from scenarios.core.messages import Refusal
from tests.scenarios.table import KeyedDice


def cases(folder):
    for path in sorted(folder.glob("*.toml")):
        file = tomllib.loads(path.read_text(encoding="utf-8"))
        for case in file["case"]:
            last = case["steps"][-1]
            assert isinstance(last, dict), f"{case['name']} must end on what is expected"
            assert last.keys() & {"see", "refused", "preview"}, f"{case['name']} must end on what is expected"
            for row in case.pop("each", [{}]):
                label = " ".join([path.stem, case["name"], *map(str, row.values())])
                yield pytest.param(_filled(_merged(file.get("every", {}), case), row), id=label)


def _merged(usual, own):
    if isinstance(usual, dict) and isinstance(own, dict):
        return usual | {key: _merged(usual.get(key), value) for key, value in own.items()}
    return own


def _filled(value, row):
    if isinstance(value, dict):
        return {key: _filled(each, row) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, row) for each in value]
    if isinstance(value, str) and value.startswith("$"):
        return row[value[1:]]
    return value.format(**row) if isinstance(value, str) else value


def part(shown, expected):
    """Return as much of what is shown as a case asks about."""
    if isinstance(expected, dict) and expected and isinstance(shown, dict):
        return {key: part(shown.get(key), value) for key, value in expected.items()}
    if isinstance(expected, str) and expected.startswith("~") and expected[1:] in (shown or ""):
        return expected
    return "none" if shown is None else shown


class CaseScript:
    """Plays one case. A ruleset adds its `table`, its sentences, and `assert_shows` and `check`."""

    SENTENCES: ClassVar = {
        "join": r"(?P<player>\w+) joins",
        "close": r"close",
        "end": r"end",
        "lag": r"the worker (?P<what>stops|starts)",
    }

    def __init__(self, case):
        self.rolls, self.other_rolls, self.lagging = list(case.get("rolls", ())), case.get("other_rolls"), False
        self.dice = KeyedDice(self._next_roll, at_table=case.get("dice") == "table")

    def _next_roll(self, sides):
        assert self.rolls or self.other_rolls, f"a d{sides} was rolled that the case does not expect"
        return self.rolls.pop(0) if self.rolls else self.other_rolls

    def play(self, steps):
        for number, step in enumerate(steps, 1):
            try:
                self._say(step) if isinstance(step, str) else self._do(**step)
            except BaseException as error:
                error.add_note(f"at step {number}: {step}")
                raise
        assert not self.rolls, "the case expects more dice than were rolled"
        return self.table

    def _say(self, sentence):
        for name, pattern in self.SENTENCES.items():
            if found := re.fullmatch(pattern, sentence):
                return getattr(self, name)(**{key: word for key, word in found.groupdict().items() if word})
        raise ValueError(f"no such shorthand: {sentence}")

    def _do(self, by="umpire", see=None, refused=None, says="", preview=None, **sent):
        if see is not None:
            assert not sent
            self.assert_shows(by, see)
        elif refused is not None:
            with pytest.raises(Refusal) as refusal:
                self.send(by, **sent)
            assert {each.rule or each.cause for each in refusal.value.objections} == {refused}, refusal.value
            assert says in str(refusal.value)
        else:
            if preview is not None:
                assert self.table.preview(by, self.in_full(sent)) == preview
            self.send(by, **sent)

    def in_full(self, sent):
        """Return an action with its shorthand written out."""
        return sent

    def send(self, by, **sent):
        sent, before = self.in_full(sent), self.table.fork()
        self.check(before, by, sent, self.table.send(by, sent))
        if not self.lagging:
            self.table.drain()

    def close(self):
        self.send("umpire", type="close_bound", bound=self.table.state.bound)

    def end(self):
        self.send("umpire", type="end_campaign", bound=self.table.state.bound)

    def lag(self, what):
        self.lagging = what == "stops"
        if not self.lagging:
            self.table.drain()
