"""The editor's page, and what its script asks for."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal
from urllib.parse import urlencode

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from pydantic import ValidationError

from campaign.files import map_pictures, pictures
from campaign.http.campaign_pages import status_of
from campaign.maps.glyphs import PARTS, glyph
from campaign.maps.symbols import SHAPES, icon, symbol
from campaign.workshop import drafts
from campaign.workshop.frame import draft_view, own_draft, show
from campaign.workshop.mapping import edits
from campaign.workshop.mapping.draft_map import DraftMap
from campaign.workshop.mapping.drawing import drawing_of
from campaign.workshop.mapping.opening import map_of
from campaign.workshop.models import Draft
from scenarios.core.authoring import Document
from scenarios.core.i18n import capital
from scenarios.core.maps import Side
from scenarios.core.messages import Refusal
from scenarios.core.model import Model
from scenarios.core.validation_errors import objections_to


class Sent(Model):
    """An edit, or else a step back or forward from the revision that the sender saw."""

    edit: edits.MapEdit | Literal["undo", "redo"]
    revision: int = 0
    key: str = ""


def key_in(request: HttpRequest) -> str:
    return request.GET.get("map", "")


def query_of(draft_map: DraftMap) -> str:
    """Return the query string that keeps a link on this map."""
    return f"?{urlencode({'map': draft_map.key})}" if len(draft_map.maps) > 1 else ""


def show_page(
    request: HttpRequest, draft: Draft, template: str, context: Mapping[str, Any], status: int = 200
) -> HttpResponse:
    draft_map = map_of(draft, key_in(request))
    shared = {
        "chart": draft_map,
        "maps": list(draft_map.maps.items()),
        "query": query_of(draft_map),
        "most_bytes": pictures.MOST_BYTES,
        **draft_map.words,
    }
    return show(request, draft, f"workshop/map/{template}.html", {**shared, **context}, status=status)


@require_safe
@draft_view
def editor(request: HttpRequest, draft: Draft) -> HttpResponse:
    draft_map = map_of(draft, key_in(request))
    if draft_map.ground == "none":
        return redirect(f"{draft.get_absolute_url()}ground/{'list/' if draft.document['kinds'] else ''}")
    start = {
        "drawing": drawing_of(draft, key_in(request)).model_dump(),
        "token": get_token(request),
        "shapes": SHAPES,
        "glyphs": PARTS,
        "most": draft_map.most,
        "stem": draft_map.longest_stem,
        "words": _words(draft_map),
    }
    kinds = [(kind, icon(glyph(kind["symbol"]), 12)) for kind in draft.document.get("kinds", ()) if not kind["retired"]]
    return show_page(request, draft, "editor", {"start": start, "sides": list(_sides(draft_map)), "kinds": kinds})


@never_cache
@require_http_methods(["GET", "POST"])
def sync(request: HttpRequest, id: int) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("pack-map", args=[id]))
    draft, said, status = own_draft(request.user, id), "", 200
    if request.method == "POST":
        try:
            draft, said = _take(draft, key_in(request), request.body)
        except Refusal as refusal:
            said, status = " ".join(each.text for each in refusal.objections), status_of(refusal.objections)
    elif request.GET.get("since") == str(draft.revision):
        return JsonResponse({"token": get_token(request)})
    drawing = drawing_of(draft, key_in(request)).model_dump()
    reply = {"drawing": drawing, "said": said, "token": get_token(request)}
    return JsonResponse(reply, status=status, json_dumps_params={"separators": (",", ":")})


def _take(draft: Draft, key: str, body: bytes) -> tuple[Draft, str]:
    try:
        sent = Sent.model_validate_json(body)
    except ValidationError as error:
        raise Refusal(list(objections_to(error))[:1]) from None
    if isinstance(sent.edit, edits.MapEdit):
        return edits.make(draft, key, sent.edit.root), ""
    if sent.edit == "undo":
        draft = drafts.undo(draft, sent.revision, sent.key)
        return draft, _("Undone: %(step)s") % {"step": drafts.next_steps(draft)[1]}
    draft = drafts.redo(draft, sent.revision, sent.key)
    return draft, _("Redone: %(step)s") % {"step": drafts.next_steps(draft)[0]}


@require_safe
@draft_view
def picture(request: HttpRequest, draft: Draft) -> HttpResponse:
    return map_pictures.reply(request, map_of(draft).picture)


def _sides(draft_map: DraftMap) -> Iterator[tuple[Document, str]]:
    """Yield each side with its symbol, which is blank if its colour is invalid."""
    for side in draft_map.sides:
        sound = re.fullmatch("#[0-9a-fA-F]{6}", side["colour"])
        yield side, symbol(Side.model_construct(**side)) if sound else ""


def _words(draft_map: DraftMap) -> dict[str, str]:
    """Return what the script says. It fills in what stands in braces, the map's own words for a town among them."""
    return {
        **draft_map.words,
        **{capital(name): capital(word) for name, word in draft_map.words.items()},
        "saved": _("Saved"),
        "saving": _("Saving…"),
        "offline": _("No connection. Your changes are kept on this device, and will be sent when it is back."),
        "unkept": _("No connection. Keep this page open until your changes are saved."),
        "failed": _("The site could not take one change, which was left out."),
        "cleared": _("The map is cleared. Undo brings it back."),
        "gone": _("This pack has been deleted, or belongs to another login."),
        "count": _("{Places}: {towns} · Links: {links}"),
        "unnamed": _("{Place} {number}"),
        "full": _("A pack can have {most} {places} at most."),
        "outside": _("That is off the picture."),
        "towns": _("Click or tap to add a {place}. Drag one to move it."),
        "hexes": _("Click or tap a {place} to name it. To paint, choose a brush."),
        "kind": _("Tap or drag to paint. Drag beside the map to move it."),
        "holder": _("Tap or drag to paint who holds what at the start."),
        "home": _("Tap to make a home, which is never at stake, or to unmake one."),
        "cut": _("Tap or drag to cut hexes away, as for a coast."),
        "add": _("Tap or drag beside the map to add hexes."),
        "shore": _("No hex"),
        "a_home": _("home"),
        "links": _("Pick a link to remove it, or two {places} to link them."),
        "linking": _("Now pick another {place}, to add or remove its link with {town}."),
        "city": _("Pick a town to make it a city, or a town again."),
        "side": _("Pick the towns where the {side} side may jump off."),
        "unlink": _("Unlink {town}"),
        "error": _("Put right"),
        "warning": _("Consider"),
        "deleted": _("You have deleted {town}. Undo takes that back."),
    }
