"""Exact chances, counted from a dice formula."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from rules.dice import Formula, Pool

MAX_WORK = 200_000
"""Counting steps for one formula, some 50 ms. Beyond that no chance is given."""


class Chance:
    """A probability to show. A sampled one is marked as such."""

    __slots__ = ("sampled", "value")

    def __init__(self, value: Fraction | float, *, sampled: bool = False) -> None:
        self.value = value
        self.sampled = sampled

    def __str__(self) -> str:
        percent = round(float(self.value) * 100)
        if percent == 0 and self.value > 0:
            return "<1%"
        if percent == 100 and self.value < 1:
            return ">99%"
        return f"≈{percent}%" if self.sampled else f"{percent}%"


@lru_cache(maxsize=128)
def ways(formula: Formula) -> Mapping[int, int] | None:
    """In how many ways each total comes up; None where counting would take too long."""
    totals: Mapping[int, int] = {formula.constant: 1}
    work = 0
    for pool in formula.pools:
        if pool.keep < pool.count:
            work += comb(pool.sides + pool.count - 1, pool.count) * pool.count
            if work > MAX_WORK:
                return None
            parts = [_kept_ways(pool)]
        else:
            parts = [{face * pool.factor: 1 for face in range(1, pool.sides + 1)}] * pool.count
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


def _kept_ways(pool: Pool) -> Mapping[int, int]:
    totals: Counter[int] = Counter()
    for faces in combinations_with_replacement(range(1, pool.sides + 1), pool.count):
        repeats = prod(map(factorial, Counter(faces).values()))
        totals[pool.total(faces)] += factorial(pool.count) // repeats
    return totals


def _added(first: Mapping[int, int], second: Mapping[int, int]) -> Mapping[int, int]:
    totals: Counter[int] = Counter()
    for total, count in first.items():
        for other, other_count in second.items():
            totals[total + other] += count * other_count
    return totals
