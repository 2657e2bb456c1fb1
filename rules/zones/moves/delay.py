"""Holding a delay, and whose actions its holder wants to be asked about (Z15, Z16)."""

from typing import cast

from rules.engine.fields import Choice, ChoiceField, ChoicesField, Field, choices_of
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.text import Refusal, Saying, Text
from rules.zones.mechanics.standing import takes_part
from rules.zones.moves.base import Action, Attempt
from rules.zones.state import Draft, Fight, Figure, Order, Watch

DELAYS = Saying("zones.delays", "{figure} delays, ready to pre-empt next round.", "Z15")

_WATCHES = (
    Choice("reach", Text("Foes that I can hit")),
    Choice("foes", Text("Every foe")),
    Choice("chosen", Text("Only those I pick"), shows=("figures",)),
    Choice("nobody", Text("Nobody: let all pass")),
)


class Delay(Action):
    key = "delay"
    rule = "Z15"
    label = Text("Delay")
    hint = Text("to pre-empt")
    rare = False

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        if fight.state.stances[figure.id].delayed:
            return self.refusal(Text("A figure holds one delay at most."))
        return None

    def perform(self, attempt: Attempt) -> None:
        attempt.stance.delayed = True
        attempt.log(DELAYS(figure=attempt.figure))


def watch_prompt(fight: Fight, figure: Figure) -> Prompt:
    """Let the holder of a delay say whose actions it wants the chance to pre-empt."""
    stance = fight.state.stances[figure.id]

    def fields() -> list[Field]:
        others = []
        for other in fight.figures.values():
            if other is not figure and not other.hidden and takes_part(fight, other):
                others.append(other)
        watched = [other.id for other in others if other.id in stance.watched]
        return [
            ChoiceField("watch", Text("Ask me about"), stance.watch, lambda: _WATCHES),
            ChoicesField(
                "figures", Text("Figures"), watched, lambda: choices_of(others), conditional=True
            ),
        ]

    def resolve(draft: Draft, values: Values) -> None:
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
