"""Prompts that put a condition on a figure or lift it. `Draft` counts them down."""

from collections.abc import Iterator

from msgspec import structs

from rules.engine.contract import AnyRuleSet
from rules.engine.draft import CONDITION_ENDS, AnyDraft
from rules.engine.fields import (
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    FlagField,
    NumberField,
    TextField,
)
from rules.engine.fight import AnyFight
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM, AnyFigure, Condition
from rules.text import Saying, Text

MAX_CONDITIONS = 12
MAX_DURATION = 999

BEGINS = Saying("condition.begins", "{figure} is now {condition}.")

_CLOCK = "clock"


def prompts(rules: AnyRuleSet, fight: AnyFight, figure: AnyFigure) -> Iterator[Prompt]:
    if len(figure.conditions) < MAX_CONDITIONS:
        yield _add(rules, fight, figure)
    if figure.conditions:
        yield _lift(figure)


def untie_from_absent(rules: AnyRuleSet, fight: AnyFight) -> None:
    """A condition that waits for a turn that will never come counts down with the clock."""
    for figure in fight.figures.values():
        if not figure.conditions:
            continue
        conditions = []
        for condition in figure.conditions:
            if condition.turn_of and not rules.gets_turns(fight, fight.figures[condition.turn_of]):
                condition = structs.replace(condition, turn_of=None)
            conditions.append(condition)
        figure.conditions = tuple(conditions)


def _add(rules: AnyRuleSet, fight: AnyFight, figure: AnyFigure) -> Prompt:
    def counters() -> list[Choice]:
        turns = (
            Choice(one.id, Text("Turns of {figure}", figure=one))
            for one in fight.figures.values()
            if one is figure or fight.stands_out(one)
        )
        return [Choice(_CLOCK, rules.clock_unit), *turns]

    def fields() -> list[Field]:
        lasting = Text(
            "0 lasts until you lift it. The present second or round counts as the first."
        )
        return [
            TextField("text", Text("What it is"), blank=False),
            NumberField("duration", Text("Duration"), 0, 0, MAX_DURATION, help=lasting),
            ChoiceField("counted_in", Text("Counted in"), _CLOCK, counters, style="menu"),
            FlagField("secret", Text("Only the GM sees it")),
        ]

    def resolve(draft: AnyDraft, values: Values) -> None:
        counter = values.text("counted_in")
        condition = Condition(
            values.text("text") or draft.name(Text("marked")),
            values.number("duration") or None,
            None if counter == _CLOCK else counter,
            values.flag("secret"),
        )
        figure.conditions += (condition,)
        draft.log(BEGINS(figure=figure, condition=condition.text), gm_only=condition.secret)

    title = Text("Put a condition on {figure}", figure=figure)
    return Prompt("add_condition", GM, title, resolve, fields, figure=figure.id, place="sheet")


def _lift(figure: AnyFigure) -> Prompt:
    def fields() -> list[Field]:
        choices = [Choice(str(index), one.text) for index, one in enumerate(figure.conditions)]
        return [ChoicesField("conditions", Text("Conditions"), ["0"], lambda: choices, minimum=1)]

    def resolve(draft: AnyDraft, values: Values) -> None:
        lifted = {int(index) for index in values.picks("conditions")}
        for index in sorted(lifted):
            condition = figure.conditions[index]
            ended = CONDITION_ENDS(figure=figure, condition=condition.text)
            draft.log(ended, gm_only=condition.secret)
        figure.conditions = tuple(
            one for index, one in enumerate(figure.conditions) if index not in lifted
        )

    return Prompt(
        "lift_condition",
        GM,
        Text("Lift a condition from {figure}", figure=figure),
        resolve,
        fields,
        figure=figure.id,
        place="sheet",
        basis=[one.text for one in figure.conditions],
    )
