"""A check: dice, plus what a figure adds to them and why.

The total of a roll, the chance that is shown beforehand and the working in the log all come from
one `Check`. So a new modifier has to be added in one place, and the three cannot disagree.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules.chance import Chance, chance_to_reach
from rules.dice import Formula, Roll
from rules.engine.events import Sum
from rules.text import Text


class Modifier(NamedTuple):
    """The reason is logged, so it has to come from a `Saying`."""

    amount: int
    reason: Text


class Check(NamedTuple):
    """`base` is a figure's value that needs no reason, in games whose checks start from one."""

    dice: Formula
    modifiers: Sequence[Modifier] = ()
    base: int | None = None

    @property
    def bonus(self) -> int:
        """Everything that is added to the dice."""
        bonus = self.base or 0
        for modifier in self.modifiers:
            bonus += modifier.amount
        return bonus

    @property
    def modifiers_that_count(self) -> list[Modifier]:
        return [modifier for modifier in self.modifiers if modifier.amount]

    def total(self, roll: Roll) -> int:
        return roll.plus(self.bonus)

    def chance(self, needed: int) -> Chance | None:
        """The chance of a total of `needed` or more. None if the dice are too many to count."""
        return chance_to_reach(self.dice, needed - self.bonus)

    def terms(self, roll: Roll) -> Sum:
        """The sum as players write it: `1500 - 400 into force + 900`, or `7 + 1 skill`."""
        if self.base is None:
            return Sum(roll, *self.modifiers_that_count)
        return Sum(self.base, *self.modifiers_that_count, roll)
