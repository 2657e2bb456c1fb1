"""Temporary folders that do not pile up when their process is killed.

Each has a lock, which ends with its process. So any process can tell which ones are abandoned.
"""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from combat.ops.locks import file_lock

_PREFIX = "kampftisch-temporary-"


@contextmanager
def inside(parent: Path) -> Iterator[Path]:
    """A new, empty folder. It first clears away the abandoned ones beside it."""
    clear_abandoned(parent)
    with (
        tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent, ignore_cleanup_errors=True) as own,
        file_lock(Path(own) / "lock"),
    ):
        files = Path(own) / "files"
        files.mkdir()
        yield files


def clear_abandoned(parent: Path) -> None:
    # A folder without `files` is so new that its process may have yet to take the lock.
    for files in parent.glob(f"{_PREFIX}*/files"):
        # It may be another user's, or another process may be clearing it too.
        with suppress(sqlite3.Error):
            if _is_free(files.with_name("lock")):
                shutil.rmtree(files.parent, ignore_errors=True)


def _is_free(lock: Path) -> bool:
    """It lets go again, since Windows deletes no open file."""
    with file_lock(lock) as was_free:
        return was_free
