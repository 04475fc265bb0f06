"""Reports whether the database answers, whether anything can be stored, and whether a worker is keeping up."""

from django.db import DatabaseError
from django.db.models import Min
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.club.notices import tasks  # noqa: F401  Declares its jobs, which a web process needs only here.
from campaign.club.season import tasks as season_tasks  # noqa: F401
from campaign.infra import disk, jobs
from campaign.models import Campaign


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        starts = [Campaign.objects.aggregate(since=Min("owes_since"))["since"], *jobs.waiting_since()]
    except DatabaseError:
        return JsonResponse({"database": "down"}, status=503)
    since = min(filter(None, starts), default=None)
    age = round((timezone.now() - since).total_seconds(), 1) if since else 0
    report = {"database": "ok", "oldest_waiting_seconds": age}
    return JsonResponse(report | {"disk": "full"}, status=503) if disk.is_full() else JsonResponse(report)
