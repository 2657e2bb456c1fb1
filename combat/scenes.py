"""A table at one version, loaded once per process and shared by every screen that shows it."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import msgspec

from combat import history
from combat.access import SCREEN, Actor
from combat.history import LogEntry
from combat.models import Encounter, Step, Table
from combat.problems import Changed, no_seat
from rules.engine import formats, play
from rules.engine.contract import AnyRuleSet
from rules.engine.events import Event
from rules.engine.fight import AnyFight, Seat, reseated
from rules.engine.prompts import Prompt
from rules.engine.tokens import Ledger, Tokens
from rules.figures import GM
from rules.registry import ruleset
from rules.text import Refusal, Text

MAX_CACHED = 256

T = TypeVar("T")


class Move(NamedTuple):
    """A step that could be undone or redone."""

    seat: str
    harmless: bool
    events: Sequence[Event]


@dataclass(frozen=True)
class Stage:
    """The encounter on the table."""

    pk: int
    ident: str
    name: str
    with_party: bool
    rules: AnyRuleSet
    fight: AnyFight
    prompts: Sequence[Prompt]
    token_secret: str
    ledger: Ledger
    head: int
    latest: Move | None
    undone: Move | None
    undone_by: str
    gm_log: Sequence[LogEntry]
    public_log: Sequence[LogEntry]

    @cached_property
    def tokens(self) -> Tokens:
        return Tokens(self.token_secret, self.ledger, self.prompts)

    @cached_property
    def required(self) -> Sequence[Prompt]:
        return [prompt for prompt in self.prompts if prompt.required]

    @cached_property
    def optional(self) -> Mapping[str, Sequence[Prompt]]:
        """By seat."""
        by_seat: dict[str, list[Prompt]] = {}
        for prompt in self.prompts[len(self.required) :]:
            by_seat.setdefault(prompt.seat, []).append(prompt)
        return by_seat

    def undoable_by(self, seat: str) -> Move | None:
        return self.latest if self._may_move(self.latest, seat) else None

    def redoable_by(self, seat: str) -> Move | None:
        may = self._may_move(self.undone, seat) and seat in (GM, self.undone_by)
        return self.undone if may else None

    @staticmethod
    def _may_move(move: Move | None, seat: str) -> bool:
        return move is not None and (seat == GM or (move.seat == seat and move.harmless))


@dataclass(frozen=True)
class Scene:
    """`trouble` says why the encounter on the table cannot be opened, if it cannot."""

    table: int
    code: str
    join_code: str
    name: str
    version: int
    locked: bool
    size: int
    seats: Sequence[Seat]
    key_hashes: Mapping[str, str]
    stage: Stage | None
    trouble: Text | None
    _made: dict[Hashable, Any] = field(default_factory=dict, init=False)

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Views and HTML are made on first use, and last as long as this version."""
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    def admits(self, actor: Actor) -> bool:
        return self.key_hashes.get(actor.seat) == actor.key_hash

    def playing(self) -> Stage:
        if self.stage is None:
            raise Changed(self.trouble or Text("No encounter is on the table."))
        return self.stage


_cache: OrderedDict[str, Scene] = OrderedDict()
_cache_lock = threading.Lock()


def cached(code: str, at_least: int) -> Scene | None:
    scene = _cache.get(code)
    return scene if scene and scene.version >= at_least else None


def keep(scene: Scene) -> Scene:
    with _cache_lock:
        newest = _cache[scene.code] = cached(scene.code, scene.version) or scene
        _cache.move_to_end(scene.code)
        if len(_cache) > MAX_CACHED:
            _cache.popitem(last=False)
    return newest


def forget(code: str) -> None:
    with _cache_lock:
        _cache.pop(code, None)


def seen_by(actor: Actor) -> Scene:
    scene = current(actor.code, actor.version)
    if scene is None or not scene.admits(actor):
        raise no_seat()
    return scene


def current(code: str, at_least: int) -> Scene | None:
    """Readers take no lock: they read again if a write came between their queries."""
    while not (scene := cached(code, at_least)):
        table = Table.objects.filter(code=code).first()
        if table is None:
            return None
        unchanged = Table.objects.filter(pk=table.pk, version=table.version)
        try:
            scene = load(table)
        except Step.DoesNotExist:
            if unchanged.exists():
                raise
        else:
            if unchanged.exists():
                return keep(scene)
    return scene


def load(table: Table) -> Scene:
    rows = list(table.seats.all())
    seats = [Seat(row.ident, row.name) for row in rows if row.ident != SCREEN]
    stage, trouble = None, None
    if encounter := Encounter.objects.defer("opening").filter(pk=table.current_id or 0).first():
        try:
            stage = stage_of(encounter, seats)
        except Refusal as refusal:
            trouble = refusal.reason
    return Scene(
        table=table.pk,
        code=table.code,
        join_code=table.join_code,
        name=table.name,
        version=table.version,
        locked=table.locked,
        size=table.size,
        seats=seats,
        key_hashes={row.ident: row.key_hash for row in rows},
        stage=stage,
        trouble=trouble,
    )


def stage_of(encounter: Encounter, seats: Sequence[Seat]) -> Stage:
    rules = ruleset(encounter.ruleset)
    fight = reseated(history.fight_at(encounter, encounter.head), seats)
    around = encounter.steps.filter(number__in=(encounter.head, encounter.head + 1), number__gt=0)
    moves = {
        number: Move(seat, harmless, formats.load_events(bytes(events)))
        for number, seat, harmless, events in around.values_list(
            "number", "seat", "harmless", "events"
        )
    }
    return Stage(
        pk=encounter.pk,
        ident=encounter.ident,
        name=encounter.name,
        with_party=encounter.with_party,
        rules=rules,
        fight=fight,
        prompts=list(play.prompts(rules, fight)),
        token_secret=encounter.token_secret,
        ledger=msgspec.json.decode(encounter.ledger, type=dict[str, int]),
        head=encounter.head,
        latest=moves.get(encounter.head),
        undone=moves.get(encounter.head + 1),
        undone_by=encounter.undone_by,
        gm_log=history.tail(encounter, gm=True),
        public_log=history.tail(encounter, gm=False),
    )
