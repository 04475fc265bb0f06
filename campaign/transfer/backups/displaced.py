"""Remembers the access that restores took away, so that a backup which has it, as an undo does, can give it back.

A row that is missing from the site was either revoked by a person or displaced by a restore, and only this record tells
which. It holds digests, in a file, since a restore replaces every table. Without it, everything counts as revoked.
"""

from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Model
from django.utils import timezone
from pydantic import BaseModel

from campaign.accounts.models import Member, OneTimeLink, Token, digest
from campaign.club.nights import models as nights
from campaign.club.notices import models as notices
from campaign.models import Campaign, Invitation, Player
from campaign.transfer.backups.present import NEVER, M

Grants = Mapping[str, str]
"""A digest of what each row grants, by a digest of which row it is."""

CAMPAIGN, MEMBER = "campaign campaign__created", "member member__date_joined"
FIELDS: dict[type[Model], tuple[str, str]] = {
    Member: ("pk date_joined", "password is_superuser is_active"),
    Campaign: ("pk created", "public"),
    Player: (f"{CAMPAIGN} {MEMBER}", "umpire"),
    Session: ("session_key", "session_key"),
    Token: ("digest", "may_write member__password"),
    OneTimeLink: ("digest", "expires"),
    Invitation: ("code", f"{CAMPAIGN} player"),
    nights.Feed: (CAMPAIGN, "code campaign__public"),
    notices.Mailbox: (MEMBER, "address confirmed wanted member__password"),
    notices.Mailbox.muted.through: (f"{CAMPAIGN} mailbox__member__date_joined", "mailbox__member"),
    notices.Channel.campaigns.through: (f"{CAMPAIGN} channel", "channel__url"),
    notices.Feed: (CAMPAIGN, "channel channel__url"),
}
"""For each table, the fields that say which row it is and those that say what it grants."""


def _digests(model: type[Model]) -> Iterator[tuple[Any, str, str]]:
    which, what = (names.split() for names in FIELDS[model])
    for row in list(model._base_manager.values(*{"pk", *which, *what})):
        key, value = (digest(repr([model._meta.label, *(row[name] for name in names)])) for names in (which, what))
        yield row["pk"], key, value


def grants() -> Grants:
    return {key: value for model in FIELDS for _pk, key, value in _digests(model)}


class Returning:
    """The rows of a backup that an earlier restore displaced. Make it as soon as the backup's tables are filled."""

    def __init__(self, owed: Mapping[str, str | None]) -> None:
        self._rows: dict[type[Model], list[Any]] = {}
        self.keys: set[str] = set()
        for model in FIELDS:
            found = {pk: key for pk, key, value in _digests(model) if owed.get(key) == value}
            self.keys.update(found.values())
            self._rows[model] = list(model._base_manager.select_related().in_bulk(found).values())

    def rows(self, model: type[M]) -> list[M]:
        return self._rows[model]

    def by_id(self, model: type[M]) -> dict[int, M]:
        return {each.pk: each for each in self.rows(model)}


class Displaced(BaseModel):
    at: datetime = NEVER
    """The time of the last restore."""
    rows: dict[str, tuple[str | None, str | None]] = {}
    """What a row granted when people last had a say, and what it granted as restores left it. None is no row."""

    @classmethod
    def read(cls) -> Self:
        try:
            return cls.model_validate_json(path().read_bytes())
        except (OSError, ValueError):
            return cls()

    def owed(self, present: Grants) -> dict[str, str | None]:
        """Return what each displaced row would grant but for restores, unless somebody has changed it since."""
        return {key: was for key, (was, left) in self.rows.items() if present.get(key) == left}

    def after_restoring_over(self, present: Grants, returning: Returning) -> Self:
        """Return the record for the site as it is now, which has just replaced one that granted `present`."""
        meant, now = {**present, **self.owed(present)}, grants()
        # A row that could have returned and did not was refused, as a deleted account's token is, and is owed no more.
        pairs = {key: (meant.get(key), now.get(key)) for key in {*meant, *now} - returning.keys}
        return type(self)(at=timezone.now(), rows={key: pair for key, pair in pairs.items() if pair[0] != pair[1]})


def path() -> Path:
    return Path(settings.DATA_DIR) / "last_restore.json"
