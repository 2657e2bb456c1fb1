"""The whole state of an encounter: what a snapshot stores."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct, field, structs

from rules.basics.abilities import PendingAbility
from rules.basics.figures import (
    GM,
    GM_VIEWER,
    AnyFigure,
    Blueprint,
    Condition,
    Disclosure,
    Figure,
    HealthT,
    Loan,
    SheetT,
    Viewer,
)
from rules.basics.names import Label
from rules.basics.text import Saying, Text
from rules.engine.editable import Editable

FORMAT = 1
CROWD = 30
WHOLE_BOARD = "board"
SHAPES = 4
"""Sides are told apart by shape and colour; past this many, they repeat."""

DISCLOSURES = {"exact": Text("Exactly"), "words": Text("In words"), "none": Text("Not at all")}
FoeValues = Annotated[Disclosure, Editable(Text("Players see foes' values"), choices=DISCLOSURES)]

ANY_UNIT = Saying("unit.any", "round or second")()
"""For a text that is written without a rule set."""


class TableOptions(Struct, frozen=True, kw_only=True):
    """The options of every rule set. Each adds its house numbers in a subclass."""

    time_unit: ClassVar[Text] = ANY_UNIT
    """What the clock counts, in the singular. It is logged, so it has to come from a `Saying`."""

    auto_rolls: Annotated[bool, Editable(Text("The GM's figures roll by themselves"))] = True
    secret_rolls: Annotated[bool, Editable(Text("Keep the GM's dice secret"))] = False
    foe_values: FoeValues = "exact"
    odds: Annotated[bool, Editable(Text("Show chances"))] = True
    self_harm: Annotated[bool, Editable(Text("Players may harm and heal their own figures"))] = (
        False
    )

    @property
    def real_dice(self) -> bool:
        """Whether the table types its rolls, so that every form has its boxes for them open."""
        return False


OptionsT = TypeVar("OptionsT", bound=TableOptions)
StateT = TypeVar("StateT", bound=Struct)


class FightSeat(Struct, frozen=True):
    """A seat as a fight stores it. One that is `gone` keeps its turn, and the GM plays it."""

    id: str
    name: str
    gone: bool = False
    rolls_all: bool = False
    """Its player wants to be asked even for rolls whose outcome is certain."""
    app_rolls: bool = False
    """Its player lets the app make every roll that leaves nothing to choose."""

    @property
    def label(self) -> Text | str:
        return Text("GM") if self.id == GM else self.name


class Absence(Struct, frozen=True):
    """What a figure that sits out has in its fight and not in its blueprint, for its return."""

    id: str
    number: int
    uses: dict[str, int]
    hits_dealt: int
    hits_taken: int
    loan: Loan | None
    conditions: tuple[Condition, ...] = ()


class Reserve(Struct):
    """Figures that wait off the board for round or second `arrives`.

    `entry` answers the rule set's entry fields, and `stays` limits an ally's time. A figure that
    sits the fight out has an `absence`, and never arrives by itself.
    """

    id: str
    blueprint: Blueprint
    entry: dict[str, Any]
    arrives: int = 0
    stays: int = 0
    absence: Absence | None = None


class HeldEnd(Struct, frozen=True):
    """How the fight would have ended, were it not for its reserves."""

    winner: str | None


class Reminder(Struct, frozen=True):
    clock: int
    text: str


class Fight(Struct, Generic[SheetT, HealthT, OptionsT, StateT], kw_only=True):
    """Rules change only the copy inside a `Draft`; a fight that has left the engine never changes.

    `figures` is in roster order and `seats` clockwise. `clock` counts seconds or rounds from 1.
    `state` belongs to the rule set, and `revision` counts its `upgrades`.
    """

    format: int = FORMAT
    ruleset: str
    revision: int = 0
    salt: str
    options: OptionsT
    state: StateT
    seats: list[FightSeat]
    figures: dict[str, Figure[SheetT, HealthT]] = field(default_factory=dict)
    phase: Literal["setup", "running", "finished"] = "setup"
    clock: int = 0
    winner: str | None = None
    ids_given: int = 0
    numbers_given: dict[str, int] = field(default_factory=dict)
    sent_away: list[str] = field(default_factory=list)
    """The origins of player figures that were removed: the party arrives without them."""
    reserves: list[Reserve] = field(default_factory=list)
    held_end: HeldEnd | None = None
    pending_abilities: list[PendingAbility] = field(default_factory=list)
    recent_conditions: list[Condition] = field(default_factory=list)
    health_effects_in: int = 0
    """The last round or second at whose end effects have harmed and healed."""
    is_at_standstill: bool = False
    """A whole round or second has passed with everyone stopped, and the GM has yet to go on."""
    automatic_seats: list[str] = field(default_factory=list)
    notes: str = ""
    reminders: list[Reminder] = field(default_factory=list)
    pictures: dict[str, str] = field(default_factory=dict)
    """The id of the picture behind the `WHOLE_BOARD`, and behind each of the rule set's `areas`."""

    @property
    def is_on_hold(self) -> bool:
        """Whether the engine waits for an answer of its own, before which no round may end."""
        if self.pending_abilities or self.is_at_standstill:
            return True
        for figure in self.figures.values():
            if figure.conditions and any(one.check_is_due for one in figure.conditions):
                return True
        return False

    def seat(self, seat_id: str) -> FightSeat:
        return next(seat for seat in self.seats if seat.id == seat_id)

    def known_seat(self, seat_id: str | None) -> str | None:
        return seat_id if any(seat.id == seat_id for seat in self.seats) else None

    def is_gone(self, seat_id: str | None) -> bool:
        return any(seat.gone and seat.id == seat_id for seat in self.seats)

    def seat_is_automatic(self, seat_id: str | None) -> bool:
        """The GM plays a seat that is gone, and has no switch for it."""
        return seat_id in self.automatic_seats and not self.is_gone(seat_id)

    def app_rolls_for(self, seat_id: str) -> bool:
        """At a table that types all its results, the app rolls for nobody unasked."""
        return self.seat(seat_id).app_rolls and not self.options.real_dice

    def named(self, ids: Iterable[str]) -> list[Figure[SheetT, HealthT]]:
        return [self.figures[one] for one in ids]

    def stands_out(self, figure: AnyFigure) -> bool:
        """Whether to list it in a form that every figure has: in a crowd, not the rank and file."""
        return len(self.figures) <= CROWD or figure.with_players or not figure.suffix

    def seen_by(self, viewer: Viewer) -> list[Figure[SheetT, HealthT]]:
        """The figures that this viewer may know of, in roster order."""
        if viewer.is_gm:
            return list(self.figures.values())
        return [figure for figure in self.figures.values() if not figure.secret]

    def disclosure(self, figure: AnyFigure, viewer: Viewer) -> Disclosure:
        return figure.disclosed_to(viewer, self.options.foe_values)

    def knows(self, viewer: Viewer, *figures: AnyFigure) -> bool:
        """Whether the viewer may see, or see sums and chances made from, these figures' values."""
        for figure in figures:
            if figure.disclosed_to(viewer, self.options.foe_values) != "exact":
                return False
        return True

    def shows_odds(self, viewer: Viewer, *figures: AnyFigure) -> bool:
        return self.options.odds and self.knows(viewer, *figures)

    def figures_and_reserves(self) -> list[AnyFigure | Blueprint]:
        return [*self.figures.values(), *(reserve.blueprint for reserve in self.reserves)]

    def reserve(self, reserve_id: str) -> Reserve:
        return next(reserve for reserve in self.reserves if reserve.id == reserve_id)

    def challengers(self, winner: str | None = None) -> list[Reserve]:
        """The reserves that have yet to arrive, and could take the fight from this winner."""
        return [one for one in self.reserves if one.arrives and one.blueprint.side != winner]

    def side_label(self, side: str) -> Label:
        """Everyone on a side has the same, which `roster` sees to."""
        return next(
            (one.side_label for one in self.figures_and_reserves() if one.side == side), side
        )

    def all_sides(self) -> list[str]:
        """With those that have yet to arrive."""
        expected = [reserve.blueprint.side for reserve in self.challengers()]
        return list(dict.fromkeys([*self.sides(), *expected]))

    def sides(self) -> list[str]:
        """The party's side first and secret sides last, so that a side's shape betrays nothing."""
        ranked = sorted(self.figures.values(), key=lambda one: (one.secret, not one.player))
        return list(dict.fromkeys(figure.side for figure in ranked))

    def side_shapes(self) -> dict[str, int]:
        """The first shape is the party's, even while there is none."""
        first = 0 if any(figure.player for figure in self.figures.values()) else 1
        return {side: position % SHAPES for position, side in enumerate(self.sides(), first)}

    def kept_up_by(self, keeper: AnyFigure, viewer: Viewer = GM_VIEWER) -> list[Label]:
        """The names of the conditions that a figure keeps up, as far as the viewer knows them."""
        labels = []
        for figure in self.figures.values():
            for condition in figure.conditions:
                is_known = viewer.is_gm or not (condition.secret or figure.secret)
                if condition.kept_by == keeper.id and is_known:
                    labels.append(condition.label)
        return list(dict.fromkeys(labels))


AnyFight = Fight[Any, Any, Any, Any]


def reseated(fight: AnyFight, seats: Sequence[FightSeat]) -> AnyFight:
    """The fight with the table's present seats. Seating is the table's, so undo leaves it alone."""
    present = {seat.id for seat in seats}
    seated = list(seats)
    for position, seat in enumerate(fight.seats):
        if seat.id not in present:
            seated.insert(position, structs.replace(seat, gone=True))
    figures = dict(fight.figures)
    for figure in fight.figures.values():
        seat_gone = figure.seat is not None and figure.seat not in present
        if seat_gone != figure.seat_gone:
            figures[figure.id] = structs.replace(figure, seat_gone=seat_gone)
    return structs.replace(fight, seats=seated, figures=figures)
