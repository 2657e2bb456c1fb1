"""Backups. Each is one SQLite file, whichever database it came from or goes to."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from django.conf import settings
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite

from combat.errors import CommandFailed
from combat.ops import schema
from combat.ops.schema import Schema

KEPT = 5
"""Automatic backups of each kind."""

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
    with _draft_of(target) as draft:
        if connection.vendor == "sqlite":
            with connection.wrap_database_errors, closing(sqlite3.connect(draft)) as copy:
                connection.connection.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
        else:
            with transaction.atomic(), connection.cursor() as cursor, _opened(draft) as file:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                source = Schema(connections[DEFAULT_DB_ALIAS])
                schema.migrate(file, source.applied[-1])
                _copy_rows(source, file)
        _verify(draft, "The copy of the database")


def write_automatic(kind: str) -> Path:
    target = _automatic_name(kind)
    write(target)
    for old in sorted(target.parent.glob(f"{kind}-*.sqlite3"))[:-KEPT]:
        old.unlink()
    return target


def restore(backup: Path) -> Path | None:
    """Only while no server runs. Returns where the replaced database is kept, if there was one."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as aside:
        copy = Path(aside) / "backup.sqlite3"
        with backup.open("rb") as source, _writing(settings.DATA_DIR), copy.open("wb") as target:
            shutil.copyfileobj(source, target)
        _verify(copy, str(backup))
        with _writing(settings.DATA_DIR), _opened(copy) as file:
            if not Schema(file, str(backup)).applied:
                raise CommandFailed(f"{backup} is not a backup of Kampftisch. Nothing was changed.")
            schema.migrate(file)
        if connection.vendor == "sqlite":
            return _replace_file(copy)
        return _replace_rows(copy)


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def _replace_file(copy: Path) -> Path | None:
    live = Path(connection.settings_dict["NAME"])
    kept = None
    if live.exists():
        try:
            kept = write_automatic("before-restore")
        except CannotWrite:
            raise
        except (DatabaseError, CommandFailed):
            # Too damaged to be read, so it is kept byte for byte, and never cleared away.
            kept = _automatic_name("damaged")
            for suffix in ("", "-wal"):
                if Path(f"{live}{suffix}").exists():
                    with _draft_of(Path(f"{kept}{suffix}")) as draft:
                        shutil.copyfile(f"{live}{suffix}", draft)
        connection.close()
    with _draft_of(live) as draft:
        shutil.move(copy, draft)
        # SQLite would play the old database's log into the new one.
        for suffix in ("-wal", "-shm"):
            Path(f"{live}{suffix}").unlink(missing_ok=True)
    return kept


def _replace_rows(copy: Path) -> Path | None:
    live = connections[DEFAULT_DB_ALIAS]
    kept = write_automatic("before-restore") if Schema(live).holds_tables() else None
    schema.migrate(live)
    with _opened(copy) as file, transaction.atomic(), live.cursor() as cursor:
        source = Schema(file)
        models = source.models()
        table_names = [model._meta.db_table for model in models]
        for statement in live.ops.sql_flush(no_style(), table_names):
            cursor.execute(statement)
        _copy_rows(source, live)
        for statement in live.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return kept


def _copy_rows(source: Schema, target: BaseDatabaseWrapper) -> None:
    """In one transaction, since references are checked only at its end."""
    with transaction.atomic(target.alias):
        for model in source.models():
            rows = model._base_manager.using(source.database.alias).iterator(_BATCH)
            while batch := list(islice(rows, _BATCH)):
                model._base_manager.using(target.alias).bulk_create(batch)


def _verify(path: Path, called: str) -> None:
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


def _automatic_name(kind: str) -> Path:
    folder = Path(settings.DATA_DIR) / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{kind}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite3"


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """A temporary file that replaces the target in one move, once it is safely on the disk."""
    with _writing(target), tempfile.TemporaryDirectory(dir=target.parent) as aside:
        draft = Path(aside) / target.name
        yield draft
        draft.chmod(0o600)
        with draft.open("r+b") as file:
            os.fsync(file)
        draft.replace(target)


@contextmanager
def _writing(place: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotWrite(place, error.strerror) from None
    except DatabaseError as error:
        # Django wraps SQLite's own error, and sometimes twice.
        cause: BaseException | None = error
        while cause and not isinstance(cause, sqlite3.Error):
            cause = cause.__context__
        if getattr(cause, "sqlite_errorcode", None) in _WRITE_FAILURES:
            raise CannotWrite(place, cause) from None
        raise


@contextmanager
def _opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A file as a second database of Django's."""
    wanted = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    complete = connections.configure_settings(wanted)[DEFAULT_DB_ALIAS]
    file = connections[_ALIAS] = SQLite(complete, _ALIAS)
    try:
        yield file
    finally:
        file.close()
        del connections[_ALIAS]
