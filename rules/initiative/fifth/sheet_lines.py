"""The lines from which a form puts a hero's stat block together. The reader understands each."""

from rules.api import Gap, SheetLine, Text, dice
from rules.initiative.fifth.words import STATS
from rules.initiative.usual_conditions import USUAL_BY_NAME

_TYPES = (
    *(Text("Slashing damage"), Text("Piercing damage"), Text("Bludgeoning damage")),
    *(Text("Fire damage"), Text("Cold damage"), Text("Lightning damage"), Text("Acid damage")),
    *(Text("Poison damage"), Text("Thunder damage"), Text("Force damage"), Text("Radiant damage")),
    *(Text("Necrotic damage"), Text("Psychic damage")),
)
_SAVES = (
    *(Text("Dexterity Saving Throw"), Text("Constitution Saving Throw")),
    *(Text("Wisdom Saving Throw"), Text("Strength Saving Throw")),
    *(Text("Intelligence Saving Throw"), Text("Charisma Saving Throw")),
)
_ATTACKS = (Text("Melee Attack Roll"), Text("Ranged Attack Roll"))
_COSTS = (
    Text("Cantrip"),
    *(Text("Level {level} Slot", level=level) for level in range(1, 10)),
    *(Text("{count}/Day", count=count) for count in range(1, 4)),
    Text("1/Rest"),
)
_HOLDS = ("paralysed", "restrained", "frightened", "blinded", "stunned", "charmed")

_SAVE = Gap(Text("Saving throw"), _SAVES[0], _SAVES)
_TYPE = Gap(Text("Damage type"), _TYPES[0], _TYPES)
_COST = Gap(Text("It costs"), _COSTS[1], _COSTS)
_ATTACK = Gap(Text("Melee or ranged"), _ATTACKS[0], _ATTACKS)
_GAPS: dict[str, Gap] = {
    "attack": _ATTACK,
    "bonus": Gap(Text("To hit"), "+5"),
    "condition": Gap(Text("Condition"), "", [USUAL_BY_NAME[name] for name in _HOLDS]),
    "cost": _COST,
    "dc": Gap(Text("DC"), "13"),
    "level": Gap(Text("Level"), "3"),
    "number": Gap(Text("How many"), "2"),
    "save": _SAVE,
    "slots": Gap(Text("Of each level, from the first"), "4/2"),
    "type": _TYPE,
    **{stat: Gap(name, "+0") for stat, name in STATS.items()},
}
_NAME, _DICE = Text("Name"), Text("Dice")


def _single(title: Text, text: Text) -> SheetLine:
    return SheetLine(title, text, _GAPS, is_single=True)


def _action(title: Text, text: Text, name: Text, notation: str, **defaults: Text) -> SheetLine:
    gaps = _GAPS | {"name": Gap(_NAME, name), "dice": Gap(_DICE, dice.parse(notation))}
    for key, default in defaults.items():
        gaps[key] = gaps[key]._replace(default=default)
    return SheetLine(title, text, gaps)


LINES = (
    _single(Text("Level"), Text("Level {level}")),
    _single(
        Text("Saving throws"),
        Text("Saving Throws Str {str}, Dex {dex}, Con {con}, Int {int}, Wis {wis}, Cha {cha}"),
    ),
    _action(
        Text("Weapon"),
        Text("{name}. {attack}: {bonus}. Hit: {dice} {type}."),
        Text("Sword"),
        "1d8+3",
    ),
    _single(Text("Extra attack"), Text("Multiattack. {number} attacks.")),
    _single(Text("Spell slots"), Text("Spell Slots {slots}")),
    _action(
        Text("Spell attack"),
        Text("{name} ({cost}). {attack}: {bonus}. Hit: {dice} {type}."),
        Text("Spark"),
        "1d10",
        cost=_COSTS[0],
        attack=_ATTACKS[1],
        type=Text("Fire damage"),
    ),
    _action(
        Text("Spell with a save"),
        Text("{name} ({cost}). {save}: DC {dc}, one creature. Failure: {dice} {type}."),
        Text("Holy flame"),
        "1d8",
        cost=_COSTS[0],
        type=Text("Radiant damage"),
    ),
    _action(
        Text("Area spell"),
        Text(
            "{name} ({cost}). {save}: DC {dc}, each creature in an area. Failure: {dice} {type}."
            " Success: Half damage."
        ),
        Text("Blast"),
        "3d6",
        type=Text("Fire damage"),
    ),
    _action(
        Text("Sure hit"),
        Text("{name} ({cost}). One creature takes {dice} {type}."),
        Text("Darts"),
        "3d4+3",
        type=Text("Force damage"),
    ),
    _action(
        Text("Holding spell"),
        Text(
            "{name} ({cost}, Concentration). {save}: DC {dc}, one creature. Failure: The target is"
            " {condition} for 1 minute. It repeats the save at the end of each of its turns."
        ),
        Text("Hold"),
        "0",
        cost=_COSTS[2],
        save=Text("Wisdom Saving Throw"),
    ),
    _action(
        Text("Healing"),
        Text("{name} ({cost}). One creature regains {dice} Hit Points."),
        Text("Mend"),
        "2d8+3",
    ),
    _action(
        Text("Blessing"),
        Text(
            "{name} ({cost}, Concentration). Up to 3 creatures add {dice} to attack rolls and"
            " saving throws for 1 minute."
        ),
        Text("Blessing"),
        "1d4",
    ),
)
