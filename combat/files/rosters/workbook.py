"""Excel's xlsx files: the cells of every visible sheet, as a person sees them."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from combat.files.rosters import grid
from combat.files.rosters.grid import Row
from rules.text import Refusal, Text

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""A zip archive, and the container of old and of password-protected Excel files."""

_EXCEL_ROWS = 2**20
_MAX_MERGES = 5000

# Reading row by row, openpyxl tells neither of these.
_MERGED = re.compile(rb'<mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]{1,3})([0-9]{1,7})"(?![^<>]*t="str")[^<>]*>'
    rb"<f[^<>]*>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>"
)

# It warns of styles and extensions that it would lose on saving, which we never do.
warnings.filterwarnings("ignore", module="openpyxl")


def rows(data: bytes) -> list[Row]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as parts:
            if sum(part.file_size for part in parts.infolist()) > grid.MAX_BYTES:
                raise grid.too_large()
            if any(b"<!ENTITY" in parts.read(one).replace(b"\0", b"") for one in parts.infolist()):
                raise ValueError("entities can blow a small file up")
            return list(grid.bounded(_sheets(data, parts)))
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part causes.
        raise Refusal(
            Text(
                "This file cannot be read as an xlsx workbook. Save it as xlsx or CSV, without a"
                " password, or copy its cells and paste them."
            )
        ) from error


def _sheets(data: bytes, parts: zipfile.ZipFile) -> Iterator[Row]:
    import openpyxl  # Slow to load, and most servers never need it.

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    with closing(book):
        sheets: list[Any] = [one for one in book.worksheets if one.sheet_state == "visible"]
        rows_left, bytes_left = 2 * _EXCEL_ROWS, grid.MAX_BYTES
        for sheet in sheets:
            source = parts.read(sheet._worksheet_path)
            if (bytes_left := bytes_left - len(source)) < 0:
                raise grid.too_large()
            title = sheet.title if len(sheets) > 1 else ""
            for number, cells in enumerate(_cells(sheet, source), 1):
                if (rows_left := rows_left - 1) < 0:
                    raise grid.too_many_rows()
                if any(cells):
                    yield Row(number, cells, title)


def _cells(sheet: Any, source: bytes) -> Iterator[list[str]]:
    from openpyxl.utils import column_index_from_string

    def place(letters: bytes, row: bytes) -> tuple[int, int]:
        return int(row), column_index_from_string(letters.decode()) - 1

    formulas: dict[int, dict[int, str]] = {}
    for letters, digits, formula in _UNCALCULATED.findall(source):
        number, column = place(letters, digits)
        formulas.setdefault(number, {})[column] = "=" + formula.decode(errors="replace")
    merges = {place(a, b): int(last) for a, b, last in _MERGED.findall(source)[:_MAX_MERGES]}
    reaching: dict[int, tuple[str, int]] = {}
    # Some programs state a size that is too small.
    sheet.reset_dimensions()
    walk = sheet.iter_rows(max_col=grid.MAX_COLUMNS + 1, values_only=True)
    for number, values in enumerate(walk, 1):
        if values.count(None) == len(values):
            yield []
            continue
        cells = [_text(value) for value in values]
        for column, formula in formulas.get(number, {}).items():
            cells[min(column, grid.MAX_COLUMNS)] = formula
        # A cell that is merged downwards, such as a side, holds for each of its rows.
        for column, (text, last) in reaching.items():
            if number <= last:
                cells[column] = text
        if merges:
            starts = ((at, text) for at, text in enumerate(cells) if (number, at) in merges)
            reaching |= {at: (text, merges[number, at]) for at, text in starts}
        yield cells


def _text(value: object) -> str:
    if isinstance(value, float):
        # Never three decimals: typed like that, 1.234 would be read as 1234.
        text = f"{value:.15g}"
        return f"{text}0" if re.search(r"\.[0-9]{3}$", text) else text
    return "" if value is None else str(value)
