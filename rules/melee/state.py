"""What a snapshot holds of a melee. Fighters are named by their figure's id."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rules.api import PUBLIC, Draft, Effect, Fight, Figure, Veiled, Viewer, group_drawing
from rules.melee.options import Options
from rules.melee.sheet import Health, Sheet

Role = Literal["lone", "many"]
Distance = Literal["near", "middle", "far"]
PositionKind = Literal["back_to_back", "wall", "circle", "open_front", "confined_front"]


def other_role(role: Role | None) -> Role:
    """The role that gains the initiative from this one. From nobody, the lone fighter does."""
    return "many" if role == "lone" else "lone"


class Result(Struct, frozen=True, omit_defaults=True):
    """A check's total. It is `secret` if players could not know its value or dice at the time.

    The part that is `unseen` comes from secret effects, and players are shown the rest.
    """

    total: int
    secret: bool = False
    unseen: int = 0

    def seen_by(self, viewer: Viewer) -> int:
        return self.total if viewer.is_gm else self.total - self.unseen

    @property
    def logged(self) -> object:
        return Veiled(self.total, self.total - self.unseen) if self.unseen else self.total

    def __repr__(self) -> str:
        # A parry's token hashes this text, and tokens that are out have to outlive an upgrade.
        return f"Check(total={self.seen_by(PUBLIC)}, secret={self.secret})"


class Group(Struct, omit_defaults=True):
    """A group of the many (M3). Its `members` stand best first.

    `terms` are their results and `against` is the lone fighter's: the sum that formed the group.
    """

    number: int
    members: list[str]
    terms: tuple[int, ...] = ()
    against: int = 0
    secret: bool = False
    shown_sum: tuple[tuple[int, ...], int] | None = None
    """`terms` and `against` without secret effects, if there were any."""

    def sum_for(self, viewer: Viewer) -> str:
        if self.shown_sum and not viewer.is_gm:
            return group_drawing.sum_line(*self.shown_sum)
        return group_drawing.sum_line(self.terms, self.against)


class Blow(Struct, omit_defaults=True):
    """One attack and its parry. It `breaks` the attacker's series if parried well enough (M12).

    `needed` is set once a parry is due; it includes the `carry` of each earlier group (M11).
    """

    attacker: str
    target: str
    attack: Result
    force: int
    on_target: bool
    parryable: bool = True
    needed: Result | None = None
    carry: tuple[int, ...] = ()
    shown_carry: tuple[int, ...] | None = None
    """The carry without secret effects, if there were any."""
    damage_effects: tuple[Effect, ...] = ()
    parry: Result | None = None
    breaks: bool = False
    judged: bool = False
    """The GM has said whether it is on target (M9)."""

    @property
    def parried(self) -> bool:
        if self.parry is None or self.needed is None:
            return False
        # To reach the needed parry exactly is enough (M11).
        return self.parry.total >= self.needed.total

    @property
    def lands(self) -> bool:
        return self.on_target and not self.parried

    def carry_for(self, viewer: Viewer) -> tuple[int, ...]:
        return self.carry if viewer.is_gm or self.shown_carry is None else self.shown_carry

    def involves(self, fighter_id: str) -> bool:
        return fighter_id in (self.attacker, self.target)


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
    """The GM has ruled that this engagement is too far from the others for manoeuvres (M24)."""

    groups: list[Group] = []
    order: list[int] = []
    order_chosen: bool = False
    next_order: list[int] = []
    """An order that he chose when he knew the attacks. It counts from the next second (M10)."""
    moved: list[str] = []
    """Those whom the GM has put into another group since the last formation checks (M7)."""
    former_groups: list[list[str]] = []
    """While the groups are dissolved: their members, in the lone fighter's order."""
    places: list[str] = []
    """Those of the many who may strike (M5)."""
    places_overruled: bool = False
    formed: int = 0
    """`State.formations` when these groups were formed."""
    formed_in: int = 0
    """The second in which they were."""
    seen: int = 0
    """`State.formations` when this second began here. Choices rest on no later formation, so
    that they hold still while other engagements roll."""
    ties: int = 0
    """How often this duel's roll-off for the initiative has tied."""

    series: dict[str, int] = {}
    """Blows left for each who has the initiative; 0 once his series has ended."""
    struck: list[str] = []
    """Those of the many who struck at the lone fighter while they last had the initiative (M16)."""
    last_group: int = 0
    """The number of the group that the lone fighter struck at last, or 0 (M14)."""

    step: Literal["strike", "judge", "parry", "harm", "done"] = "strike"
    """How far this second has come. At `judge`, the GM says which blows are on target."""
    acted: list[str] = []
    """Those who have struck in this second, or done something else instead."""
    exposed: bool = False
    """The lone fighter carries on his series this second, so groups at his back strike."""
    fleeing: list[str] = []
    unguarded: list[str] = []
    """Those who have used an ability in place of this second's parries (M33)."""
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

    @property
    def lone_blow(self) -> Blow | None:
        """The blow that the lone fighter has struck in this second, if any."""
        for blow in self.blows:
            if blow.attacker == self.lone:
                return blow
        return None

    def area(self, group: Group | None = None) -> str:
        """What the board calls the engagement or one of its groups, for `Choice.area`."""
        return f"group-{self.number}-{group.number}" if group else f"fight-{self.number}"

    def stands_alone(self, fighter_id: str) -> bool:
        """Whether the fighter has no ally in this engagement. In a duel, neither has."""
        return fighter_id == self.lone or self.many == [fighter_id]

    def opponents_of(self, fighter_id: str) -> list[str]:
        return self.many if fighter_id == self.lone else [self.lone]

    def group_of(self, fighter_id: str) -> Group:
        """The group of one of the many. The groups must have been formed."""
        return next(group for group in self.groups if fighter_id in group.members)

    def unranked_members(self, group: Group) -> list[str]:
        """The group's members in roster order, which tells nothing about their results."""
        return [fighter_id for fighter_id in self.many if fighter_id in group.members]


