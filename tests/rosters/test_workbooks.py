"""Excel's own files."""

import datetime
import io
import zipfile

from combat.files.rosters import grid
from tests.rosters.reading import CLEAN, ROWS, read, refusal, skipped, workbook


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
    odd = [1.234, datetime.date(2024, 6, 1), "=B2*2"]
    data = workbook(A=[["Name", "Stamina", "Armour"], ["Elk", 9], *(["Wolf", v, 1] for v in odd)])
    cells = [reason.split("”")[1] for _, reason in skipped(data)]
    assert cells == [" holds “1.2340", " holds “2024-06-01 00:00:00", " holds “=B2*2"]


def test_a_workbook_that_unpacks_to_more_than_10_mb_is_refused():
    data = with_part(workbook(A=ROWS), "xl/filler.xml", b" " * grid.MAX_BYTES)
    assert len(data) < 100_000
    assert "at most 10 MB" in refusal(data)


def test_entities_damage_and_old_formats_get_a_message():
    whole = workbook(A=ROWS)
    entity = with_part(whole, "xl/more.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a/>')
    for data in entity, whole[:-200], b"\xd0\xcf\x11\xe0" + bytes(500):
        assert "Save it as xlsx or CSV" in refusal(data)
