"""Backs up at a start and daily, if anything has changed. Play goes on whatever happens here."""

import logging
import shutil
from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError, connection
from django.http import HttpRequest
from django.utils import timezone
from filelock import FileLock, Timeout

from combat import background
from combat.errors import CommandFailed
from combat.network.watching import Watcher
from combat.ops import backup_folder, backups, database

INTERVAL = timedelta(days=1)
LOOK_SECONDS = 15 * 60.0
"""A laptop sleeps, so the clock is read now and then in place of one long wait."""
SPARE_BYTES = 256 * 2**20
"""A backup leaves the disk so much room for play."""

# Every change raises one of a table's versions, except storing a picture that nobody sees yet.
_CONTENTS = """
    SELECT code, version, talk_version, size FROM combat_table WHERE discard_at IS NULL
    UNION ALL SELECT ident, table_id, 0, size FROM combat_picture
"""

logger = logging.getLogger(__name__)

_failure = ""


def failure() -> str:
    """Why this process's last try failed, in words for the operator. Empty if it did not."""
    return _failure


def template_context(request: HttpRequest) -> dict[str, bool]:
    return {"backup_failed": bool(_failure)}


class BackupWatcher(Watcher):
    def __init__(self) -> None:
        super().__init__()
        # Asked before anyone plays. If the question fails, so will the backup, which tells of it.
        self._was_behind_at_start = True
        with suppress(DatabaseError):
            self._was_behind_at_start = _is_due(timedelta(0))

    def run(self) -> None:
        # Rows from PostgreSQL are copied in Python, which would slow every table of this process.
        if connection.vendor != "sqlite":
            background.mark_thread()
        if self._was_behind_at_start:
            back_up_after(timedelta(0))
            connection.close()
        while not self.stopping.wait(LOOK_SECONDS):
            back_up_after(timedelta(0) if _failure else INTERVAL)
            connection.close()


def back_up_after(age: timedelta) -> None:
    """If anything has changed since the latest automatic backup, and that is at least so old."""
    global _failure
    try:
        reason = background.call(_try_backup, age) if _is_due(age) else ""
    except Exception as error:
        reason = str(error) or repr(error)
    if reason and reason != _failure:
        logger.error("The automatic backup has failed, and will be tried again. %s", reason)
    _failure = reason


def _try_backup(age: timedelta) -> str:
    """Returns why it failed, since a `CannotWrite` would not survive the way from a worker."""
    try:
        # Of several processes with one data folder, one makes the backup.
        with suppress(Timeout), FileLock(backup_folder.created() / ".lock", blocking=False):
            if _is_due(age):
                _require_room()
                backup_folder.add(backup_folder.AUTOMATIC)
    except CommandFailed as error:
        return str(error)
    return ""


def _is_due(age: timedelta) -> bool:
    earlier = backup_folder.automatic_until_now()
    if earlier and timezone.now() - earlier[0].made_at < age:
        return False
    with connection.cursor() as cursor:
        cursor.execute(_CONTENTS)
        contents = set(cursor.fetchall())
    if not earlier or not contents:
        return bool(contents)
    return contents != set(map(tuple, backups.query(earlier[0].path, _CONTENTS)))


def _require_room() -> None:
    folder = backup_folder.location()
    needed = database.size() + SPARE_BYTES
    if shutil.disk_usage(folder).free < needed:
        raise CommandFailed(f"The disk of {folder} needs {needed // 2**20} MB free for it.")
