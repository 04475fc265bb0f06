"""The front page of a pack, and undoing."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaign.http.campaign_pages import status_of
from campaign.http.forms import add_refusal
from campaign.workshop import drafts
from campaign.workshop.findings import findings_of
from campaign.workshop.forms import AboutForm
from campaign.workshop.frame import draft_view, revision_in, show, tabs_of
from campaign.workshop.models import Draft
from campaign.workshop.outlines import outline_of
from scenarios.core.messages import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
@draft_view
def overview(request: HttpRequest, draft: Draft) -> HttpResponse:
    form, status = AboutForm(draft.document), 200
    if request.method == "POST":
        form.merge(request.POST, outdated=revision_in(request) != draft.revision)
        status = 409 if form.clashing else 422
    if form.is_valid():
        try:
            drafts.change(draft, draft.revision, _("Change the name and description"), form.write)
        except Refusal as refusal:
            add_refusal(form, refusal)
            status = status_of(refusal.objections)
        else:
            messages.success(request, _("Saved."))
            return redirect(draft)
    findings, outline, tabs = findings_of(draft), outline_of(draft.document), tabs_of(draft)
    context = {
        "form": form,
        "errors": sum(each.is_error for each in findings),
        "contents": [(page, tabs[page], words) for page, words in outline.contents(draft.document)],
        "lacks_map": outline.lacks_map(draft.document),
        "words_are_wrong": any(field.errors for field in form.words())
        or any(f.path[:1] == ("words",) for f in findings),
    }
    return show(request, draft, "workshop/overview.html", context, status=status)


@require_POST
@draft_view
def step(request: HttpRequest, draft: Draft, back: bool) -> HttpResponse:
    label = drafts.next_steps(draft)[0 if back else 1]
    try:
        moved = (drafts.undo if back else drafts.redo)(draft, revision_in(request), request.POST.get("_key", ""))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        if moved.revision != draft.revision:
            messages.success(request, (_("Undone: %(step)s") if back else _("Redone: %(step)s")) % {"step": label})
        draft = moved
    # Only the section, since the row that was open may be gone.
    return redirect(draft.get_absolute_url() + _section(draft, request.POST.get("section", "")))


def _section(draft: Draft, name: str) -> str:
    return f"{name}/" if name and name in tabs_of(draft) else ""
