"""Deletes a campaign, brings it back, and removes it for good once it is too late for that."""

from datetime import datetime, timedelta

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.accounts.models import Member
from campaign.club.nights import deadline_times
from campaign.club.notices import reminders
from campaign.game import map_cache
from campaign.game.ledger import writing
from campaign.models import Campaign, Pack, Player

KEPT_FOR = timedelta(days=30)


def _managed_by(member: Member) -> QuerySet[Campaign]:
    """Return the campaigns that a member umpires and, for an owner, the public ones where no umpire has an account."""
    umpires = Player.objects.filter(campaign=OuterRef("pk"), umpire=True, member__isnull=False)
    allowed = Q(Exists(umpires.filter(member=member)))
    if member.is_superuser:
        allowed |= Q(~Exists(umpires), ~Campaign.SAMPLES, public=True)
    return Campaign.everything.filter(allowed).defer("state")


def is_allowed(campaign_id: int, user: Member | AnonymousUser) -> bool:
    return isinstance(user, Member) and _managed_by(user).filter(pk=campaign_id).exists()


def check(campaign_id: int, user: Member | AnonymousUser) -> None:
    if not is_allowed(campaign_id, user):
        raise PermissionDenied(_("Only the umpire can delete a campaign."))


def delete(campaign_id: int, user: Member | AnonymousUser) -> None:
    with writing(campaign_id) as ledger:
        check(campaign_id, user)
        # With its key gone, the form that started it can start another.
        ledger.campaign.deleted, ledger.campaign.key, ledger.changed = timezone.now(), "", True
        reminders.forget(ledger.campaign)


def recoverable(member: Member) -> QuerySet[Campaign]:
    """Return the deleted campaigns that this member can bring back, the latest first."""
    return _managed_by(member).filter(deleted__gt=timezone.now() - KEPT_FOR).order_by("-deleted")


def kept_until(campaign: Campaign) -> datetime:
    """Return the time until which a deleted campaign can be brought back."""
    assert campaign.deleted
    return campaign.deleted + KEPT_FOR


def bring_back(slug: str, member: Member) -> None:
    """Undo a deletion. For a campaign of his that is not deleted it does nothing, so a double tap does no harm."""
    found = (recoverable(member) | _managed_by(member).filter(deleted=None)).filter(slug=slug).first()
    if found is None:
        raise Http404
    with writing(found.pk) as ledger:
        if ledger.campaign.deleted:
            deadline_times.hold_if_missed(ledger.campaign)
            ledger.show_change()
        ledger.campaign.deleted, ledger.changed = None, True


def keep_afresh() -> None:
    """Give each deleted campaign its full time again, or one in an old backup would go as soon as it was restored."""
    Campaign.everything.exclude(deleted=None).update(deleted=timezone.now())


def clear_expired() -> None:
    """Remove for good each campaign that can no longer be brought back, and a pack or map that only it used."""
    expired = Campaign.everything.filter(deleted__lte=timezone.now() - KEPT_FOR)
    for campaign_id, pack in list(expired.values_list("pk", "pack")):
        with transaction.atomic():
            if expired.filter(pk=campaign_id).delete()[0]:
                # After a restore its id can go to another campaign, whose umpire could then set their passwords.
                Member.objects.filter(invited_to=campaign_id).update(invited_to=None)
            Pack.objects.filter(~Exists(Campaign.everything.filter(pack=pack)), pk=pack).delete()
            map_cache.delete_unused()
