"""Finds out whether the disk is full."""

import errno
import tempfile
import time
from pathlib import Path

from django.conf import settings

from campaign.infra import database

PROBE_BYTES = 256 * 1024
"""This is more than a battle's result takes, with its journal."""
REMEMBERED_SECONDS = 60

_refused_until = 0.0


def is_the_cause_of(error: BaseException | None) -> bool:
    """Say whether this is how the system, SQLite or PostgreSQL reports a full disk."""
    cause = (error and error.__cause__) or error
    return (
        (isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT))
        or getattr(cause, "sqlite_errorname", "") == "SQLITE_FULL"
        or getattr(cause, "sqlstate", "") == "53100"
    )


def note_refusal() -> None:
    """Remember that a write has just failed for lack of room. PostgreSQL's disk can be seen in no other way."""
    global _refused_until
    _refused_until = time.monotonic() + REMEMBERED_SECONDS


def is_full() -> bool:
    """Try a small write, since a count of free bytes knows nothing of quotas."""
    folders = {settings.DATA_DIR}
    if file := database.sqlite_file():
        folders.add(Path(file).parent)
    elif time.monotonic() < _refused_until:
        return True
    try:
        for folder in folders:
            with tempfile.TemporaryFile(dir=folder) as probe:
                probe.write(bytes(PROBE_BYTES))
    except OSError:
        return True
    return False
