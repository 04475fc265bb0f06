"""A member's packs: making, copying, uploading, downloading and deleting them, and starting a campaign from one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from campaign.http.access import member_of
from campaign.http.campaign_pages import status_of
from campaign.http.forms import add_refusal
from campaign.workshop import drafts, files, sources
from campaign.workshop.forms import NewPackForm, UploadForm
from campaign.workshop.frame import draft_view, show
from campaign.workshop.models import Draft
from scenarios.core.messages import Refusal

FORM = require_http_methods(["GET", "HEAD", "POST"])


def _new_form(request: HttpRequest, data: object = None) -> NewPackForm:
    source = request.POST.get("source") or request.GET.get("source", "blank")
    offered = sources.offered(member_of(request), also=source.removeprefix("campaign:").replace("\0", ""))
    return NewPackForm(offered, data, initial={"source": source})


def _show(request: HttpRequest, form: NewPackForm, upload: UploadForm, status: int = 200) -> HttpResponse:
    own = drafts.saved_by(request.user.pk)
    context: dict[str, object] = {"drafts": own, "form": form, "upload": upload, "most": drafts.MOST_DRAFTS}
    context["presets"] = [(source, game.pack().name, game.suits) for source, game in sources.presets().items()]
    return render(request, "workshop/packs.html", context, status=status)


@FORM
@login_required
def pack_list(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _show(request, _new_form(request), UploadForm())
    form, member, status = _new_form(request, request.POST), member_of(request), 422
    if form.is_valid():
        try:
            document = sources.named_copy(member, form.cleaned_data["source"] or "blank", form.cleaned_data["name"])
            return redirect(drafts.create(member, document, request.POST.get("_key", "")))
        except Refusal as refusal:
            add_refusal(form, refusal)
            status = status_of(refusal.objections)
    return _show(request, form, UploadForm(), status)


@FORM
@login_required
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("packs")
    form, status = UploadForm(request.POST, request.FILES), 422
    if form.is_valid():
        try:
            document = files.take(files.read(form.cleaned_data["file"]))
            return redirect(drafts.create(member_of(request), document, request.POST.get("_key", "")))
        except Refusal as refusal:
            for each in refusal.objections:
                at = _("The file cannot be used, at “%(place)s”. %(cause)s") % {"place": each.field, "cause": each.text}
                form.add_error("file", at if each.field else each.text)
            status = 413 if isinstance(refusal, files.TooLarge) else status_of(refusal.objections)
    return _show(request, _new_form(request), form, status)


@require_safe
@draft_view
def download(request: HttpRequest, draft: Draft) -> HttpResponse:
    try:
        return files.download(draft.document)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(draft)


@FORM
@draft_view
def delete(request: HttpRequest, draft: Draft) -> HttpResponse:
    if request.method != "POST":
        return show(request, draft, "workshop/delete.html", {})
    draft.delete()
    if draft.campaign:
        messages.success(request, _("Your changes are thrown away."))
        return redirect(draft.campaign)
    messages.success(request, _("The pack “%(name)s” is deleted.") % {"name": draft.name})
    return redirect("packs")
