"""The check: 2d6 plus modifiers, for a success, a partial success or a failure (Z1)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules import dice
from rules.chance import Chance, chance_that
from rules.dice import Roll
from rules.engine.events import Sum
from rules.engine.fields import RollField
from rules.text import Saying, Text
from rules.zones.mechanics.standing import eyes_of
from rules.zones.state import Fight, Figure, Grade

TWO_DICE = dice.parse("2d6")

Modifier = tuple[int, Text]

WORKING = Saying("zones.check", "{sum}; success from {success}, partial from {partial}")
SUM = Saying("zones.sum", "{sum} = {total}")
SKILL = Saying("zones.term.skill", "combat skill")()
_WOUNDS = Saying("zones.term.wounds", "wounds")()
_STAGGERED = Saying("zones.term.staggered", "staggered")()
_STUMBLING = Saying("zones.term.stumbling", "off balance")()
_SICKENED = Saying("zones.term.sickened", "poisoned")()

_CHECK = Text("Check")


class Check(NamedTuple):
    roll: Roll
    modifiers: Sequence[Modifier]
    total: int
    grade: Grade

    @property
    def sum(self) -> Text | Roll:
        terms = [one for one in self.modifiers if one[0]]
        return SUM(sum=Sum(self.roll, *terms), total=self.total) if terms else self.roll

    def working(self, fight: Fight) -> Text:
        success, partial = fight.options.success, fight.options.partial
        return WORKING(sum=self.sum, success=success, partial=partial)


def check_field(name: str = "roll", label: object = _CHECK, *, shown: bool = True) -> RollField:
    return RollField(name, label, formula=TWO_DICE, conditional=not shown)


def penalties(fight: Fight, figure: Figure) -> list[Modifier]:
    """What weighs on all of the figure's checks."""
    options, stance = fight.options, fight.state.stances[figure.id]
    found = []
    if wounds := stance.wounds and min(stance.wounds, figure.health.wounds):
        found.append((-min(wounds * options.wound_penalty, options.wound_limit), _WOUNDS))
    if stance.staggered:
        found.append((-options.stagger_penalty, _STAGGERED))
    if stance.stumbling:
        found.append((-options.stumble_penalty, _STUMBLING))
    if stance.sickened:
        found.append((-options.poison_penalty, _SICKENED))
    return found


def bonus(fight: Fight, figure: Figure, modifiers: Sequence[Modifier] = ()) -> int:
    return sum(value for value, _ in (*modifiers, *penalties(fight, figure)))


def make(fight: Fight, figure: Figure, roll: Roll, modifiers: Sequence[Modifier] = ()) -> Check:
    modifiers = [*modifiers, *penalties(fight, figure)]
    fight.state.stances[figure.id].stumbling = False
    total = roll.total + sum([value for value, _ in modifiers])
    if total >= fight.options.success:
        return Check(roll, modifiers, total, "success")
    return Check(roll, modifiers, total, "partial" if total >= fight.options.partial else "failure")


@lru_cache(maxsize=64)
def at_least(needed: int) -> Chance | None:
    return chance_that(TWO_DICE, lambda total: total >= needed)


def odds(
    fight: Fight,
    figure: Figure,
    modifiers: Sequence[Modifier] = (),
    *,
    partial_counts: bool = False,
    uses: Sequence[Figure] = (),
) -> Text | None:
    """The chance that a check works, if the figure's player may know it."""
    if not fight.shows_odds(eyes_of(figure), figure, *uses):
        return None
    needed = fight.options.partial if partial_counts else fight.options.success
    return Text("{chance} to succeed", chance=at_least(needed - bonus(fight, figure, modifiers)))
