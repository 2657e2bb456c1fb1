"""A check that an ability or a condition asks of a figure: its field, its chance and its roll."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.basics import names
from rules.basics.abilities import Ability
from rules.basics.chance import Chance
from rules.basics.figures import AnyFigure, Condition, Viewer
from rules.basics.text import Saying, Text
from rules.dice import Roll
from rules.engine.draft import AnyDraft
from rules.engine.fields import RollField
from rules.engine.fight import AnyFight
from rules.engine.mechanics.abilities.reach import Reach
from rules.engine.mechanics.checks import Check

WORKING = Saying("ability.working.check", "{sum} = {total}, needs {needed}")
BARE = Saying("ability.working.bare", "{working}; no bonus is known")
HOPELESS = Saying("ability.working.hopeless", "it fails whatever the dice show")


class Demand(NamedTuple):
    """The figure's check has to come to `needed`.

    One that `is_bare` lacks the figure's bonus. So it asks for the whole result, and is never
    rolled unasked.
    """

    reach: Reach
    fight: AnyFight
    figure: AnyFigure
    check: Check
    needed: int
    name: object = ""
    is_bare: bool = False

    def chance(self, viewer: Viewer) -> Chance | None:
        if self.is_bare or not self.fight.shows_odds(viewer, self.figure):
            return None
        return self.check.known_to(viewer).chance(self.needed)

    def is_certain(self) -> bool:
        """By what the figure's player knows."""
        known = self.check.known_to(Viewer(self.figure.mover))
        return not self.is_bare and known.is_certain(self.needed)

    def field(self, name: str = "") -> RollField:
        """Without a `name`, it is called after the figure, so that one form can ask for several."""
        viewer = Viewer(self.figure.mover)
        field = self.check.field(name or self.figure.id, self._label(), viewer)
        if self.is_bare:
            field.bonus = field.help = None
        elif chance := self.chance(viewer):
            odds = Text("{chance} to succeed", chance=chance)
            field.help = Text("{hints}", hints=[field.help, odds] if field.help else [odds])
        return field

    def notes(self) -> list[Text]:
        """What its prompt has to say even while the boxes for real dice are folded away."""
        if self.is_bare:
            note = Text(
                "{demand}. No bonus is known: type the whole result, or {dice} is rolled alone.",
                demand=self._label(),
                dice=self.check.dice,
            )
            return [note]
        if not self.name:
            return []
        viewer = Viewer(self.figure.mover)
        note = Text(
            "{demand}, with {formula}",
            demand=self._label(),
            formula=self.check.known_to(viewer).formula,
        )
        chance = self.chance(viewer)
        return [Text("{text} ({end})", text=note, end=chance) if chance else note]

    def _label(self) -> Text:
        facts = {"figure": self.figure, "needed": self.needed}
        if self.name:
            return Text("{figure}: {name}, needs {needed}", name=self.name, **facts)
        return Text("{figure}: needs {needed}", **facts)

    def judge(self, draft: AnyDraft, roll: Roll) -> tuple[bool, Text]:
        """Whether the roll succeeds, and the working."""
        self.reach.has_checked(self.fight, self.figure)
        if self.check.is_hopeless:
            return False, HOPELESS()
        check = self.check.rolled(draft.roll_effect)
        if self.is_bare:
            check = check._replace(base=None)
        working = WORKING(
            sum=check.told(lambda told: told.terms(roll)),
            total=check.told(lambda told: told.total(roll)),
            needed=self.needed,
        )
        if self.is_bare and roll.origin != "result":
            working = BARE(working=working)
        return check.total(roll) >= self.needed, working


def to_resist(
    reach: Reach, fight: AnyFight, figure: AnyFigure, against: Ability | Condition
) -> Demand:
    return _demand(reach, fight, figure, against, resisting=True)


def to_use(reach: Reach, fight: AnyFight, figure: AnyFigure, ability: Ability) -> Demand:
    return _demand(reach, fight, figure, ability, resisting=False)


def _demand(
    reach: Reach,
    fight: AnyFight,
    figure: AnyFigure,
    cause: Ability | Condition,
    *,
    resisting: bool,
) -> Demand:
    usual, usually_needed = reach.check(fight, figure, resisting=resisting)
    named = reach.named_check(fight, figure, cause.check_name, usual)
    name = names.label(cause.app_names, "check_name", cause.check_name)
    check = named or usual._replace(base=0)
    return Demand(reach, fight, figure, check, cause.needs or usually_needed, name, not named)


def notes_on(demands: Iterable[Demand]) -> list[Text]:
    return [note for demand in demands for note in demand.notes()]


def are_all_known(demands: Iterable[Demand]) -> bool:
    """Whether the app can roll them all by itself."""
    return not any(demand.is_bare for demand in demands)


def by_seat(figures: list[AnyFigure]) -> list[list[AnyFigure]]:
    """Each player checks for their own figures, and the GM for all others in one form."""
    seated = [[figure] for figure in figures if figure.seat]
    seatless = [figure for figure in figures if not figure.seat]
    return [*seated, seatless] if seatless else seated
