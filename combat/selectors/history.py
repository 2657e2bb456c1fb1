"""Reads an encounter's past: its log, and the fight as it stood at any step."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet

from combat.auth.actors import Actor
from combat.files import snapshots
from combat.models import Encounter, Step
from combat.site.languages import voice
from rules.engine.contract import AnyRuleSet
from rules.engine.events import Event
from rules.engine.fight import AnyFight
from rules.engine.storage import formats
from rules.engine.tools.party import is_catch_up
from rules.engine.views import story
from rules.engine.views.story import Told
from rules.engine.views.voice import Voice
from rules.registry import ruleset

RECENT_LINES = 80
"""Enough for what a crowd does between two turns of a player."""
_MAX_FOLDED = 600
"""Lines: enough for a spell on the largest crowd, with a check, harm and a fall for each."""


class LoggedEvent:
    """An event that keeps its wording, since it stays on screen for many steps.

    `step` is the number of its step, and `seat` who sent that. The GM's log and the players' have
    objects of their own.
    """

    __slots__ = ("_event", "_told", "_turn", "seat", "step")

    def __init__(self, event: Event, step: int, seat: str) -> None:
        self._event = event
        self._told: dict[str, Told] = {}
        self._turn: dict[str, tuple[int, list[Told]]] = {}
        self.step = step
        self.seat = seat

    def told(self, rules: AnyRuleSet, say: Voice, language: str) -> Told:
        if language not in self._told:
            self._told[language] = story.tell(rules, self._event, say, self.step)
        return self._told[language]

    def turn_from_here(self, events: Sequence[Told], say: Voice, language: str) -> list[Told]:
        """The turn that starts with this event. It is folded anew only once it has grown."""
        length, sentences = self._turn.get(language, (0, []))
        if length != len(events):
            sentences = story.story(events, say)
            self._turn[language] = len(events), sentences
        return sentences


class RecentLog(NamedTuple):
    """The end of the log, oldest first. The players' reaches further back, as it has gaps."""

    for_gm: Sequence[LoggedEvent]
    for_players: Sequence[LoggedEvent]

    def extended_by(self, events: Sequence[Event], step: int, seat: str) -> "RecentLog":
        for_gm = [*self.for_gm, *_readable(events, step, seat, gm=True)]
        for_players = [*self.for_players, *_readable(events, step, seat, gm=False)]
        return RecentLog(_last_steps(for_gm), _last_steps(for_players))

    def told(self, rules: AnyRuleSet, say: Voice, language: str) -> list[Told]:
        return [event.told(rules, say, language) for event in self._read_by(say)]

    def story(self, told: Sequence[Told], say: Voice, language: str) -> list[list[Told]]:
        """What `told` has returned, folded into sentences turn by turn."""
        events = self._read_by(say)[-_MAX_FOLDED:]
        turns = []
        start = 0
        for _, grouped in groupby(told[-_MAX_FOLDED:], key=story.turn_of):
            turn = list(grouped)
            turns.append(events[start].turn_from_here(turn, say, language))
            start += len(turn)
        return turns

    def _read_by(self, say: Voice) -> Sequence[LoggedEvent]:
        return self.for_gm if say.viewer.is_gm else self.for_players


def is_public(events: Iterable[Event]) -> bool:
    """Whether players may know that the step with these events took place."""
    return any(event.audience != "gm" for event in events)


def played_steps(encounter: Encounter, gm: bool) -> QuerySet[Step]:
    """The steps that a reader may know of. Players cannot even count the others."""
    steps = Step.objects.filter(encounter=encounter, number__lte=encounter.head).order_by("number")
    return steps if gm else steps.filter(public=True)


def beginning(encounter: Encounter) -> int | None:
    """The number of the step that began the fight. Nothing before it is public."""
    return played_steps(encounter, gm=False).values_list("number", flat=True).first()


def told_events(
    rules: AnyRuleSet, stored_events: Iterable[bytes | memoryview], actor: Actor
) -> list[Told]:
    """What this actor may read of the `events` columns of some steps."""
    say = voice(actor.language, actor.viewer)
    told = []
    for step, stored in enumerate(stored_events):
        for event in _readable(formats.load_events(bytes(stored)), step, "", actor.is_gm):
            told.append(event.told(rules, say, actor.language))
    return told


def recent_log(encounter: Encounter) -> RecentLog:
    return RecentLog(_last_events(encounter, gm=True), _last_events(encounter, gm=False))


def steps_around_head(encounter: Encounter) -> list[Step]:
    """From the step that could be undone to the one that could be redone, in order."""
    played = _as_far_as_a_step(encounter, encounter.head, -1)
    undone = _as_far_as_a_step(encounter, encounter.head + 1, 1)
    return [*reversed(played), *undone]


def head_before(encounter: Encounter, number: int) -> int:
    """Where undoing this step leads. The catching up that came with it goes too."""
    return _as_far_as_a_step(encounter, number - 1, -1)[-1].number


def fight_at(encounter: Encounter, number: int) -> AnyFight:
    packed = encounter.steps.values_list("snapshot", flat=True).get(number=number)
    return snapshots.unpack(ruleset(encounter.ruleset), packed, encounter.reference)


def fight_as_of(encounter: Encounter, version: int) -> AnyFight | None:
    """The snapshot of the last step that was played by this version of the table, if any was."""
    played = encounter.steps.filter(number__lte=encounter.head, version__lte=version)
    number = played.order_by("number").values_list("number", flat=True).last()
    return None if number is None else fight_at(encounter, number)


def _as_far_as_a_step(encounter: Encounter, number: int, direction: int) -> list[Step]:
    """The rows from this number on, up to the first that is more than catching up."""
    rows = []
    while row := Step.objects.filter(encounter=encounter.pk, number=number).first():
        rows.append(row)
        if not is_catch_up(formats.load_events(bytes(row.events))):
            break
        number += direction
    return rows


def _last_events(encounter: Encounter, gm: bool) -> list[LoggedEvent]:
    # Each of these steps has at least one line, so this many steps are always enough.
    steps = played_steps(encounter, gm).exclude(events=b"[]")
    events: list[LoggedEvent] = []
    newest = steps.reverse().values_list("number", "seat", "events")[:RECENT_LINES]
    # A few at a time, since one step can be large enough to hold all the lines.
    for step, seat, stored in newest.iterator(chunk_size=8):
        events[:0] = _readable(formats.load_events(bytes(stored)), step, seat, gm)
        if len(events) >= RECENT_LINES:
            break
    return events


def _last_steps(events: list[LoggedEvent]) -> list[LoggedEvent]:
    """The recent lines, from the start of a step: screens sum up each step as a whole."""
    if len(events) <= RECENT_LINES:
        return events
    first = events[-RECENT_LINES].step
    return [event for event in events if event.step >= first]


def _readable(events: Iterable[Event], step: int, seat: str, gm: bool) -> list[LoggedEvent]:
    return [LoggedEvent(event, step, seat) for event in events if gm or event.audience != "gm"]
