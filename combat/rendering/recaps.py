"""A finished fight's recap, as partials/recap.html shows it and as Discord is told it."""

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

    def entry(moment: Moment, swing: Text | None = None) -> Data:
        return {
            "step": moment.event.step,
            "x": plots.x(chances.place_of(course, moment.event.step)),
            "when": say(rules.clock_name(moment.event.clock)),
            "text": f"{moment.text} {say(swing)}" if swing else moment.text,
            "turns": moment is retelling.turning_point,
        }

    moments = [entry(moment) for moment in retelling.moments]
    if retelling.turning_point and retelling.turn is not None:
        swing = _swing(*known[retelling.turn : retelling.turn + 2]) if known else None
        moments.append(entry(retelling.turning_point, swing))
        moments.sort(key=lambda moment: moment["step"])
    for moment, pin in zip(moments, plots.spread([one["x"] for one in moments]), strict=True):
        moment["pin"] = pin
    has_heroes = bool(course.points[-1].standing.heroes)
    return {
        "outcome": say(_outcome(course)) if has_heroes else "",
        "course": say(_in_words(row, course, odds)) if has_heroes else "",
        "plot": _plot(course, odds) | {"unit": say(rules.clock_unit)} if has_heroes else None,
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
    return Text("The chance goes from {old}% to {new}%.", old=old, new=new)


def _in_words(row: Encounter, course: Course, odds: Chances | None) -> Text:
    first, last = course.points[0].standing, course.points[-1].standing
    if odds is None:
        return Text(
            "The party's health went from {old}% to {new}%, and the number of its foes from"
            " {at_first} to {at_last}.",
            old=chances.percent(first.health),
            new=chances.percent(last.health),
            at_first=first.foes,
            at_last=last.foes,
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
    if not extreme.differs_from(start):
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


def _plot(course: Course, odds: Chances | None) -> Data:
    places = [chances.place_of(course, point.number) for point in course.points]
    standings = [point.standing for point in course.points]
    ticks = plots.ticks(zip(places, (max(one.clock, 1) for one in standings), strict=True))
    if odds:
        spots = [(at, one) for at, one in zip(places, odds.estimates, strict=True) if one]
        return chances.plot(spots) | {"ticks": ticks}
    most_foes = max(one.foes for one in standings) or 1
    health = zip(places, (one.health for one in standings), strict=True)
    foes = zip(places, (one.foes / most_foes for one in standings), strict=True)
    return {"lines": [plots.line(health), plots.line(foes)], "band": "", "ticks": ticks}
