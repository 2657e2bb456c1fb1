"""What a figure can do, and the harm that it carries from fight to fight (Z2)."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Struct

from rules.api import HIT_POINT_HEADERS, Editable, Text, dice, grouping
from rules.zones.mechanics.weapons import MAX_RANGE, Poison, Weapon, checked_weapons, read_weapons

MAX_STAMINA = 9999
MAX_ARMOUR = 20
MAX_DEATH_DICE = 30
MAX_WOUNDS = 20
MAX_MAIMINGS = 200
FEARLESS = 12
"""A morale that never rolls."""

Fate = Literal["standing", "unconscious", "out", "dying", "dead"]

# From the mildest to the worst: `harm.worsen_fate` relies on the order.
FATES = {
    "standing": Text("standing"),
    "unconscious": Text("unconscious"),
    "out": Text("out of the fight"),
    "dying": Text("dying"),
    "dead": Text("dead"),
}

_WEAPONS = Text("Weapons")
_MORE = Text("More values")


class Sheet(Struct, frozen=True, kw_only=True, cache_hash=True):
    """A figure's values, as they are typed in or imported.

    `damage`, `range`, `size`, `piercing`, `poison` and `morale_weapon` describe the main weapon.
    """

    stamina: Annotated[
        int,
        Editable(
            Text("Stamina"),
            1,
            MAX_STAMINA,
            headers=("Ausdauer", "AU", *HIT_POINT_HEADERS),
        ),
    ] = 6
    armour: Annotated[
        int,
        Editable(
            Text("Armour"),
            0,
            MAX_ARMOUR,
            help=Text("None 0, leather 1, mail 2, plate 3; a shield adds 1."),
            headers=("Rüstung", "Ruestung", "Armor", "RS", "Rüstungsschutz"),
        ),
    ] = 0
    skill: Annotated[
        int,
        Editable(
            Text("Combat skill"),
            -10,
            20,
            headers=("Kampffertigkeit", "Kampf", "KF", "Fertigkeit", "Attack bonus", "To hit"),
        ),
    ] = 0
    damage: Annotated[
        str,
        Editable(
            Text("Damage"),
            notation=True,
            headers=("Schaden", "Dmg", "Schadenswürfel", "Damage dice"),
        ),
    ] = "1d6"
    range: Annotated[
        int,
        Editable(
            Text("Range in zones"),
            0,
            MAX_RANGE,
            help=Text("Melee 0, thrown 1, bow 2."),
            headers=("Reichweite", "RW", "Reichweite in Zonen"),
        ),
    ] = 0
    morale: Annotated[
        int,
        Editable(
            Text("Morale"),
            2,
            FEARLESS,
            help=Text("Holds on 2d6 at or under this; 12 never rolls."),
            rule="Z23",
            for_heroes=False,
            headers=("Moral", "ML", "Moralwert"),
        ),
    ] = 7
    minor: Annotated[
        bool,
        Editable(
            Text("Minor figure: out at 0 stamina"),
            rule="Z28",
            headers=("Minion", "Mook", "Nebenfigur", "Statist", "Scherge"),
        ),
    ] = False
    leader: Annotated[
        bool, Editable(Text("Leader"), rule="Z23", headers=("Anführer", "Anfuehrer", "Boss"))
    ] = False
    attacks: Annotated[
        int,
        Editable(Text("Attacks per action"), 1, 6, section=_MORE, headers=("Angriffe", "Attacken")),
    ] = 1
    actions: Annotated[
        int,
        Editable(
            Text("Actions per round"), 1, 6, section=_MORE, headers=("Handlungen", "Aktionen")
        ),
    ] = 1
    save: Annotated[
        int,
        Editable(
            Text("Save against poison"),
            -10,
            20,
            rule="Z29",
            section=_MORE,
            headers=("Rettungswurf", "Rettung", "Saving throw", "Widerstand"),
        ),
    ] = 0
    speed: Annotated[
        int,
        Editable(
            Text("Speed in a chase"),
            -10,
            999,
            rule="Z25",
            section=_MORE,
            headers=("Tempo", "Geschwindigkeit", "Bewegung", "Move"),
        ),
    ] = 0
    hem_range: Annotated[
        int,
        Editable(
            Text("Hems in from afar: zones"),
            0,
            MAX_RANGE,
            help=Text("For an ability such as a net or a spell."),
            rule="Z5",
            section=_MORE,
        ),
    ] = 0
    size: Annotated[
        grouping.Weapon,
        Editable(
            Text("Size of the main weapon"),
            rule="Z32",
            section=_WEAPONS,
            choices={
                "normal": Text("Normal weapon"),
                "two_handed": Text("Two-handed weapon"),
                "polearm": Text("Polearm"),
            },
            headers=("Weapon size", "Waffengröße", "Waffenart"),
            synonyms={
                "einhändig": "normal",
                "one-handed": "normal",
                "two-handed": "two_handed",
                "zweihändig": "two_handed",
                "Zweihänder": "two_handed",
                "Stangenwaffe": "polearm",
                "Speer": "polearm",
                "spear": "polearm",
            },
        ),
    ] = "normal"
    piercing: Annotated[
        bool,
        Editable(
            Text("The main weapon pierces"),
            rule="Z18",
            section=_WEAPONS,
            headers=("Stichwaffe", "Stich"),
        ),
    ] = False
    poison: Annotated[
        Poison,
        Editable(
            Text("Poison on the main weapon"),
            rule="Z29",
            section=_WEAPONS,
            choices={
                "none": Text("No poison"),
                "poison": Text("Poison"),
                "deadly": Text("Deadly poison"),
            },
            headers=("Gift", "Poisoned", "Vergiftet"),
            synonyms={
                "no": "none",
                "nein": "none",
                "kein": "none",
                "yes": "poison",
                "ja": "poison",
                "x": "poison",
                "Gift": "poison",
                "tödlich": "deadly",
            },
        ),
    ] = "none"
    morale_weapon: Annotated[
        bool,
        Editable(
            Text("The main weapon is a morale weapon"),
            rule="Z21",
            section=_WEAPONS,
            headers=("Moralwaffe",),
        ),
    ] = False
    weapons: Annotated[
        str,
        Editable(
            Text("Further weapons"),
            maximum=500,
            help=Text("One a line, like “Dagger 1d4 piercing” or “Sling 1d4 range 2”."),
            section=_WEAPONS,
            multiline=True,
            check=checked_weapons,
            headers=("Weitere Waffen", "Other weapons", "Zweitwaffe"),
        ),
    ] = ""

    def __post_init__(self) -> None:
        # An imported sheet has been through no form, and must not fail in the middle of a fight.
        weapons_of(self)


class Health(Struct, frozen=True):
    stamina: Annotated[int, Editable(Text("Stamina left"), 0, MAX_STAMINA)]
    death_dice: Annotated[int, Editable(Text("Death dice"), 0, MAX_DEATH_DICE, rule="Z26")] = 0
    wounds: Annotated[int, Editable(Text("Serious wounds"), 0, MAX_WOUNDS, rule="Z27")] = 0
    fate: Annotated[Fate, Editable(Text("The figure is"), choices=FATES)] = "standing"
    maimings: Annotated[str, Editable(Text("Lasting injuries"), maximum=MAX_MAIMINGS)] = ""


@lru_cache(maxsize=1024)
def weapons_of(sheet: Sheet) -> tuple[Weapon, ...]:
    """Return the main weapon, which has no name, and then the further ones."""
    damage = dice.parse(sheet.damage).notation
    main = Weapon(
        "", damage, sheet.range, sheet.size, sheet.piercing, sheet.poison, sheet.morale_weapon
    )
    return main, *read_weapons(sheet.weapons)


def sheet_from_d20(hit_points: int, armour_class: int, damage: str | None) -> Mapping[str, object]:
    """Convert the numbers of a creature from a d20 game into sheet values."""
    stamina = min(max(1, hit_points), MAX_STAMINA)
    armour = min(max(0, (armour_class - 9) // 2), MAX_ARMOUR)
    values: dict[str, object] = {"stamina": stamina, "armour": armour}
    if damage:
        values["damage"] = damage
    return values
