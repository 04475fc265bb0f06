"""Chooses the automatic backups to keep. Each kind has its own allowance, so a run of one pushes out no other."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from datetime import datetime

from campaign.transfer.backups.folder import Backup, Kind

DAYS = 7
MONTHS = 4
OTHERS = 3


def surplus(backups: Sequence[Backup], now: datetime) -> list[Backup]:
    """Return the backups to delete, of some that are given newest first.

    One that cannot be read, or that a wrong clock has dated ahead, neither takes another's place nor is deleted.
    """
    judged = [each for each in backups if each.made <= now and each.manifest]
    kept = {each for kind in Kind for each in _kept(kind, [each for each in judged if each.kind == kind])}
    if sound := [each for each in judged if each.kind != Kind.DAMAGED]:
        # However long a site runs on after it was emptied, its last full backup stays.
        kept.add(max(sound, key=_fullness))
    return [each for each in judged if each not in kept]


def _kept(kind: Kind, backups: Sequence[Backup]) -> Iterator[Backup]:
    if kind in (Kind.DAILY, Kind.DAMAGED):
        yield from backups[:DAYS]
        for month in _groups(backups, lambda each: (each.made.year, each.made.month))[:MONTHS]:
            # A site's very first backup is made before it has an owner.
            yield next((each for each in reversed(month) if each.manifest and each.manifest.members), month[-1])
    elif kind == Kind.BEFORE_UPGRADE:
        # An upgrade that fails is tried again at every restart, and must not push out the backup from before it.
        yield from (group[0] for group in _groups(backups, _tables)[:OTHERS])
    else:
        yield from backups[:OTHERS]
        # Of several restores in one sitting, only the first replaced the real site.
        yield from (group[-1] for group in _groups(backups, lambda each: each.made.date())[:OTHERS])


def _groups(backups: Sequence[Backup], key: Callable[[Backup], Hashable]) -> list[list[Backup]]:
    groups: dict[Hashable, list[Backup]] = {}
    for each in backups:
        groups.setdefault(key(each), []).append(each)
    return list(groups.values())


def _fullness(backup: Backup) -> tuple[int, int]:
    return (backup.manifest.entries, backup.manifest.members) if backup.manifest else (0, 0)


def _tables(backup: Backup) -> Hashable:
    return frozenset(backup.manifest.migrations if backup.manifest else ())
