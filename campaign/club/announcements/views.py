"""The pages that list and edit announcements, and the club's own page."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign.club.announcements import posting
from campaign.club.stories.contributions import tidied
from campaign.game.reading import Reading
from campaign.http.campaign_pages import campaign_view, number_in, show, status_of, umpire_only
from scenarios.core.messages import Objection, Refusal
from scenarios.core.presentation import whole_number

A_PAGE = 30


def _draft(request: HttpRequest, most: int, text: str = "", *, pinned: bool = False) -> dict[str, object]:
    """Return the context for the form: what was posted, or else what is saved."""
    if request.method == "POST":
        text, pinned = request.POST.get("text", ""), "pinned" in request.POST
    previewed = tidied(text) if "_preview" in request.POST and len(text) <= 2 * most else ""
    return {"text": text, "pinned": pinned, "most": most, "previewed": previewed}


@require_http_methods(["GET", "HEAD", "POST"])
@campaign_view
def announcements(request: HttpRequest, reading: Reading) -> HttpResponse:
    campaign = reading.campaign
    objections: tuple[Objection, ...] = ()
    if request.method == "POST" and umpire_only(reading) and "_preview" not in request.POST:
        text, key = request.POST.get("text", ""), request.POST.get("_key", "")
        try:
            posting.announce(campaign.pk, request.user.pk, text, pinned="pinned" in request.POST, key=key)
        except Refusal as refusal:
            objections = refusal.objections
        else:
            messages.success(request, _("It is announced."))
            return redirect("announcements", campaign.slug)
    before, found = number_in(request, "before"), campaign.announcements.reverse()
    others = list(found.filter(pinned=False, **({"pk__lt": before} if before else {}))[: A_PAGE + 1])
    context = _draft(request, posting.MOST_CHARACTERS) | {
        "listed": [*(() if before else found.filter(pinned=True)), *others[:A_PAGE]],
        "older": others[A_PAGE - 1].pk if others[A_PAGE:] else None,
        "faults": objections,
        "live": not reading.viewer.umpire,
    }
    return show(request, reading, "club/announcements/list.html", context, status=status_of(objections))


@require_http_methods(["GET", "HEAD", "POST"])
@campaign_view
def announcement(request: HttpRequest, reading: Reading, id: int) -> HttpResponse:
    campaign = umpire_only(reading).campaign
    if (found := campaign.announcements.filter(pk=id).first()) is None:
        raise Http404
    objections: tuple[Objection, ...] = ()
    if request.method == "POST" and "_preview" not in request.POST:
        try:
            if "_delete" in request.POST:
                posting.delete(campaign.pk, id)
            else:
                posting.change(campaign.pk, id, text=request.POST.get("text", ""), pinned="pinned" in request.POST)
        except Refusal as refusal:
            objections = refusal.objections
        else:
            messages.success(request, _("It is deleted.") if "_delete" in request.POST else _("Saved."))
            return redirect("announcements", campaign.slug)
    context = _draft(request, posting.MOST_CHARACTERS, found.text, pinned=found.pinned) | {"faults": objections}
    return show(request, reading, "club/announcements/change.html", context, status=status_of(objections))


@require_http_methods(["GET", "HEAD", "POST"])
@campaign_view
def about(request: HttpRequest, reading: Reading) -> HttpResponse:
    campaign, seen = reading.campaign, whole_number(request.POST.get("revision", ""))
    objections: tuple[Objection, ...] = ()
    if request.method == "POST" and umpire_only(reading) and "_preview" not in request.POST:
        try:
            if "text" not in request.POST:
                raise Refusal(Objection("input", None, _("No text was sent, so the page is as it was."), "text"))
            posting.write_about(campaign.pk, request.POST["text"], seen)
        except Refusal as refusal:
            objections = refusal.objections
        else:
            messages.success(request, _("Saved."))
            return redirect("about", campaign.slug)
    page = posting.about(campaign)
    # Only someone who has been told of another's change may save over it.
    told = seen is None or any(each.cause == "state" for each in objections)
    context = _draft(request, posting.MOST_IN_ABOUT, page.text) | {"page": page, "faults": objections}
    context |= {"revision": page.revision if told else seen, "editing": request.method == "POST" or not page.text}
    return show(request, reading, "club/announcements/about.html", context, status=status_of(objections))
