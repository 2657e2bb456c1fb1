"""One creature of our own, the kiln drake, in the shape that each program saves."""

import json

SCORES = {"str": 18, "dex": 14, "con": 16, "int": 6, "wis": 12, "cha": 8}
LONG_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
LONG_SCORES = dict(zip(LONG_NAMES, SCORES.values(), strict=True))
BITE = "Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) piercing damage."
SPARKS = (
    "Each creature in a 15-foot cone must make a DC 14 Dexterity saving throw, taking 14 (4d6) fire"
    " damage on a failed save, or half as much damage on a successful one."
)
SNAP = "The drake makes one bite attack."

OPEN5E_V1 = {
    "name": "Kiln drake",
    "size": "Large",
    "type": "Dragon",
    "armor_class": 16,
    "armor_desc": "natural armor",
    "hit_points": 68,
    "hit_dice": "8d10+24",
    "speed": {"fly": 60, "walk": 30},
    **LONG_SCORES,
    "dexterity_save": 5,
    "wisdom_save": None,
    "damage_immunities": "fire",
    "challenge_rating": "5",
    "actions": [{"name": "Bite", "desc": BITE}, {"name": "Sparks (Recharge 5-6)", "desc": SPARKS}],
    "reactions": "",
    "legendary_actions": [{"name": "Snap (Costs 2 Actions)", "desc": SNAP}],
}
OPEN5E_V2 = {
    "name": "Kiln drake",
    "size": {"name": "Large", "key": "large"},
    "type": {"name": "Dragon", "key": "dragon"},
    "alignment": "unaligned",
    "armor_class": 16,
    "armor_detail": "natural armor",
    "hit_points": 68,
    "hit_dice": "8d10 + 24",
    "initiative_bonus": None,
    "speed": {"fly": 60.0, "unit": "feet", "walk": 30.0},
    "ability_scores": LONG_SCORES,
    "saving_throws": {"dexterity": 5},
    "skill_bonuses": {"sleight_of_hand": 5},
    "resistances_and_immunities": {
        "damage_immunities": [{"name": "Fire", "key": "fire"}],
        "damage_immunities_display": "",
    },
    "darkvision_range": 60,
    "passive_perception": 11,
    "languages": {"as_string": "Draconic"},
    "challenge_rating": 5.0,
    "experience_points": 1800,
    "traits": [{"name": "Glow", "desc": "It sheds **dim** light."}],
    "actions": [
        {
            "name": "Sparks",
            "desc": SPARKS,
            "action_type": "ACTION",
            "order_in_statblock": 1,
            "usage_limits": {"type": "RECHARGE_ON_ROLL", "param": 5},
        },
        {"name": "Bite", "desc": BITE, "action_type": "ACTION", "legendary_action_cost": 1},
        {
            "name": "Snap",
            "desc": SNAP,
            "action_type": "LEGENDARY_ACTION",
            "legendary_action_cost": 2,
        },
    ],
}
FIVE_E_BITS = {
    "name": "Kiln drake",
    "size": "Large",
    "type": "dragon",
    "armor_class": [{"type": "natural", "value": 16}],
    "hit_points": 68,
    **LONG_SCORES,
    "proficiencies": [{"value": 5, "proficiency": {"name": "Saving Throw: DEX"}}],
    "damage_immunities": ["fire"],
    "challenge_rating": 5,
    "actions": [
        {"name": "Bite", "desc": BITE},
        {
            "name": "Sparks",
            "desc": SPARKS,
            "usage": {"type": "recharge on roll", "dice": "1d6", "min_value": 5},
        },
    ],
    "legendary_actions": [{"name": "Snap (Costs 2 Actions)", "desc": SNAP}],
}
FIVE_E_TOOLS = {
    "name": "Kiln drake",
    "size": ["L"],
    "type": {"type": "dragon", "tags": ["drake"]},
    "alignment": ["U"],
    "ac": [{"ac": 16, "from": ["natural armor"]}],
    "hp": {"average": 68, "formula": "8d10 + 24"},
    "speed": {"walk": 30, "fly": {"number": 60, "condition": "(hover)"}, "canHover": True},
    **SCORES,
    "save": {"dex": "+5"},
    "immune": ["fire"],
    "cr": {"cr": "5", "lair": "6"},
    "action": [
        {
            "name": "Bite",
            "entries": [
                "{@atkr m} {@hit 7}, reach 5 ft. {@h}11 ({@damage 2d6 + 4}) Piercing damage."
            ],
        },
        {
            "name": "Sparks {@recharge 5}",
            "entries": [
                "{@actSave dex} {@dc 14}, each creature in a 15-foot {@variantrule Cone [Area of"
                " Effect]|X|Cone}. {@actSaveFail} 14 ({@damage 4d6}) Fire damage. {@actSaveSuccess}"
                " Half damage."
            ],
        },
    ],
    "legendary": [{"name": "Snap (Costs 2 Actions)", "entries": [SNAP]}],
}
TETRA_CUBE = {
    "name": "Kiln drake",
    "size": "large",
    "type": "dragon",
    "armorName": "natural armor",
    "natArmorBonus": 4,
    "shieldBonus": 0,
    "hitDice": 8,
    "customHP": False,
    "hpText": "4 (1d8)",
    **{f"{key}Points": str(score) for key, score in SCORES.items()},
    "cr": "5",
    "sthrows": [{"name": "dex", "order": 1}],
    "skills": [{"name": "stealth", "stat": "dex", "note": " (ex)"}],
    "damagetypes": [{"name": "fire", "note": " (Immune)", "type": "i"}],
    "actions": [
        {
            "name": "Bite",
            "desc": "_Melee Weapon Attack:_ [STR ATK] to hit, reach 5 ft., one target."
            " _Hit:_ [STR 2D6] piercing damage.",
        },
        {
            "name": "Sparks (Recharge 5-6)",
            "desc": SPARKS.replace("DC 14", "DC [CON SAVE]").replace("14 (4d6)", "[4D6]"),
        },
    ],
    "isLegendary": True,
    "legendaries": [{"name": "Snap (Costs 2 Actions)", "desc": "The [MON] makes one bite attack."}],
    "isLair": False,
    "lairs": [{"name": "Left over", "desc": "It is switched off."}],
}


