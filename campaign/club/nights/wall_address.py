"""Makes the umpire's URL for the wall, which needs no login and lets a browser keep the screen awake."""

from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.models import Member
from campaign.game.reading import Reading, read
from campaign.http import address
from campaign.infra import network
from scenarios.core.presentation import whole_number

DAYS = 3
"""A key works on the day that it is made, and on the next two."""


def _signer(slug: str, member: Member) -> Signer:
    """Return what makes a key his own. A new password ends it, as it ends his logins."""
    return Signer(sep=".", salt=f"wall {slug} {member.get_session_auth_hash()}")


def path_for(request: HttpRequest, reading: Reading) -> str:
    """Return the path of the wall with a key of this umpire's. The key is the same all day."""
    slug = reading.campaign.slug
    assert isinstance(request.user, Member)
    key = _signer(slug, request.user).sign(f"{request.user.pk}.{timezone.now().toordinal()}")
    return reverse("keyed-wall", args=[slug, key])


def reading_for(slug: str, key: str) -> Reading:
    """Return the reading of the umpire whose key it is. Raise 404 if the key is old, or he is no longer umpire."""
    if (member := Member.objects.active(whole_number(key.partition(".")[0]) or 0)) is None:
        raise Http404
    try:
        day = int(_signer(slug, member).unsign(key).partition(".")[2])
    except BadSignature:
        raise Http404 from None
    reading = read(slug, member)
    if timezone.now().toordinal() - day >= DAYS or not reading.viewer.umpire:
        raise Http404
    return reading


def better_origin(request: HttpRequest) -> str:
    """Return the server's loopback origin, if this browser is on the server and at an address with no wake lock.

    Browsers give a wake lock only over HTTPS or on the loopback address.
    """
    if request.is_secure() or address.is_loopback(request.build_absolute_uri("/")):
        return ""
    # A proxy on this computer speaks for browsers that are elsewhere.
    direct = "X-Forwarded-For" not in request.headers
    at_the_server = direct and request.META.get("REMOTE_ADDR") in (*network.addresses(), "127.0.0.1")
    return next(filter(address.is_loopback, address.origins()), "") if at_the_server else ""