class Position(Struct):
    """Fighters who cover each other, and those who shelter among them (M23)."""

    kind: PositionKind
    members: list[str]
    sheltered: list[str] = []


class Call(Struct):
    """A position in the making. Those who are `ready` have held their blow for it this second."""

    position: Position
    ready: list[str] = []
    checks: dict[str, Result] = {}


JoinWay = Literal["needed", "against", "beside", "stay"]


class Join(Struct, frozen=True, omit_defaults=True):
    """Where a free fighter goes: `against` a foe, or `beside` an ally to draw off `foes` (M20)."""

    way: JoinWay
    fighter: str = ""
    foes: tuple[str, ...] = ()


class Onslaught(Struct, frozen=True):
    """An attacker keeps striking at `target` for as long as things stay `as_they_were` (M32)."""

    target: str
    as_they_were: list[str]


class State(Struct, omit_defaults=True):
    engagements: list[Engagement] = []
    engagements_made: int = 0
    formations: int = 0
    """How often groups have been formed in this fight, over all engagements."""
    results: dict[str, Result] = {}
    """The standing formation results."""
    positions: list[Position] = []

    opener: str | None = None
    """The side that the GM has given the first initiative."""
    ties: int = 0
    """How often the roll-off between equal sides has tied (M19)."""
    joining: list[str] = []
    """The free fighters who join at the start of this second (M20)."""
    joins: dict[str, Join] = {}
    """Where each of them has decided to go, and where the GM moves a fighter."""

    # What reaches beyond one engagement takes effect when the second ends.
    calls: list[Call] = []
    take_overs: dict[str, list[str]] = {}
    """The foes that each fighter wants to take over (M22)."""
    back_strikes: list[Blow] = []
    shots: list[Blow] = []
    """The missiles that land when this second ends (M34)."""
    attempts: list[str] = []
    """Those who have tried something else and wait for the GM's verdict (M18)."""

    standing_fast: list[str] = []
    retreating: list[str] = []
    gone: list[str] = []
    """Those who have left the fight without falling."""
    steered: list[str] = []
    """The GM's figures whose moves he chooses himself."""

    onslaughts: dict[str, Onslaught] = {}
    aims: dict[str, str] = {}
    """Whom each shooter has aimed at in the last second (M35)."""
    distance: Distance = "near"
    """How far from the fighting the shooters stand (M36)."""
    wall: bool = False
    confined: bool = False
    overtime: bool = False
    """The time limit is reached, and the GM has yet to say whether it is a draw."""

    def has_results(self, fighter_ids: Iterable[str]) -> bool:
        """Whether all these fighters have a standing formation result."""
        return all(fighter_id in self.results for fighter_id in fighter_ids)


Fighter = Figure[Sheet, Health]
Melee = Fight[Sheet, Health, Options, State]
MeleeDraft = Draft[Sheet, Health, Options, State]
