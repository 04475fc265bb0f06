"""The map editor as plain forms, which need no script and no pointer."""

import secrets
from collections.abc import Iterator
from math import atan2, dist, isqrt, pi
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods
from pydantic import ValidationError

from campaign.files.spreadsheets.cells import BadCell, number
from campaign.http.stale_forms import MergingForm
from campaign.workshop.frame import draft_view
from campaign.workshop.mapping import coordinates, edits
from campaign.workshop.mapping.conquest_map import ConquestMap
from campaign.workshop.mapping.draft_map import DraftMap, place_of
from campaign.workshop.mapping.draft_map import refusal as refused
from campaign.workshop.mapping.drawing import MapDrawing, drawing_of
from campaign.workshop.mapping.opening import map_of
from campaign.workshop.mapping.views import key_in, query_of, show_page
from campaign.workshop.models import Draft
from scenarios.core.i18n import plain
from scenarios.core.maps import Point
from scenarios.core.messages import Refusal
from scenarios.core.validation_errors import objections_to

TOWNS_A_PAGE = 100
PREVIEW = 800
MOST_NAMED = 150


class TownForm(MergingForm):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=80)
    y = forms.CharField(max_length=40)
    x = forms.CharField(max_length=40)

    def __init__(self, draft_map: DraftMap, town: str | None, data: Any) -> None:
        super().__init__(None if town else data, label_suffix="")
        self.chart, self.town, self.globe = draft_map, town, draft_map.flat.globe
        self.unlinked: list[str] = data.getlist("unlink") if data else []
        self.linked = {other for link in draft_map.links if town in link for other in link if other != town}
        for name, (label, choices) in draft_map.choices.items():
            # Unless it is offered, a browser would swap a kind that is retired for the first.
            held = draft_map.towns[town][name] if town else None
            lost = {held: _("One that the pack no longer has")} if held and held not in choices else {}
            self.fields[name] = forms.ChoiceField(label=label, choices={**choices, **lost}, required="" not in choices)
        if isinstance(draft_map, ConquestMap):
            self.fields["home"] = forms.BooleanField(label=_("It is a home, and never at stake"), required=False)
        self.marks = self.fields.keys() - {"name", "x", "y"}
        self._name_the_axes()
        if town:
            x, y = place_of(draft_map.towns[town])
            self.initial = {**draft_map.towns[town], "x": f"{x:.12g}", "y": f"{y:.12g}"}
            self._offer_links()
            if draft_map.ground == "hexes":
                del self.fields["x"], self.fields["y"]
            if data:
                self.merge(data)

    def clean(self) -> None:
        if self.town:
            super().clean()

    def _name_the_axes(self) -> None:
        x, y = self.fields["x"], self.fields["y"]
        x.label, y.label = (_("Longitude"), _("Latitude")) if self.globe else (_("Across"), _("Down"))
        if picture := self.chart.picture:
            x.help_text = _("From 0 at the left edge to %(most)d.") % {"most": picture.width}
            y.help_text = _("From 0 at the top edge to %(most)d.") % {"most": picture.height}
        if not self.globe:
            self.order_fields(["name", "x", "y"])

    def _offer_links(self) -> None:
        others = sorted((town["name"], id) for id, town in self.chart.towns.items() if id != self.town)
        near, far = ([(id, name) for name, id in others if (id in self.linked) == linked] for linked in (True, False))
        self.fields["link"] = forms.ChoiceField(
            label=_("Add a link to"), choices=[("", "—"), *far, *near], required=False
        )
        self.fields["link"].widget.choices = [("", "—"), *far]
        self.near = [(id, name, id in self.unlinked) for id, name in near]

    def _figure(self, name: str) -> float:
        text = self.cleaned_data[name]
        try:
            return coordinates.angle(text).degrees if self.globe else float(number(text, {".": True}))
        except BadCell as fault:
            raise forms.ValidationError(str(fault)) from None

    def clean_x(self) -> float:
        return self._figure("x")

    def clean_y(self) -> float:
        return self._figure("y")

    def wanted(self) -> list[edits.Edit]:
        town, sent = (self.town, self._changed(self.town)) if self.town else self._new()
        sent += [{"type": "link", "other": id, "linked": False} for id in self.unlinked]
        if other := self.cleaned_data.get("link"):
            sent.append({"type": "link", "other": other, "linked": True})
        return _parsed([{**each, "town": town} for each in sent])

    def _changed(self, town: str) -> list[dict[str, Any]]:
        typed, (x, y) = self.changes, place_of(self.chart.towns[town])
        place = {"place": (typed.get("x", x), typed.get("y", y))} if typed.keys() & {"x", "y"} else {}
        return [{"type": "change", **place, **{name: typed[name] for name in typed.keys() & {"name", *self.marks}}}]

    def _new(self) -> tuple[str, list[dict[str, Any]]]:
        """Return an id and the edits that add the town. A form that is sent twice means the same town."""
        typed, towns = self.cleaned_data, self.chart.towns.values()
        name, place, marks = typed["name"], (typed["x"], typed["y"]), {mark: typed[mark] for mark in self.marks}
        same = next((town for town in towns if (town["name"], place_of(town)) == (name, _round(place))), None)
        if same and any((same[mark] or "") != (value or "") for mark, value in marks.items()):
            raise refused(_("The map has %(name)s already. To change anything, choose that name in the list.") % same)
        town = same["id"] if same else self.chart.id_for(name, {each["id"] for each in self.chart.every})
        return town, [{"type": "place", "name": name, "place": place}, {"type": "change", **marks}]


