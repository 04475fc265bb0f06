"""The roster, the invitation, and the umpire's settings."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign.club import deletion
from campaign.club.nights import schedule
from campaign.game import create, invitations, roster
from campaign.game.reading import Reading
from campaign.http import address
from campaign.http.campaign_pages import campaign_view, show
from campaign.http.forms import ChangeSettingsForm, add_refusal
from campaign.models import Campaign, Invitation, Player
from campaign.web.roster_forms import AddPlayerForm, UmpireForm
from scenarios.core.messages import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
@campaign_view
def players(request: HttpRequest, reading: Reading) -> HttpResponse:
    campaign, doing = reading.campaign, request.POST.get("_do")
    names, played = reading.viewer.names, reading.state.oversight.played
    context: dict[str, Any] = {
        "people": [
            (each, names[each.number], reading.playing.get(each.number), each.number in played)
            for each in reading.people
        ],
        # Someone who has handed his place on has played, but his record went with it.
        "with_records": {n for side in reading.sides for n in (*side.players, *side.left) if reading.scenario.theatre},
        "may_delete": deletion.is_allowed(campaign.pk, request.user),
    }
    if not reading.viewer.umpire:
        if request.method == "POST":
            raise PermissionDenied(_("Only the umpire can do that."))
        return show(request, reading, "campaign/players.html", context | {"live": True})
    add = AddPlayerForm(request.POST if doing == "add" else None, reading.roster, sides=reading.sides)
    initial = {"name": campaign.name, "public": campaign.public}
    settings = ChangeSettingsForm(initial=initial, prefix="campaign")
    if doing == "settings":
        settings.merge(request.POST)
    if settings.is_valid():
        _save_settings(request, campaign, **settings.cleaned_data)
        return redirect(request.path)
    if add.is_valid() and (added := _add(request, reading, add)):
        messages.success(request, _("%(name)s has a place.") % {"name": added.name})
        return redirect(request.path) if added.member else redirect("player", campaign.slug, added.number)
    umpire = UmpireForm(request.POST if doing == "umpire" else None)
    if umpire.is_valid() and _appoint(request, reading, umpire):
        return redirect(request.path)
    invitation = invitations.link(campaign.pk, replace=doing == "replace")
    if doing == "replace":
        return replaced(request)
    context |= {"add": add, "settings": settings, "umpire": umpire, "live": not doing}
    context |= {} if campaign.ended else link_to(request, invitation)
    return show(request, reading, "campaign/players.html", context, status=422 if doing else 200)


@transaction.atomic
def _save_settings(request: HttpRequest, campaign: Campaign, name: str, public: bool) -> None:
    create.change_settings(campaign.pk, name, public)
    messages.success(request, _("The settings are saved."))
    if schedule.replace_feed_if_gone_private(campaign):
        messages.info(request, _("The calendar has a new address. Members who use it must subscribe again."))


def _add(request: HttpRequest, reading: Reading, form: AddPlayerForm) -> Player | None:
    try:
        return roster.enlist(reading.campaign.pk, request.user.pk, **form.cleaned_data)
    except Refusal as refusal:
        add_refusal(form, refusal)
        return None


def _appoint(request: HttpRequest, reading: Reading, form: UmpireForm) -> bool:
    member = form.cleaned_data["username"]
    try:
        roster.set_umpire(reading.campaign.pk, request.user.pk, member, umpire=True)
    except Refusal as refusal:
        add_refusal(form, refusal)
        return False
    messages.success(request, _("%(name)s is an umpire.") % {"name": member.username})
    return True


def link_to(request: HttpRequest, invitation: Invitation) -> dict[str, Any]:
    return {"invitation": invitation, **address.to_pass_on(request, invitation.get_absolute_url())}


def replaced(request: HttpRequest) -> HttpResponse:
    messages.success(request, _("This is a new link. The old one no longer works."))
    return redirect(request.path)
