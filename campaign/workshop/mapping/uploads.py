"""The pages that take a picture, or a spreadsheet of towns."""

from typing import IO

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from campaign.club.stories.uploads import form_with_files
from campaign.files import map_pictures, pictures
from campaign.files.spreadsheets.sheets import Question
from campaign.files.spreadsheets.tables import SheetError
from campaign.http.sheet_preview import SheetForm
from campaign.http.stale_forms import fingerprint
from campaign.workshop.frame import draft_view
from campaign.workshop.mapping import backing, edits, listing
from campaign.workshop.mapping.draft_map import DraftMap
from campaign.workshop.mapping.draft_map import refusal as refused
from campaign.workshop.mapping.opening import map_of
from campaign.workshop.mapping.place_sheet import sheet_for
from campaign.workshop.mapping.spreadsheet import TownSheet
from campaign.workshop.mapping.views import key_in, query_of, show_page
from campaign.workshop.models import Draft
from scenarios.core.messages import Refusal


def to_editor(request: HttpRequest, draft: Draft) -> HttpResponse:
    return redirect(f"{draft.get_absolute_url()}map/{query_of(map_of(draft, key_in(request)))}")


@form_with_files
@require_http_methods(["GET", "HEAD", "POST"])
@draft_view
def picture(request: HttpRequest, draft: Draft) -> HttpResponse:
    if draft.campaign_id:
        messages.error(request, _("A running campaign keeps its picture."))
    if draft.campaign_id or (map_of(draft).ground != "points" and not draft.picture):
        return to_editor(request, draft)
    if request.method != "POST":
        return _picture_page(request, draft, {})
    sent, credit = request.FILES.get("picture"), " ".join(request.POST.get("credit", "").split())
    if request.POST.get("was", _picture_now(draft)) != _picture_now(draft) and draft.picture:
        fault = _(
            "This picture or its credit was changed elsewhere, perhaps in another tab. To change it, send yours again."
        )
        return _picture_page(request, draft, {"fault": fault, "credit": credit}, 409)
    try:
        if "remove" in request.POST:
            edits.change(draft, "", lambda draft_map: _("Remove the picture"), backing.take_away)
        elif sent or map_of(draft).picture:
            _keep_picture(draft, sent.file if sent else None, credit)
        else:
            raise refused(_("Choose a picture."))
    except pictures.PictureError as error:
        fault, status = error.text, 413 if error.too_large else 422
    except pictures.Interrupted:
        fault, status = _("The picture took too long to open. Try again, or send a smaller copy."), 503
    except Refusal as refusal:
        fault, status = str(refusal), 422
    else:
        return to_editor(request, draft)
    return _picture_page(request, draft, {"fault": fault, "credit": credit}, status)


def _picture_now(draft: Draft) -> str:
    return fingerprint([draft.picture, draft.document["backdrop"]["credit"]])


def _picture_page(request: HttpRequest, draft: Draft, context: dict[str, str], status: int = 200) -> HttpResponse:
    return show_page(request, draft, "picture", context | {"was": _picture_now(draft)}, status)


def _keep_picture(draft: Draft, sent: IO[bytes] | None, credit: str) -> None:
    kept = map_pictures.keep(sent) if sent else None

    def edit(draft_map: DraftMap) -> None:
        if kept:
            backing.put_under(draft_map, kept)
        draft_map.document["backdrop"]["credit"] = credit

    edits.change(draft, "", lambda draft_map: _("Upload a picture") if kept else _("Change the picture's credit"), edit)


@form_with_files
@require_http_methods(["GET", "HEAD", "POST"])
@draft_view
def sheet(request: HttpRequest, draft: Draft) -> HttpResponse:
    if map_of(draft).ground == "hexes":
        return to_editor(request, draft)
    if request.method != "POST":
        return show_page(request, draft, "sheet", {})
    try:
        form = SheetForm(request, "towns")
        listed = sheet_for(map_of(draft), form.upload, form.choices)
    except SheetError as error:
        context = {"fault": str(error), "pasted": request.POST.get("_pasted", "")}
        return show_page(request, draft, "sheet", context, 413 if error.too_large else 422)
    if form.accepts(listed) and _put_on_map(draft, key_in(request), listed):
        count = len(listed.towns)
        said = ngettext("%(n)d %(place)s was read.", "%(n)d %(places)s were read.", count) % {
            "n": count,
            **listed.words,
        }
        messages.success(request, f"{said} {listed.afterword}".strip())
        return to_editor(request, draft)
    return show_page(request, draft, "sheet", {"upload": form.shown(listed)}, form.status(listed))


def _put_on_map(draft: Draft, key: str, listed: TownSheet) -> bool:
    """Save the towns, or else add to the preview the question or the refusal that stands in the way."""
    try:
        edits.change(
            draft,
            key,
            lambda each: _("Upload %(places)s") % each.words,
            lambda each: listing.put_on(each, listed, listed.choices),
        )
    except Question as question:
        listed.questions.append(question)
    except Refusal as refusal:
        listed.problems.append(("file", str(refusal)))
    else:
        return True
    return False
