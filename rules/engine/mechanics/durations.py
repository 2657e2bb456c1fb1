"""How long a condition lasts (T2).

One with a duration counts down once in a round or second: in the turn that it is tied to, or else
at the round's end. The draft calls these functions, and then ends what has run out.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from msgspec import structs

from rules.basics.figures import AnyFigure, Condition
from rules.basics.text import Text
from rules.engine.fight import AnyFight

GetsTurns = Callable[[AnyFight, AnyFigure], bool]


class ConditionRules(NamedTuple):
    """How conditions work in a rule set, beyond what is the same in all.

    For `at_start_of_turn`, call `Draft.turn_begins`. A condition that is `kept_up` by a figure
    ends when that figure is out or gone.
    """

    usual: Sequence[Text] = ()
    """Names to pick from, which each viewer then reads in their own language."""
    at_start_of_turn: bool = False
    kept_up: bool = False
    simultaneous: bool = False
    """All act at once. So a deed stops or wakes a figure only from the next round or second."""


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


def call_for_checks(fight: AnyFight, figure: AnyFigure, *, at_end_of_round: bool) -> None:
    """Mark the conditions that the figure may now shake off, each once in a round or second."""
    listed = []
    for condition in figure.conditions:
        runs_out = at_end_of_round and condition.remaining == 1 and not condition.turn_of
        if condition.ends_on == "check" and condition.last_checked < fight.clock and not runs_out:
            condition = structs.replace(condition, check_is_due=True, last_checked=fight.clock)
        listed.append(condition)
    figure.conditions = tuple(listed)


def run_out_on_harm(conditions: Sequence[Condition]) -> tuple[Condition, ...]:
    listed = []
    for condition in conditions:
        if condition.ends_on_harm:
            condition = structs.replace(condition, remaining=0, check_is_due=False)
        listed.append(condition)
    return tuple(listed)


def set_in(conditions: Sequence[Condition]) -> tuple[Condition, ...]:
    return tuple(structs.replace(condition, is_setting_in=False) for condition in conditions)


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
