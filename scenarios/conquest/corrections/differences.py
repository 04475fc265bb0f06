"""What a correction changes, in the club's words."""

from collections import Counter
from collections.abc import Iterator

from scenarios.battles.actions import Void
from scenarios.conquest import phrases
from scenarios.conquest.corrections import replay
from scenarios.conquest.messages import events as e
from scenarios.conquest.play import standings
from scenarios.conquest.state import State
from scenarios.core.contract import LedgerReader
from scenarios.core.i18n import _, ngettext
from scenarios.core.messages import Correction, Events
from scenarios.core.people import Names, Viewer


class Comparison:
    """Compares the corrected campaign with the present one. It needs nothing from the rounds between."""

    def __init__(self, past: LedgerReader[State], change: Correction) -> None:
        self._past, self._change = past, change

    def replace(self, old: Events, new: Events) -> None:
        pass

    def note(self, state: State) -> None:
        pass

    def differences(self, state: State, viewer: Viewer) -> Iterator[str]:
        before, names = self._past.state, viewer.names
        (trace,) = replay.trace(self._past, state, self._change)
        yield self._corrected(state, trace, names)
        yield from between(before, state, names)
        if owed := len(state.owed.keys() - before.owed.keys()):
            yield ngettext("One roll is still to be made.", "{n} rolls are still to be made.", owed)
        if isinstance(trace, e.ResultCorrected) and trace.battle.id < state.next_battle - 1:
            yield _("Later battles and purchases stand, as they were fought and made.")
        if (winners := standings.winners(state)) != standings.winners(before):
            yield f"{phrases.victory(state, winners, names)}."

    def _corrected(self, state: State, trace: object, names: Names) -> str:
        if isinstance(trace, e.RollCorrected):
            return _("The {dice} came to {now}, not {was}.", dice=trace.was.dice, now=trace.total, was=trace.was.total)
        assert isinstance(trace, e.ResultCorrected)
        name, now = state.battle_name(trace.battle), state.battles.get(trace.battle.id)
        if trace.result:
            told = phrases.result(state, trace.battle, trace.result, names)
            return _("The result of {battle} becomes: {result}.", battle=name, result=told)
        assert isinstance(self._change, Void)
        if now and now.unfinished:
            return _("The result of {battle} is struck out. It can be reported again, or called off.", battle=name)
        return _("The result of {battle} is struck out, and the end of the campaign calls it off.", battle=name)


def between(before: State, after: State, names: Names) -> Iterator[str]:
    """Describe the holders, counters, bonuses and scores that differ."""
    yield from _places(before, after, names)
    for owner in dict.fromkeys((*after.counters, *before.counters)):
        for counter in after.pack.counters:
            was, now = (state.balance(owner, counter.id) for state in (before, after))
            if was != now:
                words = {"who": phrases.owner(after, owner, names, title=True), "was": phrases.figure(was)}
                yield _("{who}: {now}, not {was}.", now=phrases.amounts(after.pack, {counter.id: now}), **words)
            if now < 0 <= was and any(each.counter == counter.id for each in after.pack.purchases):
                yield _("That debt stops any more spending of {counter}. What was bought stands.", counter=counter.name)
    yield from _bonuses(before, after, names)
    were = standings.scores(before)
    for side, score in standings.scores(after).items():
        if score != were[side]:
            words = {"side": phrases.side(after, side, names), "now": phrases.figure(score)}
            yield _("The score of {side} is {now}, not {was}.", was=phrases.figure(were[side]), **words)


def _places(before: State, after: State, names: Names) -> Iterator[str]:
    for id, place in after.place.items():
        if id not in before.place:
            continue
        had, has = (phrases.side(after, state.holders.get(id), names) for state in (before, after))
        if before.holders.get(id) != after.holders.get(id):
            yield _("{place} will be held by {now}, not {was}.", place=place.name, now=has, was=had)
        taker = after.provisional.get(id)
        if taker and taker != before.provisional.get(id):
            yield _("{place} will go to {side} at the close.", place=place.name, side=phrases.side(after, taker, names))
        elif id in before.provisional and not taker:
            yield _("{place} will no longer change hands at the close.", place=place.name)
        if before.kinds.get(id) != after.kinds.get(id) and before.kind_of(id).id != after.kind_of(id).id:
            words = {"now": after.kind_of(id).name, "was": before.kind_of(id).name}
            yield _("{place} will count as {now}, not {was}.", place=place.name, **words)


def _bonuses(before: State, after: State, names: Names) -> Iterator[str]:
    had, has = (
        Counter((each.owner, phrases.bonus(each), each.name) for each in state.bonuses.values())
        for state in (before, after)
    )
    for owner, bonus, name in (had - has).elements():
        yield _("Taken from {who}: {bonus} ({name}).", who=phrases.owner(after, owner, names), bonus=bonus, name=name)
    for owner, bonus, name in (has - had).elements():
        yield _("Given to {who}: {bonus} ({name}).", who=phrases.owner(after, owner, names), bonus=bonus, name=name)
