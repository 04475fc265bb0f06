"""Maintains the rows derived from a ledger: pins, battles and closed bounds. Only `ledger` writes them."""

import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import islice
from typing import Any

from campaign.game import serialize
from campaign.models import Battle, Campaign, ClosedBound, Pin
from scenarios.core.contract import BattleRecord, FoldedLedger, Game, PinRecord
from scenarios.core.messages import Event
from scenarios.engine import timeline

BATTLE_FIELDS = ["bound", "topics", "facts"]


def pins_in(campaign: Campaign, state: Game) -> list[PinRecord]:
    theatre = serialize.scenario_of(campaign).theatre
    return list(theatre.pins(state)) if theatre else []


def battle_row(campaign: Campaign, record: BattleRecord) -> Battle:
    return Battle(
        campaign=campaign,
        number=record.number,
        bound=record.bound,
        topics=serialize.topics_text(record.topics),
        facts=record.facts.model_dump(mode="json"),
    )


def update(campaign: Campaign, before: Game, folded: FoldedLedger[Any]) -> None:
    """Write the closed bounds, battles and pins that have changed since the state `before`."""
    known = {record.number: record for record in _battles_in(campaign, before)}
    for number, state in folded.closed.items():
        ClosedBound.objects.create(campaign=campaign, number=number, state=state.model_dump_json())
    _put_battles(battle_row(campaign, each) for each in folded.battles.values() if each != known.get(each.number))
    were, pins = pins_in(campaign, before), pins_in(campaign, folded.state)
    if towns := {pin.town for pin in {*were} ^ {*pins}}:
        campaign.pins.filter(town__in=towns).delete()
        _add_pins(campaign, (pin for pin in pins if pin.town in towns))


class Rewrite:
    """The result of folding a whole ledger, as the rows that must change. Nothing is stored until `write`."""

    def __init__(self, campaign: Campaign, events: Iterable[Event]) -> None:
        self._campaign = campaign
        self._closed: dict[int, bytes | None] = {}
        """Each closed bound's state, compressed, or None if its row is already right."""
        self._battles: dict[int, str] = {}
        """The values of each battle's row that must change, as JSON, which takes a tenth of the memory."""
        self.state = timeline.apply_events(
            serialize.scenario_of(campaign), serialize.start_of(campaign), events, self._note_close
        )
        self._note_battles(self.state)

    def write(self) -> None:
        campaign, changed = self._campaign, {number: packed for number, packed in self._closed.items() if packed}
        campaign.closed_bounds.exclude(number__in=self._closed.keys() - changed).delete()
        for number, packed in changed.items():
            ClosedBound.objects.create(campaign=campaign, number=number, state=zlib.decompress(packed).decode())
        battles = (Battle(campaign=campaign, number=n, **json.loads(values)) for n, values in self._battles.items())
        _put_battles(battles)
        campaign.pins.all().delete()
        _add_pins(campaign, pins_in(campaign, self.state))

    def _note_close(self, state: Game) -> None:
        text = state.model_dump_json()
        same = self._campaign.closed_bounds.filter(number=state.bound, state=text).exists()
        self._closed[state.bound] = None if same else zlib.compress(text.encode(), 1)
        self._note_battles(state)

    def _note_battles(self, state: Game) -> None:
        rows = battle_rows(self._campaign, state)
        stored = {old.number: _values(old) for old in self._campaign.battles.filter(number__in=rows)}
        for number, row in rows.items():
            if _values(row) == stored.get(number):
                self._battles.pop(number, None)
            else:
                self._battles[number] = json.dumps(_values(row))


def _values(battle: Battle) -> dict[str, Any]:
    return {field: getattr(battle, field) for field in BATTLE_FIELDS}


def battle_rows(campaign: Campaign, state: Game) -> dict[int, Battle]:
    """Return the rows that a state's battles should have, by number."""
    return {record.number: battle_row(campaign, record) for record in _battles_in(campaign, state)}


def _battles_in(campaign: Campaign, state: Game) -> Iterable[BattleRecord]:
    theatre = serialize.scenario_of(campaign).theatre
    return theatre.battles(state) if theatre else ()


def _put_battles(rows: Iterator[Battle]) -> None:
    unique = ["campaign", "number"]
    while batch := list(islice(rows, 100)):
        Battle.objects.bulk_create(batch, update_conflicts=True, unique_fields=unique, update_fields=BATTLE_FIELDS)


def _add_pins(campaign: Campaign, pins: Iterable[PinRecord]) -> None:
    Pin.objects.bulk_create(Pin(campaign=campaign, **asdict(pin)) for pin in pins)
