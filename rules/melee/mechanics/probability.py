"""The chances of a melee, from plain numbers. None where the dice are too many to count."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product

from rules.chance import Chance, ways
from rules.dice import Formula

MAX_TOTALS = 120
"""Chances that combine several rolls are given for dice with at most this many totals."""
MAX_ORDERED_GROUPS = 6

Weights = Mapping[int, int]


@lru_cache(maxsize=4096)
def lands(formula: Formula, attack: int, threshold: int, parry: int) -> Chance | None:
    """That a single blow is on target and its parry falls short."""
    totals = few_totals(formula)
    if totals is None:
        return None
    good = sum(
        count * _ways_below(formula, attack + total - parry)
        for total, count in totals.items()
        if attack + total >= threshold
    )
    return Chance(Fraction(good, sum(totals.values()) ** 2))


@lru_cache(maxsize=1024)
def safest_order(
    formula: Formula, groups: tuple[tuple[int, ...], ...], threshold: int, parry: int
) -> tuple[int, ...] | None:
    """The order of the groups, given as attack values, that lets the fewest blows through."""
    totals = few_totals(formula)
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


def few_totals(formula: Formula) -> Weights | None:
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
