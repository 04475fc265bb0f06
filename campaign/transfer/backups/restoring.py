"""Puts a backup in place of whatever is here, in one transaction."""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DatabaseError, DataError, IntegrityError, OperationalError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from campaign.accounts.models import Member
from campaign.club import deletion
from campaign.infra import database, locks
from campaign.models import Campaign
from campaign.transfer import scratch
from campaign.transfer.backups import access, archive, automatic, campaigns, deliveries, displaced, row_ids, tables
from campaign.transfer.backups.archive import BackupError, Manifest, Migration, damaged
from campaign.transfer.backups.present import ReplacedSite

RUNNING_PATIENCE = 3
"""The seconds to wait for a server that has just been stopped to go."""
EMPTY_DATABASE = (
    "To go on without it, restore into an empty database: move maproom.sqlite3 away, or change DATABASE_URL."
)


@dataclass
class Restored:
    manifest: Manifest
    replaced: Path | None
    """The backup of the site that was here."""
    revived: access.Revived | None = None
    """What came back. It is None if no site was replaced, or the backup is of another site or of a later day."""
    unreadable: list[str] = field(default_factory=list)
    """The slugs of the campaigns whose dispatches could not be told."""
    paused: list[str] = field(default_factory=list)
    """The slugs of the campaigns whose deadline has passed."""


def restore(file: IO[bytes], *, overwrite: bool) -> Restored:
    with archive.opened(file) as zipped:
        manifest = archive.read_manifest(zipped)
        if newer := tables.unknown(manifest.migrations):
            raise BackupError(f"The backup is from a newer Map Room, which has the migration {newer[0]}. Upgrade.")
        with _exclusive_locks():
            done = Restored(manifest, _back_up_what_is_here(overwrite=overwrite))
            _put_in_place(zipped, done)
    return done


@contextmanager
def _exclusive_locks() -> Iterator[None]:
    with ExitStack() as stack:
        try:
            stack.enter_context(locks.RUNNING.held(RUNNING_PATIENCE))
        except locks.Taken:
            raise BackupError(
                "A server, a worker or another restore is running on this site, here or on a machine that shares its "
                "database. Stop every one of them first."
            ) from None
        stack.enter_context(locks.MIGRATION.held())
        yield


def _back_up_what_is_here(*, overwrite: bool) -> Path | None:
    try:
        database.leave_wal()
        if not _holds_a_site():
            return None
        if overwrite:
            return automatic.back_up_before_restoring()
    except (OperationalError, locks.Taken):
        raise
    except (BackupError, DatabaseError) as error:
        cause = str(error).strip().rstrip(".")
        raise BackupError(f"The site that is here could not be backed up first: {cause}. {EMPTY_DATABASE}") from None
    raise BackupError("There is a site here already. To replace all of it, add --overwrite.")


def _put_in_place(zipped: ZipFile, done: Restored) -> None:
    root, uploads = Path(settings.MEDIA_ROOT), done.manifest.uploads
    root.mkdir(parents=True, exist_ok=True)
    new_key = settings.DATA_DIR / ".secret_key.restored"
    # Under the uploads, so that moving a file into place never crosses from one disk to another.
    with scratch.folder(root) as folder:
        staged = Path(folder)
        # Until the commit, files are only added. The old site is then whole, however the work is cut short.
        with ExitStack() as undo:
            with connection.constraint_checks_disabled(), transaction.atomic():
                record = _replace_tables(zipped, done)
                for name in uploads:
                    _unpack(zipped, archive.upload_path(name), staged / name)
                    if not (root / name).exists():
                        _move(staged / name, root / name)
                        undo.callback((root / name).unlink)
                _unpack(zipped, archive.SECRET_KEY, new_key)
                undo.callback(new_key.unlink)
                # If it outlived the commit, it could pass off a later revocation as the work of a restore.
                displaced.path().unlink(missing_ok=True)
            undo.pop_all()
        if done.revived:
            # The logins that were kept are signed with the present key.
            new_key.unlink()
        else:
            new_key.replace(settings.DATA_DIR / "secret_key")
        for name in uploads:
            if (staged / name).exists():
                _move(staged / name, root / name)
    # With no database there was no backup, and the uploads that are here may be all that is left of a site.
    if done.replaced:
        _remove_other_uploads(root, set(uploads))
    if record:
        # The restore is done, and a full disk must not say otherwise.
        with suppress(OSError):
            displaced.path().write_text(record.model_dump_json(), encoding="utf-8")


