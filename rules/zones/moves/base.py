"""What every action has: aims, a reason why not, dice, and an effect (Z8)."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal

from msgspec import structs

from rules.dice import Formula, Roll
from rules.engine.checks import Modifier
from rules.figures import GM
from rules.text import Refusal, Text
from rules.zones.mechanics import checks, ground
from rules.zones.mechanics.checks import Result
from rules.zones.mechanics.standing import allies_of, foes_of
from rules.zones.state import Draft, Fight, Figure, Order


class Attempt:
    """An order being carried out."""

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
        return self.fight.figures[self.order.aim]

    def roll(self, name: str, formula: Formula) -> Roll:
        """The dice that were typed when the action was declared, or else the server's."""
        typed = self.order.typed.get(name)
        if typed and typed.formula == formula.notation:
            return typed
        roll = self.draft.roll(formula)
        secret = self.fight.options.secret_rolls and self.figure.mover == GM
        return structs.replace(roll, secret=True) if secret else roll

    def check(self, modifiers: Sequence[Modifier] = ()) -> Result:
        return checks.make(self.fight, self.figure, self.roll("roll", checks.TWO_DICE), modifiers)

    def log(self, line: Text, result: Result | None = None) -> None:
        self.draft.log(line, result.working(self.fight) if result else None, uses=[self.figure])


class Action:
    """An action that is `listed_when_closed` stays on the menu while it is closed, and says why."""

    key: str
    rule: str
    label: Text
    hint: Text | None = None
    aimed_at: ClassVar[Literal["nothing", "foe", "ally", "zone"]] = "nothing"
    rare: ClassVar[bool] = True
    listed_when_closed: ClassVar[bool] = False
    leaves_cover: ClassVar[bool] = False
    fields: tuple[str, ...] = ()

    def aims(self, fight: Fight, figure: Figure) -> Iterable[str]:
        """All that it might be aimed at, legal or not."""
        if self.aimed_at == "zone":
            return ground.neighbours(fight.state, fight.state.stances[figure.id].zone)
        if self.aimed_at == "nothing":
            return [""]
        others = foes_of if self.aimed_at == "foe" else allies_of
        return [one.id for one in others(fight, figure)]

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        """Why the figure cannot do this to one of its aims, if it cannot."""
        return None

    def field_names(self, fight: Fight, figure: Figure, order: Order) -> tuple[str, ...]:
        """The names of the form's fields that go with this order."""
        return self.fields

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        """Odds or consequences, from what the figure's player may know."""
        return self.hint

    def perform(self, attempt: Attempt) -> None:
        raise NotImplementedError

    def refusal(self, reason: Text) -> Refusal:
        return Refusal(reason, self.rule)
