"""Backups. Each is one SQLite file, whichever database it came from or goes to."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite

from combat.errors import CommandFailed
from combat.ops import schema, temporary_folders
from combat.ops.schema import Schema

_ALIAS = "backup"
_BATCH = 200
_SQLITE_HEADER = b"SQLite format 3\0"
_WRITE_FAILURES = {
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR_FSYNC,
    sqlite3.SQLITE_IOERR_WRITE,
}


class CannotWrite(CommandFailed):
    """The fault is with the place that a copy goes to, and not with the database."""

    def __init__(self, place: Path, reason: object) -> None:
        super().__init__(
            f"{place} cannot be written: {reason}.",
            hint="Is that disk full, or not yours to write to? Nothing was changed.",
        )


def write(target: Path) -> None:
    """The database at one moment. The file appears whole or not at all."""
    connection.ensure_connection()
    with draft_of(target) as draft:
        if connection.vendor == "sqlite":
            with connection.wrap_database_errors, closing(sqlite3.connect(draft)) as copy:
                connection.connection.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
        else:
            with transaction.atomic(), connection.cursor() as cursor, opened(draft) as file:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                source = Schema(connections[DEFAULT_DB_ALIAS])
                schema.migrate(file, source.applied[-1])
                copy_rows(source, file)
        verify(draft, "The copy of the database")


def query(file: Path, statement: str, *values: object) -> list[sqlite3.Row]:
    """Reads a database file, and changes nothing. One that cannot answer has no such rows."""
    try:
        with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as database:
            database.row_factory = sqlite3.Row
            return database.execute(statement, values).fetchall()
    except sqlite3.DatabaseError:
        return []


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def copy_rows(source: Schema, target: BaseDatabaseWrapper) -> None:
    """In one transaction, since references are checked only at its end."""
    with transaction.atomic(target.alias):
        for model in source.models():
            rows = model._base_manager.using(source.database.alias).iterator(_BATCH)
            while batch := list(islice(rows, _BATCH)):
                model._base_manager.using(target.alias).bulk_create(batch)


def verify(path: Path, called: str) -> None:
    try:
        with closing(sqlite3.connect(path)) as file:
            (finding,) = file.execute("PRAGMA integrity_check").fetchone()
            if file.execute("PRAGMA foreign_key_check").fetchone():
                finding = "rows refer to others that are missing"
    except sqlite3.DatabaseError as error:
        finding = str(error)
    if finding != "ok":
        raise CommandFailed(
            f"{called} is damaged, or not a backup ({finding}). Nothing was changed."
        )


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """A temporary file that replaces the target in one move, once it is safely on the disk."""
    with writing_to(target), temporary_folders.inside(target.parent) as aside:
        draft = aside / target.name
        yield draft
        draft.chmod(0o600)
        with draft.open("r+b") as file:
            os.fsync(file)
        draft.replace(target)


@contextmanager
def writing_to(place: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotWrite(place, error.strerror) from None
    except (DatabaseError, sqlite3.Error) as error:
        # Django wraps SQLite's own error, and sometimes twice.
        cause: BaseException | None = error
        while cause and not isinstance(cause, sqlite3.Error):
            cause = cause.__context__
        if getattr(cause, "sqlite_errorcode", None) in _WRITE_FAILURES:
            raise CannotWrite(place, cause) from None
        raise


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A file as a second database of Django's."""
    wanted = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    complete = connections.configure_settings(wanted)[DEFAULT_DB_ALIAS]
    file = connections[_ALIAS] = SQLite(complete, _ALIAS)
    try:
        yield file
    finally:
        file.close()
        del connections[_ALIAS]
