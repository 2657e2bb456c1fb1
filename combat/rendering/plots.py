"""The geometry of partials/plot.html. Both axes of what comes in run from 0 to 1."""

from collections.abc import Iterable, Sequence

from combat.rendering.data import Data

Spot = tuple[float, float]

_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 312, 8, 104
_MARK = 14


def x(share: float) -> float:
    return round(_LEFT + share * (_RIGHT - _LEFT), 1)


def y(share: float) -> float:
    return round(_BOTTOM - share * (_BOTTOM - _TOP), 1)


def line(spots: Iterable[Spot]) -> str:
    """The `points` of a polyline."""
    return " ".join(f"{x(along)},{y(up)}" for along, up in spots)


def band(low: Sequence[Spot], high: Sequence[Spot]) -> str:
    """The `points` of the polygon between two lines."""
    return line([*high, *reversed(low)])


def ticks(labels: Iterable[tuple[float, object]]) -> list[Data]:
    """A label is left out if it repeats the last, or would touch it."""
    placed: list[Data] = []
    for along, label in labels:
        if not placed or (label != placed[-1]["label"] and x(along) - placed[-1]["x"] >= _MARK):
            placed.append({"x": x(along), "label": label})
    return placed


def spread(places: Sequence[float]) -> list[float]:
    """Places on the x axis, in order, moved apart so far that a mark fits on each."""
    moved: list[float] = []
    for index, place in enumerate(places):
        furthest = _RIGHT - _MARK * (len(places) - 1 - index)
        moved.append(min(max(place, moved[-1] + _MARK) if moved else place, furthest))
    return [round(place, 1) for place in moved]
