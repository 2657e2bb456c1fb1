"""CSV, TSV, and cells that were pasted from a spreadsheet or a Markdown table.

The headings that we know tell the separator. `csv.Sniffer` and CleverCSV cannot use them, and
go wrong on a title above the table, on German decimal commas, and on some real lists.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from combat.files.rosters.grid import MAX_COLUMNS, MAX_PREAMBLE, Row, bounded
from rules.basics.text import Refusal, Text

SEPARATORS = "\t;,|"
_TOP = 256 * 1024

# LibreOffice copies quotation marks as they were typed, and Markdown knows no quoting. So there,
# two marks with these between them belong to two cells.
_NEVER_QUOTED = {"\t": "\t", "|": "\n"}
_UNCLOSED = "\ud800"
"""Marks a cell, so that its row can be named. No decoded text holds it."""

HeadingCounter = Callable[[Sequence[str]], int]


class _Fit(NamedTuple):
    """How well a separator splits the rows near the top. The first number counts most."""

    known_headings: int
    """In the row that has the most."""
    rows_of_one_width: int
    """0 unless they are more than half of the rows."""


def rows(text: str, headings_in: HeadingCounter) -> list[Row]:
    """Split at the separator that fits best. If none fits, the text is no table."""
    top = text.lstrip()[:_TOP]
    fits = {separator: _fit(top, separator, headings_in) for separator in SEPARATORS}
    best = max(SEPARATORS, key=lambda separator: fits[separator])
    if fits[best] == _Fit(0, 0):
        return []
    return list(bounded(_split(text, best)))


def _fit(top: str, separator: str, headings_in: HeadingCounter) -> _Fit:
    first_rows = []
    with suppress(Refusal):
        for row in islice(_split(top, separator), MAX_PREAMBLE + 1):
            first_rows.append(row.cells[:MAX_COLUMNS])
    known_headings = max(map(headings_in, first_rows), default=0)
    widths = Counter(len(cells) for cells in first_rows if len(cells) > 1)
    rows_of_one_width = max(widths.values(), default=0)
    if rows_of_one_width <= len(first_rows) / 2:
        return _Fit(known_headings, 0)
    return _Fit(known_headings, rows_of_one_width)


def _split(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(_with_strays_quoted(text, separator))
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
        ):
            content = "".join(cells)
            if _UNCLOSED in content:
                raise _open_quote(number)
            if content.strip():
                yield Row(number, cells)
    except csv.Error:
        raise _open_quote(number + 1) from None


def _with_strays_quoted(text: str, separator: str) -> str:
    """The csv module takes any mark at a cell's start for quoting, and would merge rows by it."""
    inside = rf'(?:[^"{_NEVER_QUOTED.get(separator, "")}]|"")*+'
    ditto_marks = rf'\n(?:[^"]*[{separator}])?"(?!")'
    quoted = rf'"(?!{ditto_marks}){inside}" *(?![^{separator}\n])'
    cell = re.compile(rf'(?<![^{separator}\n]) *+(?:{quoted}|(?P<stray>"[^{separator}\n]*))')

    def mended(found: re.Match[str]) -> str:
        stray = found["stray"]
        if stray is None:
            return found[0]
        if stray.count('"') == 1 and separator not in _NEVER_QUOTED:
            return _UNCLOSED
        return '"' + stray.replace('"', '""') + '"'

    return cell.sub(mended, text) if '"' in text else text


def _open_quote(number: int) -> Refusal:
    return Refusal(
        Text(
            "Row {row} has a cell that does not end. Is a closing quotation mark missing?",
            row=number,
        )
    )
