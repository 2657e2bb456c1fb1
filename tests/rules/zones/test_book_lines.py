import pytest

from rules.basics.figures import GM_VIEWER
from rules.engine.views.voice import Voice
from rules.zones.book_lines import read

WOLF = {"stamina": "9", "skill": "1", "armour": "1", "damage": "1d6", "attacks": "1", "morale": "8"}


def values(line):
    return {one.attribute: Voice(GM_VIEWER)(one.value) for one in read(line)}


@pytest.mark.parametrize(
    "line",
    [
        "AC 7 [12], HD 2 (9hp), Att 1 × bite (1d6), ML 8",
        "AC 7 [12], HD 2* (9 hp), Att 1 x bite (1d6), THAC0 18 [+1], MV 180', ML 8 (10)",
        "AC 12; HD 2; hp 9; #AT 1; Dmg 1d6; ML 8",
        "AC: 7, Hit Dice: 2, Attacks: 1 bite, Damage: 1-6, Morale: 8",
        "RK 7 [12], TW 2 (9 TP), Angriffe 1 × Biss (1W6), Moral 8",
        "RK\u00a012 [7] TW 2 TP 9 Ang. 1 Biss Schaden W6 ML 8",
    ],
)
def test_the_ways_in_which_books_write_one_wolf(line):
    assert values(line) == WOLF


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Giant Rat: HD ½ (2hp)", {"name": "Giant Rat", "stamina": "2", "skill": "0"}),
        ("Ogre (HD 4+1)", {"name": "Ogre", "stamina": "19", "skill": "2"}),
        ("HD 1\u20131", {"stamina": "3", "skill": "0"}),
        ("HD 4d6+2", {"stamina": "16", "skill": "2"}),
        ("TW 1W4", {"stamina": "2", "skill": "0"}),
        ("HD 3hp", {"stamina": "3"}),
        ("Attic ghost, AC -1", {"name": "Attic ghost", "armour": "5"}),
        ("Att 2 × claw (1d3), 1 × bite (1d8)", {"damage": "1d3", "attacks": "3"}),
        (
            "Att 1 × spear (1d6) or 2 × dart (1d4)",
            {"damage": "1d6", "attacks": "1", "notes": "1 × spear (1d6) or 2 × dart (1d4)"},
        ),
        (
            "Angriffe 2 × Klaue (1W3 + Lähmung)",
            {"damage": "1d3", "attacks": "2", "notes": "2 × Klaue (1W3 + Lähmung)"},
        ),
        ("Dmg 2-12", {"damage": "2d6"}),
        ("Dmg 2-7", {"damage": "1d6+1"}),
        ("Dmg 1d6 or by weapon", {"damage": "1d6", "notes": "1d6 or by weapon"}),
        ("Att 1 × 1d6 + 1", {"damage": "1d6+1", "attacks": "1"}),
        (
            "Hound of the hill: HD 3, hp 20",
            {"name": "Hound of the hill", "stamina": "20", "skill": "1"},
        ),
    ],
)
def test_only_what_the_line_has_is_read(line, expected):
    assert values(line) == expected


@pytest.mark.parametrize(
    "line", ["", "A wolf with big teeth", "AC none, ML 50, Dmg 1d0", "Dmg 9-2", "HD " * 300]
)
def test_nothing_is_made_up(line):
    assert values(line) == {}


def test_each_conversion_says_how_it_was_made():
    explained = {one.attribute for one in read("AC 5, HD 3, Dmg 1d4/1d4/1d8, ML 9") if one.how}
    assert explained == {"stamina", "skill", "armour", "damage"}
