"""The monsters of other programs arrive as stat blocks that play understands."""

import copy
import json

import pytest

from rules.initiative import stat_block
from rules.initiative.fifth.reading import blocks
from tests.rosters import monsters
from tests.rosters.monsters import DRAKES, FIVE_E_TOOLS, FOUNDRY, OPEN5E_V2, TETRA_CUBE, item
from tests.rosters.reading import read, read_encounters, refusal, say, skipped
from tests.rosters.test_any_input import gives_figures_or_a_message
from tests.rosters.test_lists_of_gms import remarks, sheet
from tests.rosters.test_obsidian import block, listed

each_format = pytest.mark.parametrize("content", DRAKES.values(), ids=list(DRAKES))


def lines(creature):
    return sheet(json.dumps(creature))["stat_block"].splitlines()


def changed(creature, path, value):
    result = holder = copy.deepcopy(creature)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return result


def with_attributes(items=(), **attributes):
    system = FOUNDRY["system"] | {"attributes": FOUNDRY["system"]["attributes"] | attributes}
    return FOUNDRY | {"system": system, "items": list(items)}


@each_format
def test_each_format_gives_the_values_without_a_remark(content):
    values = {"name": "Kiln drake", "hit_points": "68", "defence": 16, "initiative": "2"}
    assert values.items() <= sheet(content).items()
    assert remarks(content, "initiative") == ""


@each_format
def test_each_format_is_understood(content):
    found = blocks.read(sheet(content)["stat_block"])
    actions = {action.name: action for action in found.actions}
    bite, sparks, snap = actions["Bite"], actions["Sparks"], actions["Snap"]
    (piercing,), (fire,) = bite.outcome.damage, sparks.save.failure.damage
    assert (bite.attack.bonus, piercing.dice.notation, piercing.type) == (7, "2d6+4", "piercing")
    assert (sparks.save.stat, sparks.save.dc, sparks.save.halves) == ("dex", 14, True)
    assert (fire.dice.notation, fire.type, sparks.limit[:2]) == ("4d6", "fire", ("recharge", 5))
    assert (snap.section, snap.cost, found.legendary_actions) == ("legendary", 2, 3)
    assert (found.saves["dex"], found.saves["str"], found.xp) == (5, 4, 1800)
    assert [guard[:2] for guard in found.guards] == [("fire", "immune")]


@each_format
def test_each_format_carries_over_as_far_as_a_rule_set_allows(content):
    assert {"stamina": 68, "armour": 3, "damage": "2d6+4"}.items() <= sheet(
        content, "zones"
    ).items()
    assert "do not carry over" in refusal(content, "melee")


def test_the_block_has_the_printed_layout():
    assert lines(OPEN5E_V2) == [
        "Kiln drake",
        "Large Dragon, unaligned",
        "Armor Class 16 (natural armor)",
        "Hit Points 68 (8d10 + 24)",
        "Initiative +2",
        "Speed 30 ft., fly 60 ft.",
        "STR 18 (+4) DEX 14 (+2) CON 16 (+3) INT 6 (-2) WIS 12 (+1) CHA 8 (-1)",
        "Saving Throws Dex +5",
        "Skills Sleight of Hand +5",
        "Damage Immunities Fire",
        "Senses darkvision 60 ft., passive Perception 11",
        "Languages Draconic",
        "Challenge 5 (1,800 XP)",
        "Glow. It sheds dim light.",
        "Actions",
        f"Bite. {monsters.BITE}",
        f"Sparks (Recharge 5–6). {monsters.SPARKS}",
        "Legendary Actions",
        f"Snap (Costs 2 Actions). {monsters.SNAP}",
    ]


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ({"initiative_bonus": 8}, "Initiative +8"),
        ({"challenge_rating": "0.250", "experience_points": None}, "Challenge 1/4"),
        ({"saving_throws": {"charisma": 0}}, "Saving Throws Cha +0"),
    ],
)
def test_open5e(change, line):
    assert line in lines(OPEN5E_V2 | change)


