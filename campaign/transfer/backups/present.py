"""What a restore must remember of the site that it replaces."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Self, TypeVar

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Max, Model, QuerySet

from campaign.accounts.models import Member, OneTimeLink, Token
from campaign.club.nights import models as nights
from campaign.club.notices import models as notices
from campaign.models import Campaign, Invitation, Player

M = TypeVar("M", bound=Model)
NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass
class ReplacedSite:
    """The rows of the site that a restore replaces. Read them before the tables go, and query them afterwards."""

    _rows: dict[type[Model], list[Any]]

    @classmethod
    def read(cls) -> Self:
        access = (Member, Session, Token, OneTimeLink, Player, Invitation, nights.Feed)
        mail = (notices.Mailbox, notices.Mailbox.muted.through, notices.Notice, notices.MailServer, notices.SiteAddress)
        chat = (notices.Channel, notices.Channel.campaigns.through, notices.Feed)
        whole = (*access, *mail, *chat, nights.Night, nights.Season, nights.Deadline)
        found: list[QuerySet[Any]] = [_campaigns(), *(model._base_manager.all() for model in whole)]
        return cls({rows.model: list(rows) for rows in found})

    def rows(self, model: type[M]) -> list[M]:
        return self._rows[model]

    @cached_property
    def members(self) -> dict[int, Member]:
        """Return the members who are in the backup too, as they were here. An id alone may have been used twice."""
        joined = dict(Member.objects.values_list("pk", "date_joined"))
        return {each.pk: each for each in self.rows(Member) if joined.get(each.pk) == each.date_joined}

    @cached_property
    def campaigns(self) -> dict[int, Campaign]:
        """Return the campaigns that are in the backup too, as they were here."""
        created = dict(Campaign.everything.values_list("pk", "created"))
        return {each.pk: each for each in self.rows(Campaign) if created.get(each.pk) == each.created}

    def follows_backup(self, its_key: str, last_restore: datetime) -> bool:
        """Return whether this site descends from the restored one, and so knows better who may get in.

        It does not if the club moved elsewhere, played on there, and has now brought that site back.
        """
        if not self.members and (its_key != settings.SECRET_KEY or self._began_again()):
            return False
        members = [each for each in Member.objects.all() if each.pk in self.members]
        campaigns = [each for each in _campaigns() if each.pk in self.campaigns]
        here = _last_used(self.members.values(), self.campaigns.values())
        return _last_used(members, campaigns) <= max(here, last_restore)

    def _began_again(self) -> bool:
        """Return whether this site was started on a new database. One that went on would never use an id twice."""
        last = Member.objects.aggregate(last=Max("pk"))["last"] or 0
        return min((each.pk for each in self.rows(Member)), default=0) <= last


def _campaigns() -> QuerySet[Any]:
    return Campaign.everything.defer("state").annotate(last_entry=Max("entries__at"))


def _last_used(members: Collection[Member], campaigns: Collection[Any]) -> datetime:
    """Return the time of the latest login or ledger entry."""
    times = [*(each.last_login for each in members), *(each.last_entry for each in campaigns)]
    return max(filter(None, times), default=NEVER)
