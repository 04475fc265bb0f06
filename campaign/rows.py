"""The rows that are worked out from a ledger: pins, battles and closed bounds. Only `ledger` writes them."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from campaign import stored
from campaign.models import Battle, Campaign, ClosedBound, Pin
from scenarios.contract import BattleRecord, Game, PinRecord, Story


def pins_in(campaign: Campaign, state: Game) -> list[PinRecord]:
    theatre = stored.scenario_of(campaign).theatre
    return list(theatre.pins(state)) if theatre else []


def battle_row(campaign: Campaign, record: BattleRecord) -> Battle:
    return Battle(
        campaign=campaign,
        number=record.number,
        bound=record.bound,
        topics=stored.topics_text(record.topics),
        facts=record.facts.model_dump(mode="json"),
    )


def update(campaign: Campaign, before: Game, story: Story[Any]) -> None:
    """Writes only what differs from `before`."""
    theatre = stored.scenario_of(campaign).theatre
    known = {record.number: record for record in theatre.battles(before)} if theatre else {}
    _write(campaign, story, known, pins_in(campaign, before))


def rewrite(campaign: Campaign, story: Story[Any]) -> None:
    campaign.closed_bounds.all().delete()
    _write(campaign, story, {}, None)


def _write(
    campaign: Campaign, story: Story[Any], battles: Mapping[int, BattleRecord], pins: list[PinRecord] | None
) -> None:
    ClosedBound.objects.bulk_create(
        ClosedBound(campaign=campaign, number=number, state=state.model_dump_json())
        for number, state in story.closed.items()
    )
    Battle.objects.bulk_create(
        [battle_row(campaign, record) for record in story.battles.values() if record != battles.get(record.number)],
        update_conflicts=True,
        unique_fields=["campaign", "number"],
        update_fields=["bound", "topics", "facts"],
    )
    if (now := pins_in(campaign, story.state)) != pins:
        campaign.pins.all().delete()
        Pin.objects.bulk_create(Pin(campaign=campaign, **asdict(pin)) for pin in now)
