"""A table at one version: all that its screens show. `selectors.tables` builds it."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar, cast

from django.utils.functional import cached_property

from combat.auth import seat_requests
from combat.auth.actors import Actor
from combat.auth.seat_requests import SeatRequest
from combat.errors import Changed
from combat.models import Encounter, Entry, Seat, Step, Table
from combat.selectors.history import RecentLog
from rules.basics.figures import GM, AnyFigure, Blueprint
from rules.basics.text import Text
from rules.engine import play
from rules.engine.contract import AnyRuleSet
from rules.engine.events import Event
from rules.engine.extras import Edition
from rules.engine.fight import AnyFight, FightSeat
from rules.engine.play import Outcome
from rules.engine.prompts import Prompt
from rules.engine.tokens import Ledger, Tokens
from rules.engine.tools.party import Party, absent, written_anew
from rules.registry import RULESETS

CROWD = 40
"""With more figures than this, rendering a step would hold up other tables."""

T = TypeVar("T")


class Rows(NamedTuple):
    """What a state is built from. Threads share these objects, so a write changes only copies."""

    table: Table
    seats: Sequence[Seat]
    encounter: Encounter | None
    steps: Sequence[Step] = ()
    """The encounter's head, and the steps that could be undone and redone."""
    party: Sequence[Entry] = ()
    """The members of the encounter's rule set."""


class StepSummary(NamedTuple):
    """What undo and redo need to know of a step."""

    number: int
    seat: str
    harmless: bool
    events: Sequence[Event]

    def may_be_moved_by(self, seat: str) -> bool:
        """A player must not be able to take back a bad roll, or what a step has revealed."""
        return seat == GM or (seat == self.seat and self.harmless)


@dataclass(frozen=True)
class EncounterState:
    """An encounter as it is now. `last_step` could be undone, and `next_step` redone.

    `fight` is the head's snapshot with the table's seats and the party's heroes. If that changed
    any hero, `catch_up` is how, and it is stored along with the next step.
    """

    row: Encounter
    pk: int
    ident: str
    name: str
    with_party: bool
    as_they_were: bool
    rules: AnyRuleSet
    party: Party
    fight: AnyFight
    catch_up: Outcome | None
    required_prompts: Sequence[Prompt]
    token_secret: str
    ledger: Ledger
    head: int
    last_step: StepSummary | None
    next_step: StepSummary | None
    undone_by: str
    stored_log: RecentLog

    @property
    def edition(self) -> Edition:
        return self.rules.edition(self.fight.options)

    @cached_property
    def log(self) -> RecentLog:
        if self.catch_up:
            return self.stored_log.extended_by(self.catch_up.events, self.head + 1, GM)
        return self.stored_log

    @cached_property
    def waiting_heroes(self) -> Sequence[Blueprint]:
        """Members who have come too late for the fight, and whom the GM may want to bring in."""
        if self.fight.phase != "running":
            return []
        here = written_anew(self.fight, self.party).values()
        late = [member for member in absent(self.fight, self.party) if member not in here]
        if self.with_party:
            return late
        # Here the party was not asked for, so it matters only to a player who has no figure.
        playing = {figure.seat for figure in self.fight.figures.values()}
        return [member for member in late if member.seat and member.seat not in playing]

    @property
    def tokens(self) -> Tokens:
        return Tokens(self.token_secret, self.ledger)

    def prompts(self) -> Iterator[Prompt]:
        """Every open prompt. Looking for a required one lists no other."""
        yield from self.required_prompts
        yield from play.optional(self.rules, self.fight)

    def find_prompt(self, handle_or_token: str) -> Prompt | None:
        return self.tokens.find(handle_or_token, self.prompts())

    def answering_seat(self, prompt: Prompt) -> str:
        """The GM plays the figures of a seat that has been removed."""
        return GM if self.fight.seat(prompt.seat).gone else prompt.seat

    def asks(self, actor: Actor, prompt: Prompt) -> bool:
        """Whether the prompt is the actor's own, and not one that the GM may answer for others."""
        return self.answering_seat(prompt) == actor.seat or (prompt.shared and actor.is_gm)

    def takes_figures_of(self, rules: AnyRuleSet) -> bool:
        return self.rules is rules and self.fight.phase != "finished"

    def figure_of_member(self, origin: str) -> AnyFigure | None:
        """The member's figure on the board, if this encounter follows the party."""
        if self.as_they_were or origin not in self.party.members:
            return None
        return next((one for one in self.fight.figures.values() if one.origin == origin), None)

    def can_join_party(self, figure: AnyFigure) -> bool:
        return figure.player and figure.origin not in self.party.members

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

    `load_error` says why the encounter on the table cannot be opened, if it cannot. `handout` is
    the id of the picture that the GM is showing, or empty.
    """

    rows: Rows
    pk: int
    code: str
    join_code: str
    name: str
    version: int
    locked: bool
    handout: str
    size: int
    seats: Sequence[FightSeat]
    key_hashes: Mapping[str, str]
    encounter: EncounterState | None
    load_error: Text | None
    _kept: dict[Hashable, object] = field(default_factory=dict, init=False)

    @property
    def ruleset(self) -> str:
        """The key of the rule set that the screens show. Without an encounter, any will do."""
        if self.encounter:
            return self.encounter.rules.key
        return next(iter(RULESETS))

    @cached_property
    def is_crowded(self) -> bool:
        """Four abilities or conditions, or ten lines of a step, take about as long as a figure."""
        encounter = self.encounter
        if encounter is None:
            return False
        size = 0.0
        for figure in encounter.fight.figures.values():
            size += 1 + (len(figure.abilities) + len(figure.conditions)) / 4
        for step in (encounter.last_step, encounter.next_step):
            size += len(step.events) / 10 if step else 0
        return size > CROWD

    @property
    def players(self) -> list[FightSeat]:
        return [seat for seat in self.seats if seat.id != GM]

    @property
    def seat_requests(self) -> list[SeatRequest]:
        """Those that are still open. They end with time too, so this must not be kept."""
        requests = seat_requests.open_at(self.rows.table)
        return [request for request in requests if request.seat in self.key_hashes]

    @property
    def has_open_encounter(self) -> bool:
        return self.encounter is not None and self.encounter.fight.phase != "finished"

    def is_fighting_in(self, rules: AnyRuleSet) -> bool:
        encounter = self.encounter
        return bool(encounter and encounter.rules is rules and encounter.fight.phase == "running")

    def name_of(self, seat: str) -> str:
        """Empty for the GM and the shared screen."""
        return next((player.name for player in self.players if player.id == seat), "")

    def keep(self, key: Hashable, build: Callable[[], T]) -> T:
        """Build something on first use, and keep it for as long as this state lasts."""
        if key not in self._kept:
            self._kept[key] = build()
        return cast(T, self._kept[key])

    def admits(self, actor: Actor) -> bool:
        """Whether the actor's key is still that of its seat."""
        return self.key_hashes.get(actor.seat) == actor.key_hash

    def require_encounter(self) -> EncounterState:
        if self.encounter is None:
            raise Changed(self.load_error or Text("No encounter is on the table."))
        return self.encounter
