"""CSV, TSV and pasted cells: the same figures as a clean file, or a message."""

import unicodedata

import pytest

from combat.files.rosters import columns, grid, layout, meanings
from combat.site.languages import LANGUAGES, voice
from rules.registry import RULESETS
from tests.rosters.reading import CLEAN, ROWS, read, refusal, say, skipped
from tests.rules.toy import TOY

GERMAN = (
    "Für den Samstag;;;;;;;\r\n;;;;;;;\r\n"
    "VERSTECKT;Schaden;Name:;Anz.;Seite;Ausdauer (max);Ruestung;Kampffertigkeit\r\n"
    "nein;W6;Räuber;3x;Wald;5,00;1;-\r\n;;;;;;;\r\n"
    "x;1w8 + 1; Späherin ;;Wald;7;0;+2\r\n"
    "FALSCH;2W6;Großer Bär;1;Tiere;1.200;2;–1\r\n"
)
SAME = {
    "German Excel": GERMAN.encode("cp1252"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "MS-DOS": CLEAN.encode("cp850"),
    "an old Mac": CLEAN.replace("\n", "\r").encode("mac_roman"),
    "UTF-8 read as Windows-1252": CLEAN.encode().decode("cp1252"),
    "two encodings": CLEAN.encode().replace("ß".encode(), b"\xdf"),
    "decomposed umlauts": unicodedata.normalize("NFD", CLEAN),
    "a separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "a title with commas": "Foes, friends, and others\n\n" + CLEAN.replace(",", "\t"),
    "quotes and spaces": "\n".join(", ".join(f'"{cell}"' for cell in row) for row in ROWS),
    "an indented table": "\n".join(",," + line for line in CLEAN.splitlines()),
    "repeated headings": CLEAN.replace("Groß", ",".join(ROWS[0]) + "\nGroß"),
    "a second table in another order": CLEAN.rpartition("Groß")[0]
    + "Rüstung,Name,Seite,LP,KF,Schaden\n2,Großer Bär,Tiere,1200,-1,2W6",
    "Markdown": "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], [":--"] * 8, *ROWS[1:]]),
    "a code fence": f"```csv\n{CLEAN}```",
    "scientific notation": CLEAN.replace("1200", "1.2E+03"),
    "a side in another case": CLEAN.replace("1,Wald", "1,WALD."),
    "padding with NULs": CLEAN.replace("Räuber", "Räuber\0\0"),
    "more empty rows than the limit": CLEAN + ",,,,,,,\n" * 20_000,
}


def test_a_clean_file_gives_a_figure_for_each_row():
    figures, left_out = read(CLEAN)
    assert [(one.name, one.count, one.side, one.hidden) for one in figures] == [
        ("Räuber", 3, "Wald", False),
        ("Späherin", 1, "Wald", True),
        ("Großer Bär", 1, "Tiere", False),
    ]
    values = {"stamina": 1200, "armour": 2, "skill": -1, "damage": "2d6", "morale": 7}
    assert values.items() <= figures[2].sheet.items()
    assert left_out == []


@pytest.mark.parametrize("how", SAME)
def test_a_file_as_people_save_it_gives_the_same_figures(how):
    assert read(SAME[how]) == read(CLEAN)


def test_melee_reads_thousands_and_weapons_by_their_german_names():
    (figure,), _ = read("Name;Attackebasis;Waffe\nGardist;1.250;Hellebarde", "melee")
    assert (figure.sheet["attack"], figure.sheet["weapon"]) == (1250, "polearm")
    assert figure.side == "Foes"


def test_a_third_rule_set_needs_nothing_but_its_sheet(monkeypatch):
    monkeypatch.setitem(RULESETS, "toy", TOY)
    assert read("Name,Coats\nPia,4", "toy").figures[0].sheet == {"aim": 0, "coats": 4}


@pytest.mark.parametrize("rules", RULESETS.values(), ids=list(RULESETS))
def test_every_heading_means_one_column(rules):
    for key, column in columns.of(rules).items():
        labels = [voice(language)(column.field.label) for language in LANGUAGES]
        assert {columns.named(rules, one) for one in [*labels, *column.headings]} == {key}


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Wolf,1,Wald,2.5", "Column “stamina” holds “2.5”. Enter a whole number from 1 to 9999."),
        ("Wolf,0,Wald,2", "Column “count” holds “0”. Enter a whole number from 1 to 200."),
        ("Wolf,1,Wald,2,0,0,2W6+", "Column “damage” holds “2W6+”. “2W6+” is not a dice formula."),
        ("Wolf,1,Wald,2,0,0,d6,maybe", "Column “hidden” holds “maybe”. Write yes or no."),
        (",1,Wald,2", "It has no name."),
        ("As of Friday", "“As of Friday” has no values."),
        ("Summe,5,,1212", "“Summe” looks like a row of sums."),
        ("Wolf, grey,1,Wald,2,0,0,d6,no", "It has more cells than there are headings."),
    ],
)
def test_a_row_that_cannot_be_read_is_skipped_with_row_column_and_cause(row, reason):
    content = f"{CLEAN}\n{row}\n"
    ((number, given),) = skipped(content)
    assert (number, given[: len(reason)]) == (6, reason)
    assert read(content).figures == read(CLEAN).figures


