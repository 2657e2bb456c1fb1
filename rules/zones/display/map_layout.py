"""Lays the zones out in ranks of one or two, which fit a phone and turn sideways on a wide screen.

Zones in the same or in neighbouring ranks can be joined by a line. Each zone goes where most of
its borders can be drawn; the rest get signposts.
"""

from functools import lru_cache
from itertools import pairwise

from rules.zones.mechanics.ground import steps_from
from rules.zones.state import Border

LANES = 2


@lru_cache(maxsize=64)
def ranks(zones: tuple[str, ...], borders: tuple[Border, ...]) -> list[list[str]]:
    joined = {ends for border in borders for ends in (border.ends, border.ends[::-1])}
    laid: list[list[str]] = []
    rank_of: dict[str, int] = {}
    for start in zones:
        for zone in steps_from(borders, start):
            if zone in zones and zone not in rank_of:
                beside = [rank for other, rank in rank_of.items() if (zone, other) in joined]
                rank_of[zone] = _best_rank(laid, beside)
                if rank_of[zone] == len(laid):
                    laid.append([])
                laid[rank_of[zone]].append(zone)
    for upper, lower in pairwise(laid):
        straight = sum(pair in joined for pair in zip(upper, lower, strict=False))
        crossed = sum(pair in joined for pair in zip(upper, reversed(lower), strict=False))
        if len(upper) == len(lower) and crossed > straight:
            lower.reverse()
    return laid


def _best_rank(laid: list[list[str]], beside: list[int]) -> int:
    """With most of its neighbours within one rank, and else as far on as that allows."""
    free = [rank for rank, members in enumerate(laid) if len(members) < LANES]
    return max(
        [*free, len(laid)], key=lambda rank: (sum(abs(rank - one) <= 1 for one in beside), rank)
    )
