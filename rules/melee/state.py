"""What a snapshot holds of a melee. Fighters are named by their figure's id."""

from typing import Literal

from msgspec import Struct

from rules.engine.draft import Draft
from rules.engine.fight import Fight
from rules.figures import Figure
from rules.melee.options import Options
from rules.melee.sheet import Health, Sheet

Role = Literal["lone", "many"]
PositionKind = Literal["back_to_back", "wall", "circle", "open_front", "confined_front"]


class Result(Struct, frozen=True, omit_defaults=True):
    """A check's total. It is `secret` if players could not know its value or dice at the time."""

    total: int
    secret: bool = False

    def __repr__(self) -> str:
        # A parry's token hashes this text, and tokens that are out have to outlive an upgrade.
        return f"Check(total={self.total}, secret={self.secret})"


class Group(Struct, omit_defaults=True):
    """`members` stand best first. `terms` and `against` keep the sum that formed the group."""

    number: int
    members: list[str]
    terms: tuple[int, ...] = ()
    against: int = 0
    secret: bool = False


class Blow(Struct, omit_defaults=True):
    """`needed` is set once a parry is due; it includes the `carry` of each earlier group."""

    attacker: str
    target: str
    attack: Result
    force: int
    on_target: bool
    parryable: bool = True
    needed: Result | None = None
    carry: tuple[int, ...] = ()
    parry: Result | None = None
    breaks: bool = False

    @property
    def parried(self) -> bool:
        return bool(self.parry and self.needed and self.parry.total >= self.needed.total)

    @property
    def lands(self) -> bool:
        return self.on_target and not self.parried


class Engagement(Struct, omit_defaults=True):
    """One against many, or a duel. In a duel, whoever has the initiative is the `lone` one.

    `groups` is empty while formation checks are due. `order` lists their numbers as the lone
    fighter parries them; when he attacks, its first two are in front of him.
    """

    number: int
    lone: str
    many: list[str]
    initiative: Role | None = None
    apart: bool = False

    groups: list[Group] = []
    order: list[int] = []
    order_chosen: bool = False
    places: list[str] = []
    places_overruled: bool = False
    formed: int = 0
    """`State.formations` when these groups were formed."""
    seen: int = 0
    """`State.formations` when this second began here. Choices rest on no later formation, so
    that they hold still while other engagements roll."""
    ties: int = 0

    series: dict[str, int] = {}
    """Blows left for each who has the initiative; 0 once his series has ended."""
    struck: list[str] = []
    last_group: int = 0

    step: Literal["strike", "judge", "parry", "harm", "done"] = "strike"
    acted: list[str] = []
    exposed: bool = False
    """The lone fighter carries on his series this second, so groups at his back strike."""
    fleeing: list[str] = []
    blows: list[Blow] = []
    last_blows: list[Blow] = []

    @property
    def is_duel(self) -> bool:
        return len(self.many) == 1

    @property
    def fighters(self) -> list[str]:
        return [self.lone, *self.many]

    @property
    def ordered_groups(self) -> list[Group]:
        if len(self.groups) < 2:
            return self.groups
        return sorted(self.groups, key=lambda group: self.order.index(group.number))

    def stands_alone(self, fighter: str) -> bool:
        return fighter == self.lone or self.many == [fighter]

    def opponents_of(self, fighter: str) -> list[str]:
        return self.many if fighter == self.lone else [self.lone]


class Position(Struct):
    kind: PositionKind
    members: list[str]
    sheltered: list[str] = []


class Call(Struct):
    """A position in the making. Those who are `ready` have held their blow for it this second."""

    position: Position
    ready: list[str] = []
    checks: dict[str, Result] = {}


class Join(Struct, frozen=True, omit_defaults=True):
    """Where a free fighter goes: `against` a foe, or `beside` an ally to draw off `foes`."""

    way: Literal["needed", "against", "beside", "stay"]
    fighter: str = ""
    foes: tuple[str, ...] = ()


class State(Struct, omit_defaults=True):
    engagements: list[Engagement] = []
    engagements_made: int = 0
    formations: int = 0
    results: dict[str, Result] = {}
    """The standing formation results."""
    positions: list[Position] = []

    opener: str | None = None
    """The side that the GM has given the first initiative."""
    ties: int = 0
    joining: list[str] = []
    joins: dict[str, Join] = {}

    # What reaches beyond one engagement takes effect when the second ends.
    calls: list[Call] = []
    take_overs: dict[str, list[str]] = {}
    back_strikes: list[Blow] = []
    attempts: list[str] = []

    standing_fast: list[str] = []
    retreating: list[str] = []
    gone: list[str] = []
    steered: list[str] = []

    wall: bool = False
    confined: bool = False
    overtime: bool = False


Fighter = Figure[Sheet, Health]
Melee = Fight[Sheet, Health, Options, State]
MeleeDraft = Draft[Sheet, Health, Options, State]
