"""Exact chances, counted from a dice formula."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from rules.dice import D66, MAX_EXPLOSIONS, Formula, Pool

MAX_WORK = 30_000
"""Counting steps for one formula, some 5 ms, and a form has one for each foe.

Beyond that no chance is given. It is enough for 3d100 or 40d6.
"""
MARGIN = 2
"""The percentage points by which a sampled chance may be off, as it is shown."""


class Chance:
    """A probability to show. A sampled one states its margin."""

    __slots__ = ("sampled", "value")

    def __init__(self, value: Fraction | float, *, sampled: bool = False) -> None:
        self.value = value
        self.sampled = sampled

    def __str__(self) -> str:
        percent = round(float(self.value) * 100)
        if self.sampled:
            return f"{percent}%\N{NO-BREAK SPACE}±{MARGIN}"
        if percent == 0 and self.value > 0:
            return "<1%"
        if percent == 100 and self.value < 1:
            return ">99%"
        return f"{percent}%"


@lru_cache(maxsize=128)
def ways(formula: Formula) -> Mapping[int, int] | None:
    """In how many ways each total comes up; None where counting would take too long."""
    totals: Mapping[int, int] = {formula.constant: 1}
    work = 0
    for pool in formula.pools:
        one_die = _ways_of_one_die(pool)
        if pool.keep < pool.count:
            work += comb(len(one_die) + pool.count - 1, pool.count) * pool.count
            if work > MAX_WORK:
                return None
            parts = [_kept_ways(pool, one_die)]
        else:
            parts = [{value * pool.factor: count for value, count in one_die.items()}] * pool.count
        for part in parts:
            work += len(totals) * len(part)
            if work > MAX_WORK:
                return None
            totals = _added(totals, part)
    return totals


def chance_that(formula: Formula, succeeds: Callable[[int], bool]) -> Chance | None:
    """The share of all throws whose total `succeeds`."""
    totals = ways(formula)
    if totals is None:
        return None
    good = sum(count for total, count in totals.items() if succeeds(total))
    return Chance(Fraction(good, sum(totals.values())))


@lru_cache(maxsize=4096)
def chance_to_reach(formula: Formula, needed: int) -> Chance | None:
    return chance_that(formula, lambda total: total >= needed)


def _ways_of_one_die(pool: Pool) -> Mapping[int, int]:
    faces = range(1, pool.sides + 1)
    if pool.sides == D66:
        return {10 * tens + ones: 1 for tens in range(1, 7) for ones in range(1, 7)}
    if not pool.explodes:
        return dict.fromkeys(faces, 1)
    # Ways have to be equally likely. So every die counts as thrown as often as it can be, and
    # the throws that it did not need may show anything.
    values = {}
    for explosions in range(MAX_EXPLOSIONS + 1):
        unneeded = MAX_EXPLOSIONS - explosions
        for last_face in faces[:-1] if unneeded else faces:
            values[explosions * pool.sides + last_face] = pool.sides**unneeded
    return values


def _kept_ways(pool: Pool, one_die: Mapping[int, int]) -> Mapping[int, int]:
    totals: Counter[int] = Counter()
    for values in combinations_with_replacement(one_die, pool.count):
        repeats = prod(map(factorial, Counter(values).values()))
        orders = factorial(pool.count) // repeats
        totals[pool.total(values)] += orders * prod(one_die[value] for value in values)
    return totals


def _added(first: Mapping[int, int], second: Mapping[int, int]) -> Mapping[int, int]:
    totals: Counter[int] = Counter()
    for total, count in first.items():
        for other, other_count in second.items():
            totals[total + other] += count * other_count
    return totals