def test_six_saves_of_zero_in_open5e_are_no_saves():
    creature = OPEN5E_V2 | {"saving_throws": dict.fromkeys(monsters.LONG_NAMES, 0)}
    assert blocks.read("\n".join(lines(creature))).saves["str"] == 4


def test_one_bad_creature_among_hundreds_is_skipped_with_its_reason():
    drakes = [OPEN5E_V2 | {"name": f"Drake {number}"} for number in range(400)]
    bad = [OPEN5E_V2 | {"hit_points": "many"}, None, OPEN5E_V2 | {"armor_class": 10**6}]
    content = json.dumps({"results": [*bad, *drakes]})
    assert len(read(content, "initiative").figures) == 400
    assert skipped(content, "initiative") == [
        (1, "Kiln drake has no whole number under hit_points."),
        (2, "This entry is not a creature with a name."),
        (3, "Kiln drake has impossible hit points or armour class."),
    ]


SPELLS = {
    "name": "Spellcasting",
    "headerEntries": ["It casts ({@dc 12}):"],
    "will": ["{@spell light|X}"],
    "daily": {"2e": ["{@spell blur}", "{@spell fog cloud|X|fog}"]},
    "spells": {"1": {"slots": 3, "spells": ["{@spell sleep}"]}},
}
LIST = {"type": "list", "items": [{"type": "item", "name": "Hot", "entry": "{@b {@dice 1d4}}."}]}


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ({"initiative": {"proficiency": 2}}, "Initiative +8"),
        ({"initiative": {"initiative": -1}}, "Initiative -1"),
        ({"initiative": 4}, "Initiative +4"),
        ({"hp": {"special": "40"}}, "Hit Points 40"),
        ({"ac": [12, {"ac": 15, "condition": "in {@spell mud}"}]}, "Armor Class 12 (15 in mud)"),
        (
            {"resist": ["cold", {"resist": ["slashing"], "note": "from nonmagical attacks"}]},
            "Damage Resistances cold; slashing from nonmagical attacks",
        ),
        ({"legendaryActions": 2}, "Legendary Action Uses: 2."),
        ({"trait": [{"name": "Moods", "entries": ["One:", LIST]}]}, "Moods. One: Hot. 1d4."),
        (
            {"bonus": [{"name": "Spit {@recharge}", "entries": ["{@atk mw,rw} {@hit -1} to hit"]}]},
            "Spit (Recharge 6). Melee or Ranged Weapon Attack: -1 to hit",
        ),
        (
            {"spellcasting": [SPELLS]},
            "Spellcasting. It casts (DC 12): At will: light 2/Day each: blur, fog"
            " 1st level (3 slots): sleep",
        ),
    ],
)
def test_5etools(change, line):
    assert line in lines(FIVE_E_TOOLS | change)


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"monster": [{"name": "Old drake", "_copy": {"name": "Kiln drake"}}]}),
        "```statblock\nmonster: Kiln drake\nname: Old drake\nhp: 90\n```",
    ],
)
def test_a_creature_that_only_changes_another_says_so(content):
    assert "Old drake takes its values from “Kiln drake”" in refusal(content)


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ({}, "Skills Stealth +8"),
        ({}, "Snap (Costs 2 Actions). The kiln drake makes one bite attack."),
        ({"customHP": True}, "Hit Points 4 (1d8)"),
        ({"conPoints": 1, "size": "tiny"}, "Hit Points 1 (8d4 - 40)"),
        ({"armorName": "half plate", "dexPoints": 20}, "Armor Class 17 (half plate)"),
        ({"armorName": "plate", "shieldBonus": 2}, "Armor Class 20 (plate, shield)"),
        ({"armorName": "mage armor"}, "Armor Class 12 (15 with mage armor)"),
        ({"armorName": "other", "otherArmorDesc": "19 (tiles)"}, "Armor Class 19 (tiles)"),
        ({"cr": "*", "customProf": 6}, "Saving Throws Dex +8"),
        (
            {"abilities": [{"name": "Odd", "desc": "[CHA] [dex atk + 1] [d6 - 1] [sic] [1d0]"}]},
            "Odd. -1 +6 2 (1d6 - 1) [sic] [1d0]",
        ),
    ],
)
def test_tetra_cube(change, line):
    assert line in lines(TETRA_CUBE | change)


