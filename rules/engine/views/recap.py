"""What is worth retelling of a fight that is over.

All of it is made of events as one viewer reads them, and of what every player saw on the board.
So a recap tells nothing that the viewer's own log does not.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rules.basics.figures import PUBLIC
from rules.basics.text import Text, counted
from rules.engine.contract import AnyRuleSet
from rules.engine.events import Name
from rules.engine.fight import AnyFight
from rules.engine.views import story
from rules.engine.views.story import Told
from rules.engine.views.telling import Telling
from rules.engine.views.voice import Voice

MOST_MOMENTS = 4

_CLOSE_CALL = 0.25
"""The share of its health with which a hero has had one."""
_FEWEST_IN_A_RUN = 4
_MOST_NAMES = 3
_MINOR = 1
"""The weight of an ordinary foe's fall. It can be a turning point, but is no story of its own."""


class Standing(NamedTuple):
    """How things stood at one step, by what all players saw.

    `heroes` has each hero's health and its maximum. `friends` are on their side, and `foes` counts
    those of the others who still fight. Figures go by their ids.
    """

    clock: int
    heroes: dict[str, tuple[int, int]]
    friends: frozenset[str]
    bosses: frozenset[str]
    foes: int
    is_won: bool | None
    """None while nobody has won."""

    @property
    def health(self) -> float:
        """The party's, from 0 to 1."""
        left = sum(value for value, _ in self.heroes.values())
        return left / (sum(full for _, full in self.heroes.values()) or 1)


class Moment(NamedTuple):
    """The `event` says when it was. The more `weight` it has, the sooner it is told."""

    weight: float
    event: Told
    text: str


def standing(rules: AnyRuleSet, fight: AnyFight) -> Standing:
    seen = fight.seen_by(PUBLIC)
    heroes = {}
    for figure in seen:
        if figure.player:
            _, value, full = rules.health_meter(fight, figure)
            heroes[figure.id] = (0 if rules.is_out(fight, figure) else min(value, full), full)
    own_sides = {fight.figures[hero].side for hero in heroes}
    return Standing(
        clock=fight.clock,
        heroes=heroes,
        friends=frozenset(one.id for one in seen if one.side in own_sides),
        bosses=frozenset(one.id for one in seen if one.is_boss),
        foes=sum(one.side not in own_sides and rules.gets_turns(fight, one) for one in seen),
        is_won=None if fight.winner is None else fight.winner in own_sides,
    )


def is_material(telling: Telling) -> bool:
    """Whether a recap has any use for such an event."""
    is_blow = telling.shown in ("hit", "miss", "parry")
    return is_blow or telling.falls or telling.memorable or telling.shown == "arrival"


def _newcomers(arrival: Told) -> list[str]:
    listed = arrival.phrase.facts.get("figures")
    if isinstance(listed, list):
        return [name.id for name in listed if isinstance(name, Name)]
    return list(arrival.by)


