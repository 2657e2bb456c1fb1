"""Holding a delay, and whose actions its holder wants to be asked about (Z15, Z16)."""

from functools import cache
from typing import cast

from rules.api import (
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    Prompt,
    Refusal,
    Saying,
    Text,
    Values,
    choices_of,
)
from rules.zones.mechanics.standing import takes_part
from rules.zones.moves.base import Action, Attempt
from rules.zones.state import Draft, Due, Fight, Figure, Order, Watch

DELAYS = Saying("zones.delays", "{figure} delays, ready to pre-empt next round.", "Z15")

_ASK_ABOUT = Text("Ask me about")
_WATCHES = (
    Choice("reach", Text("Foes within my reach"), deed=Text("Wait for foes within reach")),
    Choice("foes", Text("Every foe"), deed=Text("Wait for every foe")),
    Choice(
        "chosen", Text("Only those I pick"), shows=("figures",), deed=Text("Wait for those picked")
    ),
    Choice("nobody", Text("Nobody: let all pass"), deed=Text("Let all pass")),
)


class Delay(Action):
    key = "delay"
    rule = "Z15"
    label = Text("Delay")
    hint = Text("to pre-empt")
    rare = False
    listed_when_closed = True
    fields = ("watch",)

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        stance = fight.state.stances[figure.id]
        if stance.preempted:
            return Refusal(Text("A figure cannot delay in a round in which it pre-empts."), "Z16")
        if stance.delayed:
            return self.refusal(Text("A figure holds one delay at most."))
        return None

    def perform(self, attempt: Attempt) -> None:
        attempt.stance.delayed = True
        attempt.log(DELAYS(figure=attempt.figure))
        # The figures are picked in a form of their own: listing them would slow every menu.
        if attempt.stance.watch == "chosen":
            attempt.state.add_due(Due("watch", [attempt.figure.id]))


@cache
def watch_field(default: Watch) -> Field:
    """Build the menu's field in which a figure says, as it delays, whom it waits for."""
    choices = [Choice(choice.value, choice.label) for choice in _WATCHES]
    return ChoiceField("watch", _ASK_ABOUT, default, lambda: choices, conditional=True)


def is_delaying(fight: Fight, figure: Figure) -> bool:
    """Whether the figure holds a delay, for this round or the next."""
    stance = fight.state.stances[figure.id]
    return stance.delayed or stance.holds_delay


def pick_prompt(fight: Fight, due: Due) -> Prompt:
    """Ask a figure that has just delayed for certain others which ones it means."""
    return watch_prompt(fight, fight.figures[due.figures[0]])


def watch_prompt(fight: Fight, figure: Figure) -> Prompt:
    """Let the holder of a delay say whose actions it wants the chance to pre-empt."""
    stance = fight.state.stances[figure.id]

    def fields() -> list[Field]:
        others = []
        for other in fight.figures.values():
            if other is not figure and not other.hidden and takes_part(fight, other):
                others.append(other)
        watched = [other.id for other in others if other.id in stance.watched]
        watch = "nobody" if stance.passing else stance.watch
        return [
            ChoiceField("watch", _ASK_ABOUT, watch, lambda: _WATCHES),
            ChoicesField(
                "figures", Text("Figures"), watched, lambda: choices_of(others), conditional=True
            ),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        if all(values[field.name] == field.default for field in fields()):
            return
        stance.passing = False
        stance.watch = cast(Watch, values.text("watch"))
        stance.watched = values.picks("figures")

    return Prompt(
        "watch",
        figure.mover,
        Text("Whom does {figure} wait for?", figure=figure),
        resolve,
        fields,
        figure=figure.id,
        submit=Text("Save"),
        rule="Z16",
        place="figure",
    )
