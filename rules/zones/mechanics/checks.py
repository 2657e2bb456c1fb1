"""The check: 2d6 plus modifiers, for a success, a partial success or a failure (Z1)."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.api import Check, Effect, Modifier, Roll, RollField, Saying, Text, dice, effects
from rules.zones.mechanics.standing import viewer_for
from rules.zones.state import Draft, Fight, Figure, Grade

TWO_DICE = dice.parse("2d6")


WORKING = Saying("zones.check", "{sum}; success from {success}, partial from {partial}")
SUM = Saying("zones.sum", "{sum} = {total}")
SKILL = Saying("zones.term.skill", "combat skill")()
_WOUNDS = Saying("zones.term.wounds", "wounds")()
_STAGGERED = Saying("zones.term.staggered", "staggered")()
_STUMBLING = Saying("zones.term.stumbling", "off balance")()
_SICKENED = Saying("zones.term.sickened", "poisoned")()

_CHECK = Text("Check")


class Result(NamedTuple):
    """A check that has been rolled."""

    check: Check
    roll: Roll
    grade: Grade

    @property
    def total(self) -> int:
        return self.check.total(self.roll)

    @property
    def sum(self) -> object:
        """The roll with its modifiers and total, for the log; the bare roll if there are none."""
        return self.check.told(self._sum)

    def _sum(self, check: Check) -> Text | Roll:
        if not check.modifiers_that_count and not check.effects:
            return self.roll
        return SUM(sum=check.terms(self.roll), total=check.total(self.roll))

    def working(self, fight: Fight) -> Text:
        return WORKING(sum=self.sum, success=fight.options.success, partial=fight.options.partial)


def check_field(name: str = "roll", label: object = _CHECK, *, shown: bool = True) -> RollField:
    """Build the field for a check's dice. One that is not `shown` waits for `Choice.shows`."""
    return RollField(name, label, formula=TWO_DICE, conditional=not shown)


def penalties(fight: Fight, figure: Figure) -> list[Modifier]:
    """Return the modifiers that weigh on all of the figure's checks."""
    options = fight.options
    stance = fight.state.stances[figure.id]
    found = []
    # A new wound counts only once the round has ended (Z7), but a healed one is gone at once.
    wounds = min(stance.wounds, figure.health.wounds)
    if wounds:
        penalty = min(wounds * options.wound_penalty, options.wound_limit)
        found.append(Modifier(-penalty, _WOUNDS))
    if stance.staggered:
        found.append(Modifier(-options.stagger_penalty, _STAGGERED))
    if stance.stumbling:
        found.append(Modifier(-options.stumble_penalty, _STUMBLING))
    if stance.sickened:
        found.append(Modifier(-options.poison_penalty, _SICKENED))
    return found


def check_of(
    fight: Fight,
    figure: Figure,
    modifiers: Sequence[Modifier] = (),
    further: Sequence[Effect] = (),
) -> Check:
    """Every check of a figure is built here, for its roll and for its chance alike.

    `further` effects count besides those on all of the figure's checks.
    """
    return Check(
        TWO_DICE,
        [*modifiers, *penalties(fight, figure)],
        effects=[*effects.on(figure, "checks"), *further],
    )


def make(
    draft: Draft,
    figure: Figure,
    roll: Roll,
    modifiers: Sequence[Modifier] = (),
    further: Sequence[Effect] = (),
) -> Result:
    """Grade a roll of the figure as a success, a partial success or a failure."""
    fight = draft.fight
    check = check_of(fight, figure, modifiers, further).rolled(draft.roll_effect)
    # Being off balance counts for one check only (Z4).
    fight.state.stances[figure.id].stumbling = False
    total = check.total(roll)
    if total >= fight.options.success:
        return Result(check, roll, "success")
    if total >= fight.options.partial:
        return Result(check, roll, "partial")
    return Result(check, roll, "failure")


def odds(
    fight: Fight,
    figure: Figure,
    modifiers: Sequence[Modifier] = (),
    *,
    partial_counts: bool = False,
    uses: Sequence[Figure] = (),
) -> Text | None:
    """Word the chance that a check works, if the figure's player may know it.

    `uses` are the other figures whose values the chance would give away.
    """
    if not fight.shows_odds(viewer_for(figure), figure, *uses):
        return None
    needed = fight.options.partial if partial_counts else fight.options.success
    chance = check_of(fight, figure, modifiers).known_to(viewer_for(figure)).chance(needed)
    return Text("{chance} to succeed", chance=chance) if chance else None


def is_certain(fight: Fight, figure: Figure, modifiers: Sequence[Modifier] = ()) -> bool:
    """Whether every roll comes to the same grade, as far as the figure's player knows."""
    check = check_of(fight, figure, modifiers).known_to(viewer_for(figure))
    return check.is_certain(fight.options.success) and check.is_certain(fight.options.partial)
