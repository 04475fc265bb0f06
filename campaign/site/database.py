"""Getting the database ready, for commands that may be the first to run on a site."""

from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def migrate() -> None:
    try:
        if not is_migrated():
            call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"Cannot use the database ({error}). Check DATABASE_URL and MAPROOM_DATA.") from error


def disconnect() -> None:
    """Call before forking: a child would share the sockets, and not inherit the pool's threads."""
    connection.close()
    if hasattr(connection, "close_pool"):
        connection.close_pool()
