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


@lru_cache(maxsize=1024)
def group_chances(
    dice: Formula, lone: Contender, many: tuple[Contender, ...], max_exact_throws: int
) -> list[Chance] | None:
    """The chances are counted up to `max_exact_throws`, and sampled beyond that."""
    totals = ways(dice)
    if totals is None:
        return None
    contenders = (lone, *many)
    rolling = sum(contender.has_to_roll for contender in contenders)
    sampled = len(totals) ** rolling > max_exact_throws
    throws = _sampled_throws(totals, rolling) if sampled else _all_throws(totals, rolling)

    counts: Counter[int] = Counter()
    for throw, weight in throws:
        rolled = iter(throw)
        results = [value + next(rolled) if rolls else value for value, rolls in contenders]
        groups = form_groups(results[1:], results[0])
        counts[min(len(groups), 3)] += weight
    return [Chance(Fraction(counts[size], counts.total()), sampled=sampled) for size in (1, 2, 3)]


def _all_throws(totals: Mapping[int, int], rolling: int) -> _Throws:
    for throw in product(totals, repeat=rolling):
        yield throw, prod(totals[total] for total in throw)


def _sampled_throws(totals: Mapping[int, int], rolling: int) -> _Throws:
    """The sample is read off a hash: rules have no randomness, and all screens must agree."""
    outcomes = list(totals)
    ways_so_far = list(accumulate(totals.values()))
    samples = max(SAMPLED_ROLLS // rolling, FEWEST_SAMPLES)
    noise = shake_128(b"").digest(4 * rolling * samples)
    for draws in iter_unpack(f"<{rolling}I", noise):
        # Each draw is a 32-bit number, which is scaled down to pick one of all the ways.
        yield [outcomes[bisect(ways_so_far, draw * ways_so_far[-1] >> 32)] for draw in draws], 1