class Recap:
    """`events` are the `is_material` ones, oldest first. The last standing is that of the end."""

    def __init__(self, events: Sequence[Told], course: Sequence[Standing], voice: Voice) -> None:
        self._voice = voice
        self._end = course[-1]
        self._heroes = {hero for one in course for hero in one.heroes}
        self._friends = {friend for one in course for friend in one.friends}
        self._bosses = {boss for one in course for boss in one.bosses}
        self._hits = [one for one in events if one.shown == "hit" and one.on]
        self._blows = [one for one in events if one.shown in ("hit", "miss", "parry") and one.by]
        self._slain: list[tuple[Told, Told]] = []
        """Each foe's fall, after the hit that has caused it."""
        self._happenings = [*self._of_memorable_events(events), *self._of_falls(events)]
        self._feats = [
            *self._most_foes_felled(),
            *self._close_call(),
            *self._untouched(),
            *self._run_of_misses(),
        ]

    def turning_point(self, after_step: int, last_step: int) -> Moment | None:
        """Of what happened in these steps, the weightiest that helped the winner."""
        hardest_first = sorted(self._hits, key=lambda hit: -(hit.amount or 0))
        helping = []
        for moment in (*self._happenings, *(Moment(0, hit, hit.text) for hit in hardest_first)):
            helps_winner = self._helps_the_party(moment.event) == self._end.is_won
            if after_step < moment.event.step <= last_step and helps_winner:
                helping.append(moment)
        return max(helping, key=lambda moment: moment.weight, default=None)

    def moments(self, besides: Moment | None) -> list[Moment]:
        """The weightiest few, in the order in which they happened."""
        told = besides.text if besides else ""
        of_kind: dict[str, Moment] = {}
        for moment in self._happenings:
            kind = moment.event.phrase.kind
            is_heavier = kind not in of_kind or moment.weight > of_kind[kind].weight
            if moment.weight > _MINOR and moment.event.text not in told and is_heavier:
                of_kind[kind] = moment
        candidates = [*of_kind.values(), *self._feats]
        told += " ".join(moment.text for moment in of_kind.values())
        candidates += [blow for blow in self._hardest_blow() if blow.event.text not in told]
        candidates.sort(key=lambda moment: -moment.weight)
        return sorted(candidates[:MOST_MOMENTS], key=lambda moment: moment.event.step)

    def _helps_the_party(self, event: Told) -> bool:
        if event.shown == "arrival":
            return not self._friends.isdisjoint(_newcomers(event))
        if event.shown in ("hit", "attempt") or event.telling.falls:
            return self._friends.isdisjoint(event.on)
        # What else is memorable is a deed of the heroes, or foes who give up.
        return True

    def _of_memorable_events(self, events: Sequence[Told]) -> Iterator[Moment]:
        """Five who leave in one step are one moment."""
        memorable = [one for one in events if one.telling.memorable or one.shown == "arrival"]
        for _, of_step in groupby(memorable, key=lambda event: event.step):
            for event in story.folded(of_step, self._voice, _MOST_NAMES):
                yield Moment(3 if event.shown in ("arrival", "attempt") else 4, event, event.text)

    def _of_falls(self, events: Sequence[Told]) -> Iterator[Moment]:
        last_hits: dict[tuple[str, ...], Told] = {}
        fallen = set()
        for event in events:
            if event.shown == "hit":
                last_hits[event.on] = event
            if not event.telling.falls or not event.on:
                continue
            hit = last_hits.pop(event.on, None)
            if hit and hit.clock != event.clock:
                # Something else was the cause, such as a poison or the GM's word.
                hit = None
            is_first = event.on not in fallen
            fallen.add(event.on)
            if hit and hit.by and is_first and self._helps_the_party(event):
                self._slain.append((hit, event))
            [figure] = event.on
            weight = 6 if figure in self._bosses else 5 if figure in self._heroes else _MINOR
            yield Moment(weight, event, f"{hit.text} {event.text}" if hit else event.text)

    def _hardest_blow(self) -> Iterator[Moment]:
        blows = [hit for hit in self._hits if hit.amount]
        if blows:
            hit = max(blows, key=lambda one: one.amount or 0)
            yield self._feat(3.5, hit, Text("The hardest blow: {event}", event=hit.text))

    def _most_foes_felled(self) -> Iterator[Moment]:
        counts = Counter(hit.by for hit, _ in self._slain if self._heroes.issuperset(hit.by))
        for by, count in counts.most_common(1):
            hit, fall = next(pair for pair in reversed(self._slain) if pair[0].by == by)
            text = counted(
                "{figure} fells {count} foe.",
                "{figure} fells {count} foes.",
                count,
                figure=hit.subject,
            )
            yield self._feat(4.5 if count > 1 else 2, fall, text)

    def _close_call(self) -> Iterator[Moment]:
        last_hits = {hit.on[0]: hit for hit in self._hits}
        shares = {}
        for hero, (value, full) in self._end.heroes.items():
            if hero in last_hits and 0 < value <= _CLOSE_CALL * full:
                shares[hero] = value / full
        if shares:
            hero = min(shares, key=lambda one: shares[one])
            value, full = self._end.heroes[hero]
            text = Text(
                "A close call: {figure} is left with {value} of {maximum}.",
                figure=self._target(last_hits[hero]),
                value=value,
                maximum=full,
            )
            yield self._feat(4.2, last_hits[hero], text)

    def _untouched(self) -> Iterator[Moment]:
        hurt = {hit.on for hit in self._hits}
        attacks = [blow for blow in self._blows if self._heroes.intersection(blow.on)]
        counts = Counter(blow.on for blow in attacks if blow.on not in hurt)
        for on, count in counts.most_common(1):
            last = next(blow for blow in reversed(attacks) if blow.on == on)
            text = counted(
                "{figure} faces {count} attack, and takes no hit.",
                "{figure} faces {count} attacks, and takes no hit.",
                count,
                figure=self._target(last),
            )
            yield self._feat(3.8 if count >= _FEWEST_IN_A_RUN else 2, last, text)

    def _run_of_misses(self) -> Iterator[Moment]:
        runs: Counter[tuple[str, ...]] = Counter()
        longest, last = 0, None
        for blow in self._blows:
            if self._heroes.issuperset(blow.by):
                runs[blow.by] = 0 if blow.shown == "hit" else runs[blow.by] + 1
                if runs[blow.by] > longest:
                    longest, last = runs[blow.by], blow
        if last and longest >= _FEWEST_IN_A_RUN:
            text = counted(
                "{figure} strikes in vain {count} time.",
                "{figure} strikes in vain {count} times in a row.",
                longest,
                figure=last.subject,
            )
            yield self._feat(2.5, last, text)

    def _feat(self, weight: float, event: Told, text: Text) -> Moment:
        return Moment(weight, event, self._voice(text))

    def _target(self, event: Told) -> str:
        return self._voice(event.phrase.facts[event.telling.on])
