"""The wall display. Whoever is logged in at the projector, it shows what an onlooker may see."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.club.nights import deadline_times, schedule, wall_address
from campaign.club.nights.desk import club_night
from campaign.files import map_pictures
from campaign.game import invitations, map_cache, serialize
from campaign.game.reading import Reading, read_invited
from campaign.http import address
from campaign.http.campaign_pages import campaign_view, show
from campaign.models import Invitation

HEADLINES = 6


@require_safe
@campaign_view
def wall(request: HttpRequest, reading: Reading) -> HttpResponse:
    keyed = wall_address.path_for(request, reading) if reading.viewer.umpire else ""
    return _wall(request, reading, keyed, reading.campaign.get_absolute_url())


@require_safe
@never_cache
def keyed_wall(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    reading = wall_address.reading_for(slug, key)
    with timezone.override(reading.campaign.zone):
        return _wall(request, reading, request.path, request.path)


def _wall(request: HttpRequest, reading: Reading, keyed: str, map_root: str) -> HttpResponse:
    """Show the wall. `keyed` is its path that needs no login, and `map_root` is where the map's picture is found."""
    public, invitation = read_invited(reading.campaign), _invitation(request, reading)
    night = club_night(public)
    context = {
        **night.wall(public.state, public.viewer),
        "panel": night.wall_template,
        "news": public.history.lines(news=public.scenario.theatre is not None, most=HEADLINES),
        "may_invite": _may_invite(reading),
        **address.to_pass_on(request, invitation.get_absolute_url() if invitation else None),
        "later_night": schedule.next_to_begin(public.campaign),
        "deadline": deadline_times.of(public.campaign),
        "tag": _tag(public, invitation),
        "map_root": map_root,
    }
    response = show(request, public, "club/nights/wall.html", context)
    # Not a redirect, which the content security policy would stop after the form that logs him out.
    if keyed and (origin := wall_address.better_origin(request)):
        response["Refresh"] = f"0; url={origin}{keyed}{'?join=1' if invitation else ''}"
    return response


@require_safe
@campaign_view
def tag(request: HttpRequest, reading: Reading) -> HttpResponse:
    return _tag_reply(request, reading)


@require_safe
@never_cache
def keyed_tag(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    return _tag_reply(request, wall_address.reading_for(slug, key))


@require_safe
def keyed_picture(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    map_id = wall_address.reading_for(slug, key).map_id
    return map_pictures.reply(request, map_cache.layout(map_id).picture)


def _tag_reply(request: HttpRequest, reading: Reading) -> HttpResponse:
    """Reply with an onlooker's tag, or the wall would blink whenever the viewer was told a secret."""
    return HttpResponse(_tag(read_invited(reading.campaign), _invitation(request, reading)), content_type="text/plain")


def _tag(public: Reading, invitation: Invitation | None) -> str:
    night = schedule.next_to_begin(public.campaign)
    return serialize.digest(f"{public.tag} {invitation and invitation.code} {night and night.starts}")[:32]


def _may_invite(reading: Reading) -> bool:
    return reading.viewer.umpire and not reading.campaign.ended


def _invitation(request: HttpRequest, reading: Reading) -> Invitation | None:
    if not (request.GET.get("join") and _may_invite(reading)):
        return None
    # Looked for first, since making one takes the campaign's lock and the wall asks every few seconds.
    standing = reading.campaign.invitations.filter(player=None, expires__gt=timezone.now()).first()
    return standing or invitations.link(reading.campaign.pk)
