"""The chances of a melee, from plain numbers. None where the dice are too many to count."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from hashlib import shake_128
from itertools import accumulate, product
from math import prod
from struct import iter_unpack

from rules.chance import Chance, chance_that, ways
from rules.dice import Formula
from rules.grouping import form_groups

MAX_TOTALS = 120
"""Chances that combine several rolls are given for dice with at most this many totals."""
MAX_EXACT_THROWS = 400
SAMPLED_ROLLS = 1500
FEWEST_SAMPLES = 50
MAX_ORDERED_GROUPS = 6

Contender = tuple[int, bool]
"""A formation value and True, or a result that stands and False."""
Weights = Mapping[int, int]


@lru_cache(maxsize=4096)
def reaches(formula: Formula, value: int, needed: int) -> Chance | None:
    return chance_that(formula, lambda total: value + total >= needed)


@lru_cache(maxsize=4096)
def lands(formula: Formula, attack: int, threshold: int, parry: int) -> Chance | None:
    """That a single blow is on target and its parry falls short."""
    totals = _few_totals(formula)
    if totals is None:
        return None
    good = sum(
        count * _ways_below(formula, attack + total - parry)
        for total, count in totals.items()
        if attack + total >= threshold
    )
    return Chance(Fraction(good, sum(totals.values()) ** 2))


@lru_cache(maxsize=1024)
def group_counts(formula: Formula, contenders: tuple[Contender, ...]) -> list[Chance] | None:
    """Of one, two and more groups. The lone fighter is the first contender."""
    totals = _few_totals(formula)
    if totals is None:
        return None
    rolling = sum(rolls for _, rolls in contenders)
    sampled = len(totals) ** rolling > MAX_EXACT_THROWS
    counts: Counter[int] = Counter()
    for throw, weight in (_some_throws if sampled else _all_throws)(totals, rolling):
        dice = iter(throw)
        lone, *many = [value + next(dice) if rolls else value for value, rolls in contenders]
        counts[min(len(form_groups(many, lone)), 3)] += weight
    return [Chance(Fraction(counts[one], counts.total()), sampled=sampled) for one in (1, 2, 3)]


@lru_cache(maxsize=1024)
def safest_order(
    formula: Formula, groups: tuple[tuple[int, ...], ...], threshold: int, parry: int
) -> tuple[int, ...] | None:
    """The order of the groups, given as attack values, that lets the fewest blows through."""
    totals = _few_totals(formula)
    if totals is None or len(groups) > MAX_ORDERED_GROUPS or len(totals) << len(groups) > 1500:
        return None
    throws = sum(totals.values())

    @cache
    def carry(earlier: frozenset[int]) -> dict[int, float]:
        if not earlier:
            return {0: 1.0}
        sums: dict[int, float] = {}
        added = _highest_attack(totals, groups[max(earlier)], threshold)
        for so_far, share in carry(earlier - {max(earlier)}).items():
            for attack, other in added.items():
                sums[so_far + attack] = sums.get(so_far + attack, 0) + share * other
        return sums

    @cache
    def through(attack: int, carried: int) -> float:
        hitting = ((total, n) for total, n in totals.items() if attack + total >= threshold)
        gap = attack + carried - parry
        return sum(n * _ways_below(formula, gap + total) for total, n in hitting) / throws**2

    @cache
    def best(earlier: frozenset[int]) -> tuple[float, tuple[int, ...]]:
        options = []
        for index in set(range(len(groups))) - earlier:
            later, order = best(earlier | {index})
            here = sum(
                share * through(attack, carried)
                for carried, share in carry(earlier).items()
                for attack in groups[index]
            )
            # Rounded, so that equal orders tie and the earlier group stays in front.
            options.append((round(here + later, 9), (index, *order)))
        return min(options, default=(0.0, ()))

    return best(frozenset())[1]


def _few_totals(formula: Formula) -> Weights | None:
    totals = ways(formula)
    return totals if totals and len(totals) <= MAX_TOTALS else None


@lru_cache(maxsize=4096)
def _ways_below(formula: Formula, bound: int) -> int:
    return sum(count for total, count in (ways(formula) or {}).items() if total < bound)


def _highest_attack(totals: Weights, attacks: Sequence[int], threshold: int) -> dict[int, float]:
    """What a group adds to the carry: its highest attack that is on target, else 0."""
    throws = sum(totals.values())
    highest = {0: 1.0}
    for attack in attacks:
        grown: dict[int, float] = {}
        for (so_far, share), (total, count) in product(highest.items(), totals.items()):
            top = max(so_far, attack + total) if attack + total >= threshold else so_far
            grown[top] = grown.get(top, 0) + share * count / throws
        highest = grown
    return highest


def _all_throws(totals: Weights, rolling: int) -> Iterator[tuple[Sequence[int], int]]:
    for throw in product(totals, repeat=rolling):
        yield throw, prod(totals[total] for total in throw)


def _some_throws(totals: Weights, rolling: int) -> Iterator[tuple[Sequence[int], int]]:
    """Always the same sample, read off a hash, so that every screen shows the same figures."""
    faces, steps = list(totals), list(accumulate(totals.values()))
    samples = max(SAMPLED_ROLLS // rolling, FEWEST_SAMPLES)
    draws = iter_unpack(f"<{rolling}I", shake_128(b"").digest(4 * rolling * samples))
    for throw in draws:
        yield [faces[bisect(steps, draw * steps[-1] >> 32)] for draw in throw], 1
