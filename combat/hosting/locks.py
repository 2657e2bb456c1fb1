"""Who may use the database. Every lock here ends with its process, however that ends.

Servers keep tables in memory, so none may run while the database is replaced or migrated.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from typing import Any

from django.db import Error as DatabaseError
from django.db import connection

from combat.hosting.trouble import Trouble

_TURN, _SERVING = 0x4B54_0001, 0x4B54_0002
"""PostgreSQL advisory locks, which are per database."""
_WATCH_SECONDS = 1

_postgresql: Any = connection


class Turn:
    """While a process has its turn, no other starts to serve, migrates or restores."""

    alone = True
    """Whether no server is running."""

    def must_be_alone(self, purpose: str) -> None:
        if not self.alone:
            raise Trouble(
                "Kampftisch is already running on this database. Nothing was changed.",
                hint=f"Stop all of its processes before you {purpose}.",
            )

    def serve(self) -> None:
        """Count as a running server from now on. On SQLite the turn simply goes on."""


def turn() -> AbstractContextManager[Turn]:
    return _sqlite_turn() if connection.vendor == "sqlite" else _postgresql_turn()


def direct_connection() -> Any:
    """To PostgreSQL, past the pool, which would hide why it cannot connect."""
    return _postgresql.Database.connect(**_postgresql.get_connection_params(), autocommit=True)


@contextmanager
def _sqlite_turn() -> Iterator[Turn]:
    name = connection.settings_dict["NAME"]
    # An empty SQLite file as the lock, since its locking works the same on every system.
    with (
        connection.wrap_database_errors,
        closing(sqlite3.connect(f"{name}.lock", timeout=2, isolation_level=None)) as lock,
    ):
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise Trouble(
                f"Kampftisch is already running on {name}.",
                hint="Stop it first. Several processes at once need PostgreSQL and Redis.",
            ) from None
        yield Turn()


class _OneOfSeveral(Turn):
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._session = direct_connection()
        self._session.execute("SELECT pg_advisory_lock(%s)", [_TURN])
        tried = self._session.execute("SELECT pg_try_advisory_xact_lock(%s)", [_SERVING])
        self.alone = bool(tried.fetchone()[0])

    def serve(self) -> None:
        self._register()
        self._session.execute("SELECT pg_advisory_unlock(%s)", [_TURN])
        threading.Thread(target=self._watch, name="lock", daemon=True).start()

    def end(self) -> None:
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
def _postgresql_turn() -> Iterator[Turn]:
    with connection.wrap_database_errors:
        held = _OneOfSeveral()
        try:
            yield held
        finally:
            held.end()
