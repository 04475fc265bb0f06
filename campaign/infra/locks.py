"""Provides locks between processes. Each goes with its process, however that ends, and leaves nothing to clear.

An empty SQLite database serves as a file lock that works on every system. PostgreSQL may be shared with other
machines, so there an advisory lock is taken as well.
"""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, Error, OperationalError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

AN_HOUR = 3600
RENEW_SECONDS = 1
LOCK_NOT_AVAILABLE = "55P03"

_shared_files: list[sqlite3.Connection] = []


class Taken(Exception):
    """Another process has the lock, and did not let go in time."""


@dataclass(frozen=True)
class Lock:
    file: str
    key: int

    @contextmanager
    def held(self, patience: float = AN_HOUR) -> Iterator[None]:
        """Hold the lock alone, or raise `Taken` after waiting for `patience` seconds."""
        with closing(self._open(patience)) as file:
            try:
                # With no journal nothing is written, so a full disk is no obstacle.
                file.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname == "SQLITE_BUSY":
                    raise Taken from None
                raise
            if connection.vendor == "postgresql":
                with self._held_in_postgres(patience):
                    yield
            else:
                yield

    def share_for_life(self) -> None:
        """Wait for whoever holds it alone, and then share it with other processes until this one ends."""
        _shared_files.append(file := self._open(AN_HOUR))
        file.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        if connection.vendor == "postgresql":
            own = connections.create_connection(DEFAULT_DB_ALIAS)
            own.inc_thread_sharing()
            self._share_in_postgres(own)
            threading.Thread(target=self._keep_sharing, args=[own], name=self.file, daemon=True).start()

    def _open(self, patience: float) -> sqlite3.Connection:
        return sqlite3.connect(settings.DATA_DIR / self.file, timeout=patience, isolation_level=None)

    @contextmanager
    def _held_in_postgres(self, patience: float) -> Iterator[None]:
        try:
            # The lock outlasts this transaction, and the time limit does not. A limit of 0 would mean none.
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SELECT set_config('lock_timeout', %s, true)", [f"{int(patience * 1000) + 1}ms"])
                cursor.execute("SELECT pg_advisory_lock(%s)", [self.key])
        except OperationalError as error:
            if getattr(error.__cause__, "sqlstate", "") == LOCK_NOT_AVAILABLE:
                raise Taken from None
            raise
        try:
            yield
        finally:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [self.key])

    def _keep_sharing(self, own: BaseDatabaseWrapper) -> None:
        """Take the lock again whenever the connection is lost, as it is when PostgreSQL restarts."""
        while True:
            time.sleep(RENEW_SECONDS)
            if own.connection is None or not own.is_usable():
                self._share_in_postgres(own)

    def _share_in_postgres(self, own: BaseDatabaseWrapper) -> None:
        own.close()
        try:
            with own.cursor() as cursor:
                cursor.execute("SET lock_timeout = 0")
                cursor.execute("SELECT pg_advisory_lock_shared(%s)", [self.key])
        except Error:
            own.close()


# Whoever takes several takes them in this order.
RUNNING = Lock("running.lock", int.from_bytes(b"maproomR"))
"""Every server and worker shares it, and a restore holds it alone."""
MIGRATION = Lock("migration.lock", int.from_bytes(b"maproom"))
BACKUP = Lock("backup.lock", int.from_bytes(b"maproomB"))
