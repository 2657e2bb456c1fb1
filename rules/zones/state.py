"""All that a zone fight stores beyond its figures' sheets and health."""

from typing import Literal

from msgspec import Struct

from rules import api
from rules.api import Declaration, Label, Roll, Viewer, grouping, names
from rules.api import Figure as AnyRulesFigure
from rules.zones.options import Options
from rules.zones.sheet import Health, Sheet

Cover = Literal["none", "partial", "full"]
Grade = Literal["success", "partial", "failure"]
Presence = Literal["fighting", "fleeing", "gone", "surrendered"]
Watch = Literal["reach", "foes", "chosen", "nobody"]
Cause = Literal["first_loss", "half", "leader", "hurt", "called", "weapon", "rally"]

# A look-up and not `int()`, because a choice's value can be any text that a client sends.
_WEAPON_NUMBERS = {str(number): number for number in range(10)}

MAX_NAME = 60
"""Of a zone or an obstacle."""


class Zone(Struct, frozen=True, omit_defaults=True):
    """One area of the field. A ring of guards is a zone `inside` another."""

    id: str
    name: str
    cover: Cover = "none"
    inside: str = ""
    app_names: names.Sources = ()

    @property
    def label(self) -> Label:
        """The name, for a text or a view."""
        return names.label(self.app_names, "name", self.name)


class Border(Struct, frozen=True, omit_defaults=True):
    """The link between two zones, and what crossing takes: always, and while foes guard it."""

    ends: tuple[str, str]
    obstacle: str = ""
    actions: int = 1
    check: bool = False
    guarded_actions: int = 1
    guarded_check: bool = True
    app_names: names.Sources = ()

    @property
    def label(self) -> Label:
        """The obstacle, for a text or a view. It is an empty string if there is none."""
        return names.label(self.app_names, "obstacle", self.obstacle)


class Stance(Struct, omit_defaults=True):
    """One figure's situation. Attributes that end in `_in` hold a round, or 0."""

    zone: str
    spent: int = 0
    """How many actions the figure has used this round."""
    strikes_left: int = 0
    """The attacks that remain of an action with several."""
    out: bool = False
    """Set when the round in which the figure was beaten ends (Z7)."""
    wounds: int = 0
    """The wounds that the figure had when the round began (Z7)."""
    presence: Presence = "fighting"
    fled_in: int = 0
    chased: bool = False
    """Whether the foes have been asked if they pursue this figure (Z25)."""
    breaks_in: int = 0
    """The round from which a failed morale roll binds the figure (Z23)."""
    dies_in: int = 0
    cover: Cover = "none"
    invisible: bool = False
    unaware: bool = False
    helpless: bool = False
    parrying: bool = False
    stumbling: bool = False
    sickened: bool = False
    staggered: bool = False
    staggered_next: bool = False
    delayed: bool = False
    """The figure has delayed this round, and so `holds_delay` in the next (Z15)."""
    holds_delay: bool = False
    watch: Watch = "reach"
    """Whose actions the holder of a delay is asked about; "chosen" means `watched` (Z16)."""
    watched: list[str] = []
    passing: bool = False
    """The holder of a delay lets all pass for the rest of this round."""
    preempted: bool = False
    """The figure has used a delay this round, and so cannot delay again in it (Z16)."""
    cowed_by: list[str] = []
    """The ids of those whose morale weapon keeps this figure from attacking them (Z21)."""
    cowed_next: list[str] = []
    crossings: dict[str, int] = {}
    """The actions spent on reaching a zone, by its id. The latest crossing comes last (Z4)."""
    left_zones: list[str] = []
    """The ids of the zones that the figure has walked out of this round (Z7)."""
    seizing: bool = False
    """The figure has won its hold this round, so that it binds nobody yet (Z7)."""

    def end_delay_and_parry(self) -> None:
        self.delayed = False
        self.holds_delay = False
        self.parrying = False


