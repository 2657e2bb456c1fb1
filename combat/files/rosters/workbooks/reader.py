"""Has a worker process read a workbook, and words its refusals.

Calamine ends its whole process when a file asks for more memory than there is.
"""

from combat.errors import TooLarge
from combat.files.rosters import grid
from combat.files.rosters.grid import Row
from combat.files.rosters.workbooks import results
from combat.files.rosters.workbooks.results import Fault, Sheet
from combat.workers import Worker, WorkerDied
from rules.basics.text import Refusal, Text

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""A zip archive, and the container of old and of password-protected Excel files."""


def rows(data: bytes) -> list[Row]:
    sheets = _run_worker(data)
    if isinstance(sheets, str):
        raise _refusal(sheets)
    found = []
    for sheet in sheets:
        title = sheet.title if len(sheets) > 1 else ""
        found += [Row(number, cells, title) for number, cells in sheet.rows.items()]
    return list(grid.bounded(found))


def _run_worker(data: bytes) -> list[Sheet] | Fault:
    try:
        with Worker(results.MAX_MEMORY, quiet=True) as worker:
            return worker.run(_sheets_of, data, seconds=results.MAX_SECONDS)
    except TimeoutError:
        raise TooLarge(Text("Reading this workbook takes too long. Save it as CSV.")) from None
    except WorkerDied:
        return "broken"


def _sheets_of(data: bytes) -> list[Sheet] | Fault:
    # Only the worker loads calamine.
    from combat.files.rosters.workbooks.sheets import sheets_of

    return sheets_of(data)


def _refusal(fault: Fault) -> Refusal:
    if fault == "large":
        return grid.too_large()
    if fault == "far":
        return TooLarge(
            Text(
                "This workbook has a value very far down or to the right. Delete it (Ctrl+End"
                " leads there), or copy the roster's cells and paste them."
            )
        )
    return Refusal(
        Text(
            "This file cannot be read as a workbook. Save it as xlsx or CSV, without a password,"
            " or copy its cells and paste them."
        )
    )
