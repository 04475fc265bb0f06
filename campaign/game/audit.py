"""Checks that a campaign's stored state and rolls follow from its ledger and its seals."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from campaign.game import dice, projections, serialize
from campaign.infra.snapshot import long_snapshot, snapshot
from campaign.models import Campaign
from scenarios.core.contract import Game, PinRecord
from scenarios.engine import timeline

REST = 12
MOST_REST_SECONDS = 5


def faults_by_slug() -> dict[str, list[str]]:
    """Return the faults found in each campaign, by slug, without holding up play."""
    found = {}
    with long_snapshot():
        for pk, slug in Campaign.objects.order_by("pk").values_list("pk", "slug"):
            with _giving_way():
                found[slug] = faults(pk)
    return found


@contextmanager
def _giving_way() -> Iterator[None]:
    """Rest after some work, the longer the more that other threads ran meanwhile. Python runs only one at a time."""
    before = time.process_time() - time.thread_time()
    yield
    others = time.process_time() - time.thread_time() - before
    time.sleep(min(max(0, REST * others), MOST_REST_SECONDS))


def faults(campaign_id: int) -> list[str]:
    # In one snapshot, so that a result which arrives meanwhile is not taken for damage.
    with snapshot():
        campaign = Campaign.objects.get(pk=campaign_id)
        try:
            return [*_entry_faults(campaign), *_projection_faults(campaign), *dice_faults(campaign)]
        except (ValueError, LookupError) as error:
            return [f"something stored cannot be read: {error!r}"]


def _entry_faults(campaign: Campaign) -> Iterator[str]:
    entries = list(campaign.entries.only("campaign", "number", "replacements", "replaced"))
    if [entry.number for entry in entries] != list(range(1, campaign.head + 1)):
        yield "entries are missing from the ledger"
    replaced = serialize.latest_replacements(entries)
    for entry in entries:
        if entry.replaced != replaced.get(entry.number):
            yield f"entry {entry.number} differs from its correction"


def _projection_faults(campaign: Campaign) -> Iterator[str]:
    scenario, rows = serialize.scenario_of(campaign), _FoldedRows(campaign)
    state = timeline.apply_events(
        scenario, serialize.start_of(campaign), serialize.events_of(campaign), rows.note_close
    )
    rows.note_battles(state)
    # States in an older shape are not damage: they are folded afresh when next read.
    if rows.is_current:
        if serialize.state_from(campaign, campaign.state).model_dump_json() != state.model_dump_json():
            yield "the stored state differs from the ledger"
        if not all(rows.closed.values()) or campaign.closed_bounds.count() != len(rows.closed):
            yield "a closed bound differs from the ledger"
        if not all(rows.battles.values()) or campaign.battles.count() != len(rows.battles):
            yield "a battle differs from the ledger"
    pins = (PinRecord(pin.town, pin.side, pin.player, pin.provisional) for pin in campaign.pins.all())
    if Counter(pins) != Counter(projections.pins_in(campaign, state)):
        yield "the pins differ from the ledger"


class _FoldedRows:
    """Notes by number whether each stored row agrees with a ledger that is being folded. It keeps no game in memory."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.is_current = campaign.state_version == serialize.scenario_of(campaign).state_version
        self.closed: dict[int, bool] = {}
        self.battles: dict[int, bool] = {}

    def note_close(self, state: Game) -> None:
        if self.is_current:
            text = self._campaign.closed_bounds.filter(number=state.bound).values_list("state", flat=True).first()
            # An earlier release may have written the same state without a field that has a default.
            self.closed[state.bound] = text is not None and (
                text == state.model_dump_json() or serialize.state_from(self._campaign, text) == state
            )
            self.note_battles(state)

    def note_battles(self, state: Game) -> None:
        rows = projections.battle_rows(self._campaign, state)
        stored = dict(self._campaign.battles.filter(number__in=rows).values_list("number", "facts"))
        self.battles |= {number: stored.get(number) == row.facts for number, row in rows.items()}


def dice_faults(campaign: Campaign) -> Iterator[str]:
    secrets = dict(campaign.seals.values_list("number", "secret"))
    rolls = {roll.key: roll for roll in campaign.rolls.all()}
    for roll in rolls.values():
        if not (roll.thrown or roll.earlier_hash) and roll.value != dice.face(secrets[roll.seal], roll.key, roll.sides):
            yield f"roll {roll.key} does not follow from the secret of bound {roll.bound}"
    scenario = serialize.scenario_of(campaign)
    for entry in campaign.entries.iterator(200):
        for event in serialize.standing_events(scenario, entry):
            for key, value in event.rolls().items():
                if key not in rolls or rolls[key].value != value:
                    yield f"entry {entry.number} does not use roll {key} as it fell"
