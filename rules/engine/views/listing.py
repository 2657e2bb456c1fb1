"""Many names in few words, such as "Goblin 1 to 3, Orc 2 and Ogre"."""

import re
from collections.abc import Sequence

from rules.basics.text import Text

_SHORTEST_RANGE = 3
_NUMBER = re.compile("[0-9]{1,6}")


def listed(names: Sequence[str], most: int | None = None) -> Text:
    """After `most` names or ranges, the rest is only counted."""
    runs: list[list[str]] = []
    for series in _numbered_series(names):
        if len(series) < _SHORTEST_RANGE:
            runs += [[name] for name in series]
        else:
            runs.append(series)
    left_out = sum(len(run) for run in runs[most:]) if most else 0
    # "And 1 more" would be no shorter than the name.
    if left_out > 1:
        parts = [*map(_first_to_last, runs[:most]), more(left_out)]
    else:
        parts = [*map(_first_to_last, runs)]
    if len(parts) == 1:
        return Text("{text}", text=parts[0])
    return Text("{others} and {last}", others=parts[:-1], last=parts[-1])


def more(count: int) -> Text:
    return Text("{count} more", count=count)


def by_number(name: str) -> tuple[str, int]:
    """A key for sorting, by which "Orc 9" comes before "Orc 10"."""
    kind, _, number = name.rpartition(" ")
    return (kind, int(number)) if _NUMBER.fullmatch(number) else (name, -1)


def _first_to_last(run: Sequence[str]) -> Text | str:
    if len(run) == 1:
        return run[0]
    return Text("{first} to {number}", first=run[0], number=run[-1].rpartition(" ")[2])


def _numbered_series(names: Sequence[str]) -> list[list[str]]:
    series: list[list[str]] = []
    following = None
    for name in names:
        if name == following:
            series[-1].append(name)
        else:
            series.append([name])
        kind, number = by_number(name)
        following = f"{kind} {number + 1}" if number >= 0 else None
    return series
