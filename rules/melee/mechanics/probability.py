"""The chances of a melee, from plain numbers. None where the dice are too many to count."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache

from rules.chance import Chance, ways
from rules.dice import Formula

MAX_TOTALS = 120
"""Chances that combine several rolls are given for dice with at most this many totals."""
MAX_ORDERED_GROUPS = 6
MAX_ORDER_WORK = 1500
"""The safest order is not sought if totals times subsets of groups come to more than this."""

Weights = Mapping[int, int]
"""Each total of the dice, with the number of ways to roll it."""


@lru_cache(maxsize=4096)
def lands(formula: Formula, attack: int, threshold: int, parry: int) -> Chance | None:
    """The chance that a single blow is on target and that its parry falls short."""
    totals = few_totals(formula)
    if totals is None:
        return None
    landing = _ways_to_land(formula, totals, attack, threshold, parry)
    return Chance(Fraction(landing, sum(totals.values()) ** 2))


@lru_cache(maxsize=1024)
def safest_order(
    formula: Formula, groups: tuple[tuple[int, ...], ...], threshold: int, parry: int
) -> tuple[int, ...] | None:
    """The order of the groups, given as attack values, that lets the fewest blows through.

    The carry depends on which groups came earlier, but not on their order (M11). So the search
    goes over sets of earlier groups, and not over all orders.
    """
    totals = few_totals(formula)
    if totals is None or len(groups) > MAX_ORDERED_GROUPS:
        return None
    if len(totals) * 2 ** len(groups) > MAX_ORDER_WORK:
        return None
    throws = sum(totals.values())

    @cache
    def carry_chances(earlier: frozenset[int]) -> dict[int, float]:
        """Each carry that these groups can leave, with its chance."""
        if not earlier:
            return {0: 1.0}
        last = max(earlier)
        added = _highest_attack(totals, groups[last], threshold)
        return _add_chances(carry_chances(earlier - {last}), added)

    @cache
    def landing_chance(attack: int, carry: int) -> float:
        # To need more by the carry is the same as to parry with that much less.
        return _ways_to_land(formula, totals, attack, threshold, parry - carry) / throws**2

    def expected_hits(index: int, earlier: frozenset[int]) -> float:
        """How many blows of this group land on average, if it is parried after `earlier`."""
        hits = []
        for carry, chance in carry_chances(earlier).items():
            for attack in groups[index]:
                hits.append(chance * landing_chance(attack, carry))
        return sum(hits)

    @cache
    def best_rest(earlier: frozenset[int]) -> tuple[float, tuple[int, ...]]:
        """The fewest expected hits from the remaining groups, and the order that gives them."""
        candidates = []
        for index in set(range(len(groups))) - earlier:
            later_hits, later_order = best_rest(earlier | {index})
            # Rounded, so that equal orders tie and the earlier group stays in front.
            hits = round(expected_hits(index, earlier) + later_hits, 9)
            candidates.append((hits, (index, *later_order)))
        return min(candidates, default=(0.0, ()))

    _, order = best_rest(frozenset())
    return order


def few_totals(formula: Formula) -> Weights | None:
    """The totals of the dice, or None if they are too many to combine several rolls."""
    totals = ways(formula)
    if not totals or len(totals) > MAX_TOTALS:
        return None
    return totals


def _ways_to_land(
    formula: Formula, totals: Weights, attack: int, threshold: int, parry: int
) -> int:
    """Count the pairs of an attack roll that is on target and a parry roll that falls short."""
    landing = 0
    for total, count in totals.items():
        if attack + total >= threshold:
            landing += count * _ways_below(formula, attack + total - parry)
    return landing


@lru_cache(maxsize=4096)
def _ways_below(formula: Formula, bound: int) -> int:
    """Count the ways to roll less than `bound`."""
    totals = ways(formula) or {}
    return sum(count for total, count in totals.items() if total < bound)


def _add_chances(first: Mapping[int, float], second: Mapping[int, float]) -> dict[int, float]:
    """The chance of each sum of two independent numbers, from the chances of each number."""
    sums: dict[int, float] = {}
    for first_value, first_chance in first.items():
        for second_value, second_chance in second.items():
            total = first_value + second_value
            sums[total] = sums.get(total, 0) + first_chance * second_chance
    return sums


def _highest_attack(totals: Weights, attacks: Sequence[int], threshold: int) -> dict[int, float]:
    """The chance of each amount that a group adds to the carry: its best attack on target, or 0."""
    throws = sum(totals.values())
    highest = {0: 1.0}
    for attack in attacks:
        with_this_attack: dict[int, float] = {}
        for so_far, chance in highest.items():
            for total, count in totals.items():
                best = so_far
                if attack + total >= threshold:
                    best = max(so_far, attack + total)
                with_this_attack[best] = with_this_attack.get(best, 0) + chance * count / throws
        highest = with_this_attack
    return highest
