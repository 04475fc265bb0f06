"""Answers the polls of open pages to which nothing has happened. They are nine requests in ten.

A live page carries a signed receipt for the tag that it shows, and sends it with each poll. While that tag stands, the
reply repeats it, with no look-up of a session or a member. So a receipt gives its holder nothing that the page did not,
and once the tag has changed the poll goes on to the usual checks.
"""

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone

from campaign.game.reading import Reading, read_for_place
from campaign.http.middleware import Handler

HEADER = "HTTP_X_RECEIPT"


def receipt_for(request: HttpRequest, reading: Reading) -> str:
    return _signer(request).sign(f"{reading.campaign.slug} {reading.viewer.player or 0} {reading.tag}")


def answer_unchanged(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if HEADER in request.META and request.method == "GET" and (tag := _standing_tag(request)):
            return HttpResponse(tag, content_type="text/plain", headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware


def _standing_tag(request: HttpRequest) -> str | None:
    """Return the tag in the request's receipt, if it is still its viewer's."""
    try:
        slug, player, tag = _signer(request).unsign(request.META[HEADER]).split()
    except BadSignature:
        return None
    if request.path_info != f"/c/{slug}/tag/" or not (reading := read_for_place(slug, int(player))):
        return None
    with timezone.override(reading.campaign.zone):
        return tag if tag == reading.tag else None


def _signer(request: HttpRequest) -> Signer:
    """Return a signer for this browser's login, so that a receipt ends when someone else logs in there."""
    return Signer(salt=f"poll {request.COOKIES.get(settings.SESSION_COOKIE_NAME, '')}")
