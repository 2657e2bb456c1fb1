"""Opens the database for a command, and turns its failures into messages."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import django
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.migrations.recorder import MigrationRecorder

from combat.errors import CommandFailed
from combat.ops import locks
from combat.ops.outages import OnceAMinute

_postgresql: Any = connection


@contextmanager
def open_database(*, existing: bool = False) -> Iterator[None]:
    """Set Django up. With `existing`, refuse a database that `serve` has never used."""
    django.setup()
    logging.getLogger("psycopg.pool").addFilter(OnceAMinute())
    name = connection.settings_dict["NAME"]
    try:
        if connection.vendor != "sqlite":
            with connection.wrap_database_errors:
                locks.direct_connection().close()
        if existing and not _exists(name):
            raise CommandFailed(
                f"There is no database of Kampftisch at {name}.",
                hint="Give the same --data-dir or DATABASE_URL as to `kampftisch serve`.",
            )
        yield
    except DatabaseError as error:
        if connection.vendor == "sqlite":
            hint = "Is the disk full? If the file is damaged, use `kampftisch restore`."
        else:
            hint = "Check that PostgreSQL runs, and that DATABASE_URL names the database's owner."
        raise CommandFailed(f"The database {name} cannot be used: {error}".strip(), hint) from None
    except OSError as error:
        raise CommandFailed(f"A file cannot be used: {error}") from None
    finally:
        connection.close()
        if connection.vendor != "sqlite":
            # From Python 3.14 on, the pool cannot end its threads once the interpreter is ending.
            _postgresql.close_pool()


def size() -> int:
    """In bytes. A backup takes about as many."""
    if connection.vendor == "sqlite":
        statement = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    else:
        statement = "SELECT pg_database_size(current_database())"
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return int(cursor.fetchone()[0])


def require_utf8() -> None:
    """Before anything is written. Reading is left alone, so that a backup can get tables out."""
    if connection.vendor == "sqlite":
        return
    encoding = _postgresql_setting("server_encoding")
    if encoding != "UTF8":
        raise CommandFailed(
            f"The database has the encoding {encoding}, which cannot hold every name.",
            hint="Make another with `createdb --encoding UTF8 --locale C --template template0"
            " --owner USER NAME`. Tables move there with `kampftisch backup` and `restore`.",
        )


def has_given_up_tls() -> bool:
    """By default, libpq goes on in plain text when TLS fails, and says nothing."""
    if connection.vendor == "sqlite" or _postgresql_setting("ssl") != "on":
        return False
    session = _postgresql.connection
    is_local_socket = not session.info.hostaddr
    prefers_tls = session.info.get_parameters().get("sslmode", "prefer") == "prefer"
    return prefers_tls and not (session.pgconn.ssl_in_use or is_local_socket)


def _postgresql_setting(name: str) -> str:
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting(%s)", [name])
        (value,) = cursor.fetchone()
    return str(value)


def _exists(name: str) -> bool:
    # Asking SQLite would create the file.
    if connection.vendor == "sqlite" and not Path(name).exists():
        return False
    return bool(MigrationRecorder(connections[DEFAULT_DB_ALIAS]).applied_migrations())
