"""The JSON export of Improved Initiative."""

import json

import pytest

from tests.rosters.reading import read, read_encounters, refusal, say, skipped
from tests.rosters.trackers import BACKUP, BOG_OGRE, FORD, LEECH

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
        [GHOUL, MIRA["StatBlock"] | {"Name": "Mira", "Player": "Player ", "CurrentHP": 4}],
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


@pytest.mark.parametrize(
    ("contents", "damage"),
    [
        (["Hit: 1 piercing damage."], "1"),
        (["Hit: 1 piercing damage plus 7 (2d6) poison damage."], "1"),
        (["Hit: The target is held, and takes 2d8 each turn.", "_Hit:_ 3 (1d4+1)"], "1d4+1"),
        (["Asleep for 1d4 + 1 rounds.", "+4, 1d8+2 slashing"], "1d8+2"),
    ],
)
def test_damage_is_what_follows_hit(contents, damage):
    creature = GHOUL | {"Actions": [{"Content": content} for content in contents]}
    assert read(json.dumps([creature])).figures[0].sheet["damage"] == damage


def test_a_whole_stat_block_arrives_as_text_and_a_character_with_its_wounds():
    (ogre, mira), _ = read(BACKUP, "initiative")
    assert ogre.sheet["stat_block"].splitlines() == [
        "Bog ogre",
        "Large giant, hungry",
        "Armor Class 14 (caked mud)",
        "Hit Points 45 (6d10+12)",
        "Initiative +2",
        "Speed walk 30 ft., swim 20 ft.",
        "STR 17 (+3) DEX 8 (-1) CON 15 (+2) INT 6 (-2) WIS 10 (+0) CHA 7 (-2)",
        "Saving Throws Con +4, Int -2",
        "Damage Resistances cold, poison",
        "Challenge 2",
        "Reek. Nobody can eat nearby.",
        "Actions",
        "Log. Melee Attack: +5 to hit. Hit: 10 (2d6 + 3) damage.",
        "Belch (1/day). All nearby take 1d8 damage.",
        "Description",
        "Source: Marsh notes",
    ]
    assert (ogre.sheet["initiative"], ogre.health, mira.health["hit_points"]) == ("2", None, 12)


@pytest.mark.parametrize(
    "file",
    [
        FORD,
        {"ImprovedInitiative.SavedEncounters.ford": json.dumps(FORD)},
        {"SavedEncounters.At the ford": {"Creatures": FORD["Combatants"]}},
    ],
)
def test_other_forms_of_a_saved_encounter_give_the_same(file):
    (found,), (usual,) = read_encounters(json.dumps(file)), read_encounters(BACKUP)
    assert found._replace(remarks=say(found.remarks)) == usual._replace(remarks=say(usual.remarks))


def test_a_combatant_keeps_its_rolled_maximum_and_a_damaged_one_is_named():
    combatants = [{"StatBlock": BOG_OGRE, "MaxHP": 50, "CurrentHP": -3}, 7, {"StatBlock": LEECH}]
    (found,) = read_encounters(json.dumps({"Combatants": combatants}))
    ogre, leech = (one.figure for one in found.participants)
    assert (ogre.sheet["hit_points"], ogre.health["hit_points"], leech.health) == ("50", 0, None)
    assert list(map(say, found.remarks)) == [
        "Entry 2 is skipped: This entry is not a creature with a name.",
        "Not found in the file, and so as for a new figure, for Leech: Initiative 0.",
    ]
