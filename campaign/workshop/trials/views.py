"""The pages that start a trial and show it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from campaign.files import map_pictures
from campaign.workshop import frame
from campaign.workshop.models import Draft, Trial
from campaign.workshop.trials import running
from scenarios.battles.trial import CAMPAIGNS
from scenarios.core.maps import Picture
from scenarios.core.messages import Refusal

FIRST = ("players", "nights", "games")


@require_http_methods(["GET", "HEAD", "POST"])
@frame.draft_view
def trials(request: HttpRequest, draft: Draft) -> HttpResponse:
    earlier = draft.trials.defer("pack", "outcome", "drawing")
    runner = running.RUNNERS[draft.scenario]
    context: dict[str, Any] = {"trials": earlier, "digest": running.digest_of(draft), "campaigns": CAMPAIGNS}
    context |= {"parts": runner.templates, "promise": _(runner.promise)}
    if draft.errors:
        return frame.show(request, draft, "workshop/trials/start.html", context, status=409 if request.POST else 200)
    last, sent = draft.trials.first(), request.POST or None
    plan, rules = runner.plan_form(last, sent), runner.rules_form(running.pack_of(draft), last, sent)
    status = 422 if request.POST else 200
    if all([plan.is_valid(), rules.is_valid()]):
        try:
            return redirect(running.start(draft, runner.plan(**plan.cleaned_data), rules.cleaned_data))
        except Refusal as refusal:
            context["objections"], status = refusal.objections, 409
    first = [*(plan[name] for name in FIRST if name in plan.fields), *(field for field in rules if field.name == "map")]
    context |= {
        "first": first,
        "odds": plan["odds"],
        "more": [
            *(field for field in plan if field.name == "aim"),
            *(field for field in rules if field.name != "map"),
            plan["seed"],
        ],
    }
    return frame.show(request, draft, "workshop/trials/start.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@frame.draft_view
def trial(request: HttpRequest, draft: Draft, number: int) -> HttpResponse:
    found = draft.trials.filter(pk=number).first()
    if found is None or request.method == "POST":
        # Cancelling is deleting, so a second tab finds nothing. The button may be pressed just as it finishes.
        if found and (found.status != Trial.PLAYING and "forget" not in request.POST):
            return redirect(found)
        draft.trials.filter(pk=number).delete()
        messages.info(request, _("That trial has been cancelled or removed."))
        return redirect(f"{draft.get_absolute_url()}trial/")
    context = {
        "trial": found,
        "report": found.report,
        "campaigns": CAMPAIGNS,
        "changed": found.digest != running.digest_of(draft),
        "parts": running.RUNNERS[draft.scenario].templates,
        **running.RUNNERS[draft.scenario].context(found),
    }
    return frame.show(request, draft, "workshop/trials/trial.html", context)


@require_safe
@frame.draft_view
def picture(request: HttpRequest, draft: Draft, number: int) -> HttpResponse:
    named = get_object_or_404(draft.trials, pk=number).pack["backdrop"]["picture"]
    return map_pictures.reply(request, named and Picture(**named))
