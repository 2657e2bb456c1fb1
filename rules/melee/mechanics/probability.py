"""The chances of a melee, from dice formulas. None where the dice are too many to count."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import chain, combinations

from rules.api import Chance, Formula, ways

MAX_TOTALS = 120
"""Chances that combine several rolls are given for dice with at most this many totals."""
MAX_ORDERED_GROUPS = 6
MAX_ORDER_WORK = 1500
"""The safest order is not sought if totals times subsets of groups come to more than this."""

Weights = Mapping[int, int]
"""Each total of the dice, with the number of ways to roll it."""


@lru_cache(maxsize=4096)
def lands(attack: Formula, threshold: int, parry: Formula) -> Chance | None:
    """The chance that a single blow is on target and that its parry falls short."""
    attacks = few_totals(attack)
    parries = few_totals(parry)
    if attacks is None or parries is None:
        return None
    pairs = sum(attacks.values()) * sum(parries.values())
    return Chance(Fraction(_ways_to_land(attacks, threshold, parry, carry=0), pairs))


@lru_cache(maxsize=1024)
def safest_order(
    groups: tuple[tuple[Formula, ...], ...], threshold: int, parry: Formula
) -> tuple[int, ...] | None:
    """The order of the groups, given as their attack rolls, that lets the fewest blows through.

    The carry depends on which groups came earlier, but not on their order (M11). So the search
    goes over sets of earlier groups, and not over all orders.
    """
    if len(groups) > MAX_ORDERED_GROUPS:
        return None
    totals: dict[Formula, Weights] = {}
    for formula in (parry, *chain.from_iterable(groups)):
        found = few_totals(formula)
        if found is None or len(found) * 2 ** len(groups) > MAX_ORDER_WORK:
            return None
        totals[formula] = found

    everyone = frozenset(range(len(groups)))
    growing_sets = [
        frozenset(chosen) for size in range(len(groups)) for chosen in combinations(everyone, size)
    ]
    # Each carry that a set of groups can leave, with its chance.
    carry_chances: dict[frozenset[int], dict[int, float]] = {frozenset(): {0: 1.0}}
    for earlier in growing_sets[1:]:
        last = max(earlier)
        added = _highest_attack([totals[attack] for attack in groups[last]], threshold)
        carry_chances[earlier] = _add_chances(carry_chances[earlier - {last}], added)

    @cache
    def landing_chance(attack: Formula, carry: int) -> float:
        pairs = sum(totals[attack].values()) * sum(totals[parry].values())
        return _ways_to_land(totals[attack], threshold, parry, carry) / pairs

    def expected_hits(index: int, earlier: frozenset[int]) -> float:
        """How many blows of this group land on average, if it is parried after `earlier`."""
        hits = []
        for carry, chance in carry_chances[earlier].items():
            for attack in groups[index]:
                hits.append(chance * landing_chance(attack, carry))
        return sum(hits)

    # After a set of groups, the fewest expected hits from the rest, and the order that gives them.
    best_rest: dict[frozenset[int], tuple[float, tuple[int, ...]]] = {everyone: (0.0, ())}
    for earlier in reversed(growing_sets):
        candidates = []
        for index in everyone - earlier:
            later_hits, later_order = best_rest[earlier | {index}]
            # Rounded, so that equal orders tie and the earlier group stays in front.
            hits = round(expected_hits(index, earlier) + later_hits, 9)
            candidates.append((hits, (index, *later_order)))
        best_rest[earlier] = min(candidates)

    _, order = best_rest[frozenset()]
    return order


def few_totals(formula: Formula) -> Weights | None:
    """The totals of the dice, or None if they are too many to combine several rolls."""
    totals = ways(formula)
    if not totals or len(totals) > MAX_TOTALS:
        return None
    return totals


def _ways_to_land(attacks: Weights, threshold: int, parry: Formula, carry: int) -> int:
    """Count the pairs of an attack roll that is on target and a parry roll that falls short."""
    landing = 0
    for total, count in attacks.items():
        if total >= threshold:
            landing += count * _ways_below(parry, total + carry)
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


def _highest_attack(attacks: Sequence[Weights], threshold: int) -> dict[int, float]:
    """The chance of each amount that a group adds to the carry: its best attack on target, or 0."""
    highest = {0: 1.0}
    for totals in attacks:
        throws = sum(totals.values())
        with_this_attack: dict[int, float] = {}
        for so_far, chance in highest.items():
            for total, count in totals.items():
                best = so_far
                if total >= threshold:
                    best = max(so_far, total)
                with_this_attack[best] = with_this_attack.get(best, 0) + chance * count / throws
        highest = with_this_attack
    return highest
