"""What every page of a campaign shares: who may open it, its navigation, and how it is rendered."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from campaign.game.reading import Reading, read
from campaign.http import restored_forms
from campaign.http.resume_after_login import log_in_first
from scenarios.core.messages import Objection
from scenarios.core.presentation import Page, title_in, whole_number

P = ParamSpec("P")
STATUS = {"who": 403, "unknown": 404, "state": 409, "input": 422}
SHARED_PAGES = {
    "": ("nights", "announcements"),
    "rules": ("house-rules", "about"),
    "dispatches": ("dice", "gazette", "chronicle", "downloads", "secrets"),
    "players": ("who-is-who",),
    "desk": ("season", "chat", "passwords", "export", "reopen", "delete"),
}
"""The pages that every scenario has, by the tab that they belong to."""


def campaign_view(view: Callable[Concatenate[HttpRequest, Reading, P], HttpResponse]) -> Callable[..., HttpResponse]:
    """Wrap a view as `members_view` does, and question a form that was drawn before a restore."""

    @wraps(view)
    def checked(request: HttpRequest, reading: Reading, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if restored_forms.is_from_before_restore(request, reading.campaign):
            return restored_forms.ask_again(request, reading.campaign)
        return view(request, reading, *args, **kwargs)

    return members_view(checked)


def members_view(view: Callable[Concatenate[HttpRequest, Reading, P], HttpResponse]) -> Callable[..., HttpResponse]:
    """Wrap a view as `onlookers_view` does, and ask anyone who posts to log in first."""
    inner = onlookers_view(view)

    @wraps(view)
    def logged_in(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "POST" and not request.user.is_authenticated and (page := log_in_first(request)):
            return page
        return inner(request, *args, **kwargs)

    return logged_in


def onlookers_view(view: Callable[Concatenate[HttpRequest, Reading, P], HttpResponse]) -> Callable[..., HttpResponse]:
    """Pass a view a `Reading` in place of the slug. A stranger is sent to log in, even if no such campaign exists."""

    @wraps(view)
    def opened(request: HttpRequest, slug: str, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            reading = read(slug, request.user)
        except Http404:
            if request.user.is_authenticated:
                raise
            return redirect_to_login(request.get_full_path())
        with timezone.override(reading.campaign.zone):
            response = view(request, reading, *args, **kwargs)
        patch_cache_control(response, private=True, no_cache=True)
        return response

    return opened


def umpire_only(reading: Reading) -> Reading:
    if not reading.viewer.umpire:
        raise PermissionDenied(_("Only the umpire can do that."))
    return reading


def show(
    request: HttpRequest, reading: Reading, template: str, context: Mapping[str, Any], *, status: int = 200
) -> HttpResponse:
    root, viewer = reading.campaign.get_absolute_url(), reading.viewer
    pages = reading.scenario.pages
    tabs = {address: title_in(reading.state, page.tab) for address, page in pages.items() if page.tab}
    tabs |= {"dispatches": _("Dispatches"), "players": _("Players")}
    here = request.path.removeprefix(root)
    part = here.partition("/")[0]
    section = _section(pages, part)
    frame = {
        "reading": reading,
        "campaign": reading.campaign,
        "root": root,
        "here": here,
        "section": section,
        "viewer": viewer,
        "me": None if viewer.player is None else viewer.names[viewer.player],
        "tabs": [
            (f"{root}{address}/" if address else root, name, address == section) for address, name in tabs.items()
        ],
        "subtabs": [
            (f"{root}{address}/", _(page.name), address == part)
            for address, page in pages.items()
            if page.name and _section(pages, address) == section
        ],
    }
    return render(request, template, {**frame, **context}, status=status)


def _section(pages: Mapping[str, Page[Any]], part: str) -> str:
    """Return the path of the tab that a page belongs to, given the first part of the page's own path."""
    page = pages.get(part) or pages.get(f"{part}/*")
    if page and page.under is not None:
        return page.under
    return next((tab for tab, parts in SHARED_PAGES.items() if part in parts), part)


def status_of(objections: Iterable[Objection]) -> int:
    """Return the HTTP status for some objections: that of the first cause in `STATUS` that applies."""
    causes = {objection.cause for objection in objections}
    return next((status for cause, status in STATUS.items() if cause in causes), 200)


def number_in(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    if not text:
        return None
    if (number := whole_number(text)) is None:
        raise Http404
    return number
