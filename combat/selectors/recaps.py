"""Reads what a finished fight's recap is made of."""

import threading
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

from cachetools import LRUCache

from combat.forecast import schedule
from combat.models import Encounter, Table
from combat.selectors import history
from combat.selectors.course import Course, Estimate, estimate_of, is_settled
from combat.site.languages import voice
from rules.basics.figures import GM_VIEWER, PUBLIC
from rules.basics.text import Text
from rules.engine.storage import formats
from rules.engine.views import story
from rules.engine.views.fight_views import readable_part
from rules.engine.views.recap import Moment, Recap, is_material
from rules.engine.views.story import Told
from rules.registry import ruleset

MAX_EVENTS = 3000
"""Of a fight with more blows and fates, a recap tells only of the last so many."""
_FOES_IN_A_TITLE = 3


class Chances(NamedTuple):
    """One for each point of a course, or None where it is not known."""

    estimates: Sequence[Estimate | None]
    pending: bool = False

    @property
    def known(self) -> list[Estimate] | None:
        """All of them, once they are final."""
        known = [estimate for estimate in self.estimates if estimate]
        return known if len(known) == len(self.estimates) and not self.pending else None


class Retelling(NamedTuple):
    """The fight turned between the point with the index `turn` and the next."""

    turn: int | None
    turning_point: Moment | None
    moments: Sequence[Moment]


_retellings: LRUCache[Hashable, Retelling] = LRUCache(200)
_lock = threading.Lock()


def has_chances(course: Course) -> bool:
    """The GM may have changed the game on the way."""
    plays_itself = all(point.plays_itself for point in course.points[1:])
    return plays_itself and bool(course.points[0].standing.heroes)


def ask_for_chances(row: Encounter, course: Course) -> Chances:
    """For the GM alone: they rest on every secret of the fight."""
    *jobs, _ = (point.job for point in course.points)
    schedule.ask(("recap", row.pk), *jobs)
    estimates = [estimate_of(job) for job in jobs]
    is_won = course.points[-1].standing.is_won
    # A fight that nobody has won is not lost either.
    end = estimates[-1] if is_won is None else Estimate(float(is_won), 0)
    return Chances([*estimates, end], pending=not is_settled(jobs))


def shown_chances(table: Table, row: Encounter) -> Chances | None:
    """Those that the GM is showing to everyone."""
    if table.recap.get("encounter") != row.ident or not table.recap["chances"]:
        return None
    return Chances([Estimate(*stored) for stored in table.recap["chances"]])


def public_title(row: Encounter, language: str) -> str:
    """Only the GM knows what an encounter is called. For players, it goes by its first foes."""
    say = voice(language)
    # From its beginning, so that a replay's heading gives away no later arrival.
    beginning = history.beginning(row)
    seen = [] if beginning is None else history.fight_at(row, beginning).seen_by(PUBLIC)
    own_sides = {figure.side for figure in seen if figure.player}
    foes = [say(figure.public_label) for figure in seen if figure.side not in own_sides]
    names = list(dict.fromkeys(foes))[:_FOES_IN_A_TITLE]
    return say(Text("Fight against {foes}", foes=names) if names else ruleset(row.ruleset).title)


def retelling(
    row: Encounter, course: Course, chances: Chances | None, gm: bool, language: str
) -> Retelling:
    turn = _turn_by_chance(course, chances.known or []) if chances else _turn_by_standing(course)
    key = (
        row.token_secret,
        row.head if gm else 0,
        course.last_version,
        turn,
        chances is None,
        gm,
        language,
    )
    with _lock:
        found = _retellings.get(key)
    if found is None:
        standings = [point.standing for point in course.points]
        say = voice(language, GM_VIEWER if gm else PUBLIC)
        recap = Recap(_material(row, course, gm, language), standings, say)
        moment = None
        if turn is not None:
            # The chance moves with its cause, but a foe may leave the board only a while later.
            first = turn if chances else max(turn - 1, 0)
            after, last = course.points[first].number, course.points[turn + 1].number
            moment = recap.turning_point(after, last, by_chance=chances is not None)
        found = Retelling(turn, moment, recap.moments(besides=moment))
        with _lock:
            _retellings[key] = found
    return found


def _turn_by_chance(course: Course, estimates: Sequence[Estimate]) -> int | None:
    """The greatest swing towards the outcome, unless it lies within the margins."""
    turn = _greatest_swing(course, [estimate.share for estimate in estimates])
    return turn if turn is not None and estimates[turn].differs_from(estimates[turn + 1]) else None


def _turn_by_standing(course: Course) -> int | None:
    """Players could not know the chance. They saw their own health, and the foes thinning out."""
    both = zip(course.points, course.foes_left(), strict=True)
    return _greatest_swing(course, [point.standing.health - foes for point, foes in both])


def _greatest_swing(course: Course, leads: Sequence[float]) -> int | None:
    end = course.points[-1].standing
    if end.is_won is None or not end.heroes:
        return None
    swings = [(after - before) * (1 if end.is_won else -1) for before, after in pairwise(leads)]
    greatest = max(swings, default=0)
    if greatest <= 0 or course.is_a_leap(swings.index(greatest)):
        return None
    return swings.index(greatest)


def _material(row: Encounter, course: Course, gm: bool, language: str) -> list[Told]:
    rules, say = ruleset(row.ruleset), voice(language, GM_VIEWER if gm else PUBLIC)
    steps = history.played_steps(row, gm).filter(number__gte=course.steps[0])
    told: list[Told] = []
    for number, stored in steps.reverse().values_list("number", "events")[:MAX_EVENTS].iterator():
        for event in reversed(formats.load_events(bytes(stored))):
            phrase, _ = readable_part(event, say.viewer)
            if phrase and is_material(story.telling_of(rules, phrase)):
                told.append(story.tell(rules, event, say, number))
            if len(told) == MAX_EVENTS:
                return told[::-1]
    return told[::-1]
