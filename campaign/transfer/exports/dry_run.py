"""Working out in memory what the site would show of an export, only to see that nothing in it breaks."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import randint
from typing import Any

from pydantic_core import to_json

from campaign import maps
from campaign.transfer.exports import folding
from scenarios.common.places import viewer_before
from scenarios.core.contract import FoldedLedger, Scenario, TimelineEntry, is_lot
from scenarios.core.messages import Event, Refusal, TakeBack
from scenarios.core.model import Model
from scenarios.core.people import Viewer
from scenarios.core.presentation import Ask, PastMoment, TypedEntry
from scenarios.engine import play, timeline, undo
from scenarios.registry import SCENARIOS

BATTLES_OPENED = 3


def run(records: Mapping[str, list[Any]], pack: Model) -> None:
    """Fold the ledger and show it to everyone, and again after any owed work. It raises whatever the rules do."""
    [campaign] = records["campaign"]
    scenario, start = SCENARIOS[campaign.scenario], folding.starting_state(campaign, pack)
    entries = folding.timeline_entries(scenario, records["entry"])
    names = folding.names(records["player"])
    viewers = [Viewer(names=names), *(Viewer(each.number, each.umpire, names) for each in records["player"])]

    state = _show(scenario, start, entries, viewers)
    if state.pack != start.pack:
        folding.check_pack(campaign, state.pack)
    dice = _Dice({roll.key: roll.value for roll in records["roll"]}, at_table=start.table_dice)
    owed = [TimelineEntry(x.action, x.events, x.events) for x in play.drain(scenario, state, dice, scenario.due)]
    if owed:
        _show(scenario, start, (*entries, *owed), viewers)


def _show(scenario: Scenario[Any], start: Any, entries: Sequence[TimelineEntry], viewers: Iterable[Viewer]) -> Any:
    """Return the state, after giving every viewer the present, and one of each standing the past and the pages."""
    folded = timeline.fold_ledger(scenario, start, (event for entry in entries for event in entry.events))
    state = _as_stored(scenario, folded.state)
    sides = {player: offer.side.id for offer in scenario.sides(state) for player in offer.players}
    layout = maps.survey(board) if (board := scenario.board(state)) else None
    facts = {number: record.facts.model_dump(mode="json") for number, record in sorted(folded.battles.items())}
    standings = set()
    for viewer in viewers:
        history = _History(scenario, start, entries, folded, facts, viewer)
        ask = Ask(state, viewer, history, "", {})
        _show_present(scenario, ask, entries)
        if (standing := (viewer.player is None, viewer.umpire, sides.get(viewer.player or 0))) not in standings:
            standings.add(standing)
            _show_history(scenario, ask, entries)
            _show_bounds(scenario, ask, layout)
            _show_pages(scenario, ask, sorted(folded.battles)[-BATTLES_OPENED:])
    return state


def _as_stored(scenario: Scenario[Any], state: Any) -> Any:
    """Return a state as the site would read it back, which validates figures that folding does not."""
    return scenario.state_type.model_validate(json.loads(state.model_dump_json()) | {"pack": state.pack})


def _show_present(scenario: Scenario[Any], ask: Ask[Any], entries: Sequence[TimelineEntry]) -> None:
    state, viewer = ask.state, ask.viewer
    to_json([scenario.view(state, viewer), *scenario.todo(state, viewer), *scenario.offers(state, viewer)])
    if viewer.player is not None:
        with suppress(Refusal):
            undo.last_slip(scenario, state, enumerate(reversed(entries)), TakeBack(), viewer)
        if scenario.theatre and scenario.theatre.own_lists:
            scenario.theatre.own_lists(ask)
    if night := scenario.club_night:
        to_json([*night.score(state, viewer)])
        if viewer.umpire:
            to_json([*night.outstanding(state, viewer), *night.steps(state, viewer)])
        if viewer.player is None:
            night.wall(state, viewer)


def _show_history(scenario: Scenario[Any], ask: Ask[Any], entries: Sequence[TimelineEntry]) -> None:
    """Narrate every event, as it stands and as first decided, and view every battle."""
    viewer_before(ask.viewer, ask.state.oversight.hand_overs)
    for entry in entries:
        for event in entry.events if entry.events is entry.decided else (*entry.events, *entry.decided):
            scenario.narrate(ask.state, event, ask.viewer)
    if theatre := scenario.theatre:
        for facts in ask.history.battles():
            theatre.battle_view(ask.state, facts, ask.viewer)


def _show_bounds(scenario: Scenario[Any], ask: Ask[Any], layout: maps.Layout | None) -> None:
    """Name every bound, and give an onlooker each one's view, map and gazette."""
    stages = {bound: scenario.stage(ask.state, bound) for bound in range(1, ask.state.bound + 1)}
    opened = ask.history.at(0)
    for bound in stages if ask.viewer.player is None else ():
        if state := ask.history.at(bound):
            state = _as_stored(scenario, state)
            to_json(scenario.view(state, ask.viewer))
            if theatre := scenario.theatre:
                if layout:
                    maps.overlay(layout, theatre.situation(state, ask.viewer))
                if bound < ask.state.bound or state.ended:
                    theatre.chronicle.gazette(Ask(ask.state, ask.viewer, ask.history, str(bound), {}), opened, state)
            opened = state


