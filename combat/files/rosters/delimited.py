"""CSV, TSV, and cells that were pasted from a spreadsheet or a Markdown table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from combat.files.rosters.grid import MAX_COLUMNS, MAX_PREAMBLE, Row, bounded
from rules.basics.text import Refusal, Text

SEPARATORS = "\t;,|"
_TOP = 256 * 1024

# LibreOffice copies quotation marks as they were typed, and Markdown knows no quoting. So there,
# two marks with these between them belong to two cells.
_NEVER_QUOTED = {"\t": "\t", "|": "\n"}
_UNCLOSED = "\ud800"
"""Marks a cell, so that its row can be named. No decoded text holds it."""


def rows(text: str, headings_in: Callable[[Sequence[str]], int]) -> list[Row]:
    """Split at the separator under which some row near the top has the most known headings.

    Without any, it is the one that gives most of those rows the same number of cells.
    """
    top = text.lstrip()[:_TOP]

    def merit(separator: str) -> tuple[int, int]:
        first: list[Sequence[str]] = []
        with suppress(Refusal):
            for row in islice(_split(top, separator), MAX_PREAMBLE + 1):
                first.append(row.cells[:MAX_COLUMNS])
        widths = Counter(len(cells) for cells in first if len(cells) > 1)
        alike = max(widths.values(), default=0)
        return max(map(headings_in, first), default=0), alike if 2 * alike > len(first) else 0

    separator = max(SEPARATORS, key=merit)
    return list(bounded(_split(text, separator))) if any(merit(separator)) else []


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
