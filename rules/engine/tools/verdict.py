"""How dangerous an encounter is, in one word. docs/guide.md states the thresholds."""

from typing import NamedTuple

from rules.basics.text import Text
from rules.engine.tools.forecast import Tally


class Verdict(NamedTuple):
    """It holds if the party wins less often than `win`, or if `fall` or `death` is reached."""

    key: str
    word: Text
    win: float
    fall: float
    death: float


_NEVER = 2.0
VERDICTS = (
    Verdict("deadly", Text("Deadly"), win=0.65, fall=_NEVER, death=0.8),
    Verdict("hard", Text("Hard"), win=0.9, fall=0.5, death=0.3),
    Verdict("fair", Text("Fair"), win=0.97, fall=0.15, death=0.1),
)
"""The worst comes first, and the first that holds counts."""
EASY = Verdict("easy", Text("Easy"), win=_NEVER, fall=0, death=0)


def verdict_of(tally: Tally) -> Verdict:
    win = tally.party_wins / tally.fights
    fall = tally.anyone_falls / tally.fights
    death = tally.anyone_dies / tally.fights
    for verdict in VERDICTS:
        if win < verdict.win or fall >= verdict.fall or death >= verdict.death:
            return verdict
    return EASY
