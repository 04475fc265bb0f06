"""What every page of the workshop shares: who may open it, its navigation, and how it is rendered."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from campaign.http.resume_after_login import log_in_first
from campaign.workshop import drafts
from campaign.workshop.findings import findings_of
from campaign.workshop.models import Draft
from campaign.workshop.outlines import outline_of
from scenarios.core.presentation import whole_number

P = ParamSpec("P")


def own_draft(user: Any, id: int) -> Draft:
    """Return a user's own draft, or raise 404. To anyone but its maker, a pack does not exist."""
    return get_object_or_404(Draft, pk=id, owner=user.pk)


def draft_view(view: Callable[Concatenate[HttpRequest, Draft, P], HttpResponse]) -> Callable[..., HttpResponse]:
    """Pass a view the member's own draft in place of its id. Anyone who is logged out is asked to log in."""

    @wraps(view)
    def opened(request: HttpRequest, id: int, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if not request.user.is_authenticated:
            if request.method != "POST":
                return redirect_to_login(request.get_full_path())
            if page := log_in_first(request):
                return page
        response = view(request, own_draft(request.user, id), *args, **kwargs)
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return opened


def tabs_of(draft: Draft) -> dict[str, str]:
    """Return the names of a draft's pages, by address."""
    return {**outline_of(draft.document).tabs(draft.document), **({"apply": _("Apply")} if draft.campaign_id else {})}


def revision_in(request: HttpRequest) -> int:
    return whole_number(request.POST.get("revision", "")) or 0


def show(
    request: HttpRequest, draft: Draft, template: str, context: Mapping[str, Any], *, status: int = 200
) -> HttpResponse:
    root, findings = draft.get_absolute_url(), findings_of(draft)
    section = request.path.removeprefix(root).partition("/")[0]
    undo, redo = drafts.next_steps(draft)
    frame = {
        "draft": draft,
        "root": root,
        "section": section,
        "findings": findings,
        "findings_here": [each for each in findings if each.page == section],
        "undo": undo,
        "redo": redo,
        "tabs": [
            {
                "href": f"{root}{page}/" if page else root,
                "name": name,
                "here": page == section,
                "errors": sum(each.is_error and each.page == page for each in findings),
            }
            for page, name in tabs_of(draft).items()
        ],
    }
    return render(request, template, {**frame, **context}, status=status)
