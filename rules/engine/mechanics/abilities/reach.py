"""What abilities need to know of a rule set: who is within reach, and what a check is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from rules import dice
from rules.basics.figures import AnyFigure
from rules.basics.names import Label
from rules.basics.text import Text
from rules.engine.fight import AnyFight
from rules.engine.mechanics import effects
from rules.engine.mechanics.checks import Check

_TWO_DICE = dice.parse("2d6")


class Area(NamedTuple):
    """A place that an ability can fill. It may list figures that are hidden."""

    key: str
    label: Text | Label
    figures: Sequence[AnyFigure]
    on_board: str = ""
    """What the board calls it, for `Choice.area`."""


class Reach(ABC):
    """The defaults suit a game without places or checks of its own."""

    ranges: Sequence[Text] = ()
    """How an ability's sentence says each range, from 0 up. None for a game without distances."""
    area_name = Text("in the fight")
    """It ends the words "everyone …" in that sentence."""
    check_names: Sequence[Text] = ()
    """In a game whose figures have several checks, the usual ones. Abilities then name theirs."""

    @abstractmethod
    def health(self, fight: AnyFight, figure: AnyFigure) -> tuple[int, int]:
        """The value that harm lowers, and its maximum."""

    @abstractmethod
    def fights_on(self, fight: AnyFight, figure: AnyFigure) -> bool:
        """Whether the figure has neither fallen nor left."""

    def is_there(self, fight: AnyFight, figure: AnyFigure) -> bool:
        """Whether the figure is on the field, standing or not."""
        return True

    def in_range(self, fight: AnyFight, user: AnyFigure, other: AnyFigure, range_: int) -> bool:
        return True

    def areas(self, fight: AnyFight, user: AnyFigure, range_: int) -> Sequence[Area]:
        return [Area("all", Text("The whole fight"), list(fight.figures.values()))]

    def check(self, fight: AnyFight, figure: AnyFigure, *, resisting: bool) -> tuple[Check, int]:
        """The check of a user or of a target, and the total that it usually needs."""
        return Check(_TWO_DICE, effects=effects.on(figure, "checks")), 8

    def named_check(
        self, fight: AnyFight, figure: AnyFigure, name: str, usual: Check
    ) -> Check | None:
        """The `usual` check with the figure's bonus of this name. None if it has no such bonus."""
        return usual

    def has_checked(self, fight: AnyFight, figure: AnyFigure) -> None:
        """The figure has made that check. Use up whatever counted for only one."""
        return

    def is_idle(self, fight: AnyFight, figure: AnyFigure) -> bool:
        """Whether no prompt of the rule set offers the figure its abilities.

        The engine then offers them itself, once a round or second.
        """
        return True
