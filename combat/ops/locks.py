"""Who may use the database. Every lock here ends with its process, however that ends.

Servers keep tables in memory, so none may run while the database is replaced or migrated.
"""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

import filelock
from django.db import Error as DatabaseError
from django.db import connection

from combat.errors import CommandFailed

# PostgreSQL's advisory locks. One process at a time holds the first; servers share the second.
_STARTING = 0x4B54_0001
_SERVING = 0x4B54_0002

_WATCH_SECONDS = 1
"""For about so long after a restart of PostgreSQL, a running server is not seen as one."""

_postgresql: Any = connection


class StartupLock:
    """While one process holds this, no other starts to serve, migrates or restores."""

    alone = True
    """Whether no server is running."""

    def require_alone(self, purpose: str) -> None:
        if not self.alone:
            raise CommandFailed(
                "Kampftisch is already running on this database. Nothing was changed.",
                hint=f"Stop all of its processes before you {purpose}.",
            )

    def start_serving(self) -> None:
        """Count as a running server from now on. On SQLite, that means keeping the lock."""


def startup_lock() -> AbstractContextManager[StartupLock]:
    if connection.vendor == "sqlite":
        return _sqlite_lock()
    return _postgresql_lock()


def direct_connection() -> Any:
    """To PostgreSQL, past the pool, which would hide why it cannot connect."""
    return _postgresql.Database.connect(**_postgresql.get_connection_params(), autocommit=True)


@contextmanager
def _sqlite_lock() -> Iterator[StartupLock]:
    name = connection.settings_dict["NAME"]
    with connection.wrap_database_errors:
        try:
            # Every release locks this file in SQLite's way, which a plain `FileLock` does not see.
            held = filelock.ReadWriteLock(f"{name}.lock").acquire_write(timeout=2)
        except filelock.Timeout:
            raise CommandFailed(
                f"Kampftisch is already running on {name}.",
                hint="Stop it first. Several processes at once need PostgreSQL and Redis.",
            ) from None
        with held:
            yield StartupLock()


class _PostgreSQLLock(StartupLock):
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._session = direct_connection()
        self._session.execute("SELECT pg_advisory_lock(%s)", [_STARTING])
        tried = self._session.execute("SELECT pg_try_advisory_xact_lock(%s)", [_SERVING])
        self.alone = bool(tried.fetchone()[0])

    def start_serving(self) -> None:
        self._register()
        self._session.execute("SELECT pg_advisory_unlock(%s)", [_STARTING])
        threading.Thread(target=self._watch, name="lock", daemon=True).start()

    def release(self) -> None:
        self._stopping.set()
        self._session.close()

    def _register(self) -> None:
        self._session.execute("SELECT pg_advisory_lock_shared(%s)", [_SERVING])

    def _watch(self) -> None:
        """A restart of PostgreSQL ends the lock, and every connection in the pool."""
        while not self._stopping.wait(_WATCH_SECONDS):
            with suppress(DatabaseError), connection.wrap_database_errors:
                if self._session.closed:
                    self._session = direct_connection()
                    self._register()
                    # Else requests would find the dead ones one by one, with a pause after each.
                    _postgresql.pool.check()
                self._session.execute("SELECT 1")


@contextmanager
def _postgresql_lock() -> Iterator[StartupLock]:
    with connection.wrap_database_errors:
        held = _PostgreSQLLock()
        try:
            yield held
        finally:
            held.release()
