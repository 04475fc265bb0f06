"""A scenario's own pages. Each shows what the scenario gives it, and takes an action by POST."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaign.club.nights import replies
from campaign.game import ledger, tasks
from campaign.game.reading import Reading, read
from campaign.http import restored_forms
from campaign.http.campaign_pages import campaign_view, members_view, show, status_of, umpire_only
from campaign.http.turn_fields import FormsShown, without_turn
from campaign.web.list_uploads import ListUpload, is_upload
from campaign.web.typed import nested
from scenarios.core.messages import Events, Objection, Refusal
from scenarios.core.presentation import Ask, Page


@require_http_methods(["GET", "HEAD", "POST"])
@members_view
def page(request: HttpRequest, reading: Reading, address: str = "") -> HttpResponse:
    found, item = _find(reading.scenario.pages, address)
    posted = request.method == "POST"
    typed = nested(request.POST if posted else request.GET)
    if "_outdated" in request.POST and "_preview" in request.POST:
        typed = nested(QueryDict(request.POST["_outdated"]))
    ask = reading.ask(item, typed, posted=posted)
    if found.takes_replies:
        ask = replace(ask, replies=replies.for_pairing(reading))
    objections: tuple[Objection, ...] = ()
    preview, upload = None, None
    if found.takes_spreadsheets and is_upload(request):
        upload = ListUpload(request, found, ask)
        ask, objections = upload.ask, upload.objections
    if posted and (upload is None or upload.accepted):
        try:
            restored_forms.refuse_if_from_before_restore(request, reading.campaign)
            sent = found.read(ask) if found.read else typed
            if "_preview" not in request.POST:
                events = ledger.submit(reading.campaign.pk, request.user.pk, sent, request.POST.get("_key", ""))
                if upload:
                    upload.remember_categories()
                after = read(reading.campaign.slug, request.user)
                shortfall = found.shortfall and found.shortfall(after.ask(item, typed, posted=True))
                return _redirect_after(request, after, events, shortfall)
            preview = ledger.preview(reading.campaign.pk, request.user.pk, sent)
        except Refusal as refusal:
            objections = refusal.objections
    forms = FormsShown()
    around = {
        "pasted": request.POST.get("_pasted", ""),
        "waivable": reading.viewer.umpire and objections and all(each.waivable for each in objections),
        "preview": preview,
        "page_address": address,
        "forms_shown": forms,
    }
    if upload:
        # The page is told if the rules refused what he accepted, so that it can offer a fresh revision.
        ask = replace(ask, typed={**ask.typed, "refused": "true"}) if upload.accepted else ask
        found, around = replace(found, template=upload.template), around | upload.context
    response = _render(request, reading, found, ask, objections, around)
    if upload and not objections:
        response.status_code = upload.status
    if objections and forms.moved_on_from(typed):
        return _start_afresh(request, reading, address, objections, later=forms.later_than(typed))
    return response


def _render(
    request: HttpRequest,
    reading: Reading,
    found: Page[Any],
    ask: Ask[Any],
    objections: tuple[Objection, ...],
    around: Mapping[str, Any],
) -> HttpResponse:
    context = found.show(ask)
    if context is None and restored_forms.is_from_before_restore(request, reading.campaign):
        return restored_forms.ask_again(request, reading.campaign)
    if context is None:
        raise Http404
    shared = {
        "typed": ask.typed,
        "objections": objections,
        "live": found.live and not ask.posted,
        "posted_back": ask.posted,
        "answers": request.POST.get("_key", ""),
    }
    # A form that is being typed into is often unfinished, which is no error.
    status = 200 if "X-Working" in request.headers else status_of(objections)
    return show(request, reading, found.template, {**shared, **around, **context}, status=status)


def _start_afresh(
    request: HttpRequest,
    reading: Reading,
    address: str,
    objections: tuple[Objection, ...],
    *,
    later: bool,
) -> HttpResponse:
    """Render the page with nothing typed, since one more tap would otherwise enter the old figures in the new turn."""
    found, item = _find(reading.scenario.pages, address)
    if later:
        text = _("That is in already, or is over: it is now %(stage)s. Your figures were not entered.")
        objections = (Objection("state", None, text % {"stage": reading.stage}),)
    ask = reading.ask(item, nested(request.GET))
    around = {"outdated": without_turn(request.POST), "page_address": address}
    return _render(request, reading, found, ask, objections, around)


@require_POST
@campaign_view
def retry(request: HttpRequest, reading: Reading) -> HttpResponse:
    umpire_only(reading)
    ledger.unpark(reading.campaign.pk)
    # Done here, since the worker may be what is wrong.
    tasks.drain(reading.campaign.pk)
    return redirect(reading.campaign)


def _find(pages: Mapping[str, Page[Any]], address: str) -> tuple[Page[Any], str]:
    parts = address.split("/")
    item = parts[1] if len(parts) > 1 else ""
    pattern = "/".join([parts[0], "*", *parts[2:]]) if item else address
    if pattern not in pages:
        raise Http404
    return pages[pattern], item


def _redirect_after(request: HttpRequest, reading: Reading, events: Events, shortfall: str | None) -> HttpResponse:
    """Flash what was done, and redirect to the page that the form names in `_next`, or else to the action's own."""
    lines = [line for event in events if (line := reading.scenario.narrate(reading.state, event, reading.viewer))]
    if shortfall:
        messages.warning(request, shortfall)
    else:
        messages.success(request, f"{lines[-1].text}." if lines else _("Saved.") if events else _("Taken back."))
    link = request.POST.get("_next", "")
    if not re.fullmatch(r"[\w/?=#&-]+", link, re.ASCII):
        link = lines[-1].link if lines else ""
    return redirect(reading.campaign.get_absolute_url() + link)
