"""What is worth retelling of a fight that is over.

All of it is made of events as one viewer reads them, and of what every player saw on the board.
So a recap tells nothing that the viewer's own log does not.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median
from typing import NamedTuple

from rules.basics.figures import PUBLIC
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.events import Name
from rules.engine.fight import AnyFight
from rules.engine.views import story
from rules.engine.views.story import Told
from rules.engine.views.telling import Telling
from rules.engine.views.voice import Voice

MOST_MOMENTS = 4

_MOST_FALLS = 3
_MOST_NAMES = 3
_CLOSE_CALL = 0.25
"""The share of its health with which a hero has had one."""
_FEWEST_IN_A_RUN = 4
_MINOR = 1
"""The weight of an ordinary foe's fall. It can be a turning point, but is no story of its own."""
_FORESEEN = ("reserve.arrives", "figure.appears")
"""A forecast has counted these in from the start."""


class Standing(NamedTuple):
    """How things stood at one step, by what all players saw. Figures go by their ids.

    `heroes` has each hero's health and its maximum. `friends` are on their side.
    """

    clock: int
    heroes: dict[str, tuple[int, int]]
    friends: frozenset[str]
    bosses: frozenset[str]
    foes: frozenset[str]
    fallen_foes: frozenset[str]
    fighting_foes: int
    is_won: bool | None
    """None while nobody has won."""

    @property
    def health(self) -> float:
        """The party's, from 0 to 1."""
        left = sum(value for value, _ in self.heroes.values())
        return left / (sum(full for _, full in self.heroes.values()) or 1)


class Moment(NamedTuple):
    """The more `weight` it has, the sooner it is told. One that `sums_up` ends with its `event`."""

    weight: float
    event: Told
    text: str
    position: int
    """That of its event among all."""
    sums_up: bool = False


