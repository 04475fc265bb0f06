"""The front page."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.accounts.models import Member
from campaign.club import deletion
from campaign.club.notices import reminders
from campaign.game.reading import Reading, read, visible_to
from campaign.models import Campaign

MOST_LISTED = 30


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user, visible = request.user, visible_to(request.user).order_by("-pk")
    running = visible.filter(ended=False)
    own = running.filter(players__member=user.pk or 0, players__accepted=True)
    offered = running.filter(players__member=user.pk or 0, players__accepted=False)
    others = running.exclude(players__member=user.pk or 0).exclude(Campaign.SAMPLES)

    def readings(campaigns: QuerySet[Campaign]) -> list[Reading]:
        return [read(slug, user) for slug in campaigns.values_list("slug", flat=True)[:MOST_LISTED]]

    deleted = deletion.recoverable(user) if isinstance(user, Member) else ()
    context = {
        "own": sorted(readings(own), key=lambda each: not reminders.of(each)),
        "offered": readings(offered),
        "others": readings(others),
        "ended": visible.filter(ended=True).exclude(Campaign.SAMPLES).values("slug", "name", "pack_name"),
        "deleted": [(each, deletion.kept_until(each)) for each in deleted],
    }
    return render(request, "home.html", context)
