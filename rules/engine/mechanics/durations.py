"""How long a condition lasts (T2).

One with a duration counts down once in a round or second: in the turn that it is tied to, or else
at the round's end.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec import structs

from rules.basics.figures import GM_VIEWER, PUBLIC, AnyFigure, Condition
from rules.engine.fight import AnyFight

if TYPE_CHECKING:
    # A draft calls this module whenever a turn or a round ends.
    from rules.engine.draft import AnyDraft


def started(draft: "AnyDraft", bearer: AnyFigure, condition: Condition) -> Condition:
    """The condition as the bearer gets it, so that what is over of this round does not count."""
    fight = draft.fight
    if fight.phase != "running" or condition.remaining is None:
        return condition
    from_next_round = structs.replace(condition, last_counted=fight.clock)
    if condition.turn_of:
        return from_next_round if _has_missed_its_moment(draft, condition) else condition
    if condition.modifies == "health":
        return from_next_round if fight.health_effects_in == fight.clock else condition
    if condition.modifies == "defence":
        foes = [one for one in fight.seen_by(PUBLIC) if one.side != bearer.side]
        is_late = any(draft.rules.has_had_turn(fight, foe) for foe in foes)
        return from_next_round if is_late else condition
    if draft.rules.has_had_turn(fight, bearer):
        return structs.replace(from_next_round, turn_of=bearer.id)
    return condition


def count_turn(draft: "AnyDraft", figure: AnyFigure, *, at_start: bool) -> None:
    def is_due(condition: Condition) -> bool:
        return condition.turn_of == figure.id and condition.at_start == at_start

    _count_down(draft, draft.fight.figures.values(), is_due, draft.fight.clock)


def count_round(draft: "AnyDraft", late: Collection[str] = ()) -> None:
    """It also counts those whose figure has had no turn in this round.

    The `late` figures take theirs in the next, and keep their conditions until `count_late_turn`.
    """
    fight = draft.fight
    for figure in fight.figures.values():
        # What changes health has just done so.
        is_due = _changes_health if figure.id in late else partial(_ends_with_round, draft)
        _count_down(draft, [figure], is_due, fight.clock)


def count_late_turn(draft: "AnyDraft", figure: AnyFigure) -> None:
    """The last round is now over for this figure too."""

    def is_due(condition: Condition) -> bool:
        return _ends_with_round(draft, condition) and not _changes_health(condition)

    _count_down(draft, [figure], is_due, draft.fight.clock - 1)


def _ends_with_round(draft: "AnyDraft", condition: Condition) -> bool:
    if condition.turn_of is None:
        return True
    # A turn may have started before the condition was there.
    figure = draft.fight.figures[condition.turn_of]
    return not condition.at_start or not draft.rules.gets_turns(draft.fight, figure)


def _changes_health(condition: Condition) -> bool:
    return condition.modifies == "health" and not condition.at_start


def forget(draft: "AnyDraft", gone: AnyFigure) -> None:
    """No condition refers any longer to this figure, which has left the fight."""
    for figure in draft.fight.figures.values():
        draft.end_conditions(figure, lambda one: one.kept_by == gone.id)
        figure.conditions = untied(draft.fight, figure.conditions)


def untied(fight: AnyFight, conditions: Sequence[Condition]) -> tuple[Condition, ...]:
    """What was counted in the turns of a figure that has left runs on in rounds."""
    listed = []
    for condition in conditions:
        if condition.turn_of and condition.turn_of not in fight.figures:
            condition = structs.replace(condition, turn_of=None, at_start=False)
        listed.append(condition)
    return tuple(listed)


def _has_missed_its_moment(draft: "AnyDraft", condition: Condition) -> bool:
    fight, rules = draft.fight, draft.rules
    assert condition.turn_of
    if condition.at_start or condition.skips_present_turn:
        # During a hidden figure's turn, players can take another to be up.
        slots = [*rules.order(fight, GM_VIEWER), *rules.order(fight, PUBLIC)]
        if any(slot.state == "active" and condition.turn_of in slot.figures for slot in slots):
            return True
    return rules.has_had_turn(fight, fight.figures[condition.turn_of])


def _count_down(
    draft: "AnyDraft", bearers: Iterable[AnyFigure], is_due: Callable[[Condition], bool], clock: int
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
        draft.end_conditions(figure, lambda one: one.remaining is not None and one.remaining < 1)
