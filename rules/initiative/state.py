"""What a fight remembers besides its figures."""

from typing import Literal

from msgspec import Struct, field

from rules import api
from rules.initiative.fifth.block import DamageType, Stat
from rules.initiative.options import Options
from rules.initiative.sheet import Health, Sheet

Mode = Literal["auto", "plain", "advantage", "disadvantage"]
"""How a d20 is rolled. `auto` leaves that to the conditions."""


class Round(Struct):
    """Where the present round stands. All its lists hold ids of figures.

    Whose turn comes next never follows from a position alone, but from who has had one. So no
    change to the order can give anyone a second turn, or take one away.
    """

    active: list[str] = field(default_factory=list)
    """Those whose turn it is: one or a whole side, and beside them any that are hidden."""
    begun: list[str] = field(default_factory=list)
    """A turn begins once, even if it is put off and taken up again."""
    reached: list[str] = field(default_factory=list)
    """Those in sight whose turn came by their place, and who still stand there."""
    done: list[str] = field(default_factory=list)
    """It keeps those who have left, since they may come back."""
    passed: list[str] = field(default_factory=list)
    """Those who had fallen, or had not arrived, when their place came up."""
    waiting: list[str] = field(default_factory=list)
    queue: list[str] = field(default_factory=list)
    """Those who come next, wherever they stand."""
    side: str = ""
    """The side whose turn it is, if sides take turns."""
    lingering: str = ""
    """A figure of the GM's whose turn is over, but seems to go on during a hidden one's."""
    overdue: list[str] = field(default_factory=list)
    """Hidden figures that have yet to end their turn of the round before."""


class Proposal(Struct, frozen=True):
    """Harm that a player wants to deal. `by` is their figure."""

    id: str
    by: str
    targets: list[str]
    amount: str


class LastRoll(Struct, frozen=True):
    """A roll from a stat block. Players know the total only as `shown`, without secret effects."""

    figure: str
    index: int
    total: int
    shown: int
    natural: int | None
    """What the die showed, if a single one decided a check."""
    clock: int = 0
    formula: str = ""
    """It is shown only in that round, and while the stat block has these dice there."""
    is_critical: bool = False
    is_dealt: bool = False


class Turn(Struct):
    """What a figure has done in `5e` since its last turn began, by the names of its actions."""

    actions: list[str] = field(default_factory=list)
    """What its turn's action has gone into. An empty name is no action of its stat block."""
    others: list[str] = field(default_factory=list)
    """Bonus actions, reactions and legendary ones."""
    in_this_fight: list[str] = field(default_factory=list)
    target: str = ""


class RolledDamage(Struct, frozen=True):
    amount: int
    type: DamageType | None


class OpenSave(Struct, frozen=True):
    """A saving throw that `figure` has yet to make, and what a failure brings.

    `by` is the figure that has caused it or, for a check of medicine, the one that needs it.
    """

    id: str
    figure: str
    cause: Literal["action", "concentration", "death", "medicine"]
    stat: Stat | None
    dc: int
    name: str = ""
    by: str = ""
    mode: Mode = "auto"
    is_spell: bool = False
    damage: list[RolledDamage] = field(default_factory=list)
    halves: bool = False
    conditions: list[api.Condition] = field(default_factory=list)
    has_failed: bool = False
    """The GM has yet to say whether it uses a legendary resistance."""


class State(Struct):
    """`order` holds those who have a place, and `results` their initiative."""

    order: list[str] = field(default_factory=list)
    results: dict[str, int] = field(default_factory=dict)
    is_lowest_first: bool = False
    is_by_sides: bool = False
    """These two are the options under which `order` was made. The GM may change them any time."""
    round: Round = field(default_factory=Round)
    opens_next_round: str = ""
    is_contested: bool = False
    """Whether several sides have stood since the GM last said to fight on."""
    harm_while_keeping: dict[str, list[int]] = field(default_factory=dict)
    """For each figure that keeps a condition up, the harm that it has yet to answer for."""
    proposals: list[Proposal] = field(default_factory=list)
    last_rolls: dict[str, LastRoll] = field(default_factory=dict)
    """By seat."""
    turns: dict[str, Turn] = field(default_factory=dict)
    saves: list[OpenSave] = field(default_factory=list)
    shrugged_off: dict[str, list[str]] = field(default_factory=dict)
    """The damage types to which the table has seen each figure to be immune."""
    fought_on_at: int = 0
    """The last round in which the GM declined to call a long fight a draw."""

    def __post_init__(self) -> None:
        # In an imported fight, a figure with a result and no place would never get its turn.
        if sorted(self.order) != sorted(self.results):
            raise ValueError("the order and the results name different figures")


Figure = api.Figure[Sheet, Health]
Fight = api.Fight[Sheet, Health, Options, State]
Draft = api.Draft[Sheet, Health, Options, State]
