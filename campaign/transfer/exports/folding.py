"""Folding an export's records into a game in memory. It needs no database, and the public API uses it too."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, overload

from pydantic import ValidationError

from campaign.transfer.exports.envelope import ExportError
from campaign.transfer.exports.reader import not_understood
from campaign.transfer.exports.records import CampaignRecord, Document, EntryRecord, PlayerRecord
from scenarios.core.contract import Scenario, TimelineEntry
from scenarios.core.i18n import _  # noqa: PLC2701
from scenarios.core.messages import Refusal
from scenarios.core.model import Model
from scenarios.core.people import Names, Person
from scenarios.registry import SCENARIOS


def parse_pack(record: CampaignRecord) -> Model:
    try:
        return SCENARIOS[record.scenario].pack_type.model_validate(record.pack)
    except ValidationError as error:
        raise not_understood(_("The pack"), error) from None


def check_pack(record: CampaignRecord, pack: Model) -> None:
    """Put a pack that this site has not played before through its scenario's checks."""
    if admit := SCENARIOS[record.scenario].admit_pack:
        try:
            admit(pack.model_dump(mode="json"))
        except Refusal as refusal:
            raise ExportError(_("Its pack cannot be played. {cause}", cause=refusal.objections[0].text)) from None


def check_changed_pack(record: CampaignRecord, pack: Model) -> None:
    """Check a pack that was changed in mid-season. It need not be one that a campaign could start from."""
    authoring = SCENARIOS[record.scenario].authoring
    assert authoring
    assert authoring.amending, "only a scenario that amends its pack can have changed it"
    for finding in authoring.amending.examine(authoring.complete(pack.model_dump(mode="json"))):
        if finding.is_error:
            raise ExportError(_("Its pack cannot be played. {cause}", cause=finding.text))


def starting_state(record: CampaignRecord, pack: Model) -> Any:
    scenario = SCENARIOS[record.scenario]
    try:
        rules = scenario.house_rules(pack).model_validate(record.house_rules)
    except ValidationError as error:
        raise not_understood(_("The house rules"), error) from None
    return scenario.begin(pack, rules, table_dice=record.dice == "table")


class Timeline(Sequence[TimelineEntry]):
    """The entries, each with the events that later corrections and take-backs have left it. Each is parsed on use."""

    def __init__(self, scenario: Scenario[Any], records: Sequence[EntryRecord]) -> None:
        self._scenario, self._records = scenario, records
        self.replaced: dict[int, list[Document]] = {}
        self.taken_back: set[int | None] = set()
        self.players: list[int | None] = []
        for record in records:
            self.replaced |= record.replacements
            self.taken_back.add(record.takes_back)
            self.players.append(record.player)

    def __len__(self) -> int:
        return len(self._records)

    def __iter__(self) -> Iterator[TimelineEntry]:
        # The inherited one would take an IndexError in parsing for the end of the ledger.
        return map(self._parse, self._records)

    @overload
    def __getitem__(self, at: int) -> TimelineEntry: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[TimelineEntry]: ...
    def __getitem__(self, at: int | slice) -> TimelineEntry | Sequence[TimelineEntry]:
        return [*map(self._parse, self._records[at])] if isinstance(at, slice) else self._parse(self._records[at])

    def _parse(self, record: EntryRecord) -> TimelineEntry:
        try:
            action = self._scenario.stored_action.validate_python(record.action)
            events = decided = self._scenario.stored_events.validate_python(record.events)
            if record.number in self.replaced:
                events = self._scenario.stored_events.validate_python(self.replaced[record.number])
        except ValidationError as error:
            raise not_understood(_("Entry {number}", number=record.number), error) from None
        return TimelineEntry(action, decided, events, record.player, record.number in self.taken_back)


def names(players: Iterable[PlayerRecord]) -> Names:
    return Names({p.number: Person.in_place(p.number, p.username, p.kept_for, p.titles) for p in players})
