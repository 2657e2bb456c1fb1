"""Keeps a start on another database, or on none, from looking as if the tables were lost."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

from combat.errors import CommandFailed
from combat.ops import backup_folder, backups, checks
from combat.ops.schema import Schema

_MARK = "uses-postgresql"


def require_no_tables_left_behind(found: Schema) -> None:
    mark = Path(settings.DATA_DIR) / _MARK
    if connection.vendor == "sqlite" and mark.exists():
        raise CommandFailed(
            "This data folder was last used with PostgreSQL, but DATABASE_URL is not set to it.",
            hint="Set it again; with Docker, put COMPOSE_PROFILES=postgres into .env. To move the"
            " tables to SQLite, take a backup with it and restore that without it."
            f" To do without them, delete {mark}.",
        )
    if found.holds_tables():
        return
    file = settings.SQLITE_FILE
    if backups.query(file, "SELECT 1 FROM combat_table LIMIT 1"):
        raise CommandFailed(
            f"DATABASE_URL names an empty database, but {file} holds tables.",
            hint=f"To bring them along, run with these settings: kampftisch restore {file}\n"
            "To start without them, move that file elsewhere.",
        )
    if earlier := backup_folder.listed():
        checks.warn(
            "The database is empty, but there are backups.",
            f"To get the tables back, stop and run: kampftisch restore {earlier[0].path}",
        )


def note_database() -> None:
    """A full disk must not stop the server for this."""
    mark = Path(settings.DATA_DIR) / _MARK
    with suppress(OSError):
        if connection.vendor == "sqlite":
            mark.unlink(missing_ok=True)
        else:
            mark.touch()
