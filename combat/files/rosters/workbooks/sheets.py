"""A workbook's visible sheets, as text. Only the worker process runs this."""

import io
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import xlrd
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from combat.files.rosters import decimals, grid
from combat.files.rosters.grid import Row
from combat.files.rosters.workbooks import bounds, unpacking
from rules.basics.text import Refusal


class Sheet(NamedTuple):
    """Only the rows that hold something, by their numbers."""

    title: str
    rows: dict[int, list[str]]


def visible_rows(data: bytes) -> list[Row]:
    sheets = _sheets_of(data)
    rows = []
    for sheet in sheets:
        title = sheet.title if len(sheets) > 1 else ""
        rows += [Row(number, cells, title) for number, cells in sheet.rows.items()]
    if sum(len(cell) for row in rows for cell in row.cells) > bounds.MAX_UNPACKED_BYTES:
        raise grid.too_large()
    return list(grid.bounded(rows))


def _sheets_of(data: bytes) -> list[Sheet]:
    try:
        if data.startswith(b"PK"):
            return _visible_sheets(unpacking.repacked(data))
        return _visible_xls_sheets(data)
    except Refusal:
        raise
    except MemoryError:
        raise grid.too_large() from None
    except BaseException:
        # A damaged part causes errors of many kinds, and a panic in calamine is no `Exception`.
        raise bounds.unreadable() from None


def _visible_sheets(data: bytes) -> list[Sheet]:
    sheets = []
    cells_left = bounds.MAX_CELLS
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        for index, about in enumerate(book.sheets_metadata):
            if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_index(index)
            last_row, last_column = sheet.end or (0, 0)
            cells_left -= (last_row + 1) * (last_column + 1)
            if cells_left < 0:
                raise bounds.too_far()
            merged = sheet.merged_cell_ranges or ()
            downwards = [(top, bottom, column) for (top, column), (bottom, _) in merged]
            rows = _rows(sheet.to_python(skip_empty_area=False), downwards)
            sheets.append(Sheet(about.name, rows))
    return sheets


def _visible_xls_sheets(data: bytes) -> list[Sheet]:
    """Calamine would give an error such as #REF! as an empty cell."""
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    sheets = []
    cells_left = bounds.MAX_CELLS
    for sheet in book.sheets():
        if sheet.visibility:
            continue
        values = [[_xls_value(cell, book.datemode) for cell in row] for row in sheet.get_rows()]
        cells_left -= sum(map(len, values))
        if cells_left < 0:
            raise bounds.too_far()
        downwards = [(top, end - 1, column) for top, end, column, _ in sheet.merged_cells]
        sheets.append(Sheet(sheet.name, _rows(values, downwards)))
    return sheets


def _xls_value(cell: xlrd.sheet.Cell, datemode: int) -> object:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code[cell.value]
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if cell.ctype == xlrd.XL_CELL_DATE:
        return xlrd.xldate_as_datetime(cell.value, datemode)
    return cell.value


def _rows(
    table: Sequence[Sequence[object]], merged: Iterable[tuple[int, int, int]]
) -> dict[int, list[str]]:
    """`merged` has the first row, the last row and the column of cells, counted from 0."""
    rows = {}
    for number, values in enumerate(table, 1):
        if values.count("") < len(values):
            rows[number] = [_text(value) for value in values]
    # A cell that is merged downwards, such as a side, holds for each of its rows.
    for top, bottom, column in merged:
        first = rows.get(top + 1, [])
        if column < len(first):
            for number in range(top + 2, min(bottom + 1, len(table)) + 1):
                if row := rows.get(number):
                    row += [""] * (column + 1 - len(row))
                    row[column] = first[column]
    return rows


def _text(value: object) -> str:
    return decimals.written(value) if isinstance(value, float) else str(value)
