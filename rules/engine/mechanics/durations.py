"""How long a condition lasts (T2).

One with a duration counts down once in a round or second: in the turn that it is tied to, or else
at the round's end. The draft calls these functions, and then ends what has run out.
"""

from collections.abc import Callable, Collection, Iterable, Sequence

from msgspec import structs

from rules.basics.figures import AnyFigure, Condition
from rules.engine.fight import AnyFight

GetsTurns = Callable[[AnyFight, AnyFigure], bool]


def count_turn(fight: AnyFight, figure: AnyFigure, *, at_start: bool) -> None:
    def is_due(condition: Condition) -> bool:
        return condition.turn_of == figure.id and condition.at_start == at_start

    _count_down(fight.figures.values(), is_due, fight.clock)


def count_round(fight: AnyFight, gets_turns: GetsTurns, late: Collection[str]) -> None:
    """It also counts those whose figure has had no turn in this round.

    The `late` figures take theirs in the next, and keep their conditions until `count_late_turn`.
    """

    def is_due(condition: Condition) -> bool:
        return _ends_with_round(fight, gets_turns, condition)

    for figure in fight.figures.values():
        # What changes health has just done so, even for the late.
        _count_down([figure], _changes_health if figure.id in late else is_due, fight.clock)


def count_late_turn(fight: AnyFight, gets_turns: GetsTurns, figure: AnyFigure) -> None:
    """The last round is now over for this figure too."""

    def is_due(condition: Condition) -> bool:
        return _ends_with_round(fight, gets_turns, condition) and not _changes_health(condition)

    _count_down([figure], is_due, fight.clock - 1)


def has_run_out(condition: Condition) -> bool:
    return condition.remaining is not None and condition.remaining < 1


def untied(fight: AnyFight, conditions: Sequence[Condition]) -> tuple[Condition, ...]:
    """What was counted in the turns of a figure that has left runs on in rounds."""
    listed = []
    for condition in conditions:
        if condition.turn_of and condition.turn_of not in fight.figures:
            condition = structs.replace(condition, turn_of=None, at_start=False)
        listed.append(condition)
    return tuple(listed)


def _ends_with_round(fight: AnyFight, gets_turns: GetsTurns, condition: Condition) -> bool:
    if condition.turn_of is None:
        return True
    # A turn may have started before the condition was there.
    return not condition.at_start or not gets_turns(fight, fight.figures[condition.turn_of])


def _changes_health(condition: Condition) -> bool:
    return condition.modifies == "health" and not condition.at_start


def _count_down(
    bearers: Iterable[AnyFigure], is_due: Callable[[Condition], bool], clock: int
) -> None:
    for figure in bearers:
        if not figure.conditions:
            continue
        counted = []
        for condition in figure.conditions:
            left = condition.remaining
            if left is not None and condition.last_counted < clock and is_due(condition):
                condition = structs.replace(condition, remaining=left - 1, last_counted=clock)
            counted.append(condition)
        figure.conditions = tuple(counted)
