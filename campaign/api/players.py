"""The API that gets people into a campaign and changes their places. Leaving and changing sides are actions."""

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from pydantic import Field
from rest_framework.request import Request

from campaign.accounts.models import Member
from campaign.club.members import membership
from campaign.game import invitations, roster
from campaign.game.reading import read
from campaign.http import address
from campaign.http.rest import base, schemas
from campaign.http.rest.base import described, reply, route
from scenarios.core.messages import Objection, Refusal
from scenarios.core.model import Model

PLACE = OpenApiParameter("player", str, description="The `username` of a kept place, such as #4, for its own link")


class HandOver(Model):
    player: schemas.Name = Field(description="The `username` of whoever has the command now")
    username: schemas.Name | None = Field(None, description="The member who takes over")
    name: schemas.Name | None = Field(None, description="Or someone with no account, who can claim the place later")


class Appointment(Model):
    username: schemas.Name = Field(description="Any member, or a place with no account, such as #4, to remove it")
    umpire: bool = Field(True, description="False removes him. The last umpire cannot be removed.")


def _member(username: str) -> Member:
    if member := Member.objects.named(username).first():
        return member
    raise Refusal(Objection("input", None, _("No member is called %(name)s.") % {"name": username}, "username"))


def _someone(username: str | None, name: str | None) -> Member | str:
    if bool(username) == bool(name):
        raise Refusal(Objection("input", None, _("Give either a member's username or a name."), "username"))
    return name or _member(username or "")


@described(
    "POST", "enlist_player", "Enlist a player, as the umpire", {201: schemas.Campaign}, request=schemas.NewPlayer
)
@route("POST")
def enlist(request: Request, slug: str) -> HttpResponse:
    reading, new = base.as_umpire(request, slug), base.body(request, schemas.NewPlayer)
    who = _someone(new.username, new.name)
    roster.enlist(reading.campaign.pk, request.user.pk, who, new.side, new.title or "")
    return reply(read(slug, request.user).json, 201)


@described("DELETE", "take_out_player", "Take a member out, as the umpire or as that member", {204: None})
@route("DELETE")
def take_out(request: Request, slug: str, username: str) -> HttpResponse:
    """Take a member out, or decline a place. It stays with no account, and only an invitation brings him back."""
    reading = read(slug, request.user)
    if (number := reading.viewer.names.number(username)) is None:
        raise Http404
    membership.take_out(reading.campaign.pk, request.user.pk, number)
    return HttpResponse(status=204)


@described("POST", "accept_place", "Accept a place that you have been given", {200: schemas.Campaign}, request=None)
@route("POST")
def accept_place(request: Request, slug: str) -> HttpResponse:
    """Accept your place, as your first action also does. Until then the campaign sends you no notices or mail."""
    membership.accept(read(slug, request.user).campaign.pk, request.user.pk)
    return reply(read(slug, request.user).json)


@described("POST", "hand_on", "Hand a command on, as the umpire", {200: schemas.Campaign}, request=HandOver)
@route("POST")
def hand_on(request: Request, slug: str) -> HttpResponse:
    """Hand a command to a member or a guest. For a guest, `invitation/` then gives the link that claims the place."""
    reading, asked = base.as_umpire(request, slug), base.body(request, HandOver)
    number = base.player_called(reading, asked.player, "player")
    roster.hand_on(reading.campaign.pk, request.user.pk, number, _someone(asked.username, asked.name))
    return reply(read(slug, request.user).json)


@described("POST", "set_umpire", "Add or remove an umpire, as one", {200: schemas.Campaign}, request=Appointment)
@route("POST")
def umpires(request: Request, slug: str) -> HttpResponse:
    reading, asked = base.as_umpire(request, slug), base.body(request, Appointment)
    who = reading.viewer.names.number(asked.username) or _member(asked.username)
    roster.set_umpire(reading.campaign.pk, request.user.pk, who, umpire=asked.umpire)
    return reply(read(slug, request.user).json)


@described(
    "POST",
    "get_invitation",
    "Get the invitation, as the umpire",
    {200: schemas.InvitationReply},
    request=None,
    parameters=[PLACE],
)
@route("POST")
def invitation(request: Request, slug: str) -> HttpResponse:
    """Get an invitation link. This is a POST because the link lets its holder in, so a read-only token is refused."""
    reading, place = base.as_umpire(request, slug), None
    if wanted := request.query_params.get("player"):
        number = reading.viewer.names.number(wanted)
        place = next((each for each in reading.roster if each.number == number and not each.member), None)
        if place is None:
            raise Refusal(Objection("input", None, _("No place is kept under that name."), "player"))
    found = invitations.link(reading.campaign.pk, place)
    link = address.as_reached(request, found.get_absolute_url())
    return reply(schemas.InvitationReply(url=link, code=found.code, expires=found.expires))


@described("POST", "accept_invitation", "Accept an invitation", {200: schemas.Campaign}, request=schemas.Acceptance)
@route("POST")
def accept(request: Request, code: str) -> HttpResponse:
    found, choice = invitations.find(code), base.body(request, schemas.Acceptance)
    if found is None:
        raise Http404
    invitations.follow(found, base.member(request), choice.side or "", choice.title or "")
    return reply(read(found.campaign.slug, request.user).json)
