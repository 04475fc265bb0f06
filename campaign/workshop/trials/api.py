"""The REST API for trials."""

from typing import Any, Literal

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from pydantic import Field
from rest_framework.request import Request

from campaign.http.rest.base import body, described, reply, route
from campaign.http.rest.schemas import Listing
from campaign.workshop.frame import own_draft
from campaign.workshop.models import Trial
from campaign.workshop.rules import CONQUEST
from campaign.workshop.trials import running
from scenarios.battles.trial import CAMPAIGNS
from scenarios.conquest.trial.report import ConquestTrialReport
from scenarios.core.messages import Objection, Refusal
from scenarios.core.model import Model
from scenarios.pin_campaign.trial.plan import Plan
from scenarios.pin_campaign.trial.report import TrialReport


class NewTrial(Plan):
    """A conquest's trial takes no `nights`, `games` or `aim`."""

    house_rules: dict[str, Any] = Field({}, description="As for a new campaign. `last_bound` plays no part.")


class TrialView(Model):
    id: int
    status: Literal["playing", "done", "failed"]
    played: int
    campaigns: int = CAMPAIGNS
    pack_changed: bool = Field(description="Whether the pack now differs from the one that was tried")
    settings: NewTrial
    report: TrialReport | None = Field(description="Of a pin campaign")
    conquest_report: ConquestTrialReport | None


class Trials(Listing[TrialView]):
    pass


def _view(trial: Trial, digest: str) -> TrialView:
    known = {name: getattr(trial, name) for name in ("id", "status", "played")}
    known |= {"report": None, "conquest_report": None}
    known["conquest_report" if trial.draft.scenario == CONQUEST else "report"] = trial.report
    settings = NewTrial(**trial.plan, house_rules=trial.house_rules)
    return TrialView(**known, pack_changed=trial.digest != digest, settings=settings)


@described("GET", "list_trials", "A pack's trials, newest first", {200: Trials})
@described("POST", "start_trial", "Have the random player try a pack", {202: TrialView}, request=NewTrial)
@route("GET", "POST", members=True)
def trials(request: Request, id: int) -> HttpResponse:
    draft = own_draft(request.user, id)
    digest = running.digest_of(draft)
    if request.method != "POST":
        return reply(Trials(results=[_view(each, digest) for each in draft.trials.defer("pack", "drawing")], next=None))
    asked = body(request, NewTrial)
    plan, given = running.RUNNERS[draft.scenario].plan, asked.model_dump(exclude={"house_rules"}, exclude_defaults=True)
    if other := given.keys() - plan.model_fields.keys():
        raise Refusal(Objection("input", None, _("This pack's trial has no such setting."), min(other)))
    started = running.start(draft, plan(**given), asked.house_rules)
    return reply(_view(started, digest), 202)


@described("GET", "get_trial", "A trial's progress, and then its report", {200: TrialView})
@described("DELETE", "delete_trial", "Cancel a trial, or forget one that is done", {204: None})
@route("GET", "DELETE", members=True)
def trial(request: Request, id: int, number: int) -> HttpResponse:
    draft = own_draft(request.user, id)
    found = get_object_or_404(draft.trials.defer("pack", "drawing"), pk=number)
    if request.method == "DELETE":
        found.delete()
        return HttpResponse(status=204)
    return reply(_view(found, running.digest_of(draft)))
