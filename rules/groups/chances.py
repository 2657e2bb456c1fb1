"""The chances that a fighter's opponents form one group, two, or more."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product
from math import prod
from typing import NamedTuple

from rules.basics.chance import Chance, ways
from rules.dice import Formula
from rules.grouping import form_groups

MAX_EXACT_WORK = 25_000
"""Throws times contenders. It is enough for one against two, with 2d10 or 1d20."""

SAMPLES = 2003
_LATTICE_FACTOR = 764
"""With this number of samples, it spreads the throws well enough for `chance.MARGIN`."""

_Throws = Iterator[tuple[Sequence[int], int]]
"""A result for each contender, with the number of ways in which those results come up."""


class Contender(NamedTuple):
    """The bonus of one who has yet to roll, or the result of one who has."""

    value: int
    has_to_roll: bool
    further_dice: Formula = Formula()

    @classmethod
    def adding(cls, added: Formula) -> "Contender":
        """One who has yet to roll, and adds this to the dice."""
        return cls(added.constant, has_to_roll=True, further_dice=Formula(added.pools))


@lru_cache(maxsize=1024)
def group_chances(
    dice: Formula, lone: Contender, many: tuple[Contender, ...]
) -> list[Chance] | None:
    """The chances are counted if that is quick, and else sampled. None if the dice are too many."""
    rolls = []
    for contender in (lone, *many):
        totals = ways(dice + contender.further_dice) if contender.has_to_roll else {0: 1}
        if totals is None:
            return None
        rolls.append({contender.value + total: totals[total] for total in sorted(totals)})
    all_throws = prod(map(len, rolls))
    sampled = all_throws > max(SAMPLES, MAX_EXACT_WORK // len(rolls))
    throws = _sampled_throws(rolls) if sampled else _all_throws(rolls)

    counts: Counter[int] = Counter()
    for results, weight in throws:
        groups = form_groups(results[1:], results[0])
        counts[min(len(groups), 3)] += weight
    return [Chance(Fraction(counts[size], counts.total()), sampled=sampled) for size in (1, 2, 3)]


def _all_throws(rolls: Sequence[Mapping[int, int]]) -> _Throws:
    weights = product(*(roll.values() for roll in rolls))
    return zip(product(*rolls), map(prod, weights), strict=True)


def _sampled_throws(rolls: Sequence[Mapping[int, int]]) -> _Throws:
    """A Korobov lattice: each roll goes evenly through its results, in strides of its own length.

    That errs less than a random sample. Besides, rules have no randomness.
    """
    columns = []
    for position, roll in enumerate(rolls):
        spread = _evenly_spread(roll)
        stride = pow(_LATTICE_FACTOR, position, SAMPLES)
        columns.append([spread[sample * stride % SAMPLES] for sample in range(SAMPLES)])
    for results in zip(*columns, strict=True):
        yield results, 1


def _evenly_spread(roll: Mapping[int, int]) -> list[int]:
    """As many results as there are samples, lowest first, each as often as it is likely."""
    spread: list[int] = []
    all_ways = sum(roll.values())
    for result, ways_so_far in zip(roll, accumulate(roll.values()), strict=True):
        spread += [result] * (round(SAMPLES * ways_so_far / all_ways) - len(spread))
    return spread
