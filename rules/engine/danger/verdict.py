"""How dangerous an encounter is, in one word. docs/guide.md states the thresholds."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from rules.basics.text import Text
from rules.engine.danger.forecast import Tally


class Verdict(NamedTuple):
    """It holds if the party wins less often than `win`, or if `fall` or `death` is reached."""

    key: str
    word: Text
    level: int
    win: float
    fall: float
    death: float


_NEVER = 2.0
EASY = Verdict("easy", Text("Easy"), 0, win=1, fall=0, death=0)
_IN_ORDER = (
    EASY,
    Verdict("fair", Text("Fair"), 1, win=0.97, fall=0.15, death=0.1),
    Verdict("hard", Text("Hard"), 2, win=0.9, fall=0.5, death=0.3),
    Verdict("deadly", Text("Deadly"), 3, win=0.65, fall=_NEVER, death=0.8),
)
VERDICTS = {verdict.key: verdict for verdict in _IN_ORDER}


def verdict_of(tally: Tally) -> Verdict:
    """The worst that holds."""
    win, fall, death = tally.shares
    for verdict in reversed(_IN_ORDER):
        if win < verdict.win or fall >= verdict.fall or death >= verdict.death:
            return verdict
    return EASY


def severity(tally: Tally, margins: float = 0) -> float:
    """The verdict's level, and as a fraction how far it is from there to the next.

    With `margins`, the party is taken to do worse by so many of them, or else better.
    """
    win, fall, death = tally.shares
    win_off, fall_off, death_off = (margins * tally.margin(count) for count in tally.counts)
    return max(
        _between([1 - verdict.win for verdict in _IN_ORDER], 1 - win + win_off),
        _between([verdict.fall for verdict in _IN_ORDER], fall + fall_off),
        _between([verdict.death for verdict in _IN_ORDER], death + death_off),
    )


def _between(thresholds: Sequence[float], share: float) -> float:
    share = min(max(share, 0), 0.999)
    level = bisect_right(thresholds, share) - 1
    low, high = [*thresholds, 1][level : level + 2]
    return level + (share - low) / (high - low)
