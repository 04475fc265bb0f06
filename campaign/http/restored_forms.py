"""Detects a form that was drawn before its campaign was restored, when its numbers may have meant other things."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from campaign.http.resend_form import carried
from campaign.models import Campaign
from scenarios.core.messages import Objection, Refusal

EPOCH = "_epoch"


def is_from_before_restore(request: HttpRequest, campaign: Campaign) -> bool:
    return request.POST.get(EPOCH, campaign.epoch) != campaign.epoch


def refuse_if_from_before_restore(request: HttpRequest, campaign: Campaign) -> None:
    if is_from_before_restore(request, campaign):
        text = _(
            "The site was restored from a backup after you opened this form. "
            "Check that this page is still about the same thing, and then send it again."
        )
        raise Refusal(Objection("state", None, text))


def ask_again(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Return a page that keeps what was typed, and sends it again once he has looked at what stands now."""
    fields = [(name, campaign.epoch if name == EPOCH else value) for name, value in carried(request)]
    return render(request, "campaign/restored.html", {"within": campaign, "carried": fields}, status=409)
