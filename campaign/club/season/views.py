"""The umpire's page for the season, and the pages on which a player says whether he is coming."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from campaign.club.nights import deadline_times, replies, schedule
from campaign.club.nights.schedule import ZonedNight
from campaign.club.season import duties, pairing, reply_links, settings
from campaign.club.season.forms import BeforeNightsForm, DeadlineForm, WhenForm, shown
from campaign.game.reading import Reading, read
from campaign.http.campaign_pages import campaign_view, show, status_of, umpire_only
from campaign.http.forms import add_refusal
from scenarios.core.i18n import plain
from scenarios.core.messages import Objection, Refusal
from scenarios.core.presentation import whole_number

ANSWERS = {"yes": True, "no": False}


@require_http_methods(["GET", "HEAD", "POST"])
@campaign_view
def season(request: HttpRequest, reading: Reading) -> HttpResponse:
    if umpire_only(reading).season is None:
        raise Http404
    campaign, doing = reading.campaign, request.POST.get("_do", "")
    deadline, has_nights = deadline_times.of(campaign), bool(schedule.still_to_end(campaign))
    rule = DeadlineForm(request.POST if doing == "set" else None, campaign, deadline, has_nights=has_nights)
    move = WhenForm(request.POST if doing == "move" else None, initial=shown(deadline), prefix="move")
    before = BeforeNightsForm(request.POST if doing == "before" else None, campaign)
    button = forms.Form({})
    writes: dict[str, tuple[forms.Form, Callable[[], None], str]] = {
        "set": (rule, lambda: rule.save(campaign.pk), _("The deadline is set.")),
        "move": (move, lambda: settings.change_deadline(campaign.pk, at=move.at, paused=False), _("It is moved.")),
        "pause": (button, lambda: settings.change_deadline(campaign.pk, paused=True), _("The deadline is paused.")),
        "resume": (button, lambda: settings.change_deadline(campaign.pk, paused=False), _("The deadline runs again.")),
        "seen": (button, lambda: settings.change_deadline(campaign.pk), _("Noted.")),
        "end": (button, lambda: settings.end_deadline(campaign.pk), _("There is no deadline now.")),
        "before": (before, lambda: settings.set_before_nights(campaign.pk, **before.cleaned_data), _("Saved.")),
    }
    if doing in writes:
        form, write, said = writes[doing]
        try:
            if form.is_valid():
                write()
                messages.success(request, said)
                return redirect("season", campaign.slug)
        except Refusal as refusal:
            add_refusal(form, Refusal(replace(x, field="day") if x.field == "at" else x for x in refusal.objections))
    context: dict[str, Any] = {"deadline": deadline, "rule": rule, "move": move, "before": before, "button": button}
    context |= {"has_nights": has_nights, "news": [each for each in duties.news(reading) if each.link == "season/"]}
    status = 422 if request.method == "POST" else 200
    return show(request, reading, "club/season/season.html", context, status=status)


def _reply(
    request: HttpRequest, reading: Reading, member_id: int | None, number: int, player: int | None = None
) -> tuple[Objection, ...]:
    """Record the posted reply, and return the objections to it."""
    if (coming := ANSWERS.get(request.POST.get("coming", ""))) is None:
        return (Objection("input", None, _("Say yes or no.")),)
    try:
        replies.give(reading.campaign.pk, member_id, number, coming=coming, player=player)
    except Refusal as refusal:
        return refusal.objections
    return ()


def about(reading: Reading, dated: ZonedNight) -> dict[str, Any]:
    """Return the context for a night's reply buttons."""
    said, player = replies.to(reading, dated), reading.viewer.player
    closed = replies.why_closed(dated, ended=reading.campaign.ended)
    at = None if closed or dated.night.paired else pairing.pairing_time(reading.campaign, dated)
    return {
        "dated": dated,
        "own": said.get(player or 0),
        "may_reply": player in reading.playing and not closed,
        "closed": closed,
        "coming": sum(said.values()),
        "pairing_at": at if at and timezone.now() < at else None,
    }


@require_http_methods(["GET", "HEAD", "POST"])
@campaign_view
def night_reply(request: HttpRequest, reading: Reading, number: int) -> HttpResponse:
    if reading.season is None or (dated := schedule.numbered(reading.campaign, number)) is None:
        raise Http404
    if reading.viewer.player is None:
        raise PermissionDenied(_("Only the campaign's own people can see who is coming."))
    player = whole_number(request.POST.get("player", ""))
    objections = _reply(request, reading, request.user.pk, number, player) if request.method == "POST" else ()
    if request.method == "POST" and not objections:
        if "front" not in request.POST:
            return redirect(request.path)
        said = (
            _("You are coming on %(when)s.")
            if request.POST["coming"] == "yes"
            else _("You are not coming on %(when)s.")
        )
        messages.success(request, said % {"when": duties.when(reading, dated.starts)})
        return redirect(reading.campaign)
    said_by, names = replies.to(reading, dated), reading.viewer.names
    people = [
        {"number": each, "name": names[each].name, "side": side, "coming": said_by.get(each)}
        for each, side in sorted(reading.playing.items(), key=lambda each: plain(names[each[0]].name))
    ]
    context = about(reading, dated) | {"people": people, "objections": objections, "live": not objections}
    return show(request, reading, "club/season/replies.html", context, status=status_of(objections))


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def reply_link(request: HttpRequest, key: str) -> HttpResponse:
    """Take a reply from whoever holds the link, with no login. A GET changes nothing, as link previews follow links."""
    if (found := reply_links.find(key)) is None:
        return render(request, "club/season/reply_link.html", status=404)
    member, night = found
    reading = read(night.campaign.slug, member)
    objections = _reply(request, reading, member.pk, night.number) if request.method == "POST" else ()
    if request.method == "POST" and not objections:
        return redirect(request.path)
    context = about(reading, ZonedNight(night, night.campaign.zone))
    context |= {"name": member.username, "played": night.campaign, "objections": objections}
    with timezone.override(night.campaign.zone):
        return render(request, "club/season/reply_link.html", context, status=status_of(objections))
