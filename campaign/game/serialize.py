"""Turns rows into the rules' own objects, and back."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any
from weakref import WeakValueDictionary

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from campaign.infra.formats import LEDGER_FORMAT
from campaign.models import Campaign, Entry, Pack, Player
from scenarios.core.contract import Game, Scenario, TimelineEntry
from scenarios.core.messages import Event, Events, TakeBack
from scenarios.core.model import Model
from scenarios.core.people import Names, Person, Viewer
from scenarios.engine import shipped, undo
from scenarios.registry import SCENARIOS

ENTRIES_AT_A_TIME = 40
ROWS_AT_A_TIME = 200

_parsed_packs: WeakValueDictionary[tuple[str, str], Model] = WeakValueDictionary()
"""Parsed packs by scenario and digest, so that a shipped pack and the campaigns' copy of it are in memory once."""


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def scenario_of(campaign: Campaign) -> Scenario[Any]:
    if campaign.ledger_format > LEDGER_FORMAT:
        raise RuntimeError(f"Campaign {campaign.slug} was stored by a newer Map Room. Upgrade to open it.")
    return SCENARIOS[campaign.scenario]


@cache
def shipped_pack(scenario: Scenario[Any], preset: str | None = None) -> Any:
    pack = shipped.game(scenario, preset).pack()
    return _parsed_packs.setdefault((scenario.id, digest(pack.model_dump_json())), pack)


def name_of(pack: Any) -> str:
    """Return a pack's name, which every scenario's pack type has."""
    return str(pack.name)


def store_pack(pack: Model) -> Pack:
    document = pack.model_dump_json()
    new = {"name": name_of(pack), "document": document}
    return Pack.objects.get_or_create(digest=digest(document), defaults=new)[0]


@lru_cache(maxsize=16)
def _pack(scenario: Scenario[Any], pack_id: str) -> Model:
    pack = scenario.pack_type.model_validate_json(Pack.objects.get(pk=pack_id).document)
    return _parsed_packs.setdefault((scenario.id, pack_id), pack)


@lru_cache(maxsize=16)
def _house_rules(scenario: Scenario[Any], pack_id: str) -> type[Model]:
    return scenario.house_rules(_pack(scenario, pack_id))


def start_of(campaign: Campaign) -> Any:
    scenario = scenario_of(campaign)
    rules = _house_rules(scenario, campaign.pack_id).model_validate(campaign.house_rules)
    return scenario.begin(_pack(scenario, campaign.pack_id), rules, table_dice=campaign.dice == "table")


def state_from(campaign: Campaign, text: str) -> Game:
    scenario = scenario_of(campaign)
    state: Game = scenario.state_type.model_validate(json.loads(text) | {"pack": _pack(scenario, campaign.pack_id)})
    return state


def dump_events(events: Iterable[Event]) -> list[dict[str, Any]]:
    return [event.model_dump(mode="json") for event in events]


def parse_events(scenario: Scenario[Any], events: Iterable[Any]) -> Events:
    return scenario.stored_events.validate_python(tuple(events))


def standing_events(scenario: Scenario[Any], entry: Entry) -> Events:
    return parse_events(scenario, entry.events if entry.replaced is None else entry.replaced)


def topics_text(topics: Iterable[str]) -> str:
    """Join topics with a space between them and at each end, so that a search for one cannot match part of another."""
    return f" {' '.join(dict.fromkeys(topics))} "


def latest_replacements(entries: Iterable[Entry]) -> dict[int, list[Any]]:
    return {int(number): events for entry in entries for number, events in entry.replacements.items()}


def as_text(field: str) -> Cast:
    """Select a JSON column as its stored text, for a caller that parses it itself."""
    return Cast(field, TextField())


def events_of(campaign: Campaign, replacing: Mapping[int, list[Any]] | None = None) -> Iterator[Event]:
    """Yield every standing event of a ledger in batches, using only the entries as appended, and `replacing`."""
    scenario, entries = scenario_of(campaign), campaign.entries.all()
    replaced = latest_replacements(entries.exclude(replacements={})) | dict(replacing or {})
    for number, text in oldest_first(entries, as_text("events")):
        if number in replaced:
            yield from parse_events(scenario, replaced[number])
        else:
            yield from scenario.stored_events.validate_json(text)


def on_timeline(scenario: Scenario[Any], entry: Entry) -> TimelineEntry:
    decided = parse_events(scenario, entry.events)
    events = decided if entry.replaced is None else parse_events(scenario, entry.replaced)
    action = scenario.stored_action.validate_python(entry.action)
    return TimelineEntry(action, decided, events, entry.player, entry.taken_back)


def oldest_first(entries: QuerySet[Entry], *columns: Any) -> Iterator[tuple[Any, ...]]:
    """Yield each entry's number and these columns, with no cursor open in between.

    A refusal can leave a walk half way, and on SQLite an open cursor would keep every writer out until it was freed.
    """
    rows, last = entries.values_list("number", *columns), 0
    while batch := list(rows.filter(number__gt=last)[:ROWS_AT_A_TIME]):
        yield from batch
        if len(batch) < ROWS_AT_A_TIME:
            return
        last = batch[-1][0]


def newest_first(entries: QuerySet[Entry]) -> Iterator[Entry]:
    """Yield entries newest first, fetching a few at a time, since most callers stop early."""
    batch = list(entries.reverse()[:ENTRIES_AT_A_TIME])
    while batch:
        yield from batch
        if len(batch) < ENTRIES_AT_A_TIME:
            return
        batch = list(entries.filter(number__lt=batch[-1].number).reverse()[:ENTRIES_AT_A_TIME])


def last_slip(campaign: Campaign, state: Game, action: TakeBack, actor: Viewer) -> undo.Slip:
    scenario, entries = scenario_of(campaign), newest_first(campaign.entries.all())
    return undo.last_slip(scenario, state, ((e.number, on_timeline(scenario, e)) for e in entries), action, actor)


def roster_of(campaign: Campaign, *, unless_changed: bool = False) -> list[Player]:
    """Return the players. With `unless_changed`, return none if the campaign was written since its row was read."""
    players = campaign.players.select_related("member", "former_member")
    return list(players.filter(campaign__stamp=campaign.stamp) if unless_changed else players)


def names_of(roster: Iterable[Player]) -> Names:
    def person(player: Player) -> Person:
        username = player.member.username if player.member else None
        return Person.in_place(player.number, username, player.name, player.titles)

    return Names({player.number: person(player) for player in roster})