def item(name, kind, text, **system):
    return {"name": name, "type": kind, "system": {"description": {"value": text}, **system}}


FOUNDRY = {
    "name": "Kiln drake",
    "type": "npc",
    "system": {
        "abilities": {
            key: {"value": score, "proficient": int(key == "dex")} for key, score in SCORES.items()
        },
        "attributes": {
            "ac": {"calc": "natural", "flat": 16},
            "hp": {"value": 3, "max": 68, "formula": "8d10 + 24"},
            "init": {"ability": "", "bonus": ""},
        },
        "details": {"type": {"value": "dragon"}, "cr": 5},
        "traits": {"size": "lg", "di": {"value": ["fire"], "bypasses": []}},
        "resources": {"legact": {"max": 3}},
    },
    "prototypeToken": {"name": "Kiln drake", "sight": {"angle": 360}},
    "items": [
        item(
            "Bite",
            "weapon",
            "<p>[[/attack extended]]. [[/damage average extended]].</p>",
            type={"value": "natural"},
            damage={"base": {"number": 2, "denomination": 6, "types": ["piercing"]}},
            activities={"a": {"type": "attack", "activation": {"type": "action"}}},
        ),
        item(
            "Sparks",
            "feat",
            "<p><em>Dexterity Saving Throw:</em> DC [[lookup @save.dc.value activity=b]], each"
            " creature in a [[lookup @target.template.size activity=b]]-foot &amp;Reference[Cone]."
            "</p><p>Failure: [[/damage average]] damage.</p><p>Success: Half damage.</p>",
            uses={"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]},
            activities={
                "b": {
                    "_id": "b",
                    "type": "save",
                    "activation": {"type": "action"},
                    "target": {"template": {"size": "15"}},
                    "save": {"ability": ["dex"], "dc": {"calculation": "con", "formula": "9"}},
                    "damage": {"parts": [{"number": 4, "denomination": 6, "types": ["fire"]}]},
                }
            },
        ),
        item(
            "Snap",
            "feat",
            "<p>The [[lookup @name lowercase]] makes one [[/item Bite]] attack.</p>",
            activities={"c": {"type": "utility", "activation": {"type": "legendary", "value": 2}}},
        ),
    ],
}
OLD_FOUNDRY = FOUNDRY | {
    "items": [
        item(
            "Bite",
            "weapon",
            "",
            actionType="mwak",
            activation={"type": "action", "cost": 1},
            damage={"parts": [["2d6 + @mod", "piercing"]]},
        ),
        item("Sparks", "feat", SPARKS, activation={"type": "action"}, recharge={"value": 5}),
        item("Snap", "feat", SNAP, activation={"type": "legendary", "cost": 2}),
    ]
}
PATHFINDER = {
    "name": "Sedge cat",
    "type": "npc",
    "system": {
        "attributes": {"ac": {"value": 18}, "hp": {"max": 30, "value": 4}},
        "initiative": {"statistic": "stealth"},
        "perception": {"mod": 7},
        "skills": {"stealth": {"base": 10}},
        "saves": {"reflex": {"value": 11}},
    },
    "items": [
        item(
            "Paw",
            "melee",
            "",
            bonus={"value": 11},
            traits={"value": ["agile"]},
            damageRolls={"x": {"damage": "1d6+4", "damageType": "slashing"}},
        ),
        item(
            "Yowl",
            "action",
            "<p>@Damage[2d4[sonic]] damage in a @Template[cone|distance:15]"
            " (@Check[will|dc:17|basic]).</p>",
            actionType={"value": "action"},
            actions={"value": 2},
        ),
    ],
}
FIGHT_CLUB = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5">
  <spell><name>Glow</name></spell>
  <monster>
    <name>Kiln drake</name><size>L</size><type>dragon</type>
    <ac>16 (natural armor)</ac><hp>68 (8d10+24)</hp>
    {"".join(f"<{key}>{score}</{key}>" for key, score in SCORES.items())}
    <save>Dex +5</save><skill/><immune>fire</immune><cr>5</cr>
    <action><name>Bite</name><text>{BITE}</text><attack>Bite|7|2d6+4</attack></action>
    <action><name>Sparks</name><recharge>D5</recharge><text>{SPARKS}</text><text/></action>
    <legendary><name>Legendary Actions (3/Turn)</name></legendary>
    <legendary><name>Snap (Costs 2 Actions)</name><text>{SNAP}</text></legendary>
  </monster>
</compendium>
"""
_YAML = f"""\
name: Kiln drake
image: [[drake.png]]
size: Large
type: dragon
ac: 16
hp: 68
stats: [18, 14, 16, 6, 12, 8]
saves:
  - dexterity: 5
damage_immunities: fire
cr: 5
actions:
  - name: Bite
    desc: "{BITE}"
  - name: Sparks (Recharge 5-6)
    desc: {SPARKS}
legendary_actions:
  - name: Snap (Costs 2 Actions)
    desc: {SNAP}
"""
STATBLOCK = f"# The kiln\n\n```statblock\n{_YAML}```\n"
TEXT = f"""\
Kiln drake
Large dragon, unaligned
Armor Class 16 (natural armor)
Hit Points 68 (8d10 + 24)
STR 18 (+4) DEX 14 (+2) CON 16 (+3) INT 6 (-2) WIS 12 (+1) CHA 8 (-1)
Saving Throws Dex +5
Damage Immunities fire
Challenge 5 (1,800 XP)
Actions
Bite. {BITE}
Sparks (Recharge 5-6). {SPARKS}
Legendary Actions
Snap (Costs 2 Actions). {SNAP}
"""
_BREW = f"""\
## Kiln drake
*Large dragon, unaligned*
___
**Armor Class** :: 16 (natural armor)
**Hit Points** :: 68 (8d10 + 24)
___
|STR|DEX|CON|INT|WIS|CHA|
|:-:|:-:|:-:|:-:|:-:|:-:|
|18 (+4)|14 (+2)|16 (+3)|6 (-2)|12 (+1)|8 (-1)|
___
**Saving Throws** :: Dex +5
**Damage Immunities** :: fire
**Challenge** :: 5 (1,800 XP)
### Actions
***Bite.*** {BITE}
:
***Sparks (Recharge 5-6).*** {SPARKS}
### Legendary Actions
***Snap (Costs 2 Actions).*** {SNAP}
"""
IMPROVED_INITIATIVE = {
    "Name": "Kiln drake",
    "Type": "Large dragon",
    "HP": {"Value": 68},
    "AC": {"Value": 16},
    "Abilities": {key.title(): score for key, score in SCORES.items()},
    "Saves": [{"Name": "Dex", "Modifier": 5}],
    "DamageImmunities": ["fire"],
    "Challenge": "5",
    "Actions": [
        {"Name": "Bite", "Content": BITE},
        {"Name": "Sparks", "Content": SPARKS, "Usage": "Recharge 5-6"},
    ],
    "LegendaryActions": [{"Name": "Snap (Costs 2 Actions)", "Content": SNAP}],
    "Source": "Kiln notes",
}

DRAKES = {
    "Open5e 1": json.dumps({"count": 1, "results": [OPEN5E_V1]}),
    "Open5e 2": json.dumps([OPEN5E_V2]),
    "5e-bits": json.dumps(FIVE_E_BITS),
    "5etools": json.dumps({"_meta": {"sources": [{"json": "X"}]}, "monster": [FIVE_E_TOOLS]}),
    "Tetra-cube": json.dumps(TETRA_CUBE),
    "Foundry": json.dumps(FOUNDRY),
    "older Foundry": json.dumps(OLD_FOUNDRY),
    "Improved Initiative": json.dumps({"Creatures.a": IMPROVED_INITIATIVE}),
    "Fight Club": FIGHT_CLUB,
    "Fantasy Statblocks": STATBLOCK,
    "a note's properties": f"---\nstatblock: true\n{_YAML}---\nIt sleeps.",
    "text": TEXT,
    "Homebrewery": f"{{{{monster,frame\n{_BREW}}}}}\n",
    "GM Binder": "___\n> " + _BREW.replace(" ::", "").replace("\n:", "\n").replace("\n", "\n> "),
}
