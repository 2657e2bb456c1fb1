"""The frame round a command that works on the database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.migrations.recorder import MigrationRecorder

from combat.hosting import locks
from combat.hosting.trouble import Trouble


@contextmanager
def on_database(*, existing: bool = False) -> Iterator[None]:
    """Sets Django up. A failure of the database or of a file becomes a message."""
    django.setup()
    name, sqlite = connection.settings_dict["NAME"], connection.vendor == "sqlite"
    try:
        if not sqlite:
            with connection.wrap_database_errors:
                locks.direct_connection().close()
        # Asking SQLite would create the file.
        if existing and ((sqlite and not Path(name).exists()) or not _was_migrated()):
            raise Trouble(
                f"There is no database of Kampftisch at {name}.",
                hint="Give the same --data-dir or DATABASE_URL as to `kampftisch serve`.",
            )
        yield
    except DatabaseError as error:
        raise Trouble(
            f"The database {name} cannot be used: {error}".strip(),
            hint="Is the disk full? If the file is damaged, use `kampftisch restore`."
            if sqlite
            else "Check that PostgreSQL runs, and that DATABASE_URL names the database's owner.",
        ) from None
    except OSError as error:
        raise Trouble(f"A file cannot be used: {error}") from None
    finally:
        connection.close()


def _was_migrated() -> bool:
    return bool(MigrationRecorder(connections[DEFAULT_DB_ALIAS]).applied_migrations())
