"""The encounter blocks of Obsidian's initiative tracker."""

import pytest

from combat.files.rosters import yaml_blocks
from tests.rosters.reading import read, read_encounters, refusal, say
from tests.rosters.trackers import NOTE


def block(*entries):
    return "```encounter\ncreatures:\n" + "".join(f"  - {one}\n" for one in entries) + "```"


def listed(encounter):
    found = []
    for one in encounter.participants:
        numbers = [one.figure.sheet[key] for key in ("hit_points", "defence", "initiative")]
        found.append((one.how_many.notation, one.figure.name, one.figure.shown_name, *numbers))
    return found


@pytest.mark.parametrize(
    "note", [NOTE, NOTE.replace("\n", "\r"), NOTE.replace("\n", "\r\n").encode("utf-16")]
)
def test_each_block_of_a_note_is_an_encounter(note):
    library = read("Name,HP,AC,Stat block\nmiller,8,9,Flour\nRat,1,10,Bite", "initiative").figures
    mill, cellar = read_encounters(note, library=library)
    assert listed(mill) == [
        ("1", "miller", "", "8", 9, "0"),
        ("3", "Rat", "", "2", 11, "1"),
        ("1d4", "Bat", "", "1", 12, "0"),
        ("1", "Wight", "Pale guest", "30", 14, "0"),
        ("2", "Dog", "Bello", "6", 12, "-1"),
    ]
    figures = [one.figure for one in mill.participants]
    assert [one.sheet["stat_block"] for one in figures[:3]] == ["Flour", "Bite", ""]
    assert [one.name for one in figures if one.hidden] == ["Bat"]
    assert [(one.name, one.player) for one in figures if one.side == "Heroes"] == [("Dog", False)]
    assert (mill.name, mill.with_party) == ("Night at the mill", True)
    lacking = "Not found in the file, and so as for a new figure, for Bat, Wight: Initiative 0."
    assert say(mill.remarks) == lacking
    assert (cellar.name, cellar.with_party) == ("The cellar", False)
    assert listed(cellar) == [("2", "Rat", "", "3", 10, "0")]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("No, 5", ("1", "No", "", "5", 10, "0")),
        ("Elk, , 12", ("1", "Elk", "", "10", 12, "0")),
        ("[Elk, Antlers]", ("1", "Elk", "Antlers", "10", 10, "0")),
        ("2: [[Elk]]", ("2", "Elk", "", "10", 10, "0")),
        ('"[[Beasts/Elk|an elk]], 2d8"', ("1", "Elk", "", "9", 10, "0")),
        ("2:\n    creature: Elk\n    hp: 4", ("2", "Elk", "", "4", 10, "0")),
        ("!!python/name:os.system Elk", ("1", "Elk", "", "10", 10, "0")),
    ],
)
def test_other_ways_to_write_an_entry(entry, expected):
    assert listed(read_encounters(block(entry))[0]) == [expected]


def test_a_pasted_block_needs_no_fence_and_may_hold_several_encounters():
    found = read_encounters("name: A\ncreatures: [Elk]\n---\ncreatures:\n\t- Elk")
    assert [(one.name, len(one.participants)) for one in found] == [
        ("A", 1),
        ("Imported encounter", 1),
    ]


def test_what_cannot_be_read_or_found_is_named_and_the_rest_arrives():
    (found,) = read_encounters(block("Elk", "Imp, many", "201: Rat, 1", "lots: Rat", "0: Rat"))
    assert [one.figure.name for one in found.participants] == ["Elk"]
    remarks = [say(remark) for remark in found.remarks]
    assert remarks[0] == "Entry 2 is skipped: Imp has no whole number under hp."
    assert [one[:7] for one in remarks[1:4]] == ["Entry 3", "Entry 4", "Entry 5"]
    assert remarks[4] == "Not in the library, and so with the values of a new figure: Elk."


def test_other_rule_sets_take_what_their_sheets_allow():
    (in_zones,), (in_melee,) = (read_encounters(block("Elk, 9, 14"), k) for k in ("zones", "melee"))
    assert {"stamina": 9, "armour": 2}.items() <= in_zones.participants[0].figure.sheet.items()
    assert "do not carry over" in say(in_melee.remarks)


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        (["&a [Elk, Elk]", "&b [*a, *a]", "[*b, *b]"], "aliases"),
        (["[" * 5000], "nested too deeply"),
        (["[Elk"], "Line 2 of this block is not valid YAML."),
        (['"\\UFFFFFFFF"'], "not valid YAML"),
        ([], "It has no creatures."),
    ],
)
def test_a_block_that_gives_no_figure_says_why(entries, message):
    assert message in say(read_encounters(block(*entries))[0].remarks)


def test_a_note_has_limits():
    assert "100000 characters" in refusal(block("x" * yaml_blocks.MAX_CHARACTERS))
    for note in f"`encounter: {'x,' * yaml_blocks.MAX_CHARACTERS}`", "`encounter: Elk` " * 10_000:
        assert "100000 characters" in refusal(note)
    assert "at most 200 encounters" in refusal(f"{block('Elk')}\n" * 201)
    with pytest.raises(ValueError, match="5000 figures"):
        read_encounters(f"{block('200: Elk')}\n" * 26)


def test_a_roster_may_quote_a_block():
    assert read(f'Name,HP,Notes\nElk,9,"See\n{block("Elk")}\n"').figures[0].name == "Elk"
