"""A check that an ability or a condition asks of a figure: its field, its chance and its roll."""

from typing import NamedTuple

from rules.basics.abilities import Ability
from rules.basics.chance import Chance
from rules.basics.figures import AnyFigure, Viewer
from rules.basics.text import Saying, Text
from rules.dice import Roll
from rules.engine.draft import AnyDraft
from rules.engine.fields import RollField
from rules.engine.fight import AnyFight
from rules.engine.mechanics.abilities.reach import Reach
from rules.engine.mechanics.checks import Check

WORKING = Saying("ability.working.check", "{sum} = {total}, needs {needed}")


class Demand(NamedTuple):
    """The figure's check has to come to `needed`."""

    reach: Reach
    fight: AnyFight
    figure: AnyFigure
    check: Check
    needed: int

    def chance(self, viewer: Viewer) -> Chance | None:
        if not self.fight.shows_odds(viewer, self.figure):
            return None
        return self.check.known_to(viewer).chance(self.needed)

    def is_certain(self) -> bool:
        """By what the figure's player knows."""
        return self.check.known_to(Viewer(self.figure.mover)).is_certain(self.needed)

    def field(self) -> RollField:
        """It is named after the figure, so that one form can ask for several."""
        viewer = Viewer(self.figure.mover)
        label = Text("{figure}: needs {needed}", figure=self.figure, needed=self.needed)
        field = self.check.field(self.figure.id, label, viewer)
        if chance := self.chance(viewer):
            odds = Text("{chance} to succeed", chance=chance)
            field.help = Text("{hints}", hints=[field.help, odds] if field.help else [odds])
        return field

    def judge(self, draft: AnyDraft, roll: Roll) -> tuple[bool, Text]:
        """Whether the roll succeeds, and the working."""
        check = self.check.rolled(draft.roll_effect)
        self.reach.has_checked(self.fight, self.figure)
        working = WORKING(
            sum=check.told(lambda told: told.terms(roll)),
            total=check.told(lambda told: told.total(roll)),
            needed=self.needed,
        )
        return check.total(roll) >= self.needed, working


def to_resist(reach: Reach, fight: AnyFight, figure: AnyFigure, needs: int) -> Demand:
    check, usual = reach.check(fight, figure, resisting=True)
    return Demand(reach, fight, figure, check, needs or usual)


def to_use(reach: Reach, fight: AnyFight, figure: AnyFigure, ability: Ability) -> Demand:
    check, usual = reach.check(fight, figure, resisting=False)
    return Demand(reach, fight, figure, check, ability.needs or usual)


def by_seat(figures: list[AnyFigure]) -> list[list[AnyFigure]]:
    """Each player checks for their own figures, and the GM for all others in one form."""
    seated = [[figure] for figure in figures if figure.seat]
    seatless = [figure for figure in figures if not figure.seat]
    return [*seated, seatless] if seatless else seated
