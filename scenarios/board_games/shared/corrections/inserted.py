"""Where an added entry is kept. A ledger only grows at its end, so the entry that closed that moment carries it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from scenarios.board_games.shared.corrections.messages import AddedEvents, EntryAdded
from scenarios.core.contract import Scenario, TimelineEntry
from scenarios.core.i18n import _
from scenarios.core.messages import Events
from scenarios.core.people import Viewer
from scenarios.core.presentation import Line


class Placed(NamedTuple):
    """An entry in the order of play."""

    id: str
    entry: TimelineEntry
    position: int
    """The position of the ledger's entry that holds its events."""
    added: bool = False


def wrap(id: str, events: Events) -> AddedEvents:
    topics = tuple(topic for event in events for topic in event.topics())
    return AddedEvents(entry=id, events=tuple(event.model_dump(mode="json") for event in events), about=topics)


def unwrap(scenario: Scenario[Any], wrapped: AddedEvents) -> Events:
    return scenario.stored_events.validate_python(wrapped.events)


def in_order_of_play(scenario: Scenario[Any], entries: Sequence[TimelineEntry]) -> Iterator[Placed]:
    """Yield the entries, each added one in its place. An id counts its own type, so it is stable and tells nothing."""
    additions: dict[str, list[tuple[EntryAdded, int | None]]] = {}
    for entry in entries:
        for trace in (event for event in entry.decided if isinstance(event, EntryAdded)):
            additions.setdefault(trace.before, []).append((trace, entry.player))
    counts: dict[str, int] = {}
    for position, entry in enumerate(entries):
        kind = entry.action.type
        counts[kind] = counts.get(kind, 0) + 1
        id = f"{kind.replace('_', '-')}-{counts[kind]}"
        if id not in additions:
            yield Placed(id, entry, position)
            continue
        carried = {x.entry: unwrap(scenario, x) for x in entry.events if isinstance(x, AddedEvents)}
        for trace, player in additions[id]:
            action, decided = scenario.sent_action.validate_python(trace.action), unwrap(scenario, trace.decided)
            added = TimelineEntry(action, decided, carried.get(trace.entry, ()), player)
            yield Placed(trace.entry, added, position, added=True)
        own = tuple(event for event in entry.events if not isinstance(event, AddedEvents))
        yield Placed(id, replace(entry, events=own), position)


def narrate(game: Scenario[Any], state: Any, wrapped: AddedEvents, viewer: Viewer) -> Line | None:
    """Return an added entry as one line of its turn, which says that it was not entered at the time."""
    lines = [line for event in unwrap(game, wrapped) if (line := game.narrate(state, event, viewer))]
    if not lines:
        return None
    parts = [lines[0].detail, *(f"{line.text}. {line.detail}".strip() for line in lines[1:])]
    return lines[0].but(text=_("{text} (added later)", text=lines[0].text), detail=" ".join(parts).strip())
