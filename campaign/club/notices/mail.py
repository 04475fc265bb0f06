"""Keeping a member's e-mail address, and sending him his code, reminders and announcements."""

import secrets
from collections.abc import Collection
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from campaign.accounts.models import Member
from campaign.club.announcements.models import Announcement
from campaign.club.announcements.posting import FRESH_FOR
from campaign.club.notices import mail_text, outbox, reminders, sender
from campaign.club.notices.delivery import Delivery, Outcome
from campaign.club.notices.models import Mailbox, MailServer, Notice, new_token
from campaign.models import Campaign, Player

WAIT = timedelta(minutes=5)
"""How long a duty must have stood. Most are done sooner, at the table."""
BETWEEN_MAILS = timedelta(minutes=30)
CODES_A_DAY = 5
"""The most codes that are mailed in a day, so that the site cannot be used to pester a stranger."""
CODE_LETTERS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"


class TooManyCodes(Exception):
    pass


def mailbox_of(member: Member) -> Mailbox:
    return Mailbox.objects.filter(member=member).first() or Mailbox(member=member)


@transaction.atomic
def set_address(member: Member, address: str, *, again: bool = False) -> None:
    """Save an address. A new one gets a code, and no other mail until that is entered. `again` resends the code."""
    mailbox, today = Mailbox.objects.select_for_update().get_or_create(member=member)[0], timezone.now().date()
    if address == mailbox.address and (mailbox.confirmed or mailbox.code_owed or not again):
        return
    if address:
        mailbox.codes_that_day = mailbox.codes_that_day + 1 if mailbox.codes_day == today else 1
        mailbox.codes_day = today
        if mailbox.codes_that_day > CODES_A_DAY:
            raise TooManyCodes
    if address != mailbox.address:
        mailbox.address, mailbox.confirmed, mailbox.token = address, False, new_token()
        mailbox.code = "".join(secrets.choice(CODE_LETTERS) for _letter in range(8)) if address else ""
    mailbox.code_owed, mailbox.attempts, mailbox.fault = bool(address), 0, ""
    # This ends any lease, so that a mail on its way to the old address is not recorded against the new one.
    mailbox.due = mailbox.held_until = timezone.now()
    mailbox.save()


def confirm(member: Member, typed: str) -> bool:
    mailbox = mailbox_of(member)
    if not (mailbox.code and constant_time_compare("".join(typed.split()).upper(), mailbox.code)):
        return mailbox.confirmed
    same = Mailbox.objects.filter(pk=mailbox.pk, code=mailbox.code)
    return bool(same.update(confirmed=True, wanted=True, code="", code_owed=False))


def campaigns_of(member: Member) -> list[tuple[Campaign, bool]]:
    """Return the member's campaigns, each with whether he wants mail about it."""
    muted = set(Mailbox.objects.filter(member=member).values_list("muted", flat=True))
    own = (
        Campaign.objects.filter(players__member=member, players__accepted=True).order_by("ended", "-pk").defer("state")
    )
    return [(campaign, campaign.pk not in muted) for campaign in own]


@transaction.atomic
def choose(member: Member, *, wanted: bool, muted: Collection[str]) -> None:
    mailbox = Mailbox.objects.update_or_create(member=member, defaults={"wanted": wanted})[0]
    mailbox.muted.set(campaign for campaign, _wanted in campaigns_of(member) if campaign.slug in muted)


def _untold() -> QuerySet[Notice]:
    muted = Mailbox.muted.through.objects.filter(mailbox__member=OuterRef("member"), campaign=OuterRef("campaign"))
    return Notice.objects.filter(~Exists(muted), told=False)


def _unannounced() -> QuerySet[Any]:
    """Return the pairs of a member and a fresh announcement that he is still to be sent."""
    his = {"campaign": OuterRef("announcement__campaign")}
    muted = Mailbox.muted.through.objects.filter(mailbox__member=OuterRef("member"), **his)
    placed = Player.objects.filter(member=OuterRef("member"), campaign__deleted=None, **his)
    fresh = Q(announcement__created__gt=timezone.now() - FRESH_FOR)
    return Announcement.unsent.through.objects.filter(~Exists(muted), Exists(placed), fresh)


