"""What an action is: the base class `Action`, and the `Attempt` that it performs (Z8).

The list of all actions is in `actions.py`.
"""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal

from msgspec import structs

from rules.api import GM, Effect, Formula, Modifier, Refusal, Roll, Text
from rules.zones.mechanics import checks, ground
from rules.zones.mechanics.checks import Result
from rules.zones.mechanics.standing import allies_of, foes_of
from rules.zones.state import Draft, Fight, Figure, Order


class Attempt:
    """An order that is being carried out, with all that `Action.perform` needs at hand."""

    __slots__ = ("draft", "fight", "figure", "order", "stance", "state")

    def __init__(self, draft: Draft, order: Order) -> None:
        self.draft = draft
        self.order = order
        self.fight = draft.fight
        self.state = draft.fight.state
        self.figure = draft.fight.figures[order.figure]
        self.stance = self.state.stances[order.figure]

    @property
    def target(self) -> Figure:
        """The figure that the order is aimed at."""
        return self.fight.figures[self.order.aim]

    def roll(self, name: str, formula: Formula) -> Roll:
        """Return the dice that were typed when the action was declared, or else roll them."""
        typed = self.order.typed.get(name)
        # The GM may have changed the sheet or the options since the dice were typed.
        if typed and typed.formula == formula.notation:
            return typed
        roll = self.draft.roll(formula)
        if self.fight.options.secret_rolls and self.figure.mover == GM:
            return structs.replace(roll, secret=True)
        return roll

    def check(self, modifiers: Sequence[Modifier] = (), further: Sequence[Effect] = ()) -> Result:
        roll = self.roll("roll", checks.TWO_DICE)
        return checks.make(self.draft, self.figure, roll, modifiers, further)

    def log(self, line: Text, result: Result | None = None) -> None:
        """Log a line, with the working of the figure's check if it made one."""
        working = result.working(self.fight) if result and not self.draft.silent else None
        self.draft.log(line, working, uses=[self.figure])


class Action:
    """One kind of thing that a figure can spend an action on. Each subclass has one instance."""

    key: str
    rule: str
    label: Text
    deed: Text | None = None
    """What the button says, where the label would not do. Its gap is `{aim}`."""
    hint: Text | None = None
    aimed_at: ClassVar[Literal["nothing", "foe", "ally", "zone"]] = "nothing"
    urgent: ClassVar[bool] = False
    """Whether the menu puts the action first whenever it is allowed."""
    rare: ClassVar[bool] = True
    """Whether the menu folds the action away."""
    listed_when_closed: ClassVar[bool] = False
    """Whether the action stays on the menu while it is not allowed, and says why."""
    leaves_cover: ClassVar[bool] = False
    """Whether the action exposes a figure in full cover to a pre-empt (Z14, Z15)."""
    fields: tuple[str, ...] = ()
    """The default of `field_names`."""

    def aims(self, fight: Fight, figure: Figure) -> Iterable[str]:
        """Return the ids of all that the action might be aimed at, legal or not."""
        if self.aimed_at == "zone":
            return ground.neighbours(fight.state, fight.state.stances[figure.id].zone)
        if self.aimed_at == "nothing":
            return [""]
        if self.aimed_at == "foe":
            return [foe.id for foe in foes_of(fight, figure)]
        return [ally.id for ally in allies_of(fight, figure)]

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        """Say why the figure cannot do this to one of the `aims`. None means that it can."""
        return None

    def field_names(self, fight: Fight, figure: Figure, order: Order) -> tuple[str, ...]:
        """Name the fields of the form that go with this order."""
        return self.fields

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        """Word the odds or consequences for the menu, from what the figure's player may know."""
        return self.hint

    def deed_at(self, aim: object) -> Text:
        """Word the button for this action and the figure or zone that it is aimed at."""
        return Text(self.deed.template, aim=aim) if self.deed else self.label

    def perform(self, attempt: Attempt) -> None:
        """Roll the dice, change the fight and log it. `actions.carry_out` spends the action."""
        raise NotImplementedError

    def refusal(self, reason: Text) -> Refusal:
        """Build a refusal that cites this action's rule."""
        return Refusal(reason, self.rule)
