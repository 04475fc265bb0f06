"""Replaying a ledger as its corrections have left it, and then with one more correction."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from scenarios.board_games.shared.corrections import figures, inserted
from scenarios.board_games.shared.corrections.hooks import B, CorrectionHooks, EntryKind
from scenarios.board_games.shared.corrections.messages import EntryCorrected
from scenarios.core.contract import Scenario, TimelineEntry
from scenarios.core.messages import Action, Events, Objection, Refusal
from scenarios.core.people import SYSTEM, Viewer
from scenarios.core.presentation import Line, TypedFigure
from scenarios.engine import play


@dataclass(frozen=True)
class Replayed(Generic[B]):
    """An entry on one timeline."""

    id: str
    position: int
    """The position of the ledger's entry that holds its events. An added entry shares it with the next."""
    added: bool
    entry: TimelineEntry
    kind: EntryKind[B] | None
    first: Action
    action: Action
    voided: bool
    before: B
    events: Events
    displaced: Mapping[str, Mapping[str, Any]]
    """The other entries' actions as they stood before this one was corrected, by id. Restoring it needs them."""

    @property
    def figures(self) -> tuple[TypedFigure, ...]:
        return figures.filled(self.kind.figures(self.before, self.action), self.action) if self.kind else ()


@dataclass(frozen=True)
class RecordedDice:
    """The dice that an entry rolled. A replay can read them, and can roll no others."""

    faces: Mapping[str, int]

    def ready(self, key: str) -> bool:
        return key in self.faces

    def roll(self, key: str, sides: int, thrown: int | None = None, *, secret: bool = False) -> int:
        if key not in self.faces:
            raise Refusal(())
        return thrown or self.faces[key]


def _faces(entry: TimelineEntry) -> dict[str, int]:
    return {key: face for event in entry.decided for key, face in event.rolls().items()}


def _with_counted_dice(entry: TimelineEntry) -> Action:
    """Return an entry's action with the dice that counted. A key is thrown once, so dice typed later did not."""
    thrown: Mapping[str, int] = getattr(entry.action, "thrown", {})
    if not thrown:
        return entry.action
    counted = {key.rpartition(".")[2]: face for key, face in _faces(entry).items()}
    # A d10's ten is typed as 0.
    return entry.action.but(thrown={die: thrown[die] and face for die, face in counted.items()})


def stored_events(entries: Iterable[Replayed[B]]) -> dict[int, Events]:
    """Return the events that each of the ledger's entries holds on a timeline, by position."""
    found: dict[int, Events] = {}
    for each in entries:
        own = (inserted.wrap(each.id, each.events),) if each.added and each.events else each.events
        found[each.position] = (*found.get(each.position, ()), *own)
    return found


class _Traces:
    """What the corrections so far have made of each entry, by id."""

    def __init__(self, entries: Sequence[TimelineEntry]) -> None:
        self.actions: dict[str, dict[str, Any]] = {}
        self.firsts: dict[str, dict[str, Any]] = {}
        self.voided: dict[str, bool] = {}
        self.displaced: dict[str, dict[str, dict[str, Any]]] = {}
        for trace in (x for entry in entries for x in entry.decided if isinstance(x, EntryCorrected)):
            self.actions[trace.entry], self.voided[trace.entry] = trace.action, trace.how == "voided"
            for id, carried in trace.carried.items():
                self.actions[id], self.firsts[id] = carried.action, carried.first
            displaced = {id: carried.was for id, carried in trace.carried.items()} | self.displaced.get(trace.entry, {})
            self.displaced[trace.entry] = {} if trace.how == "restored" else displaced


@dataclass(frozen=True)
class Replay(Generic[B]):
    scenario: Scenario[B]
    hooks: CorrectionHooks[B]

    def standing(self, state: B, entries: Sequence[TimelineEntry]) -> list[Replayed[B]]:
        """Return the entries as they stand, in the order of play."""
        traces, found = _Traces(entries), []
        for id, entry, position, added in inserted.in_order_of_play(self.scenario, entries):
            kind = None if entry.taken_back else self.hooks.kinds.get(type(entry.action))
            first = action = entry.action
            if kind:
                read, recorded = type(entry.action).model_validate, entry.events or entry.decided
                first = kind.pinned(
                    state, read(traces.firsts[id]) if id in traces.firsts else _with_counted_dice(entry), recorded
                )
                action = kind.pinned(state, read(traces.actions[id]), recorded) if id in traces.actions else first
            voided, displaced = traces.voided.get(id, False), traces.displaced.get(id, {})
            found.append(
                Replayed(id, position, added, entry, kind, first, action, voided, state, entry.events, displaced)
            )
            state = play.fold(self.scenario, state, entry.events)
        return found

    def corrected(self, old: Sequence[Replayed[B]], changed: Mapping[int, Replayed[B]]) -> Iterator[Replayed[B]]:
        start = min(changed)
        yield from old[:start]
        state = old[start].before
        for at, was in enumerate(old[start:], start):
            now = replace(changed.get(at, was), before=state)
            # Deciding on both timelines keeps a later fix to some other rule out of this correction.
            events = afresh if was.kind and (afresh := self.decide(now)) != self.decide(was) else was.events
            yield replace(now, events=events)
            state = play.fold(self.scenario, state, events)

    def decide(self, replayed: Replayed[B]) -> Events:
        """Return an entry's events, or none if it cannot stand. Nothing is checked: what was played stands."""
        if replayed.voided or replayed.before.ended or not replayed.kind:
            return ()
        try:
            action = replayed.kind.fit(replayed.before, replayed.action, replayed.entry.decided)
            return self.afresh(replayed.before, action, _faces(replayed.entry)) if action else ()
        except Refusal:
            return ()

    def afresh(self, state: B, action: Action, faces: Mapping[str, int]) -> Events:
        return tuple(self.scenario.decide(state, action, SYSTEM, RecordedDice(faces)))

    def objections(self, replayed: Replayed[B]) -> list[Objection]:
        """Return the objections that the rules would raise if the entry were made as it now reads."""
        unseen = {name: None for name in self.hooks.as_seen if name in type(replayed.action).model_fields}
        state = self.hooks.without_secrets(replayed.before)
        return list(self.scenario.check(state, replayed.action.but(**unseen), SYSTEM))

    def lines(self, state: B, events: Events, viewer: Viewer) -> list[Line]:
        return [line for event in events if (line := self.scenario.narrate(state, event, viewer))]

    def stage(self, replayed: Replayed[B]) -> str:
        return self.scenario.stage(replayed.before, replayed.before.bound)
