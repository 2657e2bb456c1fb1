"""Picks the reader for the objects of a JSON file, by their shape."""

from collections.abc import Callable, Sequence

from combat.files.rosters import grid
from combat.files.rosters.monsters import five_e_bits, five_e_tools, monster, open5e, tetra_cube
from combat.files.rosters.monsters.foundry import fifth, pathfinder
from combat.files.rosters.monsters.monster import Monster
from combat.files.rosters.monsters.records import Record
from combat.files.rosters.saved import Creature
from rules.basics.text import Refusal, Text

Reader = Callable[[Record], Monster]

# The first that fits counts. Version 1 of Open5e has the fewest keys of its own.
_FORMATS: Sequence[tuple[Callable[[Record], bool], Reader]] = (
    (fifth.fits, fifth.read),
    (pathfinder.fits, pathfinder.read),
    (five_e_tools.fits, five_e_tools.read),
    (tetra_cube.fits, tetra_cube.read),
    (open5e.is_v2, open5e.read_v2),
    (five_e_bits.fits, five_e_bits.read),
    (open5e.is_v1, open5e.read_v1),
)


def creatures(objects: Sequence[object]) -> list[Creature | Text]:
    """None at all, if no object has a shape that we know."""
    # One too many is enough to have the file refused.
    records = [Record(one) for one in objects[: grid.MAX_ROWS + 1]]
    readers = [_reader(record) for record in records]
    # A sparse creature is in the format of its neighbours.
    usual = next(filter(None, readers), None)
    if usual is None:
        return []
    return [creature(own or usual, record) for own, record in zip(readers, records, strict=True)]


def creature(read: Reader, record: Record) -> Creature | Text:
    """Or the reason why there is none."""
    try:
        return monster.as_creature(read(record))
    except Refusal as refusal:
        return refusal.reason


def _reader(record: Record) -> Reader | None:
    return next((read for fits, read in _FORMATS if fits(record)), None)
