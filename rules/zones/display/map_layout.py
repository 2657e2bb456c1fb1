"""Lays the zones out in ranks of one or two, which fit a phone and turn sideways on a wide screen.

Zones in the same or in neighbouring ranks can be joined by a line. Each zone goes where most of
its borders can be drawn; the rest get signposts.
"""

from functools import lru_cache
from itertools import pairwise

from rules.zones.mechanics.ground import outer_zones, steps_from
from rules.zones.state import Border, State

LANES = 2
MAX_LANES = 4
"""In a rank that the GM has arranged."""


def of_field(state: State) -> list[list[str]]:
    """Return the ranks as the GM has arranged them, with any newer zones after them."""
    zone_ids = tuple(zone.id for zone in outer_zones(state))
    unplaced = dict.fromkeys(zone_ids, True)
    arranged = []
    for rank in state.arrangement:
        arranged.append([zone_id for zone_id in rank if unplaced.pop(zone_id, False)])
    if not unplaced:
        return [rank for rank in arranged if rank]
    return [rank for rank in arranged if rank] + ranks(tuple(unplaced), state.borders)


@lru_cache(maxsize=64)
def ranks(zone_ids: tuple[str, ...], borders: tuple[Border, ...]) -> list[list[str]]:
    """Return the ids of the zones in each rank, from the top."""
    joined = set()
    for border in borders:
        first_id, second_id = border.ends
        joined.add((first_id, second_id))
        joined.add((second_id, first_id))
    layout: list[list[str]] = []
    rank_of: dict[str, int] = {}
    # Every zone is tried as a start, because the field may fall into unconnected parts.
    for start_id in zone_ids:
        for zone_id in steps_from(borders, start_id):
            if zone_id not in zone_ids or zone_id in rank_of:
                continue
            beside = [rank for other_id, rank in rank_of.items() if (zone_id, other_id) in joined]
            rank = _best_rank(layout, beside)
            if rank == len(layout):
                layout.append([])
            layout[rank].append(zone_id)
            rank_of[zone_id] = rank
    _uncross(layout, joined)
    return layout


def _uncross(layout: list[list[str]], joined: set[tuple[str, str]]) -> None:
    """Swap the zones of a rank where more lines to the rank above then run straight."""
    for upper, lower in pairwise(layout):
        if len(upper) != len(lower):
            continue
        straight = joined.intersection(zip(upper, lower, strict=True))
        crossed = joined.intersection(zip(upper, reversed(lower), strict=True))
        if len(crossed) > len(straight):
            lower.reverse()


def _best_rank(layout: list[list[str]], neighbour_ranks: list[int]) -> int:
    """Pick the free or new rank with most of a zone's neighbours near it; of equals, the last."""

    def merit(rank: int) -> tuple[int, int]:
        near = [other for other in neighbour_ranks if abs(rank - other) <= 1]
        return len(near), rank

    free_ranks = [rank for rank, zone_ids in enumerate(layout) if len(zone_ids) < LANES]
    new_rank = len(layout)
    return max([*free_ranks, new_rank], key=merit)
