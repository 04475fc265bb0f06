"""The REST API for announcements, and for the club's own page."""

from datetime import datetime

from django.http import HttpResponse
from pydantic import Field, StrictBool
from rest_framework.request import Request

from campaign.club.announcements import posting
from campaign.club.announcements.models import Announcement
from campaign.club.stories import markup
from campaign.game.reading import read
from campaign.http.rest import base
from campaign.http.rest.base import described, reply, route
from campaign.http.rest.schemas import Listing
from scenarios.core.messages import Figure
from scenarios.core.model import Model


class NewAnnouncement(Model):
    text: str = Field(description=f"Markdown, of {posting.MOST_CHARACTERS:,} characters at most")
    pinned: StrictBool = Field(False, description="Keeps it on the front page")


class AnnouncementChange(Model):
    text: str | None = None
    pinned: StrictBool | None = None


class AnnouncementView(Model):
    id: int
    text: str = Field(description="Markdown, as it was typed")
    html: str = Field(description="The same, made safe")
    pinned: bool
    bound: int = Field(description="The bound whose gazette has it")
    created: datetime
    edited: datetime | None


class Announcements(Listing[AnnouncementView]):
    pass


class AboutChange(Model):
    text: str = Field(description=f"Markdown, of {posting.MOST_IN_ABOUT:,} characters at most. Empty removes the page.")
    revision: Figure | None = Field(None, description="As you saw it. Refused if it has moved on.")


class AboutView(Model):
    text: str
    html: str
    revision: int


def _view(found: Announcement) -> AnnouncementView:
    same = {name: getattr(found, name) for name in ("text", "pinned", "bound", "created", "edited")}
    return AnnouncementView(id=found.pk, html=markup.as_html(found.text), **same)


@described(
    "GET", "list_announcements", "List the announcements, newest first", {200: Announcements}, parameters=[base.CURSOR]
)
@described(
    "POST",
    "announce",
    "Announce something, as the umpire",
    {201: AnnouncementView},
    request=NewAnnouncement,
    parameters=[base.KEY],
)
@route("GET", "POST")
def announcements(request: Request, slug: str) -> HttpResponse:
    if request.method == "POST":
        campaign_id, new = base.as_umpire(request, slug).campaign.pk, base.body(request, NewAnnouncement)
        made = posting.announce(campaign_id, request.user.pk, new.text, pinned=new.pinned, key=base.key(request))
        return reply(_view(made), 201)
    found, before = read(slug, request.user).campaign.announcements.reverse(), base.number(request, "cursor")
    page = (found if before is None else found.filter(pk__lt=before))[: base.PAGE_SIZE + 1]
    return base.listing(request, [(each.pk, _view(each)) for each in page])


@described(
    "PATCH",
    "change_announcement",
    "Reword, pin or unpin one, as the umpire",
    {200: AnnouncementView},
    request=AnnouncementChange,
)
@described("DELETE", "delete_announcement", "Delete one, as the umpire", {204: None})
@route("PATCH", "DELETE")
def announcement(request: Request, slug: str, id: int) -> HttpResponse:
    campaign_id = base.as_umpire(request, slug).campaign.pk
    if request.method == "DELETE":
        posting.delete(campaign_id, id)
        return HttpResponse(status=204)
    return reply(_view(posting.change(campaign_id, id, **base.body(request, AnnouncementChange).model_dump())))


@described("GET", "get_about", "Get the page of the club's own rules and story", {200: AboutView})
@described("PUT", "write_about", "Write that page, as the umpire", {200: AboutView}, request=AboutChange)
@route("GET", "PUT")
def about(request: Request, slug: str) -> HttpResponse:
    if request.method == "PUT":
        campaign_id, wanted = base.as_umpire(request, slug).campaign.pk, base.body(request, AboutChange)
        posting.write_about(campaign_id, wanted.text, wanted.revision)
    page = posting.about(read(slug, request.user).campaign)
    return reply(AboutView(text=page.text, html=markup.as_html(page.text), revision=page.revision))
