"""All that a zone fight stores beyond its figures' sheets and health."""

from typing import Literal

from msgspec import Struct

from rules.dice import Roll
from rules.engine import draft, fight
from rules.figures import Figure as AnyRulesFigure
from rules.grouping import Weapon as Size
from rules.zones.options import Options
from rules.zones.sheet import Health, Sheet

Cover = Literal["none", "partial", "full"]
Grade = Literal["success", "partial", "failure"]
Presence = Literal["fighting", "fleeing", "gone", "surrendered"]
Watch = Literal["reach", "foes", "chosen", "nobody"]
Cause = Literal["first_loss", "half", "leader", "hurt", "called", "weapon", "rally"]


_WEAPON_NUMBERS = {str(number): number for number in range(10)}


class Zone(Struct, frozen=True, omit_defaults=True):
    """A ring of guards is a zone `inside` another."""

    id: str
    name: str
    cover: Cover = "none"
    inside: str = ""


class Border(Struct, frozen=True, omit_defaults=True):
    """What crossing takes: always, and while foes guard it."""

    ends: tuple[str, str]
    obstacle: str = ""
    actions: int = 1
    check: bool = False
    guarded_actions: int = 1
    guarded_check: bool = True


class Stance(Struct, omit_defaults=True):
    """One figure's situation. Attributes that end in `_in` hold a round, or 0."""

    zone: str
    spent: int = 0
    strikes_left: int = 0
    out: bool = False
    """Set when the round in which the figure was beaten ends (Z7)."""
    wounds: int = 0
    """Those that it had when the round began (Z7)."""
    presence: Presence = "fighting"
    fled_in: int = 0
    chased: bool = False
    breaks_in: int = 0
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
    holds_delay: bool = False
    watch: Watch = "reach"
    watched: list[str] = []
    cowed_by: list[str] = []
    cowed_next: list[str] = []
    crossing: str = ""
    progress: int = 0


class Order(Struct, omit_defaults=True):
    """An action as declared: aimed at a figure, a zone or nothing, with the dice typed for it."""

    figure: str
    action: str
    aim: str = ""
    weapon: int = 0
    words: str = ""
    typed: dict[str, Roll] = {}
    from_hiding: bool = False

    @property
    def value(self) -> str:
        """As a choice: `parry`, `move:ZONE`, `attack:FIGURE` or `attack:FIGURE:WEAPON`."""
        value = f"{self.action}:{self.aim}" if self.aim else self.action
        return f"{value}:{self.weapon}" if self.weapon else value

    @classmethod
    def read(cls, figure: str, value: str) -> "Order":
        action, aim, weapon = [*value.split(":"), "", ""][:3]
        return cls(figure, action, aim, _WEAPON_NUMBERS.get(weapon, 0))


class Engagement(Struct, omit_defaults=True):
    """The foes round one figure under Outnumbered. `results` holds the figure's own as well."""

    results: dict[str, int] = {}
    sizes: dict[str, Size] = {}
    struck: dict[str, Size] = {}
    hit_by: list[str] = []
    secret: bool = False


class RollOff(Struct):
    """`tied` is empty on the first throw, which every seat makes."""

    throw: int = 1
    tied: list[str] = []
    totals: dict[str, int] = {}


class Due(Struct, omit_defaults=True):
    """A roll or a question that holds up play. Its kind decides which attributes count."""

    kind: Literal["death", "poison", "morale", "verdict", "pursuit", "escape", "hidden", "draw"]
    figures: list[str] = []
    number: int = 0
    dice: int = 0
    unarmed: bool = False
    cause: Cause = "called"
    wielder: str = ""
    words: str = ""
    grade: Grade = "success"


class State(Struct, omit_defaults=True):
    """A turn is named by its seat's id, or by that of a player figure without a seat."""

    zones: tuple[Zone, ...] = ()
    borders: tuple[Border, ...] = ()
    stances: dict[str, Stance] = {}

    # Ties lead from the figure that made them to another figure; `guards` to the zone it faces.
    flanks: dict[str, str] = {}
    hems: dict[str, str] = {}
    holds: dict[str, str] = {}
    protects: dict[str, str] = {}
    engaged: dict[str, str] = {}
    guards: dict[str, str] = {}
    presses: dict[str, Engagement] = {}

    roll_off: RollOff | None = None
    first: str = ""
    active: str = ""
    closing: int = 0
    """How many stages of the round's end have been gone through."""
    command: str = ""
    commanded: list[str] = []
    declared: Order | None = None
    offers: list[str] | None = None
    """The holders of a delay still to be asked; None until the declared action has a place."""
    dues: list[Due] = []
    dues_made: int = 0

    shocks: list[str] = []
    """The causes for morale rolls that have come up. Each counts once."""
    passes: dict[str, int] = {}
    harmed_in: int = 0

    def add_due(self, due: Due) -> None:
        self.dues_made += 1
        due.number = self.dues_made
        self.dues.append(due)


Figure = AnyRulesFigure[Sheet, Health]
Fight = fight.Fight[Sheet, Health, Options, State]
Draft = draft.Draft[Sheet, Health, Options, State]
