"""The REST API for a member's packs."""

from datetime import datetime
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from pydantic import AfterValidator, Field, SkipValidation, StringConstraints
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from campaign.accounts.models import Member
from campaign.files import pack_pictures
from campaign.game.reading import read
from campaign.http.problems import Problem
from campaign.http.rest import base, schemas
from campaign.http.rest.base import described, reply, route
from campaign.workshop import drafts, files, sources
from campaign.workshop.findings import findings_of
from campaign.workshop.frame import own_draft
from campaign.workshop.models import Draft
from campaign.workshop.parsers import PackParser, under_pack
from campaign.workshop.rules import AUTHORING, PINS, scenario_of
from campaign.workshop.schema import published
from scenarios.core.authoring import Document
from scenarios.core.messages import Key, one_line
from scenarios.core.model import Model
from scenarios.registry import SCENARIOS

PackName = Annotated[str, StringConstraints(max_length=80), AfterValidator(one_line)]
AnyPack: Any = reduce(or_, (SCENARIOS[id].pack_type for id in AUTHORING))
SentPack: Any = Annotated[AnyPack, SkipValidation]
"""A pack that is only described here, since a draft may have mistakes."""


class NewPack(Model):
    pack: SentPack | None = Field(None, description="A whole pack, which may have mistakes")
    source: Key = Field(
        "blank",
        description="Or copy `preset:ID`, `blank`, `blank:conquest`, `scenario:ID`, `pack:ID` or `campaign:SLUG`",
    )
    name: PackName | None = None


class PackChange(Model):
    revision: int = Field(description="As you last saw it. Refused if what you alter has changed since")
    pack: SentPack | None = Field(None, description="The whole pack. Its present picture needs no `data`")
    name: PackName | None = None


class PackStep(Model):
    revision: int


class PackFinding(Model):
    text: str
    severity: Literal["error", "warning"]
    path: tuple[str | int, ...] = Field(description="Keys and indexes into the pack")
    url: str = Field(description="The page that shows it")


class PackSummary(Model):
    id: int
    scenario: str = Field(description="The scenario that plays it")
    name: str
    summary: str
    revision: int
    changed: datetime
    ready: bool = Field(description="Whether a campaign can start from it")


class SavedPacks(Model):
    results: list[PackSummary]
    next: None = None


class SavedPack(PackSummary):
    findings: list[PackFinding]
    pack: dict[str, Any] = Field(description="Without its picture's `data`, which is in the file")


def _summary(draft: Draft) -> dict[str, Any]:
    about = {name: getattr(draft, name) for name in ("scenario", "name", "summary", "revision", "changed")}
    return {"id": draft.pk, "ready": not draft.errors, **about}


def _reply(draft: Draft, status: int = 200) -> HttpResponse:
    found = findings_of(draft)
    findings = [
        PackFinding(text=each.text, severity=each.severity, path=each.path, url=draft.get_absolute_url() + each.link)
        for each in found
    ]
    about = _summary(draft) | {"ready": not any(each.is_error for each in found)}
    return reply(SavedPack(**about, findings=findings, pack=draft.document), status)


WHOSE = OpenApiParameter("scenario", str, enum=list(AUTHORING), default=PINS, description="Whose packs it describes")


@described(
    "GET", "get_pack_schema", "Get the JSON Schema of a pack's file", {200: OpenApiTypes.OBJECT}, parameters=[WHOSE]
)
@route("GET", anyone=True)
def schema(request: Request) -> HttpResponse:
    if (scenario := request.query_params.get("scenario", PINS)) not in AUTHORING:
        raise Problem(404, _("That scenario has no packs of a club's own."))
    return reply(published(scenario))


