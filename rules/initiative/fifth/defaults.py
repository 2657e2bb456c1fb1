"""What a figure does if nobody chooses: the best of what was understood, with no positions (I17).

All of it rests on the figure's own block and on what the table has seen, so it betrays nothing.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules.api import GM, Viewer
from rules.initiative import health
from rules.initiative.fifth import acting, attacks
from rules.initiative.fifth.block import ANY_NUMBER, Action, Attacks, Outcome
from rules.initiative.fifth.figures import STOPPING, block_of, is_dying, targets_in
from rules.initiative.state import Fight, Figure

_USUAL_HIT = 0.65
_USUAL_FAILURE = 0.5
_WORTH_OF_A_STOP = 15
_WORTH_OF_ANOTHER_CONDITION = 3
"""In points of damage."""


class Multiattack(NamedTuple):
    made: int
    total: int
    open: Sequence[Attacks]


def multiattack(fight: Fight, figure: Figure) -> Multiattack:
    """Nothing is open once the turn's action has gone into something else."""
    # An attack fills the narrowest part that it fits.
    steps = sorted(block_of(figure).multiattack, key=lambda step: len(step.names))
    total, made = sum(step.times for step in steps), 0
    for name in acting.turn_of(fight, figure).actions:
        fitting = [at for at, step in enumerate(steps) if step.times and name in step.names]
        if not fitting:
            return Multiattack(made, total, [])
        steps[fitting[0]] = steps[fitting[0]]._replace(times=steps[fitting[0]].times - 1)
        made += 1
    return Multiattack(made, total, [step for step in steps if step.times])


def next_action(fight: Fight, figure: Figure) -> Action | None:
    """For the figure's own turn. None once that has nothing more to offer."""
    turn = acting.turn_of(fight, figure)
    actions = _usable(fight, figure, "action")
    bonus = _usable(fight, figure, "bonus")
    if any(one.section == "bonus" and one.name in turn.others for one in block_of(figure).actions):
        bonus = []
    for action in bonus if turn.actions else [*bonus, *actions]:
        if action.outcome.healing and _is_healing_due(fight, figure, action):
            return action

    worths = {action.name: _worth(fight, figure, action) for action in actions}
    together, first = 0.0, None
    for step in multiattack(fight, figure).open:
        best = _best(fight, figure, [one for one in actions if one.name in step.names])
        if best:
            together, first = together + step.times * worths[best.name], first or best
    alone = None if turn.actions else _best(fight, figure, actions)
    if alone and worths[alone.name] > together:
        return alone
    return first or _best(fight, figure, bonus)


def legendary_action(fight: Fight, figure: Figure) -> Action | None:
    return _best(fight, figure, _usable(fight, figure, "legendary"))


def targets(fight: Fight, figure: Figure, action: Action) -> list[Figure]:
    """An area takes in half the foes, and at least two."""
    if action.on_self:
        return [figure]
    if not action.is_understood:
        return []
    if helps(action):
        ranked = sorted(allies(fight, figure), key=lambda one: _known_share(fight, figure, one))
    else:
        ranked = ranked_foes(fight, figure)
    if action.attack:
        return ranked[:1]
    return ranked[: action.targets or max(2, (len(ranked) + 1) // 2)]


def helps(action: Action) -> bool:
    return not action.attack and bool(action.outcome.healing or action.outcome.bonus)


def is_area(action: Action) -> bool:
    return action.targets == ANY_NUMBER and not action.attack


def is_ever_used(action: Action) -> bool:
    does_something = bool(action.outcome.healing) or any(
        outcome.damage or outcome.conditions for _, outcome in _likely(action)
    )
    return does_something and action.section in ("action", "bonus", "legendary")


def allies(fight: Fight, figure: Figure) -> list[Figure]:
    return [one for one in targets_in(fight) if one.side == figure.side]


def foes(fight: Fight, figure: Figure) -> list[Figure]:
    return [one for one in targets_in(fight) if one.side != figure.side]


def _usable(fight: Fight, figure: Figure, section: str) -> list[Action]:
    listed = [one for one in block_of(figure).actions if one.section == section]
    return [one for one in listed if one.is_understood and not acting.objection(fight, figure, one)]


def _best(fight: Fight, figure: Figure, actions: Sequence[Action]) -> Action | None:
    best, most = None, 0.0
    for action in actions:
        worth = _worth(fight, figure, action)
        if worth > most:
            best, most = action, worth
    return best


def _worth(fight: Fight, figure: Figure, action: Action) -> float:
    """The damage to be expected. What only leaves a condition is tried once in a fight."""
    would_break_off = action.concentration and fight.kept_up_by(figure, Viewer(figure.mover))
    if helps(action) or action.on_self or would_break_off:
        return 0
    is_new = action.name not in acting.turn_of(fight, figure).in_this_fight
    worth = 0.0
    for target in targets(fight, figure, action):
        shrugged_off = fight.state.shrugged_off.get(target.id, ())
        for share, outcome in _likely(action):
            for part in attacks.damage_parts(figure, outcome.damage):
                worth += 0 if part.type in shrugged_off else share * part.dice.midpoint
            for condition in outcome.conditions if is_new else ():
                is_stop = condition.name in STOPPING
                worth += share * (_WORTH_OF_A_STOP if is_stop else _WORTH_OF_ANOTHER_CONDITION)
    return worth


def _likely(action: Action) -> list[tuple[float, Outcome]]:
    """Each outcome, with the share of it that usually comes about."""
    reaching = _USUAL_HIT if action.attack else 1
    listed = [(reaching, action.outcome)]
    if action.save:
        share = (1 + _USUAL_FAILURE) / 2 if action.save.halves else _USUAL_FAILURE
        listed.append((reaching * share, action.save.failure))
    return listed


def ranked_foes(fight: Fight, figure: Figure) -> list[Figure]:
    """After the last target, heroes go for the most battered foe, and monsters spread out."""
    standing = [one for one in foes(fight, figure) if not health.has_fallen(one)]
    if not standing:
        return []
    if figure.with_players:
        standing.sort(key=lambda one: -one.hits_taken)
    else:
        comrades = [one.id for one in allies(fight, figure)]
        start = fight.clock + (comrades.index(figure.id) if figure.id in comrades else 0)
        start %= len(standing)
        standing = standing[start:] + standing[:start]
    last = acting.turn_of(fight, figure).target
    return sorted(standing, key=lambda one: one.id != last)


def _known_share(fight: Fight, figure: Figure, ally: Figure) -> float:
    if not fight.knows(Viewer(figure.mover if figure.with_players else GM), ally):
        return 1
    return ally.health.hit_points / ally.sheet.maximum


def _is_healing_due(fight: Fight, figure: Figure, action: Action) -> bool:
    """For the dying, and for oneself at half. Healing without a limit is kept for the dying."""
    [target] = targets(fight, figure, action)[:1] or [figure]
    is_low = health.has_health(target) and _known_share(fight, figure, target) <= 0.5
    return is_dying(target) or (action.on_self and is_low and action.limit is not None)
