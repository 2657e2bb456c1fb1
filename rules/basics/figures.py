"""A figure in a fight, whatever the rule set, and who may know what about it."""

from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct, field

from rules.basics import amounts, names
from rules.basics.abilities import Ability, EndsOn, Modifies
from rules.basics.names import AppName, Label, Sources
from rules.basics.typed import folded

GM = "gm"
"""The id of the GM's seat at every table."""

Disclosure = Literal["exact", "words", "none"]

SheetT = TypeVar("SheetT", bound=Struct)
HealthT = TypeVar("HealthT", bound=Struct)


class Viewer(NamedTuple):
    """A seat looking at the fight. Without one, it sees what all players know."""

    seat: str | None = None

    @property
    def is_gm(self) -> bool:
        return self.seat == GM


PUBLIC = Viewer()
GM_VIEWER = Viewer(GM)


class Condition(Struct, frozen=True):
    """Free text on a figure. It counts down with the clock, or with the turns of `turn_of`.

    One that `modifies` something is an effect, and has a signed `amount`. With `at_start`, it
    counts as those turns begin. It ends early if the figure that it is `kept_by` is out or gone.

    One that `stops` its figure keeps it from acting, and one that `pins` it from leaving its place.
    Besides with time, it `ends_on` harm or on a check, and then with `harm_too` on either.
    """

    text: str
    remaining: int | None = None
    turn_of: str | None = None
    secret: bool = False
    modifies: Modifies = "nothing"
    amount: str = ""
    app_names: Sources = ()
    at_start: bool = False
    kept_by: str | None = None
    skips_present_turn: bool = False
    last_counted: int = 0
    """It does not count down again in this round or second."""
    stops: bool = False
    pins: bool = False
    is_setting_in: bool = False
    """It stops or pins only from the next round or second."""
    ends_on: EndsOn = "time"
    harm_too: bool = False
    needs: int = 0
    """The total of the check that ends it. 0 leaves that to the rule set."""
    check_name: str = ""
    check_is_due: bool = False
    last_checked: int = 0

    @property
    def label(self) -> Label:
        return names.label(self.app_names, "text", self.text)

    @property
    def ends_on_harm(self) -> bool:
        return self.ends_on == "harm" or self.harm_too

    def __post_init__(self) -> None:
        # An imported fight has been through no form, and must not fail at its next roll.
        if self.modifies != "nothing" and not amounts.is_stored(self.amount):
            raise ValueError("an effect needs a signed amount")


class Loan(Struct, frozen=True):
    """An ally's time ends with round or second `until`. It returns to `side`, or else vanishes."""

    until: int
    side: str | None = None


class Description(Struct, kw_only=True):
    """What people write about a figure besides its sheet, the same in a fight and outside one.

    An attribute that is added here is carried between library, party and fight by itself.
    `figure_form.gm_fields` gives it a form field and, with that, a roster column.
    """

    name: str
    side: str
    seat: str | None = None
    player: bool = False
    hidden: bool = False
    shown_name: str = ""
    notes: str = ""
    disclosure: Disclosure | None = None
    abilities: tuple[Ability, ...] = ()
    token_face: str = ""
    """An emoji or initials for its piece, which users call a token. Else the name suggests one."""
    is_boss: bool = False
    portrait_id: str = ""
    """One of the table's pictures. It has no form field, and is set by uploading it."""
    app_names: Sources = ()
    """For its name and side, and for texts of its sheet and health."""

    def description(self) -> dict[str, Any]:
        """These attributes alone, to be passed on as keyword arguments."""
        return {name: getattr(self, name) for name in Description.__struct_fields__}

    @property
    def with_players(self) -> bool:
        """Players keep no secrets from each other: they all know such a figure and its values."""
        return self.player or self.seat is not None

    @property
    def secret(self) -> bool:
        """Whether players must not learn that this figure exists."""
        return self.hidden and not self.with_players

    @property
    def public_name(self) -> str:
        return self.shown_name or self.name

    @property
    def name_label(self) -> Label:
        """The real name, which only the GM may read if there is a `shown_name`."""
        return names.label(self.app_names, "name", self.name)

    @property
    def public_label(self) -> Label:
        if self.shown_name:
            return names.label(self.app_names, "shown_name", self.shown_name)
        return self.name_label

    @property
    def side_label(self) -> Label:
        return names.label(self.app_names, "side", self.side)

    def is_namesake(self, other: "Description") -> bool:
        """The app may have named the two in different languages."""
        return folded(self.name) == folded(other.name) or self.name_label == other.name_label

    def is_known_to(self, viewer: Viewer) -> bool:
        return viewer.is_gm or not self.secret

    def disclosed_to(self, viewer: Viewer, foe_values: Disclosure) -> Disclosure:
        """How much of its values the viewer may see. `foe_values` is the table's setting."""
        if viewer.is_gm or self.with_players:
            return "exact"
        if self.hidden:
            return "none"
        return self.disclosure or foe_values