def owed() -> QuerySet[Mailbox]:
    news = _unannounced().filter(member=OuterRef("member"))
    ripe = _untold().filter(member=OuterRef("member"), since__lte=timezone.now() - WAIT)
    reminded = Q(Exists(ripe) | Exists(news), confirmed=True, wanted=True, member__is_active=True)
    return Mailbox.objects.filter(Exists(MailServer.objects.all()), outbox.ready(), Q(code_owed=True) | reminded)


def owed_since() -> Greatest:
    ripens = _untold().filter(member=OuterRef("member")).annotate(at=F("since") + WAIT).order_by("at").values("at")
    news = _unannounced().filter(member=OuterRef("member")).order_by("announcement").values("announcement__created")
    waiting = Coalesce(Subquery(news[:1]), Subquery(ripens[:1]))
    return Greatest("due", "held_until", Case(When(code_owed=True, then="due"), default=waiting))


def send(mailbox_id: int) -> None:
    if (server := MailServer.objects.first()) is None:
        return
    outcome = outbox.deliver(Mailbox.objects.filter(pk=mailbox_id), outbox.ready(), partial(_prepare, server))
    if outcome and outcome.fault not in ("recipient", "broken"):
        _record_outcome(server, outcome)


def check(server: MailServer) -> Outcome:
    """Connect to the server and log in, without sending a mail."""
    outcome = sender.send(_delivery(server))
    _record_outcome(server, outcome)
    return outcome


def retry() -> None:
    outbox.retry(Mailbox.objects.exclude(fault="recipient"))


def _record_outcome(server: MailServer, outcome: Outcome) -> None:
    MailServer.objects.update(fault=outcome.fault, status=outcome.status)
    if server.fault and not outcome.fault:
        outbox.retry(Mailbox.objects.exclude(fault__in=["recipient", "refused", "broken"]))


def _delivery(server: MailServer, **mail: str) -> Delivery:
    fields = ("host", "port", "security", "username", "password", "sender")
    return {**{name: getattr(server, name) for name in fields}, **mail}


def _prepare(server: MailServer, mailbox: Mailbox) -> outbox.Prepared | None:
    row = Mailbox.objects.filter(pk=mailbox.pk)
    if mailbox.code_owed:
        message = mail_text.confirmation(server, mailbox)
        return _delivery(server, to=mailbox.address, message=message), partial(row.update, code_owed=False)
    if not (mailbox.confirmed and mailbox.wanted):
        return None
    if unsent := _unannounced().filter(member=mailbox.member).order_by("announcement").first():
        message = mail_text.announcement(server, mailbox, unsent.announcement)
        return _delivery(server, to=mailbox.address, message=message), unsent.delete
    standing, notices = _still_to_do(mailbox.member)
    if not standing:
        return None

    def record() -> None:
        Notice.objects.filter(pk__in=notices).update(told=True)
        row.update(due=timezone.now() + BETWEEN_MAILS)

    return _delivery(server, to=mailbox.address, message=mail_text.reminder(server, mailbox, standing)), record


def _still_to_do(member: Member) -> tuple[mail_text.Duties, list[int]]:
    """Return his unmailed duties and their notices' ids. They are read afresh, as he may just have done one."""
    untold = {(each.campaign_id, each.duty): each.pk for each in _untold().filter(member=member)}
    standing, notices = {}, []
    for reading in reminders.readings_of(member):
        campaign = reading.campaign
        if found := {duty: todo for duty, todo in reminders.of(reading).items() if (campaign.pk, duty) in untold}:
            standing[campaign] = list(found.values())
            notices += [untold[campaign.pk, duty] for duty in found]
    return standing, notices
