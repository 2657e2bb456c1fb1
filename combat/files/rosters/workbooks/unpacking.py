"""Unpacks an xlsx or ods file within limits, and packs it again for calamine.

Calamine would unpack whatever comes, and fill the whole range up to the furthest value. It also
reads an error such as #REF! as an empty cell, which would silently become a figure's default.
"""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from combat.files.rosters.grid import too_large
from combat.files.rosters.workbooks.bounds import MAX_CELLS, MAX_UNPACKED_BYTES, too_far, unreadable

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


@dataclass
class _Budget:
    """What calamine will have to hold, once repeated cells and shared texts are spelt out."""

    cells: int = MAX_CELLS
    characters: int = MAX_UNPACKED_BYTES

    def spend(self, *, cells: int = 0, characters: int = 0) -> None:
        self.cells -= cells
        self.characters -= characters
        if self.cells < 0:
            raise too_far()
        if self.characters < 0:
            raise too_large()


def repacked(data: bytes) -> bytes:
    parts = dict(_parts(data))
    budget = _Budget()
    if "content.xml" in parts:
        parts["content.xml"] = _prepared_ods(parts["content.xml"], budget)
    elif any(name.lower().endswith("workbook.bin") for name in parts):
        # Excel's binary workbooks could not be measured here.
        raise unreadable()
    lengths = _lengths_of_shared_texts(parts)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as packed:
        for name, content in parts.items():
            is_sheet = b"sheetData" in content
            packed.writestr(name, _prepared_xlsx(content, lengths, budget) if is_sheet else content)
    return file.getvalue()


def _parts(data: bytes) -> Iterator[tuple[str, bytes]]:
    left = MAX_UNPACKED_BYTES
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for part in archive.infolist():
            # With the other methods, Python unpacks a whole block however little is asked for.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise unreadable()
            with archive.open(part) as file:
                content = file.read(left + 1)
            left -= len(content)
            if left < 0:
                raise too_large()
            # Entities can blow a small file up.
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise unreadable()
            yield part.filename, content


def _lengths_of_shared_texts(parts: dict[str, bytes]) -> list[int]:
    for name, content in parts.items():
        if name.lower().endswith("sharedstrings.xml"):
            return [_length(text) for text in ElementTree.fromstring(content)]
    return []


def _length(element: Element) -> int:
    return sum(map(len, element.itertext()))


def _prepared_xlsx(content: bytes, lengths: list[int], budget: _Budget) -> bytes:
    sheet = ElementTree.fromstring(content)
    height = width = number = 0
    for row in sheet.iterfind(".//{*}row"):
        number, column = int(row.get("r", number + 1)), 0
        for cell in row.iterfind("{*}c"):
            reference = cell.get("r", "")
            letters = reference.rstrip("0123456789")
            column = _column_number(letters) if letters else column + 1
            if len(cell):
                height = max(height, int(reference.removeprefix(letters) or number))
                width = max(width, column)
                _spell_out_failure(cell)
            if cell.get("t") == "s" and (index := cell.findtext("{*}v")):
                budget.spend(characters=lengths[int(index)])
    budget.spend(cells=height * width)
    return bytes(ElementTree.tostring(sheet, "utf-8"))


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _spell_out_failure(cell: Element) -> None:
    """An error, or a formula that was never calculated, becomes text."""
    formula, value = cell.find("{*}f"), cell.find("{*}v")
    if cell.get("t") == "e":
        cell.set("t", "str")
    elif formula is not None and cell.get("t") != "str" and (value is None or not value.text):
        if value is None:
            value = ElementTree.SubElement(cell, formula.tag.removesuffix("f") + "v")
        value.text = f"={formula.text or ''}"
        cell.set("t", "str")


def _prepared_ods(content: bytes, budget: _Budget) -> bytes:
    # Calamine knows these elements by their usual prefixes.
    for prefix in "office", "table", "text", "style":
        namespace = f"urn:oasis:names:tc:opendocument:xmlns:{prefix}:1.0"
        ElementTree.register_namespace(prefix, namespace)
    document = ElementTree.fromstring(content)
    for table in document.iter(f"{_TABLE}table"):
        height = width = number = 0
        merged: dict[int, tuple[Element, int]] = {}
        for row in table.iter(f"{_TABLE}table-row"):
            rows, column = _count(row, "number-rows-repeated"), 0
            for cell in row:
                columns = _count(cell, "number-columns-repeated")
                if cell.get(f"{_CALC}value-type") == "error":
                    cell.attrib.pop(f"{_OFFICE}string-value", None)
                # Calamine tells nothing of an ods file's merged cells.
                if (span := _count(cell, "number-rows-spanned")) > 1:
                    merged[column] = cell, number + span
                elif column in merged and number < merged[column][1] and columns == 1:
                    _copy_value(merged[column][0], cell)
                column += columns
                if len(cell) or cell.get(f"{_OFFICE}value-type"):
                    height, width = number + rows, max(width, column)
                    budget.spend(characters=rows * columns * _ods_length(cell))
            number += rows
        budget.spend(cells=height * width)
    return bytes(ElementTree.tostring(document, "utf-8"))


def _count(element: Element, attribute: str) -> int:
    return max(1, int(element.get(_TABLE + attribute, 1)))


def _ods_length(cell: Element) -> int:
    """`<text:s text:c="9"/>` stands for nine spaces."""
    spaces = (value for one in cell.iterfind(".//{*}s") for value in one.attrib.values())
    stated = len(cell.get(f"{_OFFICE}string-value", ""))
    return _length(cell) + stated + sum(abs(int(count)) for count in spaces)


def _copy_value(source: Element, target: Element) -> None:
    target[:] = source[:]
    target.attrib.update({key: value for key, value in source.items() if key.startswith(_OFFICE)})
