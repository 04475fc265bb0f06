"""Getting the database ready, for commands that may be the first to run on a site."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

MIGRATION_LOCK = int.from_bytes(b"maproom")


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def migrate(*, may_create: bool = True) -> None:
    """A command that only reads may not create a site: in the wrong folder, it would report on an empty one."""
    try:
        with _one_at_a_time():
            if not (may_create or MigrationRecorder(connection).applied_migrations()):
                raise CommandError("There is no site here. Check MAPROOM_DATA and DATABASE_URL.")
            _refuse_newer_tables()
            _refuse_other_encodings()
            if not is_migrated():
                call_command("migrate", interactive=False, verbosity=0)
    except (OperationalError, sqlite3.OperationalError) as error:
        raise CommandError(f"Cannot use the database ({error}). Check DATABASE_URL and MAPROOM_DATA.") from error


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Either lock goes with the process that holds it, however that ends."""
    if connection.vendor == "sqlite":
        # A second, empty database serves as a file lock that works on every system.
        with closing(sqlite3.connect(settings.DATA_DIR / "migration.lock", timeout=3600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
        return
    with connection.cursor() as cursor:
        # Another process may take long to migrate, or a backup to let go of a table.
        cursor.execute("SET lock_timeout = 0")
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
            cursor.execute("RESET lock_timeout")


def _refuse_newer_tables() -> None:
    loader = MigrationExecutor(connection).loader
    if unknown := sorted(loader.applied_migrations.keys() - loader.disk_migrations.keys()):
        raise CommandError(
            f"A newer Map Room has changed this database ({'.'.join(unknown[0])}). Install that version again, "
            "or restore a backup from before the upgrade into an empty database."
        )


def _refuse_other_encodings() -> None:
    """LATIN1 cannot hold Łódź, and SQL_ASCII measures a name in bytes. Either would fail in the middle of a game."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SHOW server_encoding")
            (encoding,) = cursor.fetchone()
        if encoding != "UTF8":
            raise CommandError(
                f"The database's encoding is {encoding}, and Map Room needs UTF8. "
                "Make one with: createdb --encoding UTF8 --locale C --template template0 NAME"
            )


def disconnect() -> None:
    """Call before forking: a child would share the socket."""
    connection.close()
