"""Dumps and loads every app's tables, as some set of migrations left them, in a form that suits any database."""

import json
from base64 import b64encode
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import islice
from typing import Any
from uuid import UUID

from django.core.management.color import no_style
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.utils.duration import duration_iso_string

from campaign.transfer.backups.archive import Migration

ROWS_AT_A_TIME = 200


def unknown(migrations: Iterable[Migration]) -> list[str]:
    known = MigrationLoader(None).graph.nodes
    return sorted(".".join(each) for each in migrations if each not in known)


def as_of(migrations: Collection[Migration]) -> dict[str, type[models.Model]]:
    """Return the models as these migrations left them, by label, with the tables behind many-to-many fields."""
    apps = MigrationLoader(None).project_state(list(migrations)).apps
    found = apps.get_models(include_auto_created=True)
    return {model._meta.label_lower: model for model in found if model._meta.managed and not model._meta.proxy}


def columns(model: type[models.Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.local_concrete_fields}


def dump(model: type[models.Model]) -> Iterator[bytes]:
    rows = model._base_manager.order_by("pk").values_list(*columns(model))
    for row in rows.iterator(ROWS_AT_A_TIME):
        yield json.dumps(row, default=_as_text, separators=(",", ":")).encode() + b"\n"


def load(model: type[models.Model], names: Sequence[str], lines: Iterator[bytes]) -> int:
    """Insert rows and return their count. It uses SQL, since saving would give each `auto_now` field today's date."""
    fields, quote = [columns(model)[name] for name in names], connection.ops.quote_name
    into = f"{quote(model._meta.db_table)} ({', '.join(quote(field.column) for field in fields)})"
    statement = f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(fields))})"
    count = 0
    with connection.cursor() as cursor:
        while batch := [_values(fields, line) for line in islice(lines, ROWS_AT_A_TIME)]:
            cursor.executemany(statement, batch)
            count += len(batch)
    return count


def continue_ids(filled: Sequence[type[models.Model]]) -> None:
    """Reset the id sequences, so that new rows are numbered after those that were inserted with their own ids."""
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), filled):
            cursor.execute(statement)


def replace_rows(model: type[models.Model], rows: Iterable[Any]) -> None:
    """Fill a table with these rows. Any row that referred to an old one is deleted with it."""
    model._base_manager.all().delete()
    model._base_manager.bulk_create(rows)
    continue_ids([model])


def add_rows(model: type[models.Model], rows: Iterable[Any]) -> None:
    """Add these rows under new ids, leaving out any whose unique value the table has already."""
    added = list(rows)
    if model._meta.auto_field:
        for row in added:
            row.pk = None
    model._base_manager.bulk_create(added, ignore_conflicts=True)


def _values(fields: Sequence[Any], line: bytes) -> list[Any]:
    pairs = zip(fields, json.loads(line), strict=True)
    return [field.get_db_prep_save(field.to_python(value), connection) for field, value in pairs]


def _as_text(value: object) -> str:
    """Encode a value as its field's `to_python` reads it. Django's own encoder would drop the microseconds."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case Decimal() | UUID():
            return str(value)
        case bytes() | memoryview():
            return b64encode(value).decode()
    raise TypeError(f"A backup has no spelling for {type(value).__name__}.")
