"""How the opponents of one fighter fall into groups, and which of them get to strike (M3-M6)."""

from collections.abc import Sequence
from typing import Literal

__all__ = ["OPEN_LIMIT", "PLACES_PER_GROUP", "ROOM_TAKEN", "Weapon", "form_groups", "take_places"]

Weapon = Literal["normal", "two_handed", "polearm"]

OPEN_LIMIT = 4
PLACES_PER_GROUP = 2
ROOM_TAKEN: dict[str, int] = {"normal": 3, "two_handed": 4, "polearm": 2}


def form_groups(attackers: Sequence[int], defender: int) -> list[list[int]]:
    """Groups of positions in `attackers`, best first; equal results keep their order.

    A group is complete once its total is above the defender's result. The rest form a last one.
    """
    groups: list[list[int]] = []
    total, complete = 0, True
    for position in sorted(range(len(attackers)), key=attackers.__getitem__, reverse=True):
        if complete:
            groups.append([])
            total = 0
        groups[-1].append(position)
        total += attackers[position]
        complete = total > defender
    return groups


def take_places(
    groups: Sequence[Sequence[int]], weapons: Sequence[str], limit: int = OPEN_LIMIT
) -> list[int]:
    """The positions that may attack, in the order in which they got their place.

    There is room for `limit` normal weapons. Each group's best is asked first, then each group's
    second; whoever does not fit is passed over.
    """
    room = limit * ROOM_TAKEN["normal"]
    places = []
    for rank in range(PLACES_PER_GROUP):
        for group in groups:
            if rank < len(group) and (needed := ROOM_TAKEN[weapons[group[rank]]]) <= room:
                room -= needed
                places.append(group[rank])
    return places
