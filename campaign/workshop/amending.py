"""Changes the pack of a running campaign: opens it in the editor, and previews and applies what was changed."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST

from campaign.game import ledger
from campaign.game.reading import Reading, read
from campaign.game.serialize import digest
from campaign.http.access import member_of
from campaign.http.campaign_pages import campaign_view, status_of, umpire_only
from campaign.http.forms import NameField
from campaign.workshop import drafts
from campaign.workshop.frame import draft_view, show
from campaign.workshop.models import Draft
from scenarios.core.authoring import Amending, Document
from scenarios.core.messages import Objection, Refusal


class ReasonForm(forms.Form):
    reason = NameField(label=gettext_lazy("Reason, which everyone will see"), max_length=500)


def _amending(reading: Reading) -> Amending:
    authoring = umpire_only(reading).scenario.authoring
    if authoring is None or authoring.amending is None:
        raise Http404
    return authoring.amending


@require_POST
@campaign_view
def open_pack(request: HttpRequest, reading: Reading) -> HttpResponse:
    base = _amending(reading).base(reading.state)
    return redirect(drafts.of_campaign(member_of(request), reading.campaign.pk, base))


@require_http_methods(["GET", "HEAD", "POST"])
@draft_view
def apply(request: HttpRequest, draft: Draft) -> HttpResponse:
    if draft.campaign is None:
        raise Http404
    reading = read(draft.campaign.slug, request.user)
    amending, form = _amending(reading), ReasonForm(request.POST or None)
    context: dict[str, Any] = {"form": form}
    status = 422 if request.POST else 200
    try:
        actions = [] if draft.errors else amending.actions(reading.state, draft.base, draft.document)
        if request.POST and not (actions or draft.errors):
            # The button was pressed twice.
            return redirect(f"{reading.campaign.get_absolute_url()}rules/")
        context["lines"] = lines = list(_previewed(request, reading, actions))
        context["previewed"] = digest(repr((lines, draft.revision)))
        if actions and form.is_valid():
            if request.POST.get("previewed") != context["previewed"]:
                raise Refusal(Objection("state", None, _("This would now do something else. Look again.")))
            _commit(request, reading, actions, form.cleaned_data["reason"])
            messages.success(request, _("The rules are changed from now on."))
            return redirect(f"{reading.campaign.get_absolute_url()}rules/")
    except Refusal as refusal:
        context["objections"], status = refusal.objections, status_of(refusal.objections) if request.POST else 200
    return show(request, draft, "workshop/apply.html", context, status=status)


def _previewed(request: HttpRequest, reading: Reading, actions: list[Document]) -> Iterator[str]:
    for action in actions:
        yield from ledger.preview(reading.campaign.pk, request.user.pk, action | {"reason": "-"}).lines


@transaction.atomic
def _commit(request: HttpRequest, reading: Reading, actions: list[Document], reason: str) -> None:
    """Take the actions, unless the campaign has moved since it was read, and start the draft again from the result."""
    campaign = reading.campaign
    if ledger.locked(campaign.pk).stamp != campaign.stamp:
        raise Refusal(Objection("state", None, _("The campaign moved on just then. Look again.")))
    for action in actions:
        ledger.submit(campaign.pk, request.user.pk, action | {"reason": reason})
    with ledger.writing(campaign.pk) as now:
        base = _amending(reading).base(now.state)
    drafts.of_campaign(member_of(request), campaign.pk, base, afresh=True)
