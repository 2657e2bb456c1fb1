"""Temporary folders that do not pile up when their process is killed.

Each has a lock, which ends with its process. So any process can tell which ones are abandoned.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

_PREFIX = "kampftisch-scratch-"


@contextmanager
def inside(parent: Path) -> Iterator[Path]:
    """A new, empty folder. It first clears away the abandoned ones beside it."""
    clear_abandoned(parent)
    with (
        tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent, ignore_cleanup_errors=True) as own,
        FileLock(Path(own) / "lock"),
    ):
        files = Path(own) / "files"
        files.mkdir()
        yield files


def clear_abandoned(parent: Path) -> None:
    # A folder without `files` is so new that its process may have yet to take the lock.
    for files in parent.glob(f"{_PREFIX}*/files"):
        # It may be in use or another user's, or another process may be clearing it too.
        with suppress(Timeout, OSError):
            lock = FileLock(files.with_name("lock"), blocking=False)
            lock.acquire()
            # Windows deletes no open file.
            lock.release()
            shutil.rmtree(files.parent, ignore_errors=True)
