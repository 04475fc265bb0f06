"""Write-ups, photos and gazettes in the REST API."""

from datetime import datetime
from typing import Literal

from django.db import transaction
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from pydantic import Field
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from campaign.club.stories import careers, contributions, files, uploads
from campaign.club.stories.chronicles import CampaignChronicle
from campaign.club.stories.gazettes import Gazette
from campaign.club.stories.models import Photo, WriteUp
from campaign.game.reading import Reading, read
from campaign.game.reading.log import Dispatch
from campaign.http.problems import FieldError, Problem
from campaign.http.rest import base
from campaign.http.rest.base import described, reply, route
from scenarios.core.messages import Objection, Refusal
from scenarios.core.model import Model

JPEG = {(200, "image/jpeg"): OpenApiTypes.BINARY, 202: None, 304: None}
UPLOAD = {
    "type": "object",
    "properties": {
        "caption": {"type": "string", "maxLength": contributions.MOST_CAPTION, "description": "For each of the files"},
        "file": {"type": "array", "items": {"type": "string", "format": "binary"}, "maxItems": uploads.MOST_AT_ONCE},
    },
    "required": ["file"],
}


class WriteUpText(Model):
    # Only described here. `contributions` judges a length, once it has tidied the text.
    text: str = Field(
        description="Markdown", json_schema_extra={"minLength": 1, "maxLength": contributions.MOST_CHARACTERS}
    )


class WriteUpView(WriteUpText):
    id: int
    by: str
    own: bool
    html: str = Field(description="Sanitised")
    created: datetime
    edited: datetime | None


class PhotoCaption(Model):
    caption: str = Field(json_schema_extra={"maxLength": contributions.MOST_CAPTION})


class PhotoView(PhotoCaption):
    id: str
    by: str
    own: bool
    status: Literal["waiting", "ready", "failed"] = Field(description="Only its sender sees one that is not ready")
    problem: str
    width: int
    height: int
    picture: str
    thumbnail: str
    created: datetime


class BattleStory(Model):
    battle: int
    write_ups: list[WriteUpView]
    photos: list[PhotoView]


class PhotosReceived(Model):
    photos: list[PhotoView]
    refused: list[FieldError] = Field(description="Each file that was not taken, by its name")


class GazetteFigure(Model):
    name: str
    value: int | str


class GazetteView(Model):
    bound: int
    stage: str
    closed: datetime | None
    headline: str
    summary: str
    score: list[GazetteFigure] = Field(description="A board game's, as the turn ended")
    lines: list[Dispatch]
    corrections: list[Dispatch] = Field(description="Those that have changed this bound")
    stories: list[BattleStory] = Field(description="One for each battle that was fought")


class Chapter(Model):
    bound: int
    headline: str
    summary: str


class ChronicleView(Model):
    chapters: list[Chapter] = Field(description="Every closed bound or, past 17, that many at even steps")
    stories: list[BattleStory] = Field(description="Of the six battles that were told most fully")


class CareerView(Model):
    battles: list[int] = Field(description="Those that have been resolved, newest first")
    opponents: list[careers.HeadToHead]
    photos: list[PhotoView]


def _write_up(each: contributions.Signed[WriteUp]) -> WriteUpView:
    facts = {name: getattr(each.item, name) for name in ("id", "text", "created", "edited")}
    return WriteUpView(by=each.name, own=each.own, html=each.html, **facts)


def _photo(reading: Reading, each: contributions.Signed[Photo]) -> PhotoView:
    facts = {name: getattr(each.item, name) for name in ("caption", "status", "problem", "width", "height", "created")}
    links = {
        size: reverse(f"api-{size}", args=[reading.campaign.slug, each.item.code]) for size in ("picture", "thumbnail")
    }
    return PhotoView(id=each.item.code, by=each.name, own=each.own, **facts, **links)


def _stories(reading: Reading, battles: list[int]) -> list[BattleStory]:
    return [
        BattleStory(
            battle=battle,
            write_ups=[_write_up(each) for each in told.write_ups],
            photos=[_photo(reading, each) for each in told.photos],
        )
        for battle, told in contributions.stories(reading, battles).items()
    ]


@described("GET", "get_story", "Get a battle's write-ups and photos", {200: BattleStory})
@route("GET")
def story(request: Request, slug: str, id: int) -> HttpResponse:
    reading = read(slug, request.user)
    if reading.history.battle(id) is None:
        raise Http404
    return reply(_stories(reading, [id])[0])


@described("PUT", "set_write_up", "Add or replace your write-up of a battle", {200: WriteUpView}, request=WriteUpText)
@route("PUT")
def own_write_up(request: Request, slug: str, id: int) -> HttpResponse:
    reading = read(slug, request.user)
    place, text = contributions.require_fighter(reading, id), base.body(request, WriteUpText).text
    with transaction.atomic():
        written = contributions.write(place, id, text)
        if written is None:
            raise Refusal(Objection("input", None, _("It is empty. To remove a write-up, delete it."), "text"))
    return reply(_write_up(contributions.signed(reading, written)))


