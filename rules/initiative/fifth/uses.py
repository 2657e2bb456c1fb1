"""The counters that a stat block implies: limited uses, spell slots and legendary ones (I13)."""

from collections.abc import Mapping
from functools import lru_cache

from rules.api import Text
from rules.initiative.counters import Counter, Refill
from rules.initiative.fifth.block import Limit
from rules.initiative.fifth.reading import blocks

# Figures store what they have spent under these names. No typed counter has a line break in its.
LEGENDARY_ACTIONS = "\nlegendary actions"
LEGENDARY_RESISTANCE = "\nlegendary resistance"
HIT_DICE = "\nhit dice"

_REFILLS: dict[str, Refill] = {"recharge": "short", "rest": "short", "day": "rest"}


def slots_of(level: int) -> str:
    return f"\nslots {level}"


def uses_of(limit: Limit) -> str:
    return f"\nuses of {limit.name}"


@lru_cache(maxsize=512)
def counters_in(text: str) -> Mapping[str, Counter]:
    """By their names."""
    block = blocks.read(text)
    listed = [
        Counter(LEGENDARY_ACTIONS, block.legendary_actions, "turn", Text("Legendary actions")),
        Counter(
            LEGENDARY_RESISTANCE, block.legendary_resistance, "rest", Text("Legendary resistance")
        ),
    ]
    for level, count in enumerate(block.slots, 1):
        label = Text("Level {level} slots", level=level)
        listed.append(Counter(slots_of(level), count, "rest", label))
    for action in block.actions:
        limit = action.limit
        if limit and limit.kind != "slot":
            maximum = 1 if limit.kind == "recharge" else limit.number
            listed.append(Counter(uses_of(limit), maximum, _REFILLS[limit.kind], limit.name))
    listed.append(Counter(HIT_DICE, block.level or 0, "rest", Text("Hit Dice")))
    return {counter.name: counter for counter in listed if counter.maximum}
