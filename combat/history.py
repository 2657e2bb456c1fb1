"""Reads an encounter's past: its log, and the fight as it stood at any step."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from combat import snapshots
from combat.access import Actor
from combat.languages import voice
from combat.models import Encounter, Step
from combat.problems import no_such_thing
from rules.engine import formats
from rules.engine.events import Event
from rules.engine.fight import AnyFight
from rules.engine.views import LogLine, log_line
from rules.figures import GM_VIEWER, PUBLIC
from rules.registry import ruleset

TAIL = 30
"""Lines of the log on a live screen."""


class LogEntry:
    """An event that remembers its wording, since it stays on screen for many steps."""

    __slots__ = ("_lines", "event")

    def __init__(self, event: Event) -> None:
        self.event = event
        self._lines: dict[tuple[bool, str], LogLine] = {}

    def line(self, gm: bool, language: str) -> LogLine:
        if (gm, language) not in self._lines:
            line = log_line(self.event, voice(language, GM_VIEWER if gm else PUBLIC))
            assert line, "entries are filtered by `readable`"
            self._lines[gm, language] = line
        return self._lines[gm, language]


def readable(events: Iterable[Event], gm: bool) -> list[LogEntry]:
    return [LogEntry(event) for event in events if gm or event.audience != "gm"]


def played(encounter: Encounter, gm: bool) -> QuerySet[Step]:
    """The steps that a reader may know of. Players cannot even count the others."""
    steps = Step.objects.filter(encounter=encounter, number__lte=encounter.head).order_by("number")
    return steps if gm else steps.filter(public=True)


def entries(stored: Iterable[bytes | memoryview], gm: bool) -> list[LogEntry]:
    return readable((one for events in stored for one in formats.load_events(bytes(events))), gm)


def tail(encounter: Encounter, gm: bool) -> Sequence[LogEntry]:
    worded = played(encounter, gm).exclude(events=b"[]")
    latest = list(worded.reverse().values_list("events", flat=True)[:TAIL])
    return entries(reversed(latest), gm)[-TAIL:]


def fight_at(encounter: Encounter, number: int) -> AnyFight:
    packed = encounter.steps.values_list("snapshot", flat=True).get(number=number)
    return snapshots.unpack(ruleset(encounter.ruleset), packed)


def encounter_for(actor: Actor, ident: str) -> Encounter:
    """The GM finds every encounter; others only finished ones and the one that is being played."""
    found = Encounter.objects.select_related("table").filter(table=actor.table, ident=ident).first()
    if found is None:
        raise no_such_thing()
    in_play = found.phase == "running" and found.table.current_id == found.pk
    if not (actor.is_gm or in_play or found.phase == "finished"):
        raise no_such_thing()
    return found
