"""Opens the database for a command, and turns its failures into messages."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.migrations.recorder import MigrationRecorder

from combat.errors import CommandFailed
from combat.ops import locks


@contextmanager
def open_database(*, existing: bool = False) -> Iterator[None]:
    """Set Django up. With `existing`, refuse a database that `serve` has never used."""
    django.setup()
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


def _exists(name: str) -> bool:
    # Asking SQLite would create the file.
    if connection.vendor == "sqlite" and not Path(name).exists():
        return False
    return bool(MigrationRecorder(connections[DEFAULT_DB_ALIAS]).applied_migrations())