def test_two_columns_of_one_meaning_must_agree():
    assert skipped("Name,HP,Ausdauer\nWolf,4,4\nBär,9,3") == [
        (3, "The columns “HP” and “Ausdauer” differ, but both mean: Stamina.")
    ]


@pytest.mark.parametrize(
    ("key", "content", "meaning"),
    [
        ("zones", "Name,TP\nWolf,11", "stamina"),
        ("zones", "Name,TP\nWolf,1W6+4", "damage"),
        ("zones", "Name,TP,Ausdauer\nWolf,4,11", None),
        ("melee", "Name,TP\nWolf,400", None),
    ],
)
def test_tp_is_read_only_if_its_cells_leave_one_meaning_and_is_always_remarked_on(
    key, content, meaning
):
    rules = RULESETS[key]
    found = layout.of(content.encode(), rules)
    keys = found.guessed
    assert keys[1] == meaning
    assert "TP" in say(meanings.remarks(found, keys, rules))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "Expected: a table"),
        ("Wolf,4,2\nBär,9,3", "headings such as Name, Stamina, Armour"),
        (b"%PDF-1.7\n\xe2\xe3\xcf\xd3\x00", "Expected: a table"),
        pytest.param("A line of a novel.\n" * 6000, "Expected: a table", id="a long text"),
        ("Name,Phone\nAnna,123", "at least one of values"),
        ("Name,Stamina\n,\n", "no rows below them"),
        ("Name,Stamina\nWolf,lots", "No row could be read. Row 2: Column “Stamina” holds “lots”."),
        ('Name,Stamina,Notes\nWolf,4,"howls\nBär,9,', "Row 2 has a cell that does not end."),
    ],
)
def test_a_file_that_gives_no_figure_is_refused_with_what_was_expected(content, message):
    assert message in refusal(content)


@pytest.mark.slow
def test_a_roster_may_have_5000_rows_and_no_more():
    content = "A title\nName,Stamina\n" + "Wolf,4\n" * grid.MAX_ROWS
    assert len(read(content).figures) == 5000
    assert "at most 5000 rows" in refusal(content + "Wolf,4\n")
    assert "at most 5000 rows" in refusal(content * 3)


def test_a_roster_is_refused_beyond_10_mb_or_200_columns():
    assert "at most 10 MB" in refusal(CLEAN + " " * grid.MAX_BYTES)
    assert "at most 200 columns" in refusal("Name,Stamina" + ",more" * 199)


def test_a_short_windows_file_keeps_its_apostrophe():
    (figure,) = read("Name;Stamina;Notes\nKa’el;12;—".encode("cp1252")).figures
    assert figure.name == "Ka’el"
