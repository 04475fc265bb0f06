"""The API for listing, starting, reading, playing and deleting campaigns."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from campaign.club import deletion
from campaign.game import create, ledger
from campaign.game.reading import read, visible_to
from campaign.game.reading.viewing import tag_of
from campaign.http.rest import base, schemas
from campaign.http.rest.base import described, reply, route
from campaign.http.rest.parsers import ActionParser
from campaign.workshop import sources
from campaign.workshop.frame import own_draft
from campaign.workshop.parsers import PackParser, under_pack
from campaign.workshop.rules import scenario_of
from scenarios.core.contract import Scenario
from scenarios.core.i18n import listed
from scenarios.core.messages import Objection, Refusal
from scenarios.core.model import Model
from scenarios.engine import shipped
from scenarios.registry import SCENARIOS

PREVIEW = OpenApiParameter("preview", bool, description="Say what the action would do, and store nothing.")


@described(
    "GET", "list_campaigns", "List the campaigns that you may see", {200: schemas.Campaigns}, parameters=[base.CURSOR]
)
@described(
    "POST",
    "create_campaign",
    "Start a campaign, as its umpire",
    {201: schemas.Campaign},
    request=schemas.NewCampaign,
    parameters=[base.KEY, base.LOCATION],
)
@route("GET", "POST", parsers=[PackParser])
def campaigns(request: Request) -> HttpResponse:
    if request.method == "POST":
        return _create(request)
    found = visible_to(request.user).filter(pk__gt=base.number(request, "cursor") or 0).order_by("pk")
    rows = found.values("pk", *schemas.CampaignSummary.model_fields)[: base.PAGE_SIZE + 1]
    return base.listing(request, [(row.pop("pk"), schemas.CampaignSummary(**row)) for row in rows])


def _scenario(request: Request, new: schemas.NewCampaign) -> Scenario[Any]:
    if new.scenario is None and new.saved_pack:
        return SCENARIOS[own_draft(request.user, new.saved_pack).scenario]
    if new.scenario is None and new.pack is not None:
        return scenario_of(new.pack)
    if new.scenario is None:
        raise Refusal(Objection("input", None, _("This is needed."), "scenario"))
    if new.scenario not in SCENARIOS:
        text = _("There is no such scenario. There is: %(ids)s.") % {"ids": listed(SCENARIOS)}
        raise Refusal(Objection("input", None, text, "scenario"))
    return SCENARIOS[new.scenario]


def _pack(request: Request, scenario: Scenario[Any], new: schemas.NewCampaign) -> Model:
    if new.pack is None and not new.saved_pack:
        ready_made: Model = shipped.game(scenario, new.preset).pack(new.sides)
        return ready_made
    if new.preset is not None or new.sides is not None:
        field = "sides" if new.preset is None else "preset"
        raise Refusal(Objection("input", None, _("A pack of your own has no presets. Leave this out."), field))
    if new.pack is not None and new.saved_pack:
        raise Refusal(Objection("input", None, _("Send a pack or a saved pack, not both."), "saved_pack"))
    with under_pack():
        if new.saved_pack:
            return sources.playable_draft(scenario, own_draft(request.user, new.saved_pack))
        return sources.playable(scenario, new.pack)


def _create(request: Request) -> HttpResponse:
    new = base.body(request, schemas.NewCampaign)
    scenario = _scenario(request, new)
    made = create.create_campaign(
        scenario,
        new.name,
        base.member(request),
        pack=_pack(request, scenario, new),
        house_rules=new.house_rules,
        dice_kind=new.dice,
        public=new.public,
        key=base.key(request),
    )
    return base.new_campaign(request, made.slug)


@described(
    "GET",
    "get_campaign",
    "Get a campaign as you may see it",
    {200: schemas.Campaign, 304: None},
    parameters=[base.BOUND],
)
@described("DELETE", "delete_campaign", "Delete a campaign, as its umpire, with 30 days to bring it back", {204: None})
@route("GET", "DELETE")
def campaign(request: Request, slug: str) -> HttpResponse:
    reading, bound = read(slug, request.user), base.number(request, "bound")
    if request.method == "DELETE":
        deletion.delete(reading.campaign.pk, request.user)
        return HttpResponse(status=204)
    if bound is None:
        return base.unless_unchanged(request, reply(reading.json), reading.etag)
    past = reading.document(bound).model_dump_json().encode()
    return base.unless_unchanged(request, reply(past), tag_of(past))


@described("GET", "list_deleted_campaigns", "List those that you can bring back", {200: schemas.DeletedCampaigns})
@route("GET", members=True)
def deleted(request: Request) -> HttpResponse:
    found = [
        schemas.DeletedCampaign(slug=each.slug, name=each.name, kept_until=deletion.kept_until(each))
        for each in deletion.recoverable(base.member(request))
    ]
    return reply(schemas.DeletedCampaigns(results=found, next=None))


@described("POST", "bring_back_campaign", "Bring a deleted campaign back", {200: schemas.Campaign}, request=None)
@route("POST")
def bring_back(request: Request, slug: str) -> HttpResponse:
    deletion.bring_back(slug, base.member(request))
    return reply(read(slug, request.user).json)


@described(
    "POST",
    "take_action",
    "Take an action",
    {200: schemas.ActionReply},
    request=schemas.Action,
    parameters=[base.KEY, PREVIEW],
)
@route("POST", parsers=[ActionParser])
def actions(request: Request, slug: str) -> HttpResponse:
    campaign_id, sent = read(slug, request.user).campaign.pk, base.json_object(request)
    if base.flag(request.query_params, "preview"):
        seen = ledger.preview(campaign_id, request.user.pk, sent)
        return reply(schemas.PreviewReply(changes=seen.lines, previewed=seen.fingerprint))
    ledger.submit(campaign_id, request.user.pk, sent, base.key(request))
    return reply(read(slug, request.user).json)
