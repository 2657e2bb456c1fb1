"""The chances that a fighter's opponents form one group, two, or more."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from hashlib import shake_128
from itertools import accumulate, product
from math import prod
from struct import iter_unpack
from typing import NamedTuple

from rules.chance import Chance, ways
from rules.dice import Formula
from rules.grouping import form_groups

SAMPLED_ROLLS = 1500
FEWEST_SAMPLES = 50

_Throws = Iterator[tuple[Sequence[int], int]]
"""A total for each who rolls, with the number of ways in which those totals come up."""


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
    dice: Formula, lone: Contender, many: tuple[Contender, ...], max_exact_throws: int
) -> list[Chance] | None:
    """The chances are counted up to `max_exact_throws`, and sampled beyond that."""
    contenders = (lone, *many)
    rolls = []
    for contender in contenders:
        if contender.has_to_roll:
            totals = ways(dice + contender.further_dice)
            if totals is None:
                return None
            rolls.append(totals)
    sampled = prod(map(len, rolls)) > max_exact_throws
    throws = _sampled_throws(rolls) if sampled else _all_throws(rolls)

    counts: Counter[int] = Counter()
    for throw, weight in throws:
        rolled = iter(throw)
        results = [one.value + (next(rolled) if one.has_to_roll else 0) for one in contenders]
        groups = form_groups(results[1:], results[0])
        counts[min(len(groups), 3)] += weight
    return [Chance(Fraction(counts[size], counts.total()), sampled=sampled) for size in (1, 2, 3)]


def _all_throws(rolls: Sequence[Mapping[int, int]]) -> _Throws:
    for throw in product(*rolls):
        yield throw, prod(totals[total] for totals, total in zip(rolls, throw, strict=True))


def _sampled_throws(rolls: Sequence[Mapping[int, int]]) -> _Throws:
    """The sample is read off a hash: rules have no randomness, and all screens must agree."""
    scales = [(list(totals), list(accumulate(totals.values()))) for totals in rolls]
    samples = max(SAMPLED_ROLLS // len(rolls), FEWEST_SAMPLES)
    noise = shake_128(b"").digest(4 * len(rolls) * samples)
    for draws in iter_unpack(f"<{len(rolls)}I", noise):
        throw = []
        for (outcomes, ways_so_far), draw in zip(scales, draws, strict=True):
            # Each draw is a 32-bit number, which is scaled down to pick one of all the ways.
            throw.append(outcomes[bisect(ways_so_far, draw * ways_so_far[-1] >> 32)])
        yield throw, 1
