"""CSV, TSV, and cells that were pasted from a spreadsheet or a Markdown table."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from combat.files.rosters.grid import MAX_COLUMNS, MAX_PREAMBLE, Row, bounded
from rules.text import Refusal, Text

SEPARATORS = "\t;,|"
_TOP = 256 * 1024

# The csv module forgives an open quote silently. This last line shows whether one swallowed it.
_END = "\ud800"


def rows(text: str, headings_in: Callable[[Sequence[str]], int]) -> list[Row]:
    """Split at the separator under which some row near the top has the most known headings."""
    top = text.lstrip()[:_TOP]

    def merit(separator: str) -> int:
        best = 0
        with suppress(Refusal):
            for row in islice(_split(top, separator), MAX_PREAMBLE + 1):
                best = max(best, headings_in(row.cells[:MAX_COLUMNS]))
        return best

    separator = max(SEPARATORS, key=merit)
    return list(bounded(_split(text, separator))) if merit(separator) else []


def _split(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
        ):
            if not any(cells) or cells == [_END]:
                continue
            if cells[-1].endswith(_END):
                raise _open_quote(number)
            if "".join(cells).strip():
                yield Row(number, cells)
    except csv.Error:
        raise _open_quote(number + 1) from None


def _open_quote(number: int) -> Refusal:
    return Refusal(
        Text(
            "Row {row} has a cell that does not end. Is a closing quotation mark missing?",
            row=number,
        )
    )
