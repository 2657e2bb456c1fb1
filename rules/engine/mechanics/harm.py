"""The sums and the words of harm and healing that are no blow. `Draft.change_health` deals it."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from rules.basics import amounts
from rules.basics.text import Saying, Text
from rules.dice import Roll

__all__ = ["Guard", "Part", "change_of", "total_of", "working_of"]

HARMED = Saying("harm.taken", "{figure} takes {amount} damage ({old} → {new}).")
HEALED = Saying("harm.healed", "{figure} is healed by {amount} ({old} → {new}).")
HARMED_UNSEEN = Saying("harm.taken_unseen", "{figure} is harmed.")
HEALED_UNSEEN = Saying("harm.healed_unseen", "{figure} is healed.")
DICE = Saying("harm.working.dice", "{formula}: {roll}")
HALF = Saying("harm.working.half", "half of {whole}")
BECAUSE = Saying("harm.working.because", "{text}: {amount}")
TYPED = Saying("harm.working.typed", "{amount} {type}")
PARTS = Saying("harm.working.parts", "{parts}")
_GUARDED = {
    "immune": Saying("harm.working.immune", "{part}, immune: {amount}"),
    "resistant": Saying("harm.working.resistant", "{part}, resistant: {amount}"),
    "vulnerable": Saying("harm.working.vulnerable", "{part}, vulnerable: {amount}"),
}
_HALVED = Saying("harm.working.halved", "{part}, half: {amount}")
_PLUS = Saying("harm.working.plus", "{first}; plus {second}")

Guard = Literal["immune", "resistant", "vulnerable"]


class Part(NamedTuple):
    """So much damage of one `type`, against the `guards` that its target has for that type."""

    amount: int
    working: object
    type: object = ""
    guards: Collection[Guard] = ()


def total_of(parts: Sequence[Part], *, halved: bool = False) -> tuple[int, Text]:
    """What gets through, and the working. Each part is halved, then guarded, and rounded down."""
    total = 0
    working = PARTS(parts=[])
    for part in parts:
        amount = max(0, part.amount)
        words = (
            TYPED(amount=part.working, type=part.type) if part.type else PARTS(parts=part.working)
        )
        if halved:
            amount //= 2
            words = _HALVED(part=words, amount=amount)
        guards = ["immune"] if "immune" in part.guards else sorted(set(part.guards))
        for guard in guards:
            amount = {"immune": 0, "resistant": amount // 2, "vulnerable": amount * 2}[guard]
            words = _GUARDED[guard](part=words, amount=amount)
        total += amount
        working = words if part is parts[0] else _PLUS(first=working, second=words)
    return total, working


def change_of(amount: str, roll: Roll) -> int:
    """What a roll of a signed amount does to health. A low roll never turns its direction."""
    return amounts.direction(amount) * max(0, roll.total)


def working_of(amount: str, roll: Roll) -> Text | None:
    size = amounts.size(amount)
    return DICE(formula=size, roll=roll) if size.dice else None
