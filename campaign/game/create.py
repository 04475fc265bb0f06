"""Creates a campaign, and changes its name and visibility."""

import json
import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.text import slugify
from pydantic import ValidationError

from campaign.accounts.models import Member
from campaign.game import dice, map_cache, projections, serialize
from campaign.game.ledger import writing
from campaign.models import SECRET_ROLLS, Campaign, Player
from scenarios.core.contract import Scenario
from scenarios.core.i18n import plain
from scenarios.core.messages import Refusal
from scenarios.core.model import Model
from scenarios.core.validation_errors import objections_to


def create_campaign(
    scenario: Scenario[Any],
    name: str,
    umpire: Member | str,
    *,
    pack: Model | None = None,
    house_rules: Mapping[str, Any] | None = None,
    dice_kind: str = "server",
    public: bool = False,
    slug: str = "",
    key: str = "",
) -> Campaign:
    """Create a campaign with copies of an admitted pack and the house rules. An `umpire` as text has no account."""
    pack = pack or serialize.shipped_pack(scenario)
    try:
        rules = scenario.house_rules(pack).model_validate(house_rules or {})
    except ValidationError as error:
        raise Refusal(objections_to(error, under="house_rules")) from None
    state = scenario.begin(pack, rules, table_dice=dice_kind == "table")
    campaign = Campaign(
        name=name,
        public=public,
        scenario=scenario.id,
        pack=serialize.store_pack(pack),
        pack_name=serialize.name_of(pack),
        map=map_cache.map_of(scenario, state),
        house_rules=rules.model_dump(mode="json"),
        dice=dice_kind,
        state=state.model_dump_json(),
        state_version=scenario.state_version,
    )
    if key:
        details = [str(umpire), key, name, public, scenario.id, campaign.pack_id, dice_kind, campaign.house_rules]
        campaign.key = serialize.digest(json.dumps(details))
    with transaction.atomic():
        if (saved := save_with_slug(campaign, slug)) is campaign:
            _add_first_rows(campaign, umpire)
    return saved


def save_with_slug(campaign: Campaign, slug: str = "") -> Campaign:
    """Save a new campaign under a free slug and return it, or return the campaign that already has its key."""
    for candidate in [slug] if slug else _slugs(campaign.name):
        campaign.slug = candidate
        if not Campaign.everything.filter(slug=candidate).exists():
            # Two people can choose one name at once, and one form can be sent twice.
            with suppress(IntegrityError), transaction.atomic():
                campaign.save()
                return campaign
        if campaign.key and (earlier := Campaign.objects.filter(key=campaign.key).first()):
            return earlier
    raise IntegrityError(f"The address {campaign.slug} is taken.")


def _add_first_rows(campaign: Campaign, umpire: Member | str) -> None:
    who: dict[str, Any] = {"guest_name": umpire} if isinstance(umpire, str) else {"member": umpire}
    Player.objects.create(campaign=campaign, number=1, umpire=True, **who)
    dice.seal(campaign, SECRET_ROLLS)
    dice.seal(campaign, campaign.seal)
    projections.Rewrite(campaign, ()).write()


def change_settings(campaign_id: int, name: str, public: bool) -> None:
    with writing(campaign_id) as ledger:
        ledger.campaign.name, ledger.campaign.public, ledger.changed = name, public, True


def _slugs(name: str) -> Iterator[str]:
    stem = slugify(plain(name))[:40].strip("-_")
    if stem and stem != Campaign.SAMPLE_SLUG:
        yield stem
    for _attempt in range(20):
        yield f"{stem or 'campaign'}-{secrets.token_hex(3)}"
