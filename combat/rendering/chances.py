"""How chances and their course are put on a page."""

from collections.abc import Sequence
from math import ceil

from combat.rendering import plots
from combat.rendering.data import Data
from combat.selectors.course import Estimate


def percent(share: float) -> int:
    return round(100 * share)


def in_points(margin: float) -> int:
    """Rounded up, so that a figure never looks more exact than it is."""
    return ceil(100 * margin)


def shown(estimate: Estimate) -> int:
    """In percent. While there is a margin, nothing is certain."""
    return min(max(percent(estimate.share), 1), 99) if estimate.margin else percent(estimate.share)


def worded(estimate: Estimate) -> Data:
    return {"win": shown(estimate), "margin": in_points(estimate.margin)}


def plot(spots: Sequence[tuple[float, Estimate]]) -> Data:
    """The chance as a line, within a band that shows its margin."""
    low = [(along, max(0.0, one.share - one.margin)) for along, one in spots]
    high = [(along, min(1.0, one.share + one.margin)) for along, one in spots]
    lines = [plots.line((along, one.share) for along, one in spots)]
    return {"lines": lines, "band": plots.band(low, high)}
