"""Creating a campaign from an export's contents, in one transaction."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from itertools import islice
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from pydantic import ValidationError

from campaign.accounts.models import Member
from campaign.files import map_pictures, pack_pictures, pictures
from campaign.game import audit, create, dice, ledger, map_cache, projections, serialize, topics
from campaign.models import Campaign, Entry, Player, Roll, Seal
from campaign.transfer.exports import extras, folding
from campaign.transfer.exports.contents import ExportContents
from campaign.transfer.exports.envelope import damaged
from campaign.transfer.exports.reader import NONSENSE, not_understood
from campaign.transfer.exports.records import CampaignRecord
from campaign.transfer.models import Arrival
from scenarios.core.contract import Game, Scenario
from scenarios.core.messages import printable
from scenarios.core.model import Model
from scenarios.engine import timeline
from scenarios.registry import SCENARIOS

LONGEST_KEPT_NAME = 40


def pack_of(record: CampaignRecord) -> Model:
    try:
        return pack_pictures.with_picture(folding.parse_pack(record), map_pictures.unpacked)
    except ValidationError as error:
        raise not_understood(_("The pack"), error) from None
    except (pictures.PictureError, pictures.Interrupted):
        raise damaged(_("the picture of its map cannot be opened")) from None


def import_campaign(
    export: ExportContents,
    *,
    umpire: Member | None = None,
    same_people: bool = False,
    uploaded: bool = False,
    key: str = "",
) -> Campaign:
    """Create a campaign from an export, with `umpire` as an umpire. The same `key` again gives the same campaign.

    Every place waits to be claimed, unless `same_people` says that the file's usernames are this site's members.
    """
    scenario, pack = SCENARIOS[export.campaign.scenario], pack_of(export.campaign)
    about, entries = _topics_of_entries(scenario, export), folding.Timeline(scenario, export.entries)
    try:
        start = folding.starting_state(export.campaign, pack)
        events = (event for entry in entries for event in entry.events)
        closed: set[int] = set()
        state = timeline.apply_events(scenario, start, events, lambda then: closed.add(then.bound))
        campaign = _campaign(export, state, closed, key)
    except NONSENSE:
        raise damaged(_("its entries do not add up to a game")) from None
    with ExitStack() as undo:
        with transaction.atomic():
            campaign.pack = serialize.store_pack(pack)
            campaign.map = map_cache.map_of(scenario, state)
            if (earlier := create.save_with_slug(campaign)) is not campaign:
                return earlier
            Campaign.objects.filter(pk=campaign.pk).update(created=export.campaign.created)
            Arrival.objects.create(campaign=campaign, by=umpire if uploaded else None)
            players = _create_players(campaign, export, umpire, same_people=same_people, uploaded=uploaded)
            topics.add(campaign.pk, enumerate(about, 1))
            _keep_game(campaign, export, _rows(campaign, export, entries))
            extras.keep(campaign, export, players, undo)
        undo.pop_all()
    return campaign


def _topics_of_entries(scenario: Scenario[Any], export: ExportContents) -> list[list[str]]:
    """Return each entry's topics, as later corrections have left them. It refuses an entry that cannot be parsed."""
    found: list[list[str]] = []
    for record in export.entries:
        try:
            scenario.stored_action.validate_python(record.action)
            found.append(_topics(scenario, record.events))
            for number, events in record.replacements.items():
                if number != record.takes_back:
                    found[number - 1] = _topics(scenario, events)
        except ValidationError as error:
            raise not_understood(_("Entry %(number)d") % {"number": record.number}, error) from None
        except NONSENSE:
            raise damaged(_("entry %(number)d makes no sense") % {"number": record.number}) from None
    return found


def _rows(campaign: Campaign, export: ExportContents, entries: folding.Timeline) -> Iterator[Entry]:
    """Yield the entries' rows, each marked with what later ones did to it, as the ledger would have left it."""
    chapter = 1
    for record in export.entries:
        # No cursor outlives its campaign, so any chapters will do that never go back.
        chapter = max(record.bound, chapter)
        yield Entry(
            **{name: value for name, value in record if name != "kind"},
            campaign=campaign,
            chapter=chapter,
            replaced=entries.replaced.get(record.number),
            taken_back=record.number in entries.taken_back,
        )


