"""Files in the shapes that Improved Initiative and Obsidian's tracker save, with our own words."""

import json

BOG_OGRE = {
    "Id": "k3v9q1",
    "Name": "Bog ogre",
    "Path": "",
    "Source": "Marsh notes",
    "Type": "Large giant, hungry",
    "HP": {"Value": 45, "Notes": "(6d10+12)"},
    "AC": {"Value": 14, "Notes": "(caked mud)"},
    "InitiativeModifier": 3,
    "Speed": ["walk 30 ft.", "swim 20 ft."],
    "Abilities": {"Str": 17, "Dex": 8, "Con": 15, "Int": 6, "Wis": 10, "Cha": 7},
    "DamageResistances": ["cold", "poison"],
    "DamageImmunities": [],
    "Saves": [{"Name": "Con", "Modifier": 4}, {"Name": "Int", "Modifier": -2}],
    "Challenge": "2",
    "Traits": [{"Name": "Reek", "Content": "Nobody can eat nearby.", "Usage": ""}],
    "Actions": [
        {"Name": "Log", "Content": "*Melee Attack:* +5 to hit. *Hit:* 10 (2d6 + 3) damage."},
        {"Name": "Belch", "Content": "All nearby take 1d8 damage.", "Usage": "1/day"},
    ],
    "Player": "",
    "ImageURL": "",
}
LEECH = {"Name": "Leech", "HP": {"Value": 4}, "AC": {"Value": 11}, "Player": ""}
MIRA = {"Name": "Mira", "HP": {"Value": 20}, "AC": {"Value": 16}, "Player": "player"}


def combatant(ident, block, **state):
    usual = {"CurrentHP": block["HP"]["Value"], "TemporaryHP": 0, "Initiative": 0, "Alias": ""}
    return {"Id": ident, "StatBlock": block, **usual, "Tags": [], "Hidden": False, **state}


SLOWED = {
    "Text": "Slowed",
    "DurationRemaining": 2,
    "DurationTiming": "StartOfTurn",
    "DurationCombatantId": "c4",
}
FORD = {
    "Id": "ford",
    "Name": "At the ford",
    "Combatants": [
        combatant("c1", BOG_OGRE, Alias="Old Mossback", CurrentHP=31, TemporaryHP=5, Initiative=19)
        | {"Tags": [SLOWED, {"Text": "Cursed", "Hidden": True, "DurationRemaining": -1}]},
        combatant("c2", LEECH, Initiative=7, Tags=["Prone"]),
        combatant("c3", LEECH, Hidden=True),
        combatant("c4", MIRA, CurrentHP=12, Initiative=11, PersistentCharacterId="p1"),
    ],
}
BACKUP = json.dumps(
    {
        "Creatures.k3v9q1": BOG_OGRE,
        "PersistentCharacters.p1": {"Name": "Mira", "CurrentHP": 12, "StatBlock": MIRA},
        "SavedEncounters.ford": FORD,
        "ImprovedInitiative.User.Settings": '{"Rules": {}}',
    }
)

NOTE = """\
---
tags: [session]
---
# The mill

They come at dusk.

```encounter
name: Night at the mill
creatures:
  - Miller
  - 3: Rat, 2, 11, 1, 10
  - 1d4: Bat, 1, 12, hidden
  - [[Wight, Pale guest], 30, 14]
  - 2:
      creature: Dog
      name: Bello
      hp: 6
      ac: 12
      mod: -1
      ally: true
```

## The cellar

> [!danger]
> ```encounter
> players: none
> creatures:
>   - "2: Rat, 3"
> ```
"""
