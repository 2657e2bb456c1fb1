"""What is written about a figure, and what it carries from fight to fight (I1)."""

from functools import lru_cache
from math import floor
from typing import Annotated

from msgspec import Struct, field

from rules.api import HIT_POINT_HEADERS, Editable, Refusal, Text, dice
from rules.initiative.counters import MAX_COUNTERS, checked_counters, read_counters

MAX_HIT_POINTS = 99_999
MAX_DEFENCE = 999
MAX_INITIATIVE = 9999
MAX_STAT_BLOCK = 8000
DEATH_SAVES = 3

_AT_ZERO = Text("At 0 hit points")


@lru_cache(maxsize=1024)
def _average(hit_points: str) -> int:
    formula = dice.parse(hit_points)
    average = floor(formula.midpoint)
    return max(1, average) if formula.pools else average


def _checked_hit_points(notation: str) -> str:
    formula = dice.parse(notation)
    if not 0 <= formula.maximum <= MAX_HIT_POINTS:
        raise Refusal(Text("Hit points come to 0 to {limit}.", limit=MAX_HIT_POINTS), "I1")
    return notation


def checked_initiative(notation: str) -> str:
    formula = dice.parse(notation)
    if max(-formula.minimum, formula.maximum) > MAX_INITIATIVE // 10:
        raise Refusal(Text("This may come to at most {limit}.", limit=MAX_INITIATIVE // 10))
    return notation


class Sheet(Struct, frozen=True, kw_only=True):
    """In a fight, dice for `hit_points` give way to what they came to."""

    hit_points: Annotated[
        str,
        Editable(
            Text("Hit points"),
            notation=True,
            check=_checked_hit_points,
            help=Text("A number, or dice for each figure. 0 for a lair or a fire."),
            headers=HIT_POINT_HEADERS,
        ),
    ] = "10"
    defence: Annotated[
        int,
        Editable(
            Text("Defence"),
            -MAX_DEFENCE,
            MAX_DEFENCE,
            help=Text("Armour class, or what your game has."),
            headers=("AC", "Armor class", "Armour class", "Defense", "RK", "Rüstungsklasse", "VW"),
        ),
    ] = 10
    initiative: Annotated[
        str,
        Editable(
            Text("Initiative"),
            notation=True,
            check=checked_initiative,
            help=Text("A bonus or dice, added to the table's roll."),
            headers=("Init", "INI", "Initiative bonus", "Initiative modifier", "Init mod"),
        ),
    ] = "0"
    stat_block: Annotated[
        str,
        Editable(
            Text("Stat block"),
            maximum=MAX_STAT_BLOCK,
            multiline=True,
            private=True,
            help=Text("Paste it as it is. Its dice and bonuses roll with a tap."),
            headers=("Statblock", "Werte", "Spielwerte"),
        ),
    ] = ""
    counters: Annotated[
        str,
        Editable(
            Text("Counters"),
            maximum=MAX_COUNTERS * 60,
            multiline=True,
            private=True,
            check=checked_counters,
            help=Text(
                "One a line, with its maximum and when it refills: “Spell slots 4 rest”,"
                " “Reaction 1 turn”, “Orders 2 round”, “Arrows 20 never”."
            ),
            headers=("Zähler", "Resources", "Ressourcen"),
        ),
    ] = ""

    def __post_init__(self) -> None:
        # An imported sheet has been through no form, and must not fail in the middle of a fight.
        dice.parse(self.hit_points)
        dice.parse(self.initiative)
        read_counters(self.counters)

    @property
    def maximum(self) -> int:
        """Dice that were not rolled count as their average. 0 means that it has no health."""
        return _average(self.hit_points)


class Health(Struct, frozen=True):
    """`spent` says how much of each counter is used up, by its name.

    A hero at 0 is stable with three `successes`, and dead with three `failures`.
    """

    hit_points: Annotated[int, Editable(Text("Hit points left"), 0, MAX_HIT_POINTS)]
    temporary: Annotated[
        int, Editable(Text("Temporary hit points"), 0, MAX_HIT_POINTS, rule="I6")
    ] = 0
    spent: dict[str, int] = field(default_factory=dict)
    below_zero: Annotated[
        int, Editable(Text("Hit points below 0"), 0, MAX_HIT_POINTS, section=_AT_ZERO, rule="I6")
    ] = 0
    successes: Annotated[
        int, Editable(Text("Death saves made"), 0, DEATH_SAVES, section=_AT_ZERO, rule="I14")
    ] = 0
    failures: Annotated[
        int, Editable(Text("Death saves failed"), 0, DEATH_SAVES, section=_AT_ZERO, rule="I14")
    ] = 0

    @property
    def has_failed_thrice(self) -> bool:
        return self.hit_points <= 0 and self.failures >= DEATH_SAVES