def _topics(scenario: Scenario[Any], events: list[Any]) -> list[str]:
    return [printable(topic) for topic in topics.of(serialize.parse_events(scenario, events))]


def _campaign(export: ExportContents, state: Game, closed: set[int], key: str) -> Campaign:
    scenario = SCENARIOS[export.campaign.scenario]
    current = {seal.bound is None: seal for seal in sorted(export.seals, key=lambda seal: seal.number)}
    if current[False].bound != state.bound or closed - {seal.bound for seal in export.seals}:
        raise damaged(_("a seal of its dice is missing"))
    # A restore leaves several seals for secret rolls kept back.
    withheld = [seal.number for seal in export.seals if seal.bound is None and seal.secret is None]
    return Campaign(
        **export.campaign.model_dump(exclude={"kind", "pack", "created"}),
        key=key,
        pack_name=serialize.name_of(state.pack),
        head=len(export.entries),
        state=state.model_dump_json(),
        state_version=scenario.state_version,
        bound=state.bound,
        ended=state.ended,
        seal=current[False].number,
        secret_seal=min(withheld, default=current[True].number),
    )


def _create_players(
    campaign: Campaign, export: ExportContents, umpire: Member | None, *, same_people: bool, uploaded: bool
) -> Mapping[int, Player]:
    players = {}
    for record in export.players:
        member = Member.objects.named(record.username).first() if same_people and record.username else None
        kept_for = "" if member else (record.username or record.kept_for or "")[:LONGEST_KEPT_NAME]
        players[record.number] = Player(
            campaign=campaign,
            number=record.number,
            member=member,
            guest_name=kept_for,
            # Any member can upload a file, and make one up. The command is run by someone whom the site trusts.
            accepted=not uploaded or member in (None, umpire),
            titles=record.titles,
            umpire=record.umpire or (umpire is not None and member == umpire),
        )
    if umpire and all(player.member != umpire for player in players.values()):
        number = max(players) + 1
        players[number] = Player(campaign=campaign, number=number, member=umpire, umpire=True)
    Player.objects.bulk_create(players.values())
    return players


def _keep_game(campaign: Campaign, export: ExportContents, entries: Iterator[Entry]) -> None:
    while batch := list(islice(entries, serialize.ENTRIES_AT_A_TIME)):
        Entry.objects.bulk_create(batch)
    _keep_dice(campaign, export)
    try:
        projections.Rewrite(campaign, serialize.events_of(campaign)).write()
        faults = list(audit.dice_faults(campaign))
        # Saving through the ledger notes what the campaign owes, and calls a worker to it.
        with ledger.writing(campaign.pk) as writer:
            writer.changed = True
    except (*NONSENSE, IntegrityError):
        faults = [_("its entries do not add up to a game")]
    if faults:
        raise damaged(faults[0])


def _keep_dice(campaign: Campaign, export: ExportContents) -> None:
    """Store the seals and rolls. A seal still in use gets a new secret, or the file's maker could foresee the dice."""
    withheld = [seal.number for seal in export.seals if seal.bound is None and seal.number >= campaign.secret_seal]
    in_use = () if campaign.ended else (campaign.seal, *withheld)
    behind = {seal.number: seal.hash for seal in export.seals if seal.secret is None or seal.number in in_use}
    Seal.objects.bulk_create(
        Seal(
            campaign=campaign,
            number=seal.number,
            bound=seal.bound or dice.NO_BOUND,
            secret=secrets.token_hex(32) if seal.number in behind else seal.secret or "",
        )
        for seal in export.seals
    )
    Roll.objects.bulk_create(
        (
            Roll(
                campaign=campaign,
                **roll.model_dump(exclude={"kind", "earlier_hash"}),
                earlier_hash="" if roll.thrown else roll.earlier_hash or behind.get(roll.seal, ""),
            )
            for roll in export.rolls
        ),
        200,
    )
