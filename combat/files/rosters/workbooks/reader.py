"""Has a worker process read a workbook, and words its refusals.

Calamine ends its whole process when a file asks for more memory than there is.
"""

import subprocess

import msgspec

from combat import workers
from combat.errors import TooLarge
from combat.files.rosters import grid
from combat.files.rosters.grid import Row
from combat.files.rosters.workbooks import results
from combat.files.rosters.workbooks.results import Fault, Sheet
from rules.basics.text import Refusal, Text

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""A zip archive, and the container of old and of password-protected Excel files."""

_WORKER = workers.command("combat.files.rosters.workbooks.worker")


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
        done = subprocess.run(
            _WORKER,
            input=data,
            capture_output=True,
            timeout=results.MAX_SECONDS,
            check=True,
            creationflags=workers.CREATION_FLAGS,
        )
    except subprocess.TimeoutExpired:
        raise TooLarge(Text("Reading this workbook takes too long. Save it as CSV.")) from None
    except subprocess.CalledProcessError:
        return "broken"
    sheets: list[Sheet] | Fault = msgspec.msgpack.decode(done.stdout, type=list[Sheet] | Fault)
    return sheets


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
