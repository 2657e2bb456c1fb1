"""A forecast's tallies as the figures and the chart that the page shows."""

from math import ceil
from typing import Any

from combat.forecast.series import FIGHTS
from combat.forecast.worker import Progress
from rules.forecast import Tally

MAX_BARS = 24


def report(progress: Progress) -> dict[str, Any]:
    return {
        "played": sum(tally.fights for tally in progress.tallies.values()),
        "planned": FIGHTS * len(progress.tallies),
        "foe": progress.foe,
        "variants": {
            change: _variant(tally, progress.names)
            for change, tally in sorted(progress.tallies.items())
            if tally.fights
        },
    }


def _variant(tally: Tally, names: dict[str, str]) -> dict[str, Any]:
    def share(count: int) -> dict[str, int]:
        percent = round(100 * count / tally.fights)
        return {"percent": percent, "margin": ceil(100 * tally.margin(count))}

    return {
        "fights": tally.fights,
        "wins": {side: share(count) for side, count in tally.wins.items()},
        "draws": share(tally.draws),
        "falls": [(names[hero], share(count)) for hero, count in tally.falls.items()],
        "lengths": [tally.length_at(part) for part in (0.1, 0.5, 0.9)],
        "bars": _bars(tally),
    }


def _bars(tally: Tally) -> list[tuple[int, int]]:
    """Each bar's first length and its height out of 100. The last takes the longest 1% too."""
    longest = max(tally.length_at(0.99), 1)
    width = ceil(longest / MAX_BARS)
    counts = [0] * ceil(longest / width)
    for length, count in tally.lengths.items():
        counts[min(max(length - 1, 0) // width, len(counts) - 1)] += count
    return [(1 + bar * width, round(100 * count / max(counts))) for bar, count in enumerate(counts)]
