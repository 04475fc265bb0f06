"""Getting people into a campaign."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from campaign import roster
from campaign.accounts.models import Member
from campaign.accounts.views import member_of
from campaign.api import base, shapes
from campaign.api.base import described, reply, route
from campaign.reading import Reading, read
from campaign.site import address
from scenarios.messages import Objection, Refusal

PLACE = OpenApiParameter("player", str, description="The `username` of a kept place, such as #4, for its own link")


def _as_umpire(request: Request, slug: str) -> Reading:
    reading = read(slug, request.user)
    if not reading.viewer.umpire:
        raise PermissionDenied(_("Only the umpire can do that."))
    return reading


@described("POST", "enlist", "Enlist a player, as the umpire", {201: shapes.Campaign}, request=shapes.NewPlayer)
@route("POST")
def enlist(request: Request, slug: str) -> HttpResponse:
    reading, new = _as_umpire(request, slug), base.body(request, shapes.NewPlayer)
    if bool(new.username) == bool(new.name):
        raise Refusal(Objection("input", None, _("Give either a member's username or a name."), "username"))
    who = new.name or Member.objects.named(new.username or "").first()
    if who is None:
        raise Refusal(Objection("input", None, _("No member is called %(name)s.") % {"name": new.username}, "username"))
    roster.enlist(reading.campaign.pk, who, new.side, new.title or "")
    return reply(read(slug, request.user).json, 201)


@described(
    "POST",
    "invite",
    "Get the invitation, as the umpire",
    {200: shapes.InvitationReply},
    request=None,
    parameters=[PLACE],
)
@route("POST")
def invitation(request: Request, slug: str) -> HttpResponse:
    """A POST, because the link lets its holder in, and a read-only token must not be able to get it."""
    reading, place = _as_umpire(request, slug), None
    if wanted := request.query_params.get("player"):
        number = reading.viewer.names.number(wanted)
        place = next((each for each in reading.roster if each.number == number and not each.member), None)
        if place is None:
            raise Refusal(Objection("input", None, _("No place is kept under that name."), "player"))
    found = roster.invitation(reading.campaign.pk, place)
    link = address.as_reached(request, found.get_absolute_url())
    return reply(shapes.InvitationReply(url=link, code=found.code, expires=found.expires))


@described("POST", "accept", "Accept an invitation", {200: shapes.Campaign}, request=shapes.Acceptance)
@route("POST")
def accept(request: Request, code: str) -> HttpResponse:
    found, choice = roster.find_invitation(code), base.body(request, shapes.Acceptance)
    if found is None:
        raise Http404
    if found.player:
        roster.claim(found, member_of(request))
    else:
        roster.enlist(found.campaign_id, member_of(request), choice.side or "", choice.title or "")
    return reply(read(found.campaign.slug, request.user).json)