def standing(rules: AnyRuleSet, fight: AnyFight) -> Standing:
    seen = fight.seen_by(PUBLIC)
    down = {one.id for one in seen if rules.is_out(fight, one) or rules.card(fight, one).beaten}
    heroes = {}
    for figure in seen:
        if figure.player:
            _, value, full = rules.health_meter(fight, figure)
            heroes[figure.id] = (0 if figure.id in down else min(max(value, 0), full), full)
    own_sides = {fight.figures[hero].side for hero in heroes}
    foes = [one for one in seen if one.side not in own_sides]
    return Standing(
        clock=fight.clock,
        heroes=heroes,
        friends=frozenset(one.id for one in seen if one.side in own_sides),
        bosses=frozenset(one.id for one in seen if one.is_boss),
        foes=frozenset(foe.id for foe in foes),
        fallen_foes=frozenset(foe.id for foe in foes if foe.id in down),
        fighting_foes=sum(foe.id not in down and rules.gets_turns(fight, foe) for foe in foes),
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
        # By the phrase, which a sentence for several events has in common with the last of them.
        self._positions = {id(event.phrase): position for position, event in enumerate(events)}
        self._hits = [one for one in events if one.shown == "hit" and one.on]
        self._blows = [one for one in events if one.shown in ("hit", "miss", "parry") and one.by]
        self._fatal_hits: list[Told] = []
        self._falls = self._of_falls(events)
        self._memorable = list(self._of_memorable_events(events))

    def turning_point(self, after_step: int, last_step: int, *, by_chance: bool) -> Moment | None:
        """Of what happened in these steps, the weightiest that helped the winner."""
        candidates = list(self._falls)
        for moment in self._memorable:
            is_foreseen = by_chance and moment.event.phrase.kind in _FORESEEN
            if not is_foreseen and moment.event.shown not in ("hit", "attempt"):
                candidates.append(moment)
        hardest_first = sorted(self._hits, key=lambda hit: -(hit.amount or 0))
        candidates += [self._moment(0, hit, hit.text) for hit in hardest_first]
        helping = []
        for moment in candidates:
            helps_winner = self._helps_the_party(moment.event) == self._end.is_won
            if after_step < moment.event.step <= last_step and helps_winner:
                helping.append(moment)
        return max(helping, key=lambda moment: moment.weight, default=None)

    def moments(self, besides: Moment | None) -> list[Moment]:
        """The weightiest few. A dull fight has fewer."""
        falls = [fall for fall in self._falls if fall.weight > _MINOR and fall is not besides]
        candidates = sorted(falls, key=lambda fall: -fall.weight)[:_MOST_FALLS]
        told = " ".join(moment.text for moment in (*candidates, besides) if moment)
        first_of_kind: dict[str, Moment] = {}
        for moment in (*self._hardest_blow(), *self._memorable):
            if moment.event.text not in told:
                first_of_kind.setdefault(moment.event.phrase.kind, moment)
        candidates += first_of_kind.values()
        for feat in (self._most_felled, self._close_call, self._untouched, self._run_of_misses):
            candidates += feat()
        return sorted(candidates, key=lambda moment: -moment.weight)[:MOST_MOMENTS]

    def _helps_the_party(self, event: Told) -> bool:
        if event.shown == "arrival":
            return not self._friends.isdisjoint(_newcomers(event))
        if event.shown == "hit" or event.telling.falls:
            return self._friends.isdisjoint(event.on)
        # What else is memorable is a deed of the heroes, or foes who give up or stay away.
        return event.phrase.kind != "reserve.waits"

    def _of_memorable_events(self, events: Sequence[Told]) -> Iterator[Moment]:
        """Five who leave together are one moment."""
        memorable = [one for one in events if one.telling.memorable or one.shown == "arrival"]
        for _, together in groupby(memorable, key=lambda event: (event.step, event.clock)):
            for event in story.folded(together, self._voice, _MOST_NAMES):
                yield self._moment(3 if event.shown in ("hit", "attempt") else 4, event, event.text)

    def _of_falls(self, events: Sequence[Told]) -> list[Moment]:
        """One for each figure: the blow, its fall, and what has come of that."""
        last_hits: dict[str, Told] = {}
        falls: dict[str, Moment] = {}
        for event in (one for one in events if one.on):
            figure = event.on[0]
            if event.shown == "hit":
                last_hits[figure] = event
            if not event.telling.falls:
                continue
            if first := falls.get(figure):
                if event.text not in first.text:
                    falls[figure] = first._replace(text=f"{first.text} {event.text}")
                continue
            text, hit = event.text, last_hits.get(figure)
            # An older hit was not the cause. That may be a poison, or the GM's word.
            if hit and hit.clock == event.clock:
                text = f"{hit.text} {text}"
                self._fatal_hits.append(hit)
            weight = 6 if figure in self._bosses else 5 if figure in self._heroes else _MINOR
            falls[figure] = self._moment(weight, event, text)
        return list(falls.values())

    def _hardest_blow(self) -> Iterator[Moment]:
        amounts = [hit.amount for hit in self._hits if hit.amount]
        if amounts and max(amounts) > median(amounts):
            hit = next(hit for hit in self._hits if hit.amount == max(amounts))
            yield self._moment(3.5, hit, Text("{event} No blow is harder.", event=hit.text))

    def _most_felled(self) -> Iterator[Moment]:
        deeds = [hit for hit in self._fatal_hits if self._helps_the_party(hit)]
        counts = Counter(hit.by for hit in deeds if self._heroes.intersection(hit.by))
        (by, most), (_, runner_up), *_ = [*counts.most_common(2), ((), 0), ((), 0)]
        if most > max(runner_up, 1):
            last = next(hit for hit in reversed(deeds) if hit.by == by)
            text = Text("{figure} fells the most foes: {number}.", figure=last.subject, number=most)
            yield self._moment(4.5, last, text, sums_up=True)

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
            yield self._moment(4.2, last_hits[hero], text, sums_up=True)

    def _untouched(self) -> Iterator[Moment]:
        hurt = {hit.on for hit in self._hits}
        attacks = [blow for blow in self._blows if self._heroes.intersection(blow.on)]
        counts = Counter(blow.on for blow in attacks if blow.on not in hurt)
        for on, count in counts.most_common(1):
            if count >= _FEWEST_IN_A_RUN:
                last = next(blow for blow in reversed(attacks) if blow.on == on)
                text = Text(
                    "{figure} is attacked {number} times, and never hit.",
                    figure=self._target(last),
                    number=count,
                )
                yield self._moment(3.8, last, text, sums_up=True)

    def _run_of_misses(self) -> Iterator[Moment]:
        runs: Counter[tuple[str, ...]] = Counter()
        longest, last = 0, None
        for blow in self._blows:
            if self._heroes.issuperset(blow.by):
                runs[blow.by] = 0 if blow.shown == "hit" else runs[blow.by] + 1
                if runs[blow.by] > longest:
                    longest, last = runs[blow.by], blow
        if last and longest >= _FEWEST_IN_A_RUN:
            text = Text(
                "{figure} strikes in vain {number} times in a row.",
                figure=last.subject,
                number=longest,
            )
            yield self._moment(2.5, last, text)

    def _moment(
        self, weight: float, event: Told, text: Text | str, sums_up: bool = False
    ) -> Moment:
        return Moment(weight, event, self._voice(text), self._positions[id(event.phrase)], sums_up)

    def _target(self, event: Told) -> str:
        return self._voice(event.phrase.facts[event.telling.on])
