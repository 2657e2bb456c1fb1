"""The sums and the words of harm and healing that are no blow. `Draft.change_health` deals it."""

from rules.basics import amounts
from rules.basics.text import Saying, Text
from rules.dice import Roll

__all__ = ["change_of", "working_of"]

HARMED = Saying("harm.taken", "{figure} takes {amount} damage ({old} → {new}).")
HEALED = Saying("harm.healed", "{figure} is healed by {amount} ({old} → {new}).")
HARMED_UNSEEN = Saying("harm.taken_unseen", "{figure} is harmed.")
HEALED_UNSEEN = Saying("harm.healed_unseen", "{figure} is healed.")
DICE = Saying("harm.working.dice", "{formula}: {roll}")
HALF = Saying("harm.working.half", "half of {whole}")
BECAUSE = Saying("harm.working.because", "{text}: {amount}")


def change_of(amount: str, roll: Roll) -> int:
    """What a roll of a signed amount does to health. A low roll never turns its direction."""
    return amounts.direction(amount) * max(0, roll.total)


def working_of(amount: str, roll: Roll) -> Text | None:
    size = amounts.size(amount)
    return DICE(formula=size, roll=roll) if size.dice else None
