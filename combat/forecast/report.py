"""A forecast's tallies as the figures and the chart that the page shows."""

from math import ceil
from typing import NamedTuple

from combat.forecast.jobs import Progress
from combat.forecast.series import FIGHTS
from rules.engine.tools.forecast import Tally

MAX_BARS = 24


class Share(NamedTuple):
    percent: int
    margin: int


class Bar(NamedTuple):
    """The fights that last `first_length` or a little longer. The highest bar's height is 100."""

    first_length: int
    height: int


class Variant(NamedTuple):
    """Eight in ten fights take from `short` to `long` seconds or rounds."""

    fights: int
    wins: dict[str, Share]
    draws: Share
    falls: list[tuple[str, Share]]
    short: int
    median: int
    long: int
    bars: list[Bar]


class Report(NamedTuple):
    """`variants` go by how many more of `foe` they have than the encounter: -1, 0 or 1."""

    played: int
    planned: int
    foe: str
    variants: dict[int, Variant]


def build_report(progress: Progress) -> Report:
    variants = {}
    for change, tally in sorted(progress.tallies.items()):
        if tally.fights:
            variants[change] = _variant(tally, progress.names)
    played = sum(variant.fights for variant in variants.values())
    return Report(played, FIGHTS * len(progress.tallies), progress.foe, variants)


def _variant(tally: Tally, names: dict[str, str]) -> Variant:
    def share(count: int) -> Share:
        return Share(round(100 * count / tally.fights), ceil(100 * tally.margin(count)))

    return Variant(
        fights=tally.fights,
        wins={side: share(count) for side, count in tally.wins.items()},
        draws=share(tally.draws),
        falls=[(names[hero], share(count)) for hero, count in tally.falls.items()],
        short=tally.length_at(0.1),
        median=tally.length_at(0.5),
        long=tally.length_at(0.9),
        bars=_bars(tally),
    )


def _bars(tally: Tally) -> list[Bar]:
    # The longest 1% of the fights go into the last bar, or they would squeeze all the others.
    longest = max(tally.length_at(0.99), 1)
    width = ceil(longest / MAX_BARS)
    counts = [0] * ceil(longest / width)
    for length, count in tally.lengths.items():
        index = max(length - 1, 0) // width
        counts[min(index, len(counts) - 1)] += count
    highest = max(counts)
    return [Bar(1 + at * width, round(100 * count / highest)) for at, count in enumerate(counts)]
