"""`python -m combat.files.rosters.workbooks.worker`: a workbook in, its visible sheets out."""

import io
import sys

import msgspec
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from combat import workers
from combat.files.rosters import decimals
from combat.files.rosters.workbooks import results, unpacking
from combat.files.rosters.workbooks.results import Fault, Sheet, Unreadable


def sheets_of(data: bytes) -> list[Sheet] | Fault:
    try:
        sheets = _visible_sheets(unpacking.repacked(data) if data.startswith(b"PK") else data)
    except Unreadable as unreadable:
        return unreadable.fault
    except MemoryError:
        return "large"
    except Exception:  # Zip, XML and calamine each let through whatever a damaged part causes.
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
            sheets.append(Sheet(about.name, _rows(sheet)))
    return sheets


def _rows(sheet: CalamineSheet) -> dict[int, list[str]]:
    rows = {}
    for number, values in enumerate(sheet.to_python(skip_empty_area=False), 1):
        if values.count("") < len(values):
            rows[number] = [_text(value) for value in values]
    # A cell that is merged downwards, such as a side, holds for each of its rows.
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        first = rows.get(top + 1, [])
        if column < len(first):
            for number in range(top + 2, min(bottom + 1, sheet.total_height + 1) + 1):
                if number in rows:
                    rows[number][column] = first[column]
    return rows


def _text(value: object) -> str:
    return decimals.written(value) if isinstance(value, float) else str(value)


def main() -> None:
    workers.confine(results.MAX_MEMORY)
    sys.stdout.buffer.write(msgspec.msgpack.encode(sheets_of(sys.stdin.buffer.read())))


if __name__ == "__main__":
    main()