@described("DELETE", "delete_write_up", "Remove your write-up, or as umpire anyone's", {204: None})
@route("DELETE")
def write_up(request: Request, slug: str, id: int) -> HttpResponse:
    reading = read(slug, request.user)
    found = contributions.write_ups_in(reading).filter(pk=id).first()
    if found is None:
        raise Http404
    contributions.remove(reading, found)
    return HttpResponse(status=204)


@uploads.takes_photos
@described(
    "POST",
    "add_photos",
    "Add photos to a battle that you fought",
    {201: PhotosReceived},
    request={base.MULTIPART: UPLOAD},
    description="JPEG, HEIC, PNG or WebP, of 20 MB each. A repeat adds nothing. It fails only if none is taken.",
)
@route("POST", parsers=[MultiPartParser])
def photos(request: Request, slug: str, id: int) -> HttpResponse:
    reading = read(slug, request.user)
    place = contributions.require_fighter(reading, id)
    if not base.files(request):
        raise Problem(422, _("Send each photo as a multipart field called “file”."))
    received = uploads.receive(request, "file", place, id, contributions.caption_from(request.POST.get("caption", "")))
    refused = [FieldError(field=name, detail=why) for name, why in received.refused]
    if not received.photos:
        detail = " ".join(f"{name}: {why}" for name, why in received.refused)
        raise Problem(413 if received.too_large else 422, detail, errors=[each.model_dump() for each in refused])
    taken = [_photo(reading, contributions.signed(reading, each)) for each in received.photos]
    return reply(PhotosReceived(photos=taken, refused=refused), status=201)


@described("GET", "get_photo", "Get the facts about a photo", {200: PhotoView})
@described("PATCH", "caption_photo", "Change the caption of your photo", {200: PhotoView}, request=PhotoCaption)
@described("DELETE", "delete_photo", "Remove your photo, or as umpire anyone's", {204: None})
@route("GET", "PATCH", "DELETE")
def photo(request: Request, slug: str, code: str) -> HttpResponse:
    reading = read(slug, request.user)
    found = contributions.signed(reading, files.find_photo(reading, code))
    if request.method == "DELETE":
        contributions.remove(reading, found.item)
        return HttpResponse(status=204)
    if request.method == "PATCH":
        if not found.own:
            raise Refusal(Objection("who", None, _("Only whoever added a photo can change its caption.")))
        contributions.recaption(found.item, base.body(request, PhotoCaption).caption)
    return reply(_photo(reading, found))


@described("GET", "get_photo_picture", "Get a photo, 2,048 pixels long at most", JPEG)
@route("GET")
def picture(request: Request, slug: str, code: str) -> HttpResponse:
    return files.photo(request, read(slug, request.user), code, small=False)


@described("GET", "get_photo_thumbnail", "Get a photo, 720 pixels long at most", JPEG)
@route("GET")
def thumbnail(request: Request, slug: str, code: str) -> HttpResponse:
    return files.photo(request, read(slug, request.user), code, small=True)


@described("GET", "get_gazette", "Get the gazette of a closed bound", {200: GazetteView})
@route("GET")
def gazette(request: Request, slug: str, bound: int) -> HttpResponse:
    reading = read(slug, request.user)
    found = Gazette(reading, bound)
    document = GazetteView(
        bound=bound,
        stage=found.stage,
        closed=found.closed,
        headline=found.headline[0],
        summary=found.headline[1],
        score=[GazetteFigure(name=name, value=value) for name, value in found.score],
        lines=found.lines,
        corrections=found.corrections,
        stories=_stories(found.reading, [battle.id for battle in found.contents.get("battles", ())]),
    )
    return reply(document)


@described("GET", "get_chronicle", "Get the whole campaign in brief", {200: ChronicleView})
@route("GET")
def chronicle(request: Request, slug: str) -> HttpResponse:
    found = CampaignChronicle(read(slug, request.user))
    chapters = [Chapter(bound=x.bound, headline=x.headline[0], summary=x.headline[1]) for x in found.chapters]
    best = sorted(facts["id"] for facts in found.best())
    return reply(ChronicleView(chapters=chapters, stories=_stories(found.reading, best)))


@described("GET", "get_career", "Get one player's battles, record against each opponent and photos", {200: CareerView})
@route("GET")
def career(request: Request, slug: str, number: int) -> HttpResponse:
    reading = read(slug, request.user)
    found = careers.career_of(reading, number)
    photos = [_photo(reading, each) for each in found.photos]
    return reply(CareerView(battles=found.battles, opponents=found.opponents, photos=photos))