class Figure(Description, Generic[SheetT, HealthT], kw_only=True):
    """`sheet` is what the figure can do, `health` the harm that it carries from fight to fight.

    Figures that were added together share a `kind`. `origin` ties a figure to its party member.
    """

    id: str
    kind: str
    sheet: SheetT
    health: HealthT
    number: int = 0
    suffix: str = ""
    origin: str = ""
    excess_harm: dict[str, int] = field(default_factory=dict)
    """Harm that a lowered maximum has no room for. See `mechanics.health.refit_harm`."""
    conditions: tuple[Condition, ...] = ()
    hits_dealt: int = 0
    hits_taken: int = 0
    seat_gone: bool = False
    """Its seat has been removed. It keeps that seat's turn, but the GM plays it."""
    automatic: bool = False
    loan: Loan | None = None
    uses: dict[str, int] = field(default_factory=dict)
    """How often it has used each ability in this fight, by name."""
    ability_used_in: int = 0
    """The last round or second in which it used an ability while idle."""

    @property
    def mover(self) -> str:
        """The seat that answers this figure's prompts."""
        return self.seat or GM

    @property
    def with_players(self) -> bool:
        return self.player or (self.seat is not None and not self.seat_gone)

    @property
    def is_automatic(self) -> bool:
        """An ally that returns to the GM's side is played like any other of the GM's figures."""
        return self.automatic and self.with_players

    @property
    def is_stopped(self) -> bool:
        """Whether a condition keeps it from acting. Each rule set says what that is worth."""
        return bool(self.conditions) and self.stopped_by(GM_VIEWER) is not None

    @property
    def is_pinned(self) -> bool:
        """Whether it cannot leave its place. That goes for a stopped figure too."""
        for condition in self.conditions:
            if (condition.pins or condition.stops) and not condition.is_setting_in:
                return True
        return False

    def stopped_by(self, viewer: Viewer) -> Condition | None:
        """What stops it, as far as the viewer knows."""
        for condition in self.conditions:
            is_known = viewer.is_gm or not condition.secret
            if condition.stops and is_known and not condition.is_setting_in:
                return condition
        return None

    def is_best_left_alone(self, viewer: Viewer) -> bool:
        """For defaults: it is stopped or about to be, so its allies are the danger."""
        return any(one.stops and (viewer.is_gm or not one.secret) for one in self.conditions)

    def label(self, viewer: Viewer) -> str:
        if viewer.is_gm and self.shown_name and self.number and self.suffix:
            # The number counts those of the shown name, so it would repeat under the real one.
            return f"{self.name} ({self.shown_name} {self.suffix})"
        name = self.name if viewer.is_gm else self.public_name
        return f"{name} {self.suffix}" if self.suffix else name

    def label_to_word(self, viewer: Viewer) -> Label:
        """Like `label`, but a name that the app gave is left for a `Voice` to translate."""
        label = self.label(viewer)
        if not self.app_names:
            return label
        name = self.name_label if viewer.is_gm else self.public_label
        if isinstance(name, AppName):
            stored = self.name if viewer.is_gm else self.public_name
            return AppName(name.english, after=label.removeprefix(stored))
        return label


AnyFigure = Figure[Any, Any]


# msgspec lets a frozen struct extend one that is not, which mypy's dataclass rules forbid.
class Blueprint(Description, frozen=True, kw_only=True):  # type: ignore[misc]
    """A figure outside any fight: a row of a roster, a library entry or a member of the party."""

    sheet: dict[str, Any]
    health: dict[str, Any] | None = None
    excess_harm: dict[str, int] = field(default_factory=dict)
    count: int = 1
    origin: str = ""
