"""The link in a reminder with which one member can reply to one night, without logging in."""

from django.core.signing import Signer
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from campaign.accounts.models import Member
from campaign.club.nights.models import Night
from scenarios.core.presentation import whole_number

SALT = "campaign.reply"


def _signature(member: Member, night: Night) -> str:
    """Return what makes a link his own. A new password ends it, as it ends his logins."""
    return Signer(salt=SALT).signature(f"{member.pk} {member.get_session_auth_hash()} {night.pk} {night.uid}")


def path(member: Member, night: Night) -> str:
    return reverse("reply-link", args=[f"{member.pk}.{night.pk}.{_signature(member, night)}"])


def find(key: str) -> tuple[Member, Night] | None:
    """Return whose link it is and for which night, if it is genuine and he is still in that campaign."""
    member_id, night_id, signature = [*key.split(".", 2), "", ""][:3]
    member = Member.objects.filter(pk=whole_number(member_id) or 0, is_active=True).first()
    own = Night.objects.filter(campaign__deleted=None, campaign__players__member=member).select_related("campaign")
    night = own.defer("campaign__state").filter(pk=whole_number(night_id) or 0).first() if member else None
    if member and night and constant_time_compare(signature, _signature(member, night)):
        return member, night
    return None
