"""Checking a member's upload in a confined process with no database, before the site itself reads it.

The rules trust their own events, so a made-up ledger can do anything that a slip in code can: raise, loop, or ask
for a list of a billion things. No list of checks would stay complete. A process with little memory and time does.
"""

import gc
import json
import logging
import sys
from collections.abc import Collection
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from campaign.infra import subprocesses
from campaign.transfer.exports import dry_run, folding, reader
from campaign.transfer.exports.envelope import ExportError, damaged
from campaign.transfer.exports.records import CampaignRecord
from scenarios.core.i18n import _  # noqa: PLC2701
from scenarios.core.model import Model
from scenarios.registry import SCENARIOS

logger = logging.getLogger(__name__)

MOST_MEGABYTES = 350
MOST_PROCESSOR_SECONDS = 120
DEADLINE_SECONDS = 600
MOST_PHOTOS = 10_000
"""Each is stored while the import holds the database. No upload has room for this many real ones."""
REFUSED = 3
"""The exit status with which the cause is on standard output."""


def check(file: Path, known_packs: Collection[str], *, any_pack: bool, encoding: str = "") -> None:
    """Raise `ExportError` unless the file makes a game that can be shown.

    Its pack must have one of the known digests or pass its scenario's checks. `any_pack` also lets in the pack of a
    scenario that has no checks. Naming the `encoding` saves the 26 MB that it takes to detect one.
    """
    given = json.dumps([str(file), list(known_packs), any_pack, encoding])
    try:
        done = subprocesses.run(__name__, seconds=DEADLINE_SECONDS, given=given, statuses=(0, REFUSED))
    except subprocesses.Interrupted as error:
        logger.warning("The check of an upload did not finish. %s", error)
        text = _(
            "The campaign takes more memory or time than an upload may. The site's owner can try “maproom import”."
        )
        raise ExportError(text, too_large=True) from None
    if done.returncode == REFUSED:
        raise ExportError(done.stdout.strip())


def main() -> None:
    subprocesses.confine(processor_seconds=MOST_PROCESSOR_SECONDS, megabytes=MOST_MEGABYTES)
    # The rules make immutable records, which form no cycles, so the collector would spend a tenth of the time in vain.
    gc.disable()
    file, known_packs, any_pack, encoding = json.load(sys.stdin)
    try:
        check_here(Path(file), known_packs, any_pack=any_pack, encoding=encoding)
    except ExportError as error:
        print(error)
        sys.exit(REFUSED)


def check_here(file: Path, known_packs: Collection[str], *, any_pack: bool, encoding: str = "") -> None:
    """Do the work of `check` in this process, with no limit on time or memory."""
    try:
        with file.open("rb") as source:
            records = reader.read(source, lambda photo, position: None, encoding)
        if len(records["photo"]) > MOST_PHOTOS:
            raise ExportError(_("It has more photos than an upload may. The site's owner can try “maproom import”."))
        dry_run.run(records, _checked_pack(records["campaign"][0], known_packs, any_pack=any_pack))
    except (ExportError, MemoryError):
        raise
    except Exception as error:
        raise damaged(_("its entries make a game that cannot be shown")) from error


def _checked_pack(record: CampaignRecord, known_packs: Collection[str], *, any_pack: bool) -> Model:
    # A stored pack only names its picture. The import decodes that in a confined process of its own.
    # It goes from the record itself, since `pack_pictures.with_picture` would leave it in memory there.
    with suppress(LookupError, TypeError):
        record.pack["backdrop"]["picture"]["data"] = None
    pack = folding.parse_pack(record)
    if sha256(pack.model_dump_json().encode()).hexdigest() not in known_packs:
        folding.check_pack(record, pack)
        if not SCENARIOS[record.scenario].admit_pack and not any_pack:
            raise ExportError(
                _("Its maps and tables are not those of this site's release. Only the site's owner can import it.")
            )
    return pack
