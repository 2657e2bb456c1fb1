"""Searches for small changes that give a prepared encounter the verdict that the GM wants."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from rules.basics.text import Refusal
from rules.engine.danger import variants
from rules.engine.danger.forecast import Tally
from rules.engine.danger.variants import Changes, Ladder, Ladders
from rules.engine.danger.verdict import Verdict, severity, verdict_of

MAX_PROPOSALS = 3

Series = Literal["search", "check"]
Measure = Callable[[Changes, Series, Callable[[Tally], bool]], Tally]
"""Plays the changed encounter until its tally is enough. Each series has dice of its own, which
are the same for all variants."""

_FIGHTS_TO_SEARCH = range(16, 100)
_FIGHTS_TO_CHECK = range(100, 400)
_INSIDE = 0.15
"""How far into its verdict a proposal should lie, on the scale of `severity`."""


class Proposal(NamedTuple):
    """The `tally` is of other fights than those that chose it."""

    changes: Changes
    tally: Tally


def proposals(ladders: Ladders, aim: Verdict, measure: Measure) -> Iterator[Proposal]:
    """Each comes as soon as it is found."""
    search = _Search(aim, ladders.harder, measure)
    found: list[Changes] = []

    def on(ladder: Ladder) -> Iterator[Proposal]:
        # The rules may refuse a variant, as when the encounter can hold no more reserves.
        with suppress(Refusal):
            for changes in search.candidates(ladder):
                if any(variants.includes(changes, earlier) for earlier in found):
                    return
                tally = measure(changes, "check", _is_checked)
                if verdict_of(tally) is aim:
                    found.append(changes)
                    yield Proposal(changes, tally)
                    return

    for ladder in ladders.of_one_change():
        if len(found) < MAX_PROPOSALS:
            yield from on(ladder)
    # Several changes at once are only for want of a choice.
    if len(found) < 2:
        yield from on(ladders.of_all_counts())
    of_the_leader, of_everyone = ladders.finer_than(search.nearest_short_of_it)
    if len(found) < 2:
        yield from on(of_the_leader)
    if not found:
        yield from on(of_everyone)


def _is_checked(tally: Tally) -> bool:
    if tally.fights < _FIGHTS_TO_CHECK.start:
        return False
    is_clear = int(severity(tally, -1)) == int(severity(tally, 1))
    return is_clear or tally.fights >= _FIGHTS_TO_CHECK.stop


class _Search:
    def __init__(self, aim: Verdict, harder: bool, measure: Measure) -> None:
        self._aim = aim
        self._direction = 1 if harder else -1
        self._goal = aim.level + (_INSIDE if harder else 1 - _INSIDE)
        self._measure = measure
        self.nearest_short_of_it: Changes = {}
        """Of the changes to counts that were tried, the one that came closest."""
        self._nearest_gap = float("inf")

    def candidates(self, ladder: Ladder) -> Iterator[Changes]:
        """The first rung that gets to the goal and its neighbours, if they seem to be right."""
        first = self._first_to_reach(ladder)
        for index in (first, first - 1, first + 1):
            if 0 <= index < len(ladder) and self._is_close(ladder[index]):
                yield ladder[index]

    def _first_to_reach(self, ladder: Ladder) -> int:
        """The steps double until one gets there, since large fights take long. Then they halve."""
        short, far = -1, len(ladder)
        while far - short > 1:
            index = min(2 * short + 2, far - 1) if far == len(ladder) else (short + far) // 2
            if self._gap(ladder[index]) <= 0:
                far = index
            else:
                short = index
        return far

    def _gap(self, changes: Changes) -> float:
        """How far it falls short of the goal."""
        gap = self._direction * (self._goal - severity(self._probe(changes)))
        only_counts = all(set(values) == {"count"} for values in changes.values())
        if only_counts and 0 < gap <= self._nearest_gap:
            self.nearest_short_of_it, self._nearest_gap = changes, gap
        return gap

    def _is_close(self, changes: Changes) -> bool:
        tally = self._probe(changes)
        return int(severity(tally, -0.25)) <= self._aim.level <= int(severity(tally, 0.25))

    def _probe(self, changes: Changes) -> Tally:
        return self._measure(changes, "search", self._is_enough)

    def _is_enough(self, tally: Tally) -> bool:
        """A variant that is far off shows that after a few fights."""
        if tally.fights < _FIGHTS_TO_SEARCH.start:
            return False
        is_clear = not severity(tally, -0.75) <= self._goal <= severity(tally, 0.75)
        return is_clear or tally.fights >= _FIGHTS_TO_SEARCH.stop