def test_tetra_cube_leaves_out_what_is_switched_off_and_guesses_no_armour():
    assert "Lair Actions" not in lines(TETRA_CUBE)
    assert "unknown armour: bark" in refusal(json.dumps(TETRA_CUBE | {"armorName": "bark"}))


def armour(kind, equipped=True, **values):
    return item("Gear", "equipment", "", equipped=equipped, type={"value": kind}, armor=values)


@pytest.mark.parametrize(
    ("stored", "items", "defence"),
    [
        ({"calc": "flat", "flat": 11}, [armour("shield", value=2)], 11),
        ({"calc": "natural", "flat": 11}, [armour("shield", value=2)], 13),
        ({"calc": "default"}, [armour("heavy", equipped=False, value=18)], 12),
        ({"calc": "default"}, [armour("light", value=11, magicalBonus=1)], 14),
        ({"calc": "default"}, [armour("medium", value=14, dex=1)], 15),
        ({"calc": "default", "flat": 9}, [armour("heavy", value=16)], 16),
        ({"calc": "unarmoredBarb"}, [], 15),
        ({"calc": "custom", "formula": "12 + @abilities.cha.mod + @prof"}, [], 14),
    ],
)
def test_foundry_works_out_the_armour_class(stored, items, defence):
    assert sheet(json.dumps(with_attributes(items, ac=stored)))["defence"] == defence


def test_what_cannot_be_worked_out_of_foundry_is_remarked_on():
    creature = with_attributes(ac={"calc": "custom", "formula": "10 + @scale.odd"})
    creature["effects"] = [{"changes": [{"key": "system.attributes.init.bonus"}]}]
    said = remarks(json.dumps(creature), "initiative")
    assert "Defence 10" in said
    assert "Kiln drake has an effect that changes its values" in said


@pytest.mark.parametrize(
    ("text", "worded"),
    [
        ("[[/damage 1d8 + @abilities.str.mod type=cold average]]", "8 (1d8 + 4) Cold"),
        (
            "[[/save ability=con dc=@abilities.con.dc format=long]]",
            "DC 14 Constitution saving throw",
        ),
        ("[[/check str ath 12]]", "DC 12 Strength (Athletics)"),
        ("[[/r 1d4 # rounds]] @UUID[Compendium.a.b]{Sleep}", "1d4 Sleep"),
        ("[[/damage @odd]]", "[[/damage @odd]]"),
    ],
)
def test_foundrys_enrichers_become_words(text, worded):
    assert f"Odd. {worded}" in lines(with_attributes([item("Odd", "feat", text)]))


def test_foundrys_initiative_guards_and_legendary_resistance():
    creature = with_attributes(
        [item("Legendary Resistance", "feat", "No.")], init={"bonus": "@prof"}
    )
    guards = {"dr": {"value": ["slashing", "cold"], "bypasses": ["mgc"]}}
    creature["system"] |= {"traits": guards, "resources": {"legres": {"max": 2}}}
    assert {
        "Initiative +5",
        "Damage Resistances cold; slashing from nonmagical attacks",
        "Legendary Resistance (2/Day). No.",
    } <= set(lines(creature))