def _parsed(sent: list[dict[str, Any]]) -> list[edits.Edit]:
    try:
        return [edits.MapEdit.model_validate(each).root for each in sent]
    except ValidationError as error:
        raise Refusal(objections_to(error)) from None


def _round(place: Point) -> Point:
    return round(place[0], 6), round(place[1], 6)


@require_http_methods(["GET", "HEAD", "POST"])
@draft_view
def towns(request: HttpRequest, draft: Draft) -> HttpResponse:
    """List every town, with a form for a new one or for the one that `town` names."""
    key, town = key_in(request), request.GET.get("town")
    draft_map = map_of(draft, key)
    if draft_map.ground == "none":
        return redirect(f"{draft.get_absolute_url()}map/")
    if town is not None and town not in draft_map.towns and request.method != "POST":
        raise Http404
    # A town that was deleted in another tab comes back, rather than losing what was typed.
    form = TownForm(
        draft_map, town if town in draft_map.towns else None, request.POST if "name" in request.POST else None
    )
    faults: list[str] = []
    try:
        if wanted := _wanted(request, form):
            edits.make(draft, key, *wanted)
            return redirect(request.path + query_of(draft_map))
    except Refusal as refusal:
        faults.append(str(refusal))
    ordered = sorted(draft_map.towns.values(), key=lambda each: plain(each["name"]))
    context = {
        "form": form,
        "page": Paginator(ordered, TOWNS_A_PAGE).get_page(request.GET.get("page")),
        "faults": faults,
        "typed": request.POST,
        "preview": _preview(draft, key, town),
    }
    return show_page(request, draft, "towns", context, 422 if form.errors or faults else 200)


def _wanted(request: HttpRequest, form: TownForm) -> list[edits.Edit]:
    if "remove" in request.POST:
        return [edits.RemoveTown(type="remove", town=request.GET.get("town", ""))]
    if "propose" in request.POST:
        return [edits.ProposeLinks(type="propose")]
    if "generate" in request.POST:
        chosen = {name: request.POST[name] for name in ("size", "shape") if request.POST.get(name)}
        return _parsed([{"type": "generate", "seed": secrets.randbelow(10**9), **chosen}])
    if "shore" in request.POST:
        return _parsed([{"type": "shape", "add": [request.POST["shore"].split()]}])
    if "clear" in request.POST:
        return [edits.ClearMap(type="clear")]
    return form.wanted() if form.is_valid() else []


def _shore(drawing: MapDrawing, beside: Point) -> Iterator[tuple[str, str]]:
    """Yield the middle of each hex that could be added beside a point, and which way it lies."""
    ways = (
        _("east"),
        _("south-east"),
        _("south"),
        _("south-west"),
        _("west"),
        _("north-west"),
        _("north"),
        _("north-east"),
    )
    for cell in drawing.shore:
        (x, y), corner = cell.at, cell.territory[0][0]
        if dist(cell.at, beside) < 2 * dist(cell.at, corner):
            yield f"{x} {y}", ways[round(4 * atan2(y - beside[1], x - beside[0]) / pi)]


def _preview(draft: Draft, key: str, chosen: str | None) -> dict[str, Any]:
    drawing = drawing_of(draft, key)
    left, top, right, bottom = drawing.bounds
    scale = PREVIEW / max(right - left, bottom - top)

    def spot(point: Point) -> tuple[int, int]:
        return round((point[0] - left) * scale), round((point[1] - top) * scale)

    def path(lines: Any) -> str:
        return "".join("M" + " ".join("{} {}".format(*spot(point)) for point in line) for line in lines)

    at, wrong = {town.id: town.at for town in drawing.towns}, {id for each in drawing.findings for id in each.towns}
    named = len(at) <= MOST_NAMED
    return {
        "size": spot((right, bottom)),
        "picture": drawing.picture,
        "territories": path(ring for town in drawing.towns for ring in town.territory),
        "held": [
            (
                path(
                    ring for town in drawing.towns if side.id in (town.holder, town.frontier) for ring in town.territory
                ),
                side.colour,
            )
            for side in drawing.invaders
        ],
        "shore": list(_shore(drawing, at[chosen])) if chosen in at else [],
        "type": min(20, 110 // max(1, isqrt(len(at)))) if drawing.hexes else 20,
        "links": "" if drawing.hexes else path((at[one], at[other]) for one, other in drawing.links),
        "towns": [(*spot(town.at), town.name if named else "", town.id in wrong) for town in drawing.towns],
    }
