"""A workbook's visible sheets, as text. Only the worker process runs this."""

import io
from collections.abc import Iterable, Sequence

import xlrd
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from combat.files.rosters import decimals
from combat.files.rosters.workbooks import results, unpacking
from combat.files.rosters.workbooks.results import Fault, Sheet, Unreadable


def sheets_of(data: bytes) -> list[Sheet] | Fault:
    try:
        is_zip = data.startswith(b"PK")
        sheets = _visible_sheets(unpacking.repacked(data)) if is_zip else _visible_xls_sheets(data)
    except Unreadable as unreadable:
        return unreadable.fault
    except MemoryError:
        return "large"
    except BaseException:
        # A damaged part causes errors of many kinds, and a panic in calamine is no `Exception`.
        return "broken"
    rows = (row for sheet in sheets for row in sheet.rows.values())
    characters = sum(len(cell) for row in rows for cell in row)
    return "large" if characters > results.MAX_UNPACKED_BYTES else sheets


def _visible_sheets(data: bytes) -> list[Sheet]:
    sheets = []
    cells_left = results.MAX_CELLS
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        for index, about in enumerate(book.sheets_metadata):
            if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_index(index)
            last_row, last_column = sheet.end or (0, 0)
            cells_left -= (last_row + 1) * (last_column + 1)
            if cells_left < 0:
                raise Unreadable("far")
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
    cells_left = results.MAX_CELLS
    for sheet in book.sheets():
        if sheet.visibility:
            continue
        values = [[_xls_value(cell, book.datemode) for cell in row] for row in sheet.get_rows()]
        cells_left -= sum(map(len, values))
        if cells_left < 0:
            raise Unreadable("far")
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
