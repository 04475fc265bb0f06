"""Working out in memory what the site would show of an export, only to see that nothing in it breaks."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from random import randint
from typing import Any

from pydantic_core import to_json

from campaign.transfer.exports import folding
from campaign.transfer.exports.memory_history import MemoryHistory, Past
from campaign.transfer.exports.records import EntryRecord
from scenarios.common.places import viewer_before
from scenarios.core.contract import Scenario, TimelineEntry, is_lot
from scenarios.core.maps import Board, Situation
from scenarios.core.messages import Refusal, TakeBack
from scenarios.core.model import Model
from scenarios.core.people import Viewer
from scenarios.core.presentation import Ask
from scenarios.engine import play, undo
from scenarios.registry import SCENARIOS

BATTLES_OPENED = 3


def run(records: Mapping[str, Any], pack: Model) -> None:
    """Fold the ledger and show it to everyone, and again after any owed work. It raises whatever the rules do."""
    [campaign], entries = records["campaign"], records["entry"]
    scenario, start = SCENARIOS[campaign.scenario], folding.starting_state(campaign, pack)
    names = folding.names(records["player"])
    viewers = [Viewer(names=names), *(Viewer(each.number, each.umpire, names) for each in records["player"])]

    state = _show(scenario, start, folding.Timeline(scenario, entries), viewers)
    if state.pack != start.pack:
        folding.check_changed_pack(campaign, state.pack)
    dice = _Dice({roll.key: roll.value for roll in records["roll"]}, at_table=start.table_dice)
    if owed := list(play.drain(scenario, state, dice, scenario.due)):
        for step in owed:
            entries.append(_record_of(step, len(entries) + 1))
        _show(scenario, start, folding.Timeline(scenario, entries), viewers)


def _record_of(step: play.Step[Any], number: int) -> EntryRecord:
    return EntryRecord(
        number=number,
        bound=step.before.bound,
        at=datetime.now(UTC),
        player=None,
        umpire=False,
        action=step.action.model_dump(mode="json"),
        events=[event.model_dump(mode="json") for event in step.events],
        waived=[],
        replacements={},
        takes_back=None,
    )


def _show(scenario: Scenario[Any], start: Any, entries: folding.Timeline, viewers: Iterable[Viewer]) -> Any:
    """Return the state, after giving every viewer the present, and one of each standing the history and the pages."""
    past = Past(scenario, start, entries)
    state = past.state
    sides = {player: offer.side.id for offer in scenario.sides(state) for player in offer.players}
    standings: dict[object, Viewer] = {}
    for viewer in viewers:
        ask = Ask(state, viewer, MemoryHistory(past, viewer), "", {})
        _show_present(scenario, ask, entries)
        standing = (viewer.player is None, viewer.umpire, sides.get(viewer.player or 0))
        if standings.setdefault(standing, viewer) is viewer:
            viewer_before(viewer, state.oversight.hand_overs)
            _show_pages(scenario, ask, sorted(past.battles)[-BATTLES_OPENED:])
        if viewer.player is None:
            _show_bounds(scenario, ask)
    _narrate(scenario, state, entries, standings.values())
    return state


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


def _narrate(scenario: Scenario[Any], state: Any, entries: folding.Timeline, viewers: Collection[Viewer]) -> None:
    """Narrate every event, as it stands and as first decided. Only a secret one is told to each viewer in turn."""
    neutral_umpire = Viewer(umpire=True, names=next(iter(viewers)).names)
    for entry in entries:
        for event in entry.events if entry.events is entry.decided else (*entry.events, *entry.decided):
            line = scenario.narrate(state, event, neutral_umpire)
            for viewer in viewers if line is None or line.secret else ():
                scenario.narrate(state, event, viewer)


def _show_bounds(scenario: Scenario[Any], ask: Ask[Any]) -> None:
    """Give a viewer each bound's name, map, gazette and view, which holds all its battles."""
    opened, board = ask.history.at(0), scenario.board(ask.state)
    for bound in range(1, ask.state.bound + 1):
        scenario.stage(ask.state, bound)
        if state := ask.history.at(bound):
            to_json(scenario.view(state, ask.viewer))
            if theatre := scenario.theatre:
                if board:
                    _check_marks(board, theatre.situation(state, ask.viewer))
                if bound < ask.state.bound or state.ended:
                    theatre.chronicle.gazette(Ask(ask.state, ask.viewer, ask.history, str(bound), {}), opened, state)
            opened = state


def _check_marks(board: Board, situation: Situation) -> None:
    """Raise if a mark could not be drawn. Drawing it would load the geometry, which takes 20 MB."""
    sides = {side.id for side in ((board.defender, *board.invaders) if board.defender else situation.sides)}
    for mark in (*situation.pins, *situation.provisional, *situation.battles):
        # Between equal sides, a place that has gone from the pack is left off the map.
        if mark.side not in sides or (
            board.defender and not board.town.keys() >= {mark.town, mark.origin or mark.town}
        ):
            raise LookupError(mark)


def _show_pages(scenario: Scenario[Any], ask: Ask[Any], battles: Sequence[int]) -> None:
    """Work out what each page's template is given. Of the pages about one item, only battles' are tried."""
    for address, page in scenario.pages.items():
        items = [""] if "*" not in address else map(str, battles) if address.startswith("battles/") else []
        for item in items:
            page.show(Ask(ask.state, ask.viewer, ask.history, item, {}))


@dataclass(frozen=True)
class _Dice:
    """Dice that repeat the file's rolls, and make up any that the owed work needs."""

    rolled: dict[str, int]
    at_table: bool

    def ready(self, key: str) -> bool:
        return not self.at_table or is_lot(key) or key in self.rolled

    def roll(self, key: str, sides: int, thrown: int | None = None, *, secret: bool = False) -> int:
        return self.rolled.setdefault(key, thrown or randint(1, sides))
