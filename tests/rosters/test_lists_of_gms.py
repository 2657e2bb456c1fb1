"""Tables and JSON lists that were never meant for us."""

import json

import pytest

from combat.files.rosters import layout, meanings, reader
from rules.registry import RULESETS
from tests.rosters.reading import read, refusal, say


def sheet(content, key="initiative"):
    (figure,), skipped = read(content, key)
    assert skipped == []
    return {"name": figure.name, "player": figure.player, **figure.sheet}


def remarks(content, key):
    rules = RULESETS[key]
    found = layout.of(content.encode(), rules)
    roster = reader.read(found, found.guessed, rules, say)
    return say(meanings.remarks(found, found.guessed, rules) + reader.remarks(roster, rules, say))


@pytest.mark.parametrize(
    ("content", "key", "values"),
    [
        ("Name,Size,HP\nImp,Small,7", "zones", {"name": "Imp", "stamina": 7, "size": "normal"}),
        ("name,health\nMira,40", "zones", {"stamina": 40}),
        ("Name,HP,AC\nKnight,52,18", "zones", {"stamina": 52, "armour": 4}),
        ("Name,HP,armor_class,Armour\nKnight,52,18,1", "zones", {"armour": 1}),
        ("Name,Armour\nKnight,2 (light + shield)", "zones", {"armour": 2}),
        ("Name,Hit Points,Armour\nKnight,13 (3d8),N/A", "zones", {"stamina": 13, "armour": 0}),
        ("Name,HP,Melee\nElk,9,gore +4 (1d8+2)", "zones", {"damage": "1d8+2"}),
        ("Name;LeP;AU\nWolf;23;100", "zones", {"stamina": 23}),
        ("Name;LeP;Ausdauer\nWolf;23;100", "zones", {"stamina": 100}),
        ("Name;LeP\nWolf;23", "melee", {"condition": 23}),
        ("Monster;LeP;RK;INI\nWolf;1.200;13;+2", "initiative", {"hit_points": "1200"}),
        ("Name;TP;RK\nWolf;11 (2W8+2);13", "initiative", {"hit_points": "11", "defence": 13}),
        ("Name;LeP;TP\nWolf;18;1W6+3", "initiative", {"stat_block": "TP: 1W6+3"}),
        ("Name;RK;TP\nWolf;13;1W6+3", "initiative", {"hit_points": "10"}),
        ('Name,AC\nWolf,"14, touch 12"', "initiative", {"defence": 14}),
        ("Name,HP,Max HP\nWolf,3,11", "initiative", {"hit_points": "11"}),
        ("Name,HP,Dex\nWolf,11,15", "initiative", {"initiative": "2", "stat_block": "Dex 15"}),
        ("Name,HP,Dex\nWolf,11,2", "initiative", {"initiative": "0"}),
        ("Name,HP,Dex,Init\nWolf,11,15,-1", "initiative", {"initiative": "-1"}),
        ("Players,HP\nMira,9", "initiative", {"name": "Mira", "player": True}),
        ("Player,HP\nMira,9", "zones", {"name": "Mira", "player": True}),
        ("Spieler,Name,HP\nAnna,Mira,9", "zones", {"name": "Mira"}),
        ("No,Beast,HP\n1,Elk,9", "zones", {"name": "Elk", "player": False}),
    ],
)
def test_a_row_under_headings_of_other_games(content, key, values):
    assert values.items() <= sheet(content, key).items()


def test_a_column_whose_cells_mostly_do_not_fit_costs_no_row_and_is_remarked_on():
    content = "Name,Speed,HP\nImp,20 ft.,7\nElk,50 ft.,9\nSlug,1,"
    assert [one.name for one in read(content).figures] == ["Imp", "Elk", "Slug"]
    assert "“Speed” is not read as “Speed in a chase”" in remarks(content, "zones")


def test_a_list_without_hit_points_is_remarked_on():
    assert "in every row: Hit points 10" in remarks("Name;Init;PV\nLoup;2;11", "initiative")


def test_dexterity_gives_the_initiative_that_most_rows_lack():
    figures, _ = read("Name,Init,Dex\nElk,,14\nImp,,8\nLich,7,12", "initiative")
    assert [one.sheet["initiative"] for one in figures] == ["2", "-1", "7"]


def test_a_formula_is_never_read_in_part():
    for cell in "2 (1d6) + 3", "1d6+", "1d6 twice", "1,5", "(1)":
        assert len(read(f'Name,Damage\nElk,1d4\nImp,"{cell}"').skipped) == 1


