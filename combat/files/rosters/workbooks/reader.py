"""Has a worker process read a workbook.

Calamine ends its whole process when a file asks for more memory than there is.
"""

from combat.errors import TooLarge
from combat.files.rosters.grid import Row
from combat.files.rosters.workbooks import bounds
from combat.workers import Worker, WorkerDied
from rules.basics.text import Text

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""A zip archive, and the container of old and of password-protected Excel files."""


def rows(data: bytes) -> list[Row]:
    try:
        with Worker(bounds.MAX_MEMORY, quiet=True) as worker:
            return worker.run(_visible_rows, data, seconds=bounds.MAX_SECONDS)
    except TimeoutError:
        raise TooLarge(Text("Reading this workbook takes too long. Save it as CSV.")) from None
    except WorkerDied:
        raise bounds.unreadable() from None


def _visible_rows(data: bytes) -> list[Row]:
    # Only the worker loads calamine.
    from combat.files.rosters.workbooks import sheets

    return sheets.visible_rows(data)
