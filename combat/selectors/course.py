"""The course of a fight: how things stood at a few of its steps, and the party's chance at each.

Only public steps are picked, so where the points lie tells nothing of a secret step.
"""

import threading
from bisect import bisect_right
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from cachetools import LRUCache, cached

from combat.files import snapshots
from combat.forecast import schedule
from combat.forecast.jobs import FEWEST_FIGHTS, ChanceToWin, snapshot_of
from combat.models import Encounter
from combat.selectors import history
from rules.engine.views import recap
from rules.engine.views.recap import Standing
from rules.registry import ruleset

MOST_POINTS = 16
_MAX_KEPT_BYTES = 16 * 2**20


class Estimate(NamedTuple):
    """A chance, and half the width of its 95% interval."""

    share: float
    margin: float

    def differs_from(self, other: "Estimate") -> bool:
        return abs(self.share - other.share) > self.margin + other.margin


class Point(NamedTuple):
    """After the step of this `number`. The first point has -1, and is the fight before it began."""

    number: int
    standing: Standing
    job: ChanceToWin
    plays_itself: bool


class Course(NamedTuple):
    """`steps` are the numbers of all public ones, and `last_version` is that of the last."""

    points: Sequence[Point]
    steps: Sequence[int]
    last_version: int

    def steps_until(self, number: int) -> int:
        return bisect_right(self.steps, number)

    def foes_left(self) -> list[float]:
        """At each point, as a share of the most that there were."""
        counts = [point.standing.fighting_foes for point in self.points]
        return [count / (max(counts) or 1) for count in counts]

    def is_a_leap(self, index: int) -> bool:
        """Whether whole rounds passed within one step after this point, as with "Play on"."""
        before, after = self.points[index : index + 2]
        steps = self.steps_until(after.number) - self.steps_until(before.number)
        return after.standing.clock - before.standing.clock > steps + 1


_points: LRUCache[Hashable, Point] = LRUCache(_MAX_KEPT_BYTES, lambda point: point.job.size)


def course_of(row: Encounter) -> Course:
    """The gap between the points doubles as the fight grows, so half of them stay."""
    listed = list(history.played_steps(row, gm=False).values_list("number", "version"))
    if not listed:
        return Course([], [], 0)
    gap = 1
    while len(listed) // gap > MOST_POINTS:
        gap *= 2
    picked = listed[gap - 1 :: gap]
    if row.phase == "finished" and listed[-1] not in picked:
        picked.append(listed[-1])
    # A step that has been undone and played anew has another version.
    opening = (-1, listed[0][1])
    points = [_point(row, number, version) for number, version in (opening, *picked)]
    return Course(points, [number for number, _ in listed], listed[-1][1])


@cached(
    _points,
    key=lambda row, number, version: (row.token_secret, number, version),
    lock=threading.Lock(),
)
def _point(row: Encounter, number: int, version: int) -> Point:
    rules = ruleset(row.ruleset)
    fight = snapshots.unpack(rules, row.opening) if number < 0 else history.fight_at(row, number)
    job = ChanceToWin(row.ruleset, snapshot_of(fight))
    plays_itself = rules.edition(fight.options).plays_itself
    return Point(number, recap.standing(rules, fight), job, plays_itself)


def estimate_of(job: ChanceToWin) -> Estimate | None:
    """What is known so far. It asks for nothing."""
    tally = schedule.progress_of(job).result
    if tally is None or tally.fights < FEWEST_FIGHTS:
        return None
    return Estimate(tally.party_wins / tally.fights, tally.margin(tally.party_wins))


def is_settled(jobs: Sequence[ChanceToWin]) -> bool:
    return all(schedule.progress_of(job).is_over for job in jobs)
