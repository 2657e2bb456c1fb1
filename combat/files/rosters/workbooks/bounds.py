"""The limits under which a workbook is read, and the refusals of one that is past them."""

from combat.errors import TooLarge
from rules.basics.text import Refusal, Text

MAX_UNPACKED_BYTES = 10 * 2**20
MAX_CELLS = 2_000_000
"""From A1 to the furthest value, on all sheets together. Calamine keeps the empty ones too."""
MAX_MEMORY = 640 * 2**20
MAX_SECONDS = 30


def too_far() -> TooLarge:
    reason = Text(
        "This workbook has a value very far down or to the right. Delete it (Ctrl+End"
        " leads there), or copy the roster's cells and paste them."
    )
    return TooLarge(reason)


def unreadable() -> Refusal:
    reason = Text(
        "This file cannot be read as a workbook. Save it as xlsx or CSV, without a password,"
        " or copy its cells and paste them."
    )
    return Refusal(reason)
