"""The prompt for one figure's action. `choices.py` lists what it offers."""

from rules.api import Choice, ChoiceField, Field, Prompt, Refusal, Text, TextField, Values, counted
from rules.zones.flow import choices, declaring, defaults
from rules.zones.mechanics.standing import is_beaten
from rules.zones.moves import ability, actions, delay
from rules.zones.moves.attacks import dice_fields
from rules.zones.moves.improvise import MAX_WORDS
from rules.zones.state import Draft, Fight, Figure, Order

_ACTION = Text("Action")
_GO = Text("Do it")
_WORDS = TextField("words", Text("What do you do?"), maximum=MAX_WORDS, conditional=True)


class Menu:
    """Builds a figure's action prompt, and answers it.

    `preset` is the order that the figure was given as one of many. It replaces the default.
    """

    __slots__ = ("_default", "fight", "figure")

    def __init__(self, fight: Fight, figure: Figure, preset: Order | None = None) -> None:
        self.fight = fight
        self.figure = figure
        self._default = preset

    def prompt(self, kind: str = "action", *, auto: bool = False) -> Prompt:
        figure = self.figure
        stance = self.fight.state.stances[self.figure.id]
        return Prompt(
            kind,
            figure.mover,
            Text("What does {figure} do?", figure=figure),
            self._resolve,
            self._fields,
            figure=figure.id,
            about=f"{self.fight.clock}.{stance.spent}.{stance.strikes_left}",
            notes=self._notes,
            submit=_GO,
            rule="Z8",
            auto=auto,
            place="figure",
        )

    @property
    def default(self) -> Order:
        """The order that is preselected, worked out on first use."""
        if self._default is None:
            self._default = defaults.default_order(self.fight, self.figure)
        return self._default

    def _fields(self) -> list[Field]:
        abilities = ability.offer(self.fight, self.figure).fields() if self.figure.abilities else ()
        return [
            ChoiceField(
                "action", _ACTION, self.default.value, self._choices, explain=self._explain
            ),
            *abilities,
            _WORDS,
            delay.watch_field(self.fight.state.stances[self.figure.id].watch),
            *dice_fields(self.fight, self.figure),
        ]

    def _choices(self) -> list[Choice]:
        return choices.list_choices(self.fight, self.figure, self.default)

    def _notes(self) -> list[Text]:
        figure = self.figure
        stance = self.fight.state.stances[self.figure.id]
        notes = []
        if is_beaten(figure):
            notes.append(Text("Beaten, but everyone acts at once: this action still counts."))
        total = figure.sheet.actions
        if stance.strikes_left:
            notes.append(
                counted("{count} more attack", "{count} more attacks", stance.strikes_left)
            )
        elif total > 1:
            notes.append(Text("Action {number} of {total}", number=stance.spent + 1, total=total))
        return notes

    def _resolve(self, draft: Draft, values: Values) -> None:
        order = Order.read(self.figure.id, values.text("action"))
        order.words = values.text("words")
        if order.action == "delay":
            self.fight.state.stances[self.figure.id].watch = values["watch"]
        elif order.action == ability.USE_ABILITY.key:
            order.ability = ability.offer(self.fight, self.figure).declared(order.value, values)
        declaring.keep_typed_dice(self.fight, order, values)
        declaring.declare(draft, order)

    def _explain(self, value: str) -> Refusal | None:
        """Name the rule against an order that was sent although it is not on the menu."""
        order = Order.read(self.figure.id, value)
        if order.action not in actions.ACTIONS:
            return None
        return actions.objection_to_order(self.fight, order)
