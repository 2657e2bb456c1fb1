"""What the workbook worker sends back, and the limits that it works under."""

from typing import Literal

from msgspec import Struct

MAX_UNPACKED_BYTES = 10 * 2**20
MAX_CELLS = 2_000_000
"""From A1 to the furthest value, on all sheets together. Calamine keeps the empty ones too."""
MAX_MEMORY = 640 * 2**20
MAX_SECONDS = 30

Fault = Literal["broken", "large", "far"]


class Unreadable(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Sheet(Struct):
    """Only the rows that hold something, by their numbers."""

    title: str
    rows: dict[int, list[str]]