def _show_pages(scenario: Scenario[Any], ask: Ask[Any], battles: Sequence[int]) -> None:
    """Work out what each page's template is given. Of the pages about one item, only battles' are tried."""
    for address, page in scenario.pages.items():
        items = [""] if "*" not in address else map(str, battles) if address.startswith("battles/") else []
        for item in items:
            page.show(Ask(ask.state, ask.viewer, ask.history, item, {}))


@dataclass(frozen=True)
class _History:
    """A `History` of a ledger in memory. It has no lines, since `_show_history` narrates them all."""

    scenario: Scenario[Any]
    start: Any
    entries: Sequence[TimelineEntry]
    folded: FoldedLedger[Any]
    facts: dict[int, dict[str, Any]]
    """Each battle as its row would hold it, oldest first."""
    viewer: Viewer

    def at(self, bound: int) -> Any:
        if bound == self.folded.state.bound:
            return self.folded.state
        return self.folded.closed.get(bound) if bound else self.start

    def battle(self, number: int) -> Mapping[str, Any] | None:
        return self.facts.get(number)

    def battles(
        self, *, topic: str | None = None, bound: int | None = None, most: int | None = None
    ) -> list[Mapping[str, Any]]:
        newest_first = ((self.folded.battles[number], facts) for number, facts in reversed(self.facts.items()))
        found = [facts for each, facts in newest_first if topic in (None, *each.topics) and bound in (None, each.bound)]
        return list(found[:most])

    def battle_topics(
        self, *, topic: str | None = None, most: int | None = None
    ) -> list[tuple[int, int, tuple[str, ...]]]:
        newest_first = (self.folded.battles[number] for number in reversed(self.facts))
        return [(each.number, each.bound, each.topics) for each in newest_first if topic in (None, *each.topics)][:most]

    def own_events(self, topic: str) -> Iterator[tuple[None, Event]]:
        own = (entry for entry in reversed(self.entries) if entry.player == self.viewer.player)
        return ((None, event) for entry in own for event in entry.decided if topic in event.topics())

    def lines(self, *, topic: str | None = None, news: bool = False, most: int = 200) -> Sequence[Any]:
        return ()

    def typed_entries(self) -> Sequence[TypedEntry]:
        retyping = self.scenario.retyping
        return retyping.typed_entries(self.start, self.entries, self.viewer) if retyping and self.viewer.player else ()

    def past_moments(self) -> Sequence[PastMoment]:
        retyping = self.scenario.retyping
        return retyping.past_moments(self.start, self.entries, self.viewer) if retyping and self.viewer.player else ()


@dataclass(frozen=True)
class _Dice:
    """Dice that repeat the file's rolls, and make up any that the owed work needs."""

    rolled: dict[str, int]
    at_table: bool

    def ready(self, key: str) -> bool:
        return not self.at_table or is_lot(key) or key in self.rolled

    def roll(self, key: str, sides: int, thrown: int | None = None, *, secret: bool = False) -> int:
        return self.rolled.setdefault(key, thrown or randint(1, sides))