class Order(Struct, omit_defaults=True):
    """An action as declared, with the dice that were typed for it.

    `figure` is an id, and `action` an action's key. `aim` is the id of a figure or a zone, or
    empty. `weapon` is a position in `weapons_of(sheet)`.
    """

    figure: str
    action: str
    aim: str = ""
    weapon: int = 0
    words: str = ""
    typed: dict[str, Roll] = {}
    from_hiding: bool = False
    ability: Declaration | None = None

    @property
    def value(self) -> str:
        """The value of the order's choice: `parry`, `move:ZONE` or `attack:FIGURE[:WEAPON]`."""
        value = f"{self.action}:{self.aim}" if self.aim else self.action
        return f"{value}:{self.weapon}" if self.weapon else value

    @classmethod
    def read(cls, figure_id: str, value: str) -> "Order":
        """Turn the value of a choice back into an order."""
        parts = value.split(":")
        aim = parts[1] if len(parts) > 1 else ""
        weapon = _WEAPON_NUMBERS.get(parts[2], 0) if len(parts) > 2 else 0
        return cls(figure_id, parts[0], aim, weapon)


class Engagement(Struct, omit_defaults=True):
    """The foes round one lone figure under Outnumbered (Z32), by their ids.

    `results` holds the formation checks, the lone figure's own as well. `struck` and `hit_by` are
    the foes who have attacked it, and who have hit it, this round.
    """

    results: dict[str, int] = {}
    unseen: dict[str, int] = {}
    """How much of a result comes from secret effects."""
    sizes: dict[str, grouping.Weapon] = {}
    struck: dict[str, grouping.Weapon] = {}
    hit_by: list[str] = []
    secret: bool = False

    def result_for(self, viewer: Viewer, figure_id: str) -> int:
        unseen = 0 if viewer.is_gm else self.unseen.get(figure_id, 0)
        return self.results[figure_id] - unseen


class RollOff(Struct):
    """The roll for the first turn. `tied` is empty on the first throw, which every seat makes."""

    throw: int = 1
    tied: list[str] = []
    totals: dict[str, int] = {}


class Due(Struct, omit_defaults=True):
    """A roll or a question that holds up play. Its kind decides which attributes count."""

    kind: Literal[
        "death", "poison", "morale", "verdict", "pursuit", "escape", "hidden", "draw", "watch"
    ]
    figures: list[str] = []
    number: int = 0
    dice: int = 0
    unarmed: bool = False
    cause: Cause = "called"
    wielder: str = ""
    words: str = ""
    grade: Grade = "success"


class State(Struct, omit_defaults=True):
    """The field, each figure's situation, and what play is waiting for.

    A turn is named by its seat's id, or by that of a player figure without a seat.
    """

    zones: tuple[Zone, ...] = ()
    borders: tuple[Border, ...] = ()
    last_border: tuple[str, str] | None = None
    """The ends of the border that the GM has last set, with which its form opens."""
    arrangement: tuple[tuple[str, ...], ...] = ()
    """The ids of the zones in each rank of the board, once the GM has moved one."""
    stances: dict[str, Stance] = {}

    # Ties lead from the figure that made them to another figure; `guards` to the zone it faces.
    flanks: dict[str, str] = {}
    hems: dict[str, str] = {}
    holds: dict[str, str] = {}
    protects: dict[str, str] = {}
    engaged: dict[str, str] = {}
    guards: dict[str, str] = {}
    presses: dict[str, Engagement] = {}
    """The engagement round each figure under Outnumbered, by that figure's id."""

    roll_off: RollOff | None = None
    first: str = ""
    """The turn that opens each round."""
    active: str = ""
    closing: int = 0
    """How many stages of the round's end have been gone through."""
    command: str = ""
    """The GM's one order for many, which the figures in `commanded` have yet to follow."""
    commanded: list[str] = []
    attacked: dict[str, int] = {}
    """How many attacks each foe has drawn under that order, so that they can be spread."""
    declared: Order | None = None
    offers: list[str] | None = None
    """The holders of a delay still to be asked; None until the declared action has a place."""
    dues: list[Due] = []
    dues_made: int = 0

    shocks: list[str] = []
    """The causes for morale rolls that have come up. Each counts once."""
    passes: dict[str, int] = {}
    """How many morale rolls each kind of figure has passed."""
    harmed_in: int = 0
    """The last round in which anyone was harmed, for the offer of a draw (Z30)."""

    def add_due(self, due: Due) -> None:
        """Queue a roll or a question. Its number tells its prompt from all others."""
        self.dues_made += 1
        due.number = self.dues_made
        self.dues.append(due)


Figure = AnyRulesFigure[Sheet, Health]
Fight = api.Fight[Sheet, Health, Options, State]
Draft = api.Draft[Sheet, Health, Options, State]
