"""What has been understood of a stat block. It is read from the text, and never stored."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from rules.api import Formula

Stat = Literal["str", "dex", "con", "int", "wis", "cha"]
DamageType = Literal[
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
]
ConditionName = Literal[
    "blinded",
    "charmed",
    "deafened",
    "exhausted",
    "frightened",
    "grappled",
    "incapacitated",
    "invisible",
    "paralysed",
    "petrified",
    "poisoned",
    "prone",
    "restrained",
    "stunned",
    "unconscious",
]
Section = Literal["trait", "action", "bonus", "reaction", "legendary"]

TINY, SMALL, MEDIUM, LARGE, HUGE, GARGANTUAN = range(6)
ANY_NUMBER = 0
"""The `targets` of an area. Who stands in it is for the table to say."""


class Damage(NamedTuple):
    """One part of a hit. `when` is about the attack roll, or about the attacker's hit points."""

    dice: Formula
    type: DamageType | None = None
    when: Literal["always", "advantage", "bloodied", "not_bloodied"] = "always"


class Inflicted(NamedTuple):
    """A condition. It ends with the first of `rounds`, `until`, a repeated save and harm."""

    name: ConditionName
    rounds: int | None = None
    until: Literal["users_start", "users_end", "targets_start", "targets_end"] | None = None
    """The start or the end of that figure's next turn."""
    save_ends: bool = False
    """The target repeats the action's save at the end of each of its turns."""
    harm_ends: bool = False
    largest: int = GARGANTUAN
    """A larger target is spared."""


class Outcome(NamedTuple):
    damage: tuple[Damage, ...] = ()
    conditions: tuple[Inflicted, ...] = ()
    healing: Formula | None = None
    bonus: Formula | None = None
    """It is added to attack rolls and saving throws, for `bonus_rounds`."""
    bonus_rounds: int = 0


class Attack(NamedTuple):
    bonus: int
    reach: Literal["melee", "ranged", "either"] = "either"


class Save(NamedTuple):
    stat: Stat
    dc: int
    failure: Outcome = Outcome()
    halves: bool = False
    """A success takes half the damage, and otherwise none."""


class Limit(NamedTuple):
    """`number` is the lowest face of the d6 that recharges, the uses, or the slot's level.

    `rest` is a short or a long one. Actions with the same `name` share their uses.
    """

    kind: Literal["recharge", "day", "rest", "slot"]
    number: int
    name: str = ""


class Action(NamedTuple):
    """Any named entry of a block, be it a trait or a spell in a list.

    Its `outcome` follows a hit or, without an `attack`, comes for certain. Then its `save` is made.
    """

    name: str
    text: str
    """All that follows its name, on one line."""
    section: Section = "action"
    attack: Attack | None = None
    outcome: Outcome = Outcome()
    save: Save | None = None
    targets: int = 1
    on_self: bool = False
    limit: Limit | None = None
    cost: int = 1
    """In legendary actions."""
    once_a_round: bool = False
    is_spell: bool = False
    is_magical: bool = False
    concentration: bool = False
    left_to_gm: str = ""
    """The sentences of an understood action that play does not apply."""

    @property
    def is_understood(self) -> bool:
        return bool(self.attack or self.save) or self.outcome != Outcome()


class Attacks(NamedTuple):
    """A part of a Multiattack: so many uses of these actions, in any combination."""

    times: int
    names: tuple[str, ...]


class Guard(NamedTuple):
    """A resistance, an immunity or a vulnerability."""

    type: DamageType
    effect: Literal["resistant", "immune", "vulnerable"]
    only_nonmagical_attacks: bool = False


class Block(NamedTuple):
    """None is what the text does not say."""

    name: str = ""
    size: int = MEDIUM
    armour_class: int | None = None
    hit_points: int | None = None
    initiative: int | None = None
    saves: Mapping[Stat, int] = {}
    """The stated bonus, or else the modifier of the stated score."""
    guards: tuple[Guard, ...] = ()
    immune_to: frozenset[ConditionName] = frozenset()
    unread_guards: str = ""
    """Resistances and the like with a proviso that play cannot judge."""
    challenge: str | None = None
    """Such as `1/4` or `17`."""
    xp: int | None = None
    """As stated, or else that of the challenge."""
    level: int | None = None
    """Of a hero."""
    actions: tuple[Action, ...] = ()
    """In the order of the text. Their names differ."""
    multiattack: tuple[Attacks, ...] = ()
    legendary_actions: int = 0
    legendary_resistance: int = 0
    magic_resistance: bool = False
    slots: tuple[int, ...] = ()
    """How many there are of each level, from the first."""
