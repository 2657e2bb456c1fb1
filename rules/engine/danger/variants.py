"""Small changes to a prepared encounter, as ladders that lead ever further from it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from rules.basics.text import Saying, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.danger import forecast
from rules.engine.draft import AnyDraft
from rules.engine.editable import editables_of
from rules.engine.events import Event
from rules.engine.fight import AnyFight
from rules.engine.mechanics import roster
from rules.engine.tools import arrivals, kinds, sheets
from rules.engine.tools.kinds import Kind

Changes = dict[str, dict[str, int]]
"""By the id of a kind of foe: values for the form of its line, such as its `count`."""
Ladder = list[Changes]

TUNED = Saying("danger.tuned", "A proposal of the tuner is applied.")

_LEFT_OUT = {"count": 0}
_MORE_HEALTH = (1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5, 7, 10)
_LESS_HEALTH = (0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1)
_SMALL_STEPS = 7
"""Of those, no more count as a small change."""
_DELAYS = (1, 2, 3, 5, 8)
_MOST_KINDS = 3
"""Of more, only the strongest are tried one by one."""


def apply(rules: AnyRuleSet, draft: AnyDraft, changes: Changes) -> None:
    draft.log(TUNED(), gm_only=True)
    for ident, values in changes.items():
        kinds.change(rules, draft, (), ident, values)


def is_tuning(events: Iterable[Event]) -> bool:
    return any(event.line.kind == TUNED.kind for event in events)


def includes(changes: Changes, others: Changes) -> bool:
    return all(values.items() <= changes.get(ident, {}).items() for ident, values in others.items())


def foes(fight: AnyFight) -> list[Kind]:
    own_side = forecast.party_side(fight)
    found = []
    for kind in kinds.listed(fight, ()):
        sits_out = kind.reserve and not kind.reserve.arrives
        if kind.blueprint.side != own_side and not kind.blueprint.player and not sits_out:
            found.append(kind)
    return found


def in_words(rules: AnyRuleSet, fight: AnyFight, changes: Changes) -> list[Text]:
    lines = []
    for kind in foes(fight):
        for name, value in changes.get(kind.id, {}).items():
            lines.append(_line(rules, kind, name, value))
    return lines


def _line(rules: AnyRuleSet, kind: Kind, field: str, new: int) -> Text:
    name = kind.blueprint.name_label
    if field == "count" and not new:
        return Text("Leave out: {name}", name=name)
    if field == "count":
        old = kind.blueprint.count
        return Text("{new} × {name} in place of {old}", name=name, new=new, old=old)
    if field == "arrives" and not new:
        return Text("{name}: there from the start", name=name)
    if field == "arrives":
        return Text("{name}: arrival in {clock}", name=name, clock=rules.clock_name(new))
    label, old = rules.sheet_editables[field].label, _full_health(rules, kind)
    return Text("{name}: {value} {new} in place of {old}", name=name, value=label, new=new, old=old)


class Ladders:
    """Each leads to `harder` fights, or else to easier ones, and has its smallest change first."""

    def __init__(self, rules: AnyRuleSet, fight: AnyFight, *, harder: bool) -> None:
        self._rules = rules
        self._room = roster.room(fight)
        self.harder = harder
        self._foes = sorted(foes(fight), key=self._strength, reverse=True)

    def of_one_change(self) -> list[Ladder]:
        """One of each sort comes first, so that the GM has a real choice."""
        counts = [ladder for kind in self._foes if (ladder := self._of_counts([kind]))]
        return [
            *counts[:1],
            self._of_health(self._leader({}))[:_SMALL_STEPS],
            self._of_arrival(),
            *counts[1:_MOST_KINDS],
        ]

    def of_all_counts(self) -> Ladder:
        return self._of_counts(self._foes)

    def finer_than(self, counts: Changes) -> list[Ladder]:
        """One foe more or fewer can be too much. From there, health makes finer steps."""
        ladders = [
            self._of_health(self._leader(counts))[:_SMALL_STEPS],
            self._of_health(self._foes),
        ]
        return [[_combined(counts, rung) for rung in ladder] for ladder in ladders]

    def _strength(self, kind: Kind) -> int:
        return kind.blueprint.count * max(1, _full_health(self._rules, kind))

    def _leader(self, changes: Changes) -> list[Kind]:
        """The boss, or else the strongest kind, of those that these changes leave in."""
        there = [kind for kind in self._foes if changes.get(kind.id) != _LEFT_OUT]
        return sorted(there, key=lambda kind: not kind.blueprint.is_boss)[:1]

    def _of_counts(self, counted: Sequence[Kind]) -> Ladder:
        """Each rung has one foe more or fewer, and the kinds keep their proportions."""
        counts = {kind.id: kind.blueprint.count for kind in self._foes}
        total = sum(counts[kind.id] for kind in counted)
        step = 1 if self.harder else -1
        rungs = min(self._room, 2 * total + 6) if self.harder else sum(counts.values()) - 1
        ladder: Ladder = []
        for _ in range(rungs):
            free = [kind for kind in counted if self._may_change(kind, counts[kind.id])]
            if not free:
                break
            kind = min(free, key=lambda one: step * counts[one.id] / one.blueprint.count)
            counts[kind.id] += step
            ladder.append((ladder[-1] if ladder else {}) | {kind.id: {"count": counts[kind.id]}})
        return ladder

    def _may_change(self, kind: Kind, count: int) -> bool:
        """A boss is the point of its encounter: the last does not go, and one gets no twin."""
        if kind.blueprint.is_boss:
            return count > 1
        return self.harder or count > 0

    def _of_health(self, changed: Sequence[Kind]) -> Ladder:
        name = _health_on_sheet(self._rules)
        if name is None:
            return []
        limits = self._rules.sheet_editables[name]
        ladder = []
        for factor in _MORE_HEALTH if self.harder else _LESS_HEALTH:
            rung = {}
            for kind in changed:
                full = _full_health(self._rules, kind)
                two_digits = round(float(f"{full * factor:.2g}"))
                new = min(max(two_digits, limits.minimum, 1), limits.maximum)
                if full and new != full:
                    rung[kind.id] = {name: new}
            ladder.append(rung)
        return list(_without_repeats(ladder))

    def _of_arrival(self) -> Ladder:
        """Of the strongest reserve. Without one, some of the foes can still come late."""
        for kind in self._foes:
            if kind.reserve:
                now = kind.reserve.arrives
                sooner = [max(now - delay, 1) for delay in (*_DELAYS, now)]
                later = [min(now + delay, arrivals.LAST_ARRIVAL) for delay in _DELAYS]
                times = [time for time in (sooner if self.harder else later) if time != now]
                ladder = [{kind.id: {"arrives": time if time > 1 else 0}} for time in times]
                return list(_without_repeats(ladder))
        if self.harder or len(self._foes) < 2:
            return []
        return [{self._foes[0].id: {"arrives": 1 + delay}} for delay in _DELAYS]


def _combined(first: Changes, second: Changes) -> Changes:
    """A kind that is left out needs no other change."""
    both = dict(first)
    for ident, values in second.items():
        if first.get(ident) != _LEFT_OUT:
            both[ident] = first.get(ident, {}) | values
    return both


def _without_repeats(ladder: Iterable[Changes]) -> Iterator[Changes]:
    last: Changes = {}
    for rung in ladder:
        if rung and rung != last:
            yield rung
            last = rung


def _full_health(rules: AnyRuleSet, kind: Kind) -> int:
    _, full = sheets.main_health(rules, kind.blueprint) or (0, 0)
    return full


def _health_on_sheet(rules: AnyRuleSet) -> str | None:
    """The number on the sheet that is called like the first value of a figure's health."""
    health_type: type[Struct] = rules.health_type
    name = next(iter(editables_of(health_type)), "")
    if name not in rules.sheet_editables:
        return None
    is_number = type(getattr(rules.sheet_type(), name)) is int
    return name if is_number or rules.sheet_editables[name].notation else None
