"""A scenario's own pages. Each shows what the scenario gives it, and takes an action by POST."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaign import ledger, sheets, tasks
from campaign.reading import Reading, read
from campaign.web.frame import campaign_view, show, status_of, umpire_only
from campaign.web.typed import nested
from scenarios.messages import Events, Objection, Refusal
from scenarios.showing import Ask, Page


@require_http_methods(["GET", "HEAD", "POST"])
@campaign_view
def page(request: HttpRequest, reading: Reading, address: str = "") -> HttpResponse:
    found, item = _find(reading.scenario.pages, address)
    posted = request.method == "POST"
    typed = nested(request.POST if posted else request.GET)
    ask = reading.ask(item, typed, posted=posted)
    objections: tuple[Objection, ...] = ()
    preview = None
    if found.takes_sheets and posted and "_read" in request.POST:
        ask, objections = _with_sheet(request, ask)
    elif posted:
        try:
            sent = found.read(ask) if found.read else typed
            if "_preview" not in request.POST:
                events = ledger.submit(reading.campaign.pk, request.user.pk, sent, request.POST.get("_key", ""))
                return _onward(request, read(reading.campaign.slug, request.user), events)
            preview = ledger.preview(reading.campaign.pk, request.user.pk, sent)
        except Refusal as refusal:
            objections = refusal.objections
    context = found.show(ask)
    if context is None:
        raise Http404
    around = {
        "typed": typed,
        "pasted": request.POST.get("_pasted", ""),
        "objections": objections,
        "waivable": reading.viewer.umpire and objections and all(each.waivable for each in objections),
        "preview": preview,
        "live": found.live and not posted,
    }
    # A form that is being typed into is often unfinished, which is no error.
    status = 200 if "X-Working" in request.headers else status_of(objections)
    return show(request, reading, found.template, {**around, **context}, status=status)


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


def _with_sheet(request: HttpRequest, ask: Ask[Any]) -> tuple[Ask[Any], tuple[Objection, ...]]:
    file, pasted = request.FILES.get("_sheet"), request.POST.get("_pasted", "")
    try:
        if not (file or pasted.strip()):
            raise sheets.SheetError(_("Choose a file, or paste some rows."))
        rows = sheets.read_units(file.read(sheets.MOST_BYTES + 1)) if file else sheets.read_pasted(pasted)
    except sheets.SheetError as error:
        return ask, tuple(Objection("input", None, problem) for problem in error.problems)
    return replace(ask, rows=[row.model_dump() for row in rows]), ()


def _onward(request: HttpRequest, reading: Reading, events: Events) -> HttpResponse:
    """Says what was done, on the page that the form names in `_next` or else the one that it belongs to."""
    lines = [line for event in events if (line := reading.scenario.narrate(reading.state, event, reading.viewer))]
    messages.success(request, f"{lines[-1].text}." if lines else _("Saved.") if events else _("Taken back."))
    link = request.POST.get("_next", "")
    if not re.fullmatch(r"[\w/?=#&-]+", link, re.ASCII):
        link = lines[-1].link if lines else ""
    return redirect(reading.campaign.get_absolute_url() + link)
