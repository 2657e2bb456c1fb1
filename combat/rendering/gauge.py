"""The party's chance in a running fight, as partials/gauge.html shows it to the GM."""

from combat.forecast import schedule
from combat.forecast.jobs import ChanceToWin, snapshot_of
from combat.rendering import chances
from combat.rendering.data import Data
from combat.selectors.course import Course, Estimate, course_of, estimate_of, is_settled
from combat.selectors.state import EncounterState, TableState
from rules.basics.text import Text
from rules.engine.danger import forecast, ways_out

LOW = 0.5
"""Below this chance, the gauge offers ways out."""


def is_wanted(table: TableState) -> bool:
    encounter = table.encounter
    if encounter is None or not encounter.edition.plays_itself:
        return False
    return encounter.fight.phase == "running" and bool(forecast.heroes(encounter.fight))


def context(table: TableState) -> Data | None:
    """Asking is what keeps its forecasts going. None while the present step has no figure yet."""
    encounter = table.require_encounter()
    asker = ("gauge", table.pk)
    now = table.keep(asker, lambda: ChanceToWin(table.ruleset, snapshot_of(encounter.fight)))
    estimate = estimate_of(now)
    if estimate is None:
        schedule.ask(asker, now)
        return {"has_failed": True, "pending": True} if is_settled([now]) else None

    course = table.keep("course", lambda: course_of(encounter.row))
    earlier = [
        point for point in course.points if point.number < encounter.head and point.plays_itself
    ]
    past = [(point, then) for point in earlier if (then := estimate_of(point.job))]
    before = past[-1][1] if past else None
    is_low = estimate.share < LOW
    # The first few fights must not have the ways out come and go.
    if before and not is_settled([now]) and not estimate.differs_from(Estimate(LOW, 0)):
        is_low = before.share < LOW
    ways = table.keep("ways out", lambda: _ways_out(encounter, now)) if is_low else []
    # The present comes first, then what the GM can do about it, and the past last.
    stages = ([now], [job for _, job in ways], [point.job for point in earlier])
    unfinished = next((jobs for jobs in stages if not is_settled(jobs)), [])
    schedule.ask(asker, *unfinished)

    spots = [(course.steps_until(point.number) / len(course.steps), then) for point, then in past]
    return {
        **chances.worded(estimate),
        "has_failed": False,
        "left_out": encounter.rules.left_out(encounter.fight),
        "is_low": is_low,
        "pending": bool(unfinished),
        "was": chances.shown(before) if before and before.differs_from(estimate) else None,
        "plot": chances.plot([*spots, (1, estimate)]) if course.steps else None,
        "start": chances.shown(start) if (start := _start(course)) else None,
        "ways_out": [_way_out(title, job, estimate) for title, job in ways],
    }


def _start(course: Course) -> Estimate | None:
    return estimate_of(course.points[0].job) if course.points else None


def _ways_out(encounter: EncounterState, now: ChanceToWin) -> list[tuple[Text, ChanceToWin]]:
    offered = ways_out.offered(encounter.rules, encounter.fight)
    return [(way.title, ChanceToWin(now.ruleset, now.snapshot, way.key)) for way in offered]


def _way_out(title: Text, job: ChanceToWin, now: Estimate) -> Data:
    effect = estimate_of(job)
    return {
        "key": job.way_out,
        "title": title,
        "effect": chances.worded(effect) if effect else None,
        "is_clear": bool(effect and effect.differs_from(now)),
        "pending": not is_settled([job]),
    }
