"""How a fight ends in every rule set: a winner, a stalemate, or only hidden foes left.

A rule set says which figures can still fight, and when to look. What follows from that is here.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rules.basics.figures import GM, AnyFigure
from rules.basics.text import Saying, Text
from rules.engine.draft import AnyDraft
from rules.engine.fields import Choice, ChoiceField, Field, Style
from rules.engine.fight import AnyFight
from rules.engine.prompts import Prompt
from rules.engine.values import Values

__all__ = [
    "Ruling",
    "ask_the_gm",
    "finish",
    "hidden_foes",
    "hidden_foes_prompt",
    "is_contested",
    "reveal_all",
    "stalemate_prompt",
    "winner_among",
]

TIME_PASSES = Saying("fight.time_passes", "Time passes.", "T9")
_WHAT_NOW = Text("What now?")


class Ruling(NamedTuple):
    """One way in which the GM can answer. Without an `effect`, the fight just goes on.

    A label that is no imperative needs a `deed` for the form's button.
    """

    label: Text
    effect: Callable[[AnyDraft], None] | None = None
    deed: Text | None = None


def is_contested(fighting: Sequence[AnyFigure]) -> bool:
    """Whether these figures belong to more than one side."""
    return len({figure.side for figure in fighting}) > 1


def hidden_foes(fighting: Sequence[AnyFigure]) -> list[AnyFigure]:
    """The hidden figures that alone keep the fight from being over, if there are such."""
    sides_in_sight = {figure.side for figure in fighting if not figure.hidden}
    if len(sides_in_sight) > 1 or not is_contested(fighting):
        return []
    return [figure for figure in fighting if figure.side not in sides_in_sight]


def finish(draft: AnyDraft, survivors: Sequence[AnyFigure]) -> None:
    draft.finish(winner_among(draft.fight, survivors))


def winner_among(fight: AnyFight, survivors: Sequence[AnyFigure]) -> str | None:
    """The survivors win if they are of one side."""
    if survivors and not is_contested(survivors):
        side = survivors[0].side
        # The log names the winner, so a side that players have never seen cannot be one.
        if any(one.side == side and not one.secret for one in fight.figures.values()):
            return side
    return None


def reveal_all(figures: Sequence[AnyFigure]) -> Callable[[AnyDraft], None]:
    """The effect of a ruling that brings hidden figures into the fight."""

    def reveal(draft: AnyDraft) -> None:
        for figure in figures:
            draft.reveal(figure)

    return reveal


def hidden_foes_prompt(
    title: Text, rule: str, rulings: Mapping[str, Ruling], label: object = _WHAT_NOW
) -> Prompt:
    return ask_the_gm("hidden_foes", title, rule, rulings, label)


def stalemate_prompt(
    fight: AnyFight, kind: str, title: Text, rule: str, restart: Callable[[], None]
) -> Prompt:
    """Offer a draw. `restart` resets the rule set's count, so that the offer is not repeated."""

    def call_a_draw(draft: AnyDraft) -> None:
        restart()
        draft.finish(None)

    rulings = {
        "draw": Ruling(Text("Call it a draw"), call_a_draw),
        "go_on": Ruling(Text("Fight on"), lambda draft: restart()),
    }
    if fight.challengers():
        # Reserves that have yet to arrive may well decide it.
        rulings = dict(reversed(rulings.items()))
    return ask_the_gm(kind, title, rule, rulings)


def standstill_prompt(fight: AnyFight) -> Prompt:
    """With everyone stopped, the GM moves time on (T9)."""

    def go_on(draft: AnyDraft) -> None:
        fight.is_at_standstill = False
        draft.log(TIME_PASSES())
        # So that the question comes again after one more round, and not after two.
        draft.has_ticked = True

    def call_a_draw(draft: AnyDraft) -> None:
        fight.is_at_standstill = False
        draft.finish(None)

    rulings = {
        "go_on": Ruling(Text("Let time pass"), go_on),
        "draw": Ruling(Text("Call it a draw"), call_a_draw),
    }
    title = Text("Nobody could act in the last {unit}", unit=fight.options.time_unit)
    prompt = ask_the_gm("standstill", title, "T9", rulings, style="buttons")
    prompt.about = str(fight.clock)
    return prompt


def ask_the_gm(
    kind: str,
    title: Text,
    rule: str,
    rulings: Mapping[str, Ruling],
    label: object = _WHAT_NOW,
    *,
    style: Style = "chips",
) -> Prompt:
    """The first ruling is the default."""

    def fields() -> list[Field]:
        choices = []
        for value, ruling in rulings.items():
            choices.append(Choice(value, ruling.label, deed=ruling.deed or ruling.label))
        return [ChoiceField("answer", label, choices[0].value, lambda: choices, style=style)]

    def resolve(draft: AnyDraft, values: Values) -> None:
        ruling = rulings[values.text("answer")]
        if ruling.effect:
            ruling.effect(draft)

    return Prompt(kind, GM, title, resolve, fields, rule=rule)