@described("GET", "list_packs", "List your packs", {200: SavedPacks})
@described(
    "POST",
    "create_pack",
    "Start, copy or upload a pack",
    {201: SavedPack},
    request={"application/json": NewPack, **base.one_file("A .pack.json file, of 32 MB at most.")},
    parameters=[base.KEY, base.LOCATION],
)
@route("GET", "POST", members=True, parsers=[PackParser, MultiPartParser])
def packs(request: Request) -> HttpResponse:
    member = base.member(request)
    if request.method != "POST":
        own = drafts.saved_by(member.pk)
        return reply(SavedPacks(results=[PackSummary(**_summary(draft)) for draft in own]))
    draft = drafts.create(member, _new_document(request, member), base.key(request))
    response = _reply(draft, 201)
    response["Location"] = reverse("api-saved-pack", args=[draft.pk])
    return response


def _new_document(request: Request, member: Member) -> Document:
    if base.is_multipart(request):
        return _uploaded(request)
    new = base.body(request, NewPack)
    if new.pack is None:
        return sources.named_copy(member, new.source, new.name or "")
    if "source" in new.model_fields_set:
        raise files.refusal(_("Send a pack or a source, not both."))
    with under_pack():
        document = files.take(new.pack)
    sources.rename(document, new.name)
    return document


def _uploaded(request: Request) -> Document:
    if len(sent := base.files(request)) != 1:
        raise files.refusal(_("Send one pack as the multipart field “file”."))
    try:
        return files.take(files.read(sent[0]))
    except files.TooLarge as error:
        raise Problem(413, str(error)) from None


@described("GET", "get_pack", "Get one of your packs, and what is wrong with it", {200: SavedPack})
@described("PATCH", "change_pack", "Rename or replace it", {200: SavedPack}, request=PackChange, parameters=[base.KEY])
@described("DELETE", "delete_pack", "Delete it. Campaigns keep their own copies", {204: None})
@route("GET", "PATCH", "DELETE", members=True, parsers=[PackParser])
def pack(request: Request, id: int) -> HttpResponse:
    draft = own_draft(base.member(request), id)
    if request.method == "DELETE":
        draft.delete()
        return HttpResponse(status=204)
    return _reply(_changed(request, draft) if request.method == "PATCH" else draft)


def _changed(request: Request, draft: Draft) -> Draft:
    change = base.body(request, PackChange)
    with under_pack():
        whole = {} if change.pack is None else files.take(change.pack, held=draft.picture)
        if whole and scenario_of(whole).id != draft.scenario:
            raise files.refusal(_("That is a pack for other rules. Make a new pack of it."))

    def edit(document: Document) -> None:
        if whole:
            document.clear()
        document.update(whole)
        sources.rename(document, change.name)

    label = _("Replace the pack") if whole else _("Rename the pack")
    return drafts.change(draft, change.revision, label, edit, base.key(request))


@described("POST", "undo_pack", "Undo its last change", {200: SavedPack}, request=PackStep, parameters=[base.KEY])
@route("POST")
def undo(request: Request, id: int) -> HttpResponse:
    draft, revision = own_draft(request.user, id), base.body(request, PackStep).revision
    return _reply(drafts.undo(draft, revision, base.key(request)))


@described("POST", "redo_pack", "Redo what was undone", {200: SavedPack}, request=PackStep, parameters=[base.KEY])
@route("POST")
def redo(request: Request, id: int) -> HttpResponse:
    draft, revision = own_draft(request.user, id), base.body(request, PackStep).revision
    return _reply(drafts.redo(draft, revision, base.key(request)))


@described("GET", "download_pack", "Download it as one file, with its picture", {200: schemas.Pack})
@route("GET", members=True)
def download(request: Request, id: int) -> HttpResponse:
    return files.download(own_draft(base.member(request), id).document)


@described("GET", "get_campaign_pack", "Get the pack that a campaign plays, with its picture", {200: schemas.Pack})
@route("GET")
def of_campaign(request: Request, slug: str) -> HttpResponse:
    played = read(slug, request.user).state.pack
    return reply(files.with_data(played.model_dump_json(), pack_pictures.picture_of(played)))
