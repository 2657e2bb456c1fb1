"""Puts a backup in the database's place. Import it only after `django.setup()`."""

import shutil
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction

from combat.errors import CommandFailed
from combat.models import Table
from combat.ops import access, backup_folder, backups, schema, temporary_folders
from combat.ops.schema import Schema

_WITH_ITS_LOG = ("", "-wal")
"""A database in use, unlike a backup, has its latest writes in a second file."""


class Restored(NamedTuple):
    replaced: Path | None
    """Where the replaced database is kept, if there was one."""
    undeleted: list[Table]
    """The tables that had been deleted since the backup. No link opens them."""


def restore(backup: Path) -> Restored:
    """Only while no server runs. All is prepared in a copy, which then goes in as a whole."""
    with (
        backups.writing_to(settings.DATA_DIR),
        temporary_folders.inside(settings.DATA_DIR) as aside,
    ):
        copy = aside / "backup.sqlite3"
        _copy_bytes(backup, copy)
        backups.verify(copy, str(backup))
        with backups.opened(copy) as file:
            if not Schema(file, str(backup)).applied:
                raise CommandFailed(f"{backup} is not a backup of Kampftisch. Nothing was changed.")
            schema.migrate(file)
        replaced = _keep_replaced()
        # A table that an earlier restore took away, or a damaged database, is known only to these.
        later = [one.path for one in backup_folder.listed() if one.path != replaced]
        with backups.opened(copy) as file, transaction.atomic(file.alias):
            undeleted = access.bring_up_to_date(
                file.alias, [replaced, *later] if replaced else later
            )
        if connection.vendor == "sqlite":
            _replace_file(copy)
        else:
            _replace_rows(copy)
    return Restored(replaced, undeleted)


def _keep_replaced() -> Path | None:
    if connection.vendor != "sqlite":
        holds_tables = Schema(connections[DEFAULT_DB_ALIAS]).holds_tables()
        return backup_folder.add("before-restore") if holds_tables else None
    live = Path(connection.settings_dict["NAME"])
    if not live.exists():
        return None
    try:
        return backup_folder.add("before-restore")
    except backups.CannotWrite:
        raise
    except (DatabaseError, CommandFailed):
        # Too damaged to be read, so it is kept byte for byte, and never cleared away.
        kept = backup_folder.new_path(backup_folder.DAMAGED)
        _copy_bytes(live, kept)
        return kept


def _copy_bytes(database: Path, target: Path) -> None:
    for suffix in _WITH_ITS_LOG:
        source = Path(f"{database}{suffix}")
        if source.exists():
            with backups.draft_of(Path(f"{target}{suffix}")) as draft:
                shutil.copyfile(source, draft)


def _replace_file(copy: Path) -> None:
    live = Path(connection.settings_dict["NAME"])
    connection.close()
    with backups.draft_of(live) as draft:
        shutil.move(copy, draft)
        # SQLite would play the old database's log into the new one.
        for suffix in ("-wal", "-shm"):
            Path(f"{live}{suffix}").unlink(missing_ok=True)


def _replace_rows(copy: Path) -> None:
    live = connections[DEFAULT_DB_ALIAS]
    schema.migrate(live)
    with backups.opened(copy) as file, transaction.atomic(), live.cursor() as cursor:
        source = Schema(file)
        models = source.models()
        table_names = [model._meta.db_table for model in models]
        for statement in live.ops.sql_flush(no_style(), table_names):
            cursor.execute(statement)
        backups.copy_rows(source, live)
        for statement in live.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
