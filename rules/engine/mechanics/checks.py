"""A check: dice, plus what a figure adds to them and why.

The total of a roll, the chance that is shown beforehand and the working in the log all come from
one `Check`. So a new modifier has to be added in one place, and the three cannot disagree.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.basics.chance import Chance, chance_to_reach
from rules.basics.figures import Viewer
from rules.basics.text import Text
from rules.dice import Formula, Roll
from rules.engine.events import Sum
from rules.engine.fields import RollField
from rules.engine.mechanics.effects import Effect, known_to, rolled, told

__all__ = ["Check", "Modifier"]


class Modifier(NamedTuple):
    """The reason is logged, so it has to come from a `Saying`."""

    amount: int
    reason: Text


class Check(NamedTuple):
    """`base` is a figure's value that needs no reason, in games whose checks start from one.

    `effects` come on top of all that, and so on top of a typed result too. `total` and `terms`
    need them `rolled`. A check that `is_hopeless` fails whatever it comes to.
    """

    dice: Formula
    modifiers: Sequence[Modifier] = ()
    base: int | None = None
    effects: Sequence[Effect] = ()
    is_hopeless: bool = False

    @property
    def bonus(self) -> int:
        """What the figure adds to the dice, without its effects."""
        bonus = self.base or 0
        for modifier in self.modifiers:
            bonus += modifier.amount
        return bonus

    @property
    def added(self) -> Formula:
        """Everything that is added to the dice."""
        added = Formula((), self.bonus)
        for effect in self.effects:
            added += effect.formula
        return added

    @property
    def formula(self) -> Formula:
        """The whole total."""
        return self.dice + self.added

    @property
    def modifiers_that_count(self) -> list[Modifier]:
        return [modifier for modifier in self.modifiers if modifier.amount]

    def known_to(self, viewer: Viewer) -> "Check":
        """The check for whatever is shown before the roll."""
        if not self.effects:
            return self
        return self._replace(effects=known_to(self.effects, viewer))

    def rolled(self, roll: Callable[[Effect], Roll]) -> "Check":
        if not self.effects:
            return self
        return self._replace(effects=rolled(self.effects, roll))

    def told(self, word: Callable[["Check"], object]) -> object:
        """A fact for the log, which players read without the secret effects."""
        if not self.effects:
            return word(self)
        return told(self.effects, lambda effects: word(self._replace(effects=effects)))

    def total(self, roll: Roll) -> int:
        total = roll.plus(self.bonus)
        for effect in self.effects:
            total += effect.value
        return total

    def chance(self, needed: int) -> Chance | None:
        """The chance of a total of `needed` or more. None if the dice are too many to count."""
        if self.is_hopeless:
            return Chance(0)
        added = self.added
        return chance_to_reach(self.dice + Formula(added.pools), needed - added.constant)

    def is_certain(self, needed: int) -> bool:
        """Whether every roll reaches `needed`, or none does."""
        formula = self.formula
        return self.is_hopeless or formula.minimum >= needed or formula.maximum < needed

    def terms(self, roll: Roll) -> Sum:
        """The sum as players write it: `1500 - 400 into force + 900`, or `7 + 1 skill`."""
        effects = [effect.term for effect in self.effects]
        if roll.origin == "result":
            return Sum(roll, *effects)
        if self.base is None:
            return Sum(roll, *self.modifiers_that_count, *effects)
        return Sum(self.base, *self.modifiers_that_count, roll, *effects)

    def hint(self) -> Text:
        """What to roll where the whole result is typed, such as `1100 + 2d10*100`."""
        hint = Text("{value} + {dice}", value=self.bonus, dice=self.dice)
        if not self.effects:
            return hint
        effects = [effect.worded() for effect in self.effects]
        return Text("{roll}; added for you: {effects}", roll=hint, effects=effects)

    def field(self, name: str, label: object, viewer: Viewer) -> RollField:
        """Where a check starts from a `base`, a typed total is the whole result."""
        if self.base is None:
            return RollField(name, label, formula=self.dice)
        hint = self.known_to(viewer).hint()
        return RollField(name, label, formula=self.dice, whole=True, bonus=self.bonus, help=hint)
