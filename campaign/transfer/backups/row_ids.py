"""Keeps the ids of rows that a restore undid from going to new ones, which an old page or program could then change."""

from collections.abc import Mapping

from django.apps import apps
from django.db import connection
from django.db.models import AutoField


def last_given() -> dict[str, int]:
    """Return the last id that each table gave out, by the table's name. Its row may have been deleted since."""
    tables = [model._meta.db_table for model in apps.get_models() if isinstance(model._meta.pk, AutoField)]
    if connection.vendor == "sqlite":
        query = "SELECT seq FROM sqlite_sequence WHERE name = %s"
    else:
        query = (
            "SELECT last_value FROM pg_sequences "
            "WHERE format('%%I.%%I', schemaname, sequencename) = pg_get_serial_sequence(%s, 'id')"
        )
    found = {}
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(query, [table])
            found[table] = (cursor.fetchone() or [0])[0] or 0
    return found


def continue_after(given: Mapping[str, int]) -> None:
    """Make each table number its new rows after these ids, as well as after its own."""
    with connection.cursor() as cursor:
        for table, last in last_given().items():
            if given[table] <= last:
                continue
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, given[table]])
            else:
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, given[table]])