def _replace_tables(zipped: ZipFile, done: Restored) -> displaced.Displaced | None:
    """Fill the tables from the backup. If the site that was here follows from it, return what has been displaced."""
    before, record, earlier = None, None, displaced.Displaced.read()
    if done.replaced:
        _migrate_to_latest()
        before, granted, ids = ReplacedSite.read(), displaced.grants(), row_ids.last_given()
    _load(zipped, done.manifest)
    if before and before.follows_backup(zipped.read(archive.SECRET_KEY).decode(errors="replace"), earlier.at):
        returning = displaced.Returning(earlier.owed(granted))
        done.revived = access.keep_as_it_was(before, returning)
        deliveries.keep_as_they_were(before, returning)
        record = earlier.after_restoring_over(granted, returning)
    if before:
        campaigns.retire_night_numbers(before)
        campaigns.revise_dates(before)
        row_ids.continue_after(ids)
    deliveries.forget_announcements()
    deletion.keep_afresh()
    done.unreadable = campaigns.resume(done.manifest.made, before)
    done.paused = campaigns.with_missed_deadlines()
    return record


def _holds_a_site() -> bool:
    """Return whether the database has any member or campaign. One that has only been started has nothing to lose."""
    present = {Member._meta.db_table, Campaign._meta.db_table} & set(connection.introspection.table_names())
    with connection.cursor() as cursor:
        for table in present:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def _load(zipped: ZipFile, manifest: Manifest) -> None:
    """Build the tables as they were, fill them, and let the migrations bring them up to date."""
    then = tables.as_of(manifest.migrations)
    shapes = {label: set(tables.columns(model)) for label, model in then.items()}
    saved = {label: set(table.columns) for label, table in manifest.tables.items()}
    if odd := [label for label in shapes | saved if shapes.get(label) != saved.get(label)]:
        raise damaged(f"the table {odd[0]} is not as the migrations that it names would make it")
    _drop_tables()
    _migrate_to(manifest.migrations)
    with connection.cursor() as cursor:
        for label, model in then.items():
            # A migration may have put rows here, and the backup has those too.
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
            _fill(zipped, label, model, manifest.tables[label])
        with _reporting_damage("a table"):
            connection.check_constraints()
    tables.continue_ids(list(then.values()))
    _migrate_to_latest()


def _fill(zipped: ZipFile, label: str, model: type[models.Model], table: archive.TableSummary) -> None:
    with zipped.open(archive.table_path(label)) as lines, _reporting_damage(label):
        count = tables.load(model, table.columns, lines)
    if count != table.rows:
        raise damaged(f"{label} has {count} rows, where {table.rows} were saved")


@contextmanager
def _reporting_damage(table: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, ValidationError, DataError, IntegrityError) as error:
        raise damaged(f"{table} has a row that cannot be stored ({str(error).strip()})") from None


def _drop_tables() -> None:
    """Drop our tables and no others. Matching by prefix also finds those that a newer release has left."""
    recorded = (app for app, _name in MigrationRecorder(connection).applied_migrations())
    prefixes = tuple(f"{app}_" for app in {"django", *recorded})
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table.startswith(prefixes):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")


def _migrate_to_latest() -> None:
    _migrate_to(MigrationExecutor(connection).loader.graph.leaf_nodes())


def _migrate_to(targets: Collection[Migration]) -> None:
    def settle(event: str, *details: object) -> None:
        # One transaction holds them all, and PostgreSQL will not alter a table that has deferred checks to make.
        if event == "apply_success":
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    graph, applied = executor.loader.graph, executor.loader.applied_migrations
    steps = dict.fromkeys(step for target in targets for step in graph.forwards_plan(target))
    executor.migrate(list(targets), plan=[(graph.nodes[step], False) for step in steps if step not in applied])


def _unpack(zipped: ZipFile, name: str, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600)
    with zipped.open(name) as source, path.open("wb") as copy:
        shutil.copyfileobj(source, copy)
        copy.flush()
        os.fsync(copy.fileno())


def _move(source: Path, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    source.replace(path)


def _remove_other_uploads(root: Path, wanted: Collection[str]) -> None:
    for path in list(root.rglob("*")):
        if path.is_file() and path.relative_to(root).as_posix() not in wanted:
            path.unlink()