@pytest.mark.parametrize(
    ("creature", "path"),
    [(TETRA_CUBE, ["natArmorBonus"]), (FOUNDRY, ["system", "abilities", "str", "value"])],
)
def test_nothing_is_worked_out_from_a_missing_number(creature, path):
    assert "has no whole number under" in refusal(json.dumps(changed(creature, path, None)))


def test_a_pathfinder_creature_has_its_initiative_and_an_attack_to_tap():
    values = sheet(json.dumps(monsters.PATHFINDER))
    assert (values["hit_points"], values["defence"], values["initiative"]) == ("30", 18, "10")
    text = values["stat_block"]
    paw = [
        (one.use, one.formula.notation) for one in stat_block.rollables(text) if one.label == "Paw"
    ]
    assert paw == [("attack", "11"), ("damage", "1d6+4")]
    assert "Yowl (2 actions). 2d4 sonic damage in a 15-foot cone (DC 17 basic Will)." in text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<compendium>\n<monster></compendium>", "damaged at line 2"),
        ("<compendium><spell/></compendium>", "holds no monsters"),
        ('<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "defines entities"),
        ("<monster>" * 100_000 + "</monster>" * 100_000, "at most 5000 rows"),
        ("<monster>" + "<name>" * 100_000 + "</name>" * 100_000 + "</monster>", "with a name"),
        ("```statblock\nname: &a Elk\nhp: *a\n```", "aliases"),
        ("```statblock\nname: " + "[" * 5000 + "\n```", "nested too deeply"),
        ("```statblock\nname: Elk\nhp: lots\n```", "Elk has no whole number under hp."),
        ("```statblock\nname: Elk\nhp: \x01\n```", "Line 2 of this block"),
        ("Armor Class 12\nHit Points 9", "has no name"),
    ],
    ids=range(10),
)
def test_a_file_that_gives_no_creature_names_the_cause(content, message):
    assert message in refusal(content)


def test_a_notes_encounter_takes_its_own_stat_blocks_before_the_library():
    library = read("Name,HP,AC\nKiln drake,1,1", "initiative").figures
    note = monsters.STATBLOCK + block("2: Kiln drake", "Kiln drake, 20")
    (found,) = read_encounters(note, library=library)
    assert listed(found) == [
        ("2", "Kiln drake", "", "68", 16, "2"),
        ("1", "Kiln drake", "", "20", 16, "2"),
    ]
    assert "Sparks" in found.participants[0].figure.sheet["stat_block"]
    assert say(found.remarks) == ""


def test_pasted_blocks_are_figures_even_where_they_lack_a_value():
    text = f"{monsters.TEXT}\nAschenmolch\nRK 12\nTP 9 (2W8)\n\nSoot imp\nSmall fiend\nHit Points 5"
    figures = read(text, "initiative").figures
    assert [one.name for one in figures] == ["Kiln drake", "Aschenmolch", "Soot imp"]
    assert "for Soot imp: Defence 10." in remarks(text, "initiative")


def test_a_table_may_hold_whole_blocks_in_its_cells():
    assert sheet(f'Name,HP,Stat block\nElk,9,"{monsters.TEXT}"')["hit_points"] == "9"


def paths(stored, above=()):
    if isinstance(stored, dict | list):
        for key in stored if isinstance(stored, dict) else range(len(stored)):
            yield (*above, key)
            yield from paths(stored[key], (*above, key))


@pytest.mark.slow
@pytest.mark.parametrize(
    "creature",
    [
        *(json.loads(content) for content in DRAKES.values() if content.endswith(("}", "]"))),
        monsters.PATHFINDER,
        FIVE_E_TOOLS | {"spellcasting": [SPELLS]},
    ],
)
def test_any_value_anywhere_gives_figures_or_a_message(creature):
    odd = [None, True, -1, 10**400, float("nan"), "", "²", "\ud800", [[]], [None, 1], {"a": {}}]
    for path in paths(creature):
        for value in odd:
            gives_figures_or_a_message(json.dumps(changed(creature, path, value)), "initiative")
