"""The page of one person's place: his commands' names, leaving, changing sides, handing on and umpiring."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign.accounts.models import Member
from campaign.club.members import membership
from campaign.game import invitations, ledger, roster
from campaign.game.reading import Reading
from campaign.http.campaign_pages import campaign_view, show, status_of
from campaign.http.forms import add_refusal
from campaign.models import Player
from campaign.web.players import link_to, replaced
from campaign.web.roster_forms import GuestNameForm, HandOnForm, MoveForm, TakeOutForm, TitlesForm
from scenarios.core.messages import Leave, Refusal


@require_http_methods(["GET", "HEAD", "POST"])
@campaign_view
def player(request: HttpRequest, reading: Reading, number: int) -> HttpResponse:
    place = next((each for each in reading.roster if each.number == number), None)
    if place is None:
        raise Http404
    if not reading.viewer.acts_for(number):
        raise PermissionDenied(_("Only this player and the umpire can change his place."))
    doing, here = request.POST.get("_do", ""), _Place(request, reading, place)
    offered, status = here.forms(doing), 422 if doing else 200
    context: dict[str, Any] = {"person": here.person, "place": place, "side": here.side, "left": here.left}
    context["own_place"] = here.own
    if doing in here.handlers and offered[doing].is_valid():
        try:
            return here.handlers[doing](**offered[doing].cleaned_data)
        except Refusal as refusal:
            status = status_of(refusal.objections)
            add_refusal(offered[doing], refusal)
            context["objections"] = () if doing in here.open else refusal.objections
    if reading.viewer.umpire and here.kept:
        context |= link_to(request, invitations.link(reading.campaign.pk, place, replace=doing == "replace"))
        if doing == "replace":
            return replaced(request)
    if "leave" in here.open:
        context["leaving"] = list(reading.scenario.preview(reading.state, Leave(player=number), reading.viewer))
    context["forms"] = {name: offered[name] for name in here.open}
    return show(request, reading, "campaign/player.html", context, status=status)


class _Place:
    """A place's forms and their handlers. `open` only picks those to show: `roster` and the rules permit or refuse."""

    def __init__(self, request: HttpRequest, reading: Reading, place: Player) -> None:
        self.request, self.reading, self.place = request, reading, place
        self.campaign, self.person = reading.campaign, reading.viewer.names[place.number]
        self.side = reading.playing.get(place.number)
        self.left = next((each.side for each in reading.sides if place.number in each.left), None)
        self.own, self.kept = place.number == reading.viewer.player, bool(place.name and not place.member_id)
        self.handlers: dict[str, Callable[..., HttpResponse]] = {
            "accept": self._accept,
            "take_out": self._take_out,
            "rename_guest": self._rename_guest,
            "rename": self._rename,
            "leave": self._leave,
            "move": self._move,
            "join": self._join,
            "hand_on": self._hand_on,
            "appoint": lambda: self._set_umpire(umpire=True),
            "dismiss": lambda: self._set_umpire(umpire=False),
        }

    @property
    def open(self) -> list[str]:
        place, umpire, running = self.place, self.reading.viewer.umpire, not self.campaign.ended
        offered = {
            "accept": self.own and not place.accepted,
            "take_out": place.member_id,
            "rename_guest": umpire and self.kept,
            "rename": place.titles,
            "leave": running and self.side,
            "move": umpire and running and self.side and not self.reading.own_sides,
            "join": umpire and running and not self.side and place.name,
            "hand_on": umpire and (self.side or self.left),
            "appoint": umpire and place.member_id and not place.umpire,
            "dismiss": place.umpire,
        }
        return [name for name, wanted in offered.items() if wanted]

    def forms(self, doing: str) -> dict[str, forms.Form]:
        sent = {name: self.request.POST if name == doing else None for name in self.handlers}
        sides = self.reading.sides
        return {name: forms.Form(sent[name]) for name in self.handlers} | {
            "rename": TitlesForm(self.reading.side, self.place.titles, sent["rename"]),
            "move": MoveForm(sent["move"], [each for each in sides if doing == "move" or each.side != self.side]),
            "join": MoveForm(sent["join"], [each for each in sides if self.left in (None, each.side)]),
            "hand_on": HandOnForm(sent["hand_on"], self.reading.roster),
            "take_out": TakeOutForm(sent["take_out"], playing=bool(self.side) and not self.campaign.ended),
            "rename_guest": GuestNameForm(sent["rename_guest"], initial={"guest": self.place.name}),
        }

    def _done(self, text: str, name: str = "") -> HttpResponse:
        messages.success(self.request, text % {"name": name or self.person.name})
        return redirect("players", self.campaign.slug)

    def _submit(self, **action: str) -> None:
        sent = action | {"player": self.person.username}
        ledger.submit(self.campaign.pk, self.request.user.pk, sent, self.request.POST.get("_key", ""))

    def _accept(self) -> HttpResponse:
        if not self.own:
            raise PermissionDenied(_("Only the member himself can accept his place."))
        membership.accept(self.campaign.pk, self.request.user.pk)
        messages.success(self.request, _("Welcome to %(name)s.") % {"name": self.campaign.name})
        return redirect(self.campaign)

    def _take_out(self, leave: bool = False) -> HttpResponse:
        membership.take_out(self.campaign.pk, self.request.user.pk, self.place.number, leave=leave)
        if not self.own:
            if self.campaign.time_zone and not self.campaign.public:
                messages.warning(self.request, _("The calendar has a new address. Ask the players to subscribe again."))
            return self._done(_("%(name)s is out of the campaign, and the invitation that he knew is replaced."))
        messages.success(self.request, _("You are no longer in %(name)s.") % {"name": self.campaign.name})
        return redirect("home")

    def _rename_guest(self, guest: str) -> HttpResponse:
        roster.rename_guest(self.campaign.pk, self.request.user.pk, self.place.number, guest)
        return self._done(_("He is now called %(name)s."), guest)

    def _rename(self, **titles: str) -> HttpResponse:
        roster.rename(self.campaign.pk, self.place.number, titles)
        return self._done(_("The names are saved."))

    def _leave(self) -> HttpResponse:
        self._submit(type="leave")
        return self._done(_("%(name)s has left the campaign."))

    def _move(self, side: str = "") -> HttpResponse:
        self._submit(type="change_side", side=side)
        return self._done(_("%(name)s has changed sides."))

    def _join(self, side: str = "") -> HttpResponse:
        roster.bring_back(self.campaign.pk, self.request.user.pk, self.place.number, side)
        return self._done(_("%(name)s is playing."))

    def _hand_on(self, who: Member | str) -> HttpResponse:
        taker = roster.hand_on(self.campaign.pk, self.request.user.pk, self.place.number, who)
        onward = self._done(_("%(name)s has taken over."), taker.name)
        return onward if taker.member else redirect(self.request.path)

    def _set_umpire(self, *, umpire: bool) -> HttpResponse:
        roster.set_umpire(self.campaign.pk, self.request.user.pk, self.place.number, umpire=umpire)
        return self._done(_("%(name)s is an umpire.") if umpire else _("%(name)s is no longer an umpire."))
