"""A finished fight's recap, as partials/recap.html shows it and as Discord is told it."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from combat.models import Encounter
from combat.rendering import chances, plots
from combat.rendering.data import Data
from combat.selectors import recaps
from combat.selectors.course import Course, Estimate
from combat.selectors.recaps import Chances
from combat.site.languages import voice
from rules.basics.text import Text
from rules.engine.views.recap import Moment
from rules.registry import ruleset


class Reader(NamedTuple):
    gm: bool
    language: str


def for_everyone(row: Encounter, course: Course, odds: Chances | None, language: str) -> Data:
    told = recap(row, course, odds, Reader(False, language))
    # Step numbers would let a player count the secret steps.
    for moment in told["moments"]:
        del moment["step"]
    return told | {"ident": row.ident, "title": recaps.public_title(row, language)}


def recap(row: Encounter, course: Course, odds: Chances | None, reader: Reader) -> Data:
    """Without `odds`, it holds nothing but what the reader has seen and read."""
    say, rules = voice(reader.language), ruleset(row.ruleset)
    retelling = recaps.retelling(row, course, odds, *reader)
    known = odds.known if odds else None

    times = _times(course)
    moments: list[Data] = []
    chosen = [*retelling.moments, *filter(None, [retelling.turning_point])]
    for moment in sorted(chosen, key=lambda moment: moment.position):
        turns = moment is retelling.turning_point
        text = moment.text
        if turns and known and retelling.turn is not None:
            text += " " + say(_swing(*known[retelling.turn : retelling.turn + 2]))
        when = Text("In all") if moment.sums_up else rules.clock_name(moment.event.clock)
        x = plots.x(_time_of(moment, course, times))
        moments.append(
            {"step": moment.event.step, "x": x, "when": say(when), "text": text, "turns": turns}
        )
    for told, pin in zip(moments, plots.spread([one["x"] for one in moments]), strict=True):
        told["pin"] = pin
    has_heroes = bool(course.points[-1].standing.heroes)
    return {
        "outcome": say(_outcome(course)) if has_heroes else "",
        "course": say(_in_words(row, course, odds)) if has_heroes else "",
        "has_leap": any(map(course.is_a_leap, range(len(course.points) - 1))),
        "plot": _plot(course, times, odds) | {"unit": say(rules.clock_unit)}
        if has_heroes
        else None,
        "has_chances": odds is not None,
        "pending": bool(odds and odds.pending),
        "moments": moments,
    }


def heights(course: Course, odds: Chances | None) -> list[float]:
    """The plot's main line, for a medium without pictures."""
    if odds and odds.known:
        return [estimate.share for estimate in odds.known]
    return [point.standing.health for point in course.points]


def _outcome(course: Course) -> Text:
    is_won = course.points[-1].standing.is_won
    if is_won is None:
        return Text("No winner")
    return Text("The party wins") if is_won else Text("The party loses")


def _swing(before: Estimate, after: Estimate) -> Text:
    old, new = chances.shown(before), chances.shown(after)
    if new > old:
        return Text("Around then, the chance rises from {old}% to {new}%.", old=old, new=new)
    return Text("Around then, the chance falls from {old}% to {new}%.", old=old, new=new)


def _in_words(row: Encounter, course: Course, odds: Chances | None) -> Text:
    standings = [point.standing for point in course.points]
    if odds is None:
        return Text(
            "The party began with {old}% of its health, and ended with {new}%."
            " Foes who fell: {fallen} of {all}.",
            old=chances.percent(standings[0].health),
            new=chances.percent(standings[-1].health),
            fallen=len({foe for one in standings for foe in one.fallen_foes}),
            all=len({foe for one in standings for foe in one.foes}),
        )
    if odds.known is None:
        stopped = Text("The forecast stopped before it had a result.")
        return Text("Calculating …") if odds.pending else stopped
    return _chances_in_words(row, course, odds.known)


def _chances_in_words(row: Encounter, course: Course, estimates: Sequence[Estimate]) -> Text:
    """How far the party was from the outcome that it got."""
    start, *later, _ = estimates
    is_won = course.points[-1].standing.is_won
    extreme = (min if is_won else max)([start, *later], key=lambda estimate: estimate.share)
    facts: Data = {"start": chances.shown(start), "margin": chances.in_points(start.margin)}
    if is_won is None or not extreme.differs_from(start):
        return Text("The party's chance began at {start}%, ±{margin}.", **facts)
    clock = course.points[estimates.index(extreme)].standing.clock
    facts |= {
        "then": chances.shown(extreme),
        "clock": ruleset(row.ruleset).clock_name(clock),
    }
    if is_won:
        return Text(
            "The party's chance began at {start}%, ±{margin}, and sank to {then}% ({clock}).",
            **facts,
        )
    return Text(
        "The party's chance began at {start}%, ±{margin}, and rose to {then}% ({clock}).",
        **facts,
    )


def _times(course: Course) -> list[float]:
    """Each point's place on an axis of time, from 0 to 1. Those of one round share it evenly."""
    clocks = [max(point.standing.clock, 1) for point in course.points]
    times = []
    for index, clock in enumerate(clocks):
        times.append(clock - 1 + clocks[:index].count(clock) / clocks.count(clock))
    return [time / (max(times) or 1) for time in times]


def _time_of(moment: Moment, course: Course, times: Sequence[float]) -> float:
    numbers = [point.number for point in course.points]
    index = min(bisect_left(numbers, moment.event.step), len(numbers) - 1) - 1
    before, after = course.points[index : index + 2]
    if course.is_a_leap(index):
        start, now, end = before.standing.clock, moment.event.clock, after.standing.clock
    else:
        start, now, end = map(course.steps_until, (before.number, moment.event.step, after.number))
    return times[index] + (times[index + 1] - times[index]) * (now - start) / (end - start)


def _plot(course: Course, times: Sequence[float], odds: Chances | None) -> Data:
    standings = [point.standing for point in course.points]
    ticks = plots.ticks(zip(times, (max(one.clock, 1) for one in standings), strict=True))
    if odds:
        spots = [(at, one) for at, one in zip(times, odds.estimates, strict=True) if one]
        return chances.plot(spots) | {"ticks": ticks}
    health = zip(times, (one.health for one in standings), strict=True)
    foes = zip(times, course.foes_left(), strict=True)
    return {"lines": [plots.line(health), plots.line(foes)], "band": "", "ticks": ticks}
