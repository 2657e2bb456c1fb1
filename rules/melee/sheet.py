"""What a fighter can do, and what he carries from fight to fight (M2)."""

from typing import Annotated

from msgspec import Struct

from rules.api import HIT_POINT_HEADERS, Editable, Text, grouping

MAX_VALUE = 99_999

CONDITION = Text("Overall condition")
STAMINA = Text("Stamina")
FORMATION = Text("Formation")
FORCE_SHARE = Text("Share put into force")

WEAPONS = {
    "normal": Text("Normal weapon"),
    "two_handed": Text("Two-handed weapon"),
    "polearm": Text("Polearm"),
}

_WEAPON_WORDS = {
    "normal": (
        "normale Waffe, einhändig, Einhänder, Einhandwaffe, Schwert, Langschwert, Kurzschwert, "
        "Säbel, Degen, Axt, Beil, Streitaxt, Dolch, Messer, Keule, Streitkolben, Hammer, "
        "waffenlos, one-handed, 1h, sword, longsword, shortsword, sabre, saber, scimitar, rapier, "
        "axe, battleaxe, dagger, knife, club, mace, unarmed"
    ),
    "two_handed": (
        "zweihändig, zweihändige Waffe, Zweihand, Zweihänder, Zweihandwaffe, Zweihandschwert, "
        "Zweihandaxt, Zweihandhammer, Bidenhänder, beidhändig, two-handed, two handed, "
        "two-hander, 2h, greatsword, greataxe, claymore, maul"
    ),
    "polearm": (
        "Stangenwaffe, Stangenwaffen, Stange, Speer, Spieß, Lanze, Pike, Hellebarde, Glefe, "
        "Dreizack, pole arm, pole, spear, lance, halberd, glaive, trident"
    ),
}


def _weapon_synonyms() -> dict[str, str]:
    """Map each word of `_WEAPON_WORDS` to its kind of weapon."""
    synonyms = {}
    for weapon, words in _WEAPON_WORDS.items():
        for word in words.split(", "):
            synonyms[word] = weapon
    return synonyms


class Sheet(Struct, frozen=True, kw_only=True):
    formation: Annotated[
        int,
        Editable(
            FORMATION,
            help=Text("For the checks that sort opponents into groups."),
            rule="M3",
            headers=("Aufstellung", "Kampfkoordinierung", "Koordinierung", "Coordination"),
        ),
    ] = 500
    attack: Annotated[
        int,
        Editable(
            Text("Attack base"),
            rule="M9",
            headers=("Attackebasis", "Attacke", "Angriff", "AT", "Attack"),
        ),
    ] = 900
    force_share: Annotated[
        int,
        Editable(
            FORCE_SHARE,
            help=Text("Taken off the attack and added to the force of each blow."),
            rule="M9",
            headers=("Schwere", "Schwereanteil", "Anteil Schwere", "Force", "Force share"),
        ),
    ] = 200
    parry: Annotated[
        int,
        Editable(Text("Parry base"), rule="M11", headers=("Paradebasis", "Parade", "PA", "Parry")),
    ] = 900
    weapon: Annotated[
        grouping.Weapon,
        Editable(
            Text("Kind of weapon"),
            rule="M5",
            choices=WEAPONS,
            headers=("Waffe", "Waffenart", "Waffentyp", "Weapon", "Weapon type"),
            synonyms=_weapon_synonyms(),
        ),
    ] = "normal"
    weapon_force: Annotated[
        int,
        Editable(
            Text("Weapon force"),
            rule="M9",
            headers=("Waffenwucht", "Wucht", "Waffenschwere", "Waffenschaden", "Weapon damage"),
        ),
    ] = 400
    missile_force: Annotated[
        int,
        Editable(
            Text("Missile force"),
            help=Text("Of a bow or a thrown weapon. 0 is none."),
            rule="M34",
            headers=("Geschosswucht", "Fernkampf", "Fernkampfwucht", "Bogen", "Missile", "Ranged"),
        ),
    ] = 0
    armour: Annotated[
        int,
        Editable(Text("Armour"), rule="M28", headers=("Rüstung", "Rüstungsschutz", "RS", "Armor")),
    ] = 150
    stamina: Annotated[
        int,
        Editable(STAMINA, rule="M29", headers=("Ausdauer", "AU", "Endurance")),
    ] = 600
    condition: Annotated[
        int,
        Editable(
            CONDITION,
            1,
            rule="M28",
            headers=("Gesamtzustand", "Zustand", "GZ", "Condition", *HIT_POINT_HEADERS),
        ),
    ] = 1400

    @property
    def share(self) -> int:
        """The force share that counts: nobody can put more into force than his attack base."""
        return min(self.force_share, self.attack)

    @property
    def precision(self) -> int:
        """What is left of the attack base for the attack roll (M9)."""
        return self.attack - self.share

    @property
    def force(self) -> int:
        """The force of each blow, before armour (M9)."""
        return self.share + self.weapon_force


class Health(Struct, frozen=True):
    condition: Annotated[int, Editable(CONDITION, rule="M28")]
    stamina: Annotated[int, Editable(STAMINA, rule="M29")]