def test_columns_without_a_use_are_kept_in_the_stat_block():
    content = "id,Name,HP,hit_dice,Str,Con,Bite,url\n4,Elk,13 (2d10+2),2d10,16,12,+5 1d6,/elk"
    assert sheet(content)["stat_block"].splitlines() == [
        "HP: 13 (2d10+2)",
        "Hit dice: 2d10",
        "Str 16, Con 12",
        "Bite: +5 1d6",
    ]
    assert "Kept in the stat block: hit_dice, Str, Con, Bite." in remarks(content, "initiative")


def test_too_much_text_is_cut_off_with_a_remark_and_costs_no_row():
    content = f"Name,HP,Lore\nElk,9,\x1b{'long ' * 5000}"
    assert 7990 < len(sheet(content)["stat_block"]) <= 8000
    assert "cut off after 8000" in remarks(content, "initiative")


@pytest.mark.parametrize("content", ["Bête;PV\nLoup;11\nOurs;30", "Loup\t11\nOurs\t30"])
def test_a_table_without_a_known_heading_can_be_mapped(content):
    figures, _ = read(content, columns=["name", "stamina"])
    assert [(one.name, one.sheet["stamina"]) for one in figures] == [("Loup", 11), ("Ours", 30)]


@pytest.mark.parametrize("separator", ["\t", "|"])
def test_quotation_marks_in_pasted_cells_stay_as_typed(separator):
    rows = [("Rat", '"'), ("Bat", '"'), ('"Red" Jack', '"tall'), ("Elk", 'about 7"')]
    text = "".join(f"{name}\t3\t{notes}\n" for name, notes in rows)
    figures, _ = read(f"Name\tHP\tNotes\n{text}".replace("\t", separator))
    assert [(one.name, one.notes) for one in figures] == rows


def test_quoted_cells_may_still_span_lines_and_stray_marks_in_a_csv_merge_no_rows():
    assert read('Name\tHP\tNotes\nRat\t3\t"a\r\n""b"""').figures[0].notes == 'a\n"b"'
    assert read('Name,HP\n"Red" Jack,3').figures[0].name == '"Red" Jack'
    assert "Row 2 has a cell that does not end" in refusal('Name,HP,Notes\nRat,3,"\nBat,2,"\n')


HERON = {
    "index": "reed-heron",
    "name": "Reed heron",
    "size": {"name": "Medium", "key": "medium"},
    "armor_class": [{"value": 13, "desc": "feathers"}, {"value": 15, "type": None}],
    "hit_points": 19,
    "speed": {"walk": "20 ft.", "fly": "50 ft.", "hover": False},
    "dexterity": 16,
    "challenge_rating": 0.125,
    "actions": [{"name": "Beak", "desc": "+5 to hit. Hit: 6 (1d6 + 3).", "attack_bonus": 5}],
    "document__slug": "marsh",
}


@pytest.mark.parametrize(
    "file", [[HERON], {"count": 1, "next": None, "results": [HERON]}, {"data": {"all": [HERON]}}]
)
def test_a_json_list_of_no_known_format_is_a_table_and_a_guess(file):
    assert "what its keys mean is a guess" in remarks(json.dumps(file), "initiative")
    values = sheet(json.dumps(file))
    assert values.pop("stat_block").splitlines() == [
        "Size: Medium",
        "Armor class: 13 (feathers); 15",
        "Speed: Walk 20 ft., Fly 50 ft.",
        "Dexterity 16",
        "Challenge rating: 0.125",
        "Actions:",
        "Beak. +5 to hit. Hit: 6 (1d6 + 3).",
    ]
    assert {"hit_points": "19", "defence": 13, "initiative": "3"}.items() <= values.items()
    in_zones = {"name": "Reed heron", "stamina": 19, "armour": 2, "damage": "1d6+3"}
    assert in_zones.items() <= sheet(json.dumps(file), "zones").items()


@pytest.mark.parametrize(
    "file",
    [
        [{"Name": "Elk", "HP": {"Value": 9}}],
        [{"name": "Elk", "hp": {"average": 9, "formula": "2d8"}}],
        [{"name": "Elk", "werte": {"tp": 9}}],
        [{"pk": 1, "fields": {"name": "Elk", "hit_points": 9}}],
        {"name": "Elk", "stats": {"hp": 9.0}, "attacks": [{"name": "Gore"}]},
        {"Elk": {"hp": 9, "attacks": [{"name": "Gore"}]}, "Ghost": {}},
    ],
)
def test_nested_keys_are_flattened(file):
    figure = read(json.dumps(file)).figures[0]
    assert (figure.name, figure.sheet["stamina"]) == ("Elk", 9)


def test_of_too_many_keys_the_rarest_are_left_out():
    content = json.dumps([{f"rare{n}": "x", "name": f"Elk {n}", "hp": 9} for n in range(300)])
    assert len(read(content).figures) == 300
    assert "the rarest keys are not read" in remarks(content, "zones")
