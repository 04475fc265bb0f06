"""The owner's page of backups."""

import logging
from itertools import takewhile

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from campaign.http.access import member_of, owners_only
from campaign.infra import locks
from campaign.transfer.backups import automatic, campaigns, folder, pruning, trouble
from campaign.transfer.backups.folder import Kind

logger = logging.getLogger(__name__)

owners = owners_only(gettext_lazy("Only the site's owner can see its backups."))
LABELS = {
    Kind.DAILY: gettext_lazy("Daily"),
    Kind.DAMAGED: gettext_lazy("Daily, with a damaged campaign"),
    Kind.REQUESTED: gettext_lazy("Asked for"),
    Kind.BEFORE_UPGRADE: gettext_lazy("Before an upgrade"),
    Kind.BEFORE_RESTORE: gettext_lazy("Before a restore"),
}


@owners
def backups(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _back_up(request)
        return redirect("backups")
    found = folder.listed()
    # The older ones are of a site that was then replaced.
    since_restore = list(takewhile(lambda each: each.kind != Kind.BEFORE_RESTORE, found))
    context = {
        "backups": [(each, LABELS[each.kind]) for each in found],
        # The first is made before the owner has an account, and is not worth offering.
        "latest": next((each for each in since_restore if each.manifest and each.manifest.members), None),
        "restored": since_restore != found,
        "trouble": trouble.for_owner(member_of(request).date_joined),
        "kept": {"days": pruning.DAYS, "months": pruning.MONTHS, "others": pruning.OTHERS},
    }
    return render(request, "transfer/backups.html", context)


def _back_up(request: HttpRequest) -> None:
    try:
        automatic.back_up_now()
    except locks.Taken:
        messages.info(request, _("A backup is being made already. Reload this page in a minute."))
    except Exception:
        # The page gives the cause.
        logger.exception("The backup that an owner asked for failed.")
    else:
        messages.success(request, _("The backup is made."))


@require_POST
@owners
def download(request: HttpRequest, name: str) -> HttpResponse:
    try:
        path = next(each.path for each in folder.listed() if each.name == name)
        campaigns.note_download(member_of(request))
        file = path.open("rb")
    except (StopIteration, FileNotFoundError):
        raise Http404 from None
    response = FileResponse(file, as_attachment=True, filename=f"maproom-{name}.zip", content_type="application/zip")
    response.block_size = 2**16
    return response  # type: ignore[return-value]
