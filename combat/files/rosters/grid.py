"""Rows of cells, whatever file they came from, and the limits on them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from combat.errors import TooLarge
from rules.basics.text import Text

MAX_BYTES = 10 * 2**20
MAX_ROWS = 5000
MAX_COLUMNS = 200
MAX_ENCOUNTERS = 200
MAX_PREAMBLE = 50
"""Filled rows that may stand above the headings."""


class Row(NamedTuple):
    """`number` is what a spreadsheet shows beside it. With a `fault`, it cannot be read at all."""

    number: int
    cells: Sequence[str]
    sheet: str = ""
    fault: Text | None = None
    hit_points_left: int | None = None


def too_large() -> TooLarge:
    limit = MAX_BYTES // 2**20
    return TooLarge(Text("A roster has at most {limit} MB, also once unpacked.", limit=limit))


def too_many_rows() -> TooLarge:
    return TooLarge(Text("A roster has at most {limit} rows. Split it up.", limit=MAX_ROWS))


def too_many_columns() -> TooLarge:
    return TooLarge(Text("A roster has at most {limit} columns.", limit=MAX_COLUMNS))


def check_encounters(encounters: int, figures: int) -> None:
    if encounters > MAX_ENCOUNTERS or figures > MAX_ROWS:
        raise TooLarge(
            Text(
                "A file has at most {encounters} encounters, with {figures} figures in all.",
                encounters=MAX_ENCOUNTERS,
                figures=MAX_ROWS,
            )
        )


def bounded(rows: Iterable[Row]) -> Iterator[Row]:
    """Stops reading as soon as it is clear that there is too much."""
    for count, row in enumerate(rows):
        if count > MAX_ROWS + MAX_PREAMBLE:
            raise too_many_rows()
        if any(row.cells[MAX_COLUMNS:]):
            raise too_many_columns()
        yield row._replace(cells=row.cells[:MAX_COLUMNS])
