"""The JSON export of Improved Initiative."""

import json

import pytest

from tests.rosters.reading import read, refusal, skipped

GHOUL = {
    "Name": "Ghoul",
    "HP": {"Value": 22, "Notes": "(5d8)"},
    "AC": {"Value": 13},
    "Actions": [
        {"Name": "Wail", "Content": "Recharges in 1d4 rounds."},
        {"Name": "Claws", "Content": "1d20+4 to hit. Hit: 7 (2d4 + 2) slashing damage."},
    ],
}
MIRA = {"Name": "Mira", "CurrentHP": 4, "StatBlock": {"HP": {"Value": "9"}, "AC": {"Value": 8}}}
EXPORT = {"Creatures.a1": GHOUL, "PersistentCharacters.b2": MIRA, "Spells.c3": {"Name": "Light"}}


def test_hit_points_armour_class_and_damage_carry_over():
    figures, left_out = read(json.dumps(EXPORT))
    sheets = [[one.sheet[key] for key in ("stamina", "armour", "damage")] for one in figures]
    assert sheets == [[22, 2, "2d4+2"], [9, 0, "1d6"]]
    assert [(one.name, one.player, one.side) for one in figures] == [
        ("Ghoul", False, "Foes"),
        ("Mira", True, "Heroes"),
    ]
    assert left_out == []


@pytest.mark.parametrize(
    "file",
    [
        {"Creatures": ["a1"], **EXPORT},
        {f"ImprovedInitiative.{key}": json.dumps(value) for key, value in EXPORT.items()},
        [GHOUL, MIRA],
        [GHOUL, MIRA["StatBlock"] | {"Name": "Mira", "Player": "Player "}],
    ],
    ids=["with an index", "an older file", "bare stat blocks", "a player's stat block"],
)
def test_other_forms_of_the_export_give_the_same(file):
    assert read(json.dumps(file).encode("utf-8-sig")) == read(json.dumps(EXPORT))


def test_a_creature_without_its_numbers_is_skipped():
    file = EXPORT | {"Creatures.d4": {"Name": "Mist", "HP": {"Value": None}}, "Creatures.e5": 7}
    assert skipped(json.dumps(file)) == [
        (3, "Mist has no whole number under HP."),
        (4, "This entry is not a creature with a name."),
    ]


@pytest.mark.parametrize(
    ("content", "key", "message"),
    [
        (json.dumps(EXPORT), "melee", "do not carry over"),
        ('{"monsters": []}', "zones", "Expected: an export of Improved Initiative"),
        ('{"kampftisch": "table"}', "zones", "Import a table on the home page"),
        ('{"Creatures.a1":\n {"Name"', "zones", "damaged at line 2, column 9"),
        ('// Mine\n{"Creatures.a1": {}}', "zones", "damaged at line 1, column 1"),
        ("[" * 100_000, "zones", "nested too deeply"),
    ],
    ids=["melee", "other JSON", "our archive", "cut off", "a comment", "nested"],
)
def test_json_that_gives_no_figures_is_refused_with_the_cause(content, key, message):
    assert message in refusal(content, key)
