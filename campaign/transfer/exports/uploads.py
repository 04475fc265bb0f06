"""Taking an export from a member, and handing one to an umpire. Pages and the API share it."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from campaign.accounts.models import Member
from campaign.game import ledger, serialize
from campaign.game.reading import Reading
from campaign.models import Campaign, Pack
from campaign.transfer import scratch
from campaign.transfer.exports import contents, envelope, importing, upload_check, writing
from campaign.transfer.exports.envelope import ExportError
from scenarios.core.messages import Objection, Refusal
from scenarios.registry import SCENARIOS

MOST_BYTES = 200 * 2**20
LOCK_WAIT_SECONDS = 1

_one_at_a_time = threading.Lock()


def check_umpire(reading: Reading) -> None:
    if not reading.viewer.umpire:
        raise PermissionDenied(_("Only the umpire can export a campaign, since the file holds its secrets."))


def download(reading: Reading, member: Member) -> FileResponse:
    check_umpire(reading)
    campaign = reading.campaign
    if not campaign.ended:
        # With no idempotency key: the same key an hour later would fetch newer secrets, and tell nobody.
        ledger.submit(campaign.pk, member.pk, {"type": "look", "at": "export"})
    # Written out first, so that a slow connection keeps no transaction open. The reply closes it.
    file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115
    file.writelines(piece.encode() for piece in writing.export(campaign.pk))
    file.seek(0)
    # A slug is plain letters and digits whatever the name is, so it suits every header and file system.
    name = f"{campaign.slug}-{timezone.localdate(timezone=campaign.zone)}.maproom.json"
    response = FileResponse(file, as_attachment=True, filename=name, content_type="application/json")
    add_never_cache_headers(response)
    return response


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        text = _("An upload can be %(most)d MB at most. The site's owner can take any size with “maproom import”.")
        raise ExportError(text % {"most": MOST_BYTES // 2**20}, too_large=True)


def take(upload: "UploadedFile[bytes]", member: Member, key: str, *, same_people: bool = False) -> Campaign:
    check_size(upload.size or 0)
    with scratch.folder() as folder:
        path, checksum = Path(folder) / "campaign.json", sha256()
        with path.open("wb") as copy:
            for chunk in upload.chunks():
                copy.write(chunk)
                checksum.update(chunk)
        key = key and serialize.digest(json.dumps(["import", member.pk, key, checksum.hexdigest(), same_people]))
        # A glance that costs nothing, so that the wrong file is refused at once.
        with path.open("rb") as file:
            encoding = envelope.check_opening(file)
        with _import_lock():
            if key and (earlier := Campaign.objects.filter(key=key).first()):
                return earlier
            upload_check.check(path, known_packs(), any_pack=member.is_superuser, encoding=encoding)
            with path.open("rb") as file, contents.opened(file) as found:
                return importing.import_campaign(found, umpire=member, same_people=same_people, uploaded=True, key=key)


@contextmanager
def _import_lock() -> Iterator[None]:
    """Let in one upload at a time. A few at once would tie up every thread and the memory of several checks."""
    if not _one_at_a_time.acquire(timeout=LOCK_WAIT_SECONDS):
        text = _("A campaign is being imported just now. If it is yours, it will be on the front page in a moment.")
        raise Refusal(Objection("state", None, text))
    try:
        yield
    finally:
        _one_at_a_time.release()


def known_packs() -> set[str]:
    """Return the digests of the packs that are not checked again: the shipped ones, and those already stored."""
    shipped = (serialize.shipped_pack(scenario).model_dump_json() for scenario in SCENARIOS.values())
    return {*map(serialize.digest, shipped), *Pack.objects.values_list("digest", flat=True)}
