"""A table at one version: all that its screens show. `selectors.tables` builds it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar, cast

from combat.auth.actors import Actor
from combat.errors import Changed
from combat.models import Encounter, Seat, Step, Table
from combat.selectors.history import RecentLog
from rules.engine.contract import AnyRuleSet
from rules.engine.events import Event
from rules.engine.fight import AnyFight, FightSeat
from rules.engine.prompts import Prompt
from rules.engine.tokens import Ledger, Tokens
from rules.figures import GM
from rules.registry import RULESETS
from rules.text import Text

T = TypeVar("T")


class Rows(NamedTuple):
    """What a state is built from. Threads share these objects, so a write changes only copies."""

    table: Table
    seats: Sequence[Seat]
    encounter: Encounter | None
    steps: Sequence[Step]
    """The encounter's head, and the step after it if that has been undone."""


class StepSummary(NamedTuple):
    """What undo and redo need to know of a step."""

    seat: str
    harmless: bool
    events: Sequence[Event]

    def may_be_moved_by(self, seat: str) -> bool:
        """A player must not be able to take back a bad roll, or what a step has revealed."""
        return seat == GM or (seat == self.seat and self.harmless)


@dataclass(frozen=True)
class EncounterState:
    """The encounter that is on the table. `last_step` could be undone, and `next_step` redone."""

    row: Encounter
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
    last_step: StepSummary | None
    next_step: StepSummary | None
    undone_by: str
    log: RecentLog

    @cached_property
    def tokens(self) -> Tokens:
        return Tokens(self.token_secret, self.ledger, self.prompts)

    @cached_property
    def required_prompts(self) -> Sequence[Prompt]:
        return [prompt for prompt in self.prompts if prompt.required]

    @cached_property
    def optional_prompts_by_seat(self) -> Mapping[str, Sequence[Prompt]]:
        by_seat: dict[str, list[Prompt]] = {}
        for prompt in self.prompts:
            if not prompt.required:
                by_seat.setdefault(prompt.seat, []).append(prompt)
        return by_seat

    def takes_figures_of(self, rules: AnyRuleSet) -> bool:
        return self.rules is rules and self.fight.phase != "finished"

    def undoable_by(self, seat: str) -> StepSummary | None:
        if self.last_step and self.last_step.may_be_moved_by(seat):
            return self.last_step
        return None

    def redoable_by(self, seat: str) -> StepSummary | None:
        # What the GM has undone stays undone, even if it was this player's step.
        if self.next_step and self.next_step.may_be_moved_by(seat) and seat in (GM, self.undone_by):
            return self.next_step
        return None


@dataclass(frozen=True)
class TableState:
    """It never changes, so all threads and sockets of a process share it.

    `load_error` says why the encounter on the table cannot be opened, if it cannot.
    """

    rows: Rows
    pk: int
    code: str
    join_code: str
    name: str
    version: int
    locked: bool
    size: int
    seats: Sequence[FightSeat]
    key_hashes: Mapping[str, str]
    encounter: EncounterState | None
    load_error: Text | None
    _memo: dict[Hashable, object] = field(default_factory=dict, init=False)

    @property
    def ruleset(self) -> str:
        """The key of the rule set that links to the rules, the library and the party lead to."""
        if self.encounter:
            return self.encounter.rules.key
        return next(iter(RULESETS))

    def memoise(self, key: Hashable, build: Callable[[], T]) -> T:
        """Build something on first use, and keep it for as long as this version lasts."""
        built = self._memo.get(key)
        if built is None:
            built = self._memo[key] = build()
        return cast(T, built)

    def clear_memo(self) -> None:
        self._memo.clear()

    def admits(self, actor: Actor) -> bool:
        """Whether the actor's key is still that of its seat."""
        return self.key_hashes.get(actor.seat) == actor.key_hash

    def require_encounter(self) -> EncounterState:
        if self.encounter is None:
            raise Changed(self.load_error or Text("No encounter is on the table."))
        return self.encounter
