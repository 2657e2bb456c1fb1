"""Workbooks. tests/system/test_libreoffice.py has those that a real spreadsheet has saved."""

import datetime
import io
import struct
import tracemalloc
import zipfile

import pytest

from combat.files.rosters import grid
from combat.files.rosters.workbooks import bounds, sheets, unpacking
from combat.files.rosters.workbooks import reader as workbooks
from combat.workers import Worker
from rules.basics.text import Refusal
from tests.rosters.reading import CLEAN, ROWS, read, refusal, skipped, workbook
from tests.workers import OnTheSpot, die, hang


@pytest.fixture(autouse=True)
def _no_process(monkeypatch):
    monkeypatch.setattr(workbooks, "Worker", OnTheSpot)


def with_part(data, name, content):
    file = io.BytesIO(data)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr(name, content)
    return file.getvalue()


def test_numbers_and_truth_values_are_read_like_their_text():
    rows = [
        ["Samstag"],
        [],
        [None, *ROWS[0]],
        [None, "Räuber", 3.0, "Wald", 5, 1, 0, "W6", False],
        [None, "Späherin", "1", "Wald", 7, 0, 2, "1W8+1", True],
        [None, "Großer Bär", 1, "Tiere", 1200, 2, -1, "2W6"],
    ]
    assert read(workbook(Foes=rows)) == read(CLEAN)


def test_every_visible_sheet_with_a_roster_is_read():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    notes = [["Notes"], ["Bring crisps"]]
    data = workbook(hide, Notes=notes, Old=ROWS, Wood=ROWS[:3], Beasts=[ROWS[0], ROWS[3], ["Elk"]])
    assert read(data).figures == read(CLEAN).figures
    assert skipped(data) == [(3, "On the sheet “Beasts”. “Elk” has no values.")]


def test_a_side_that_is_merged_downwards_holds_for_each_row():
    assert read(workbook(lambda book: book["A"].merge_cells("C2:C3"), A=ROWS)) == read(CLEAN)


def test_fractions_dates_and_formulas_without_a_result_are_never_read_as_numbers():
    odd = [1.234, datetime.date(2024, 6, 1), "=B2*2", "#REF!"]
    good = [["Name", "Stamina", "Armour"], *[["Elk", 9]] * len(odd)]
    data = workbook(A=[*good, *(["Wolf", value, 1] for value in odd)])
    cells = [reason.split("”")[1].removeprefix(" holds “") for _, reason in skipped(data)]
    assert cells == ["1.2340", "2024-06-01", "=B2*2", "#REF!"]


def test_a_workbook_that_unpacks_to_more_than_10_mb_is_refused():
    data = with_part(workbook(A=ROWS), "xl/filler.xml", b" " * grid.MAX_BYTES)
    assert len(data) < 100_000
    assert "at most 10 MB" in refusal(data)


def test_entities_damage_and_old_formats_get_a_message():
    whole = workbook(A=ROWS)
    entity = with_part(whole, "xl/more.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a/>')
    for data in entity, whole[:-200], b"\xd0\xcf\x11\xe0" + bytes(500):
        assert "Save it as xlsx or CSV" in refusal(data)


@pytest.mark.slow
def test_a_zip_that_understates_its_size_is_refused_before_it_is_unpacked():
    data = bytearray(with_part(workbook(A=ROWS), "xl/filler.xml", b" " * 6 * grid.MAX_BYTES))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 100)
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="cannot be read"):
            sheets.visible_rows(bytes(data))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 3 * grid.MAX_BYTES


def ods(rows):
    namespaces = " ".join(
        f'xmlns:{one}="urn:oasis:names:tc:opendocument:xmlns:{one}:1.0"'
        for one in ("office", "table", "text")
    )
    content = f"<office:x {namespaces}><table:table>{rows}</table:table></office:x>"
    return with_part(b"", "content.xml", content)


def repeated(rows, columns, text):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
    )


def test_what_would_fill_the_memory_never_reaches_calamine():
    far_corner = workbook(lambda book: book["A"].cell(1_048_576, 16_384, "x"), A=ROWS)
    sheet = "<a><sheetData><row>" + '<c t="s"><v>0</v></c>' * 200 + "</row></sheetData></a>"
    shared = with_part(b"", "xl/sharedStrings.xml", f"<sst><si><t>{'x' * 10**5}</t></si></sst>")
    for data, reason in [
        (far_corner, "very far"),
        (with_part(shared, "xl/sheet.xml", sheet), "once unpacked"),
        (ods(repeated(10**6, 10**4, "")), "very far"),
        (ods(repeated(1000, 100, "x" * 1000)), "once unpacked"),
        (ods(repeated(1, 1, '<text:s text:c="999999999"/>')), "once unpacked"),
    ]:
        with pytest.raises(Refusal, match=reason):
            unpacking.repacked(data)
    assert "very far down or to the right" in refusal(far_corner)


@pytest.mark.slow
def test_a_real_worker_reads_a_workbook(monkeypatch):
    monkeypatch.setattr(workbooks, "Worker", Worker)
    assert read(workbook(A=ROWS)) == read(CLEAN)
    assert "cannot be read" in refusal(workbook(A=ROWS)[:-200])


@pytest.mark.parametrize(
    ("job", "seconds", "message"), [(die, 30, "cannot be read"), (hang, 0.05, "takes too long")]
)
def test_a_worker_that_dies_or_hangs_gives_a_message(monkeypatch, job, seconds, message):
    monkeypatch.setattr(workbooks, "Worker", Worker)
    monkeypatch.setattr(workbooks, "_visible_rows", job)
    monkeypatch.setattr(bounds, "MAX_SECONDS", seconds)
    assert message in refusal(workbook(A=ROWS))
