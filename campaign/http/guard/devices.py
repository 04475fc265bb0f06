"""Keeps a signed cookie of who has logged in with this browser. It lets nobody in, and outlives logging out."""

import secrets
from dataclasses import asdict, dataclass, field

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponseBase

from campaign.accounts.models import Member

SALT = "campaign.guard.devices"
"""The signing salt. It must not change, since browsers hold cookies that were signed with it."""
COOKIE = "device"
# Browsers keep no cookie for longer.
LIFETIME = 400 * 24 * 3600
# Enough for a club's shared tablet.
MOST_MEMBERS = 40


@dataclass
class Device:
    id: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    members: dict[str, str] = field(default_factory=dict)
    """A digest of each member's password when he last logged in here, by his id. The latest is last."""


def known_to(request: HttpRequest, member: Member) -> str | None:
    """Return a name for this device, if he has used it."""
    device = _device(request)
    if str(member.pk) not in device.members:
        return None
    # Whoever once had the password may have collected many cookies, so after a change they all count as one.
    return device.id if device.members[str(member.pk)] == _mark(member) else "earlier"


def remember(request: HttpRequest, response: HttpResponseBase, member: Member) -> None:
    device = _device(request)
    others = [each for each in device.members.items() if each[0] != str(member.pk)]
    device.members = dict([*others, (str(member.pk), _mark(member))][-MOST_MEMBERS:])
    value = signing.dumps(asdict(device), salt=SALT)
    response.set_cookie(COOKIE, value, LIFETIME, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax")


def _device(request: HttpRequest) -> Device:
    try:
        return Device(**signing.loads(request.COOKIES.get(COOKIE, ""), salt=SALT, max_age=LIFETIME))
    except signing.BadSignature:
        return Device()


def _mark(member: Member) -> str:
    return member.get_session_auth_hash()[:8]
