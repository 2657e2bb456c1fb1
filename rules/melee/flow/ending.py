"""When the fight is over (M31)."""

from rules.engine.fields import Choice, ChoiceField
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.melee.mechanics.fighters import active, is_standing
from rules.melee.state import Fighter, Melee, MeleeDraft
from rules.text import Text


def is_contested(fight: Melee) -> bool:
    return len({one.side for one in active(fight)}) > 1


def lurking_foes(fight: Melee) -> list[Fighter]:
    """The hidden figures that could still make a fight of it."""
    standing = [one for one in fight.figures.values() if is_standing(fight, one)]
    if len({one.side for one in standing}) < 2:
        return []
    in_sight = {one.side for one in standing if not one.hidden}
    return [one for one in standing if one.side not in in_sight]


def finish(draft: MeleeDraft) -> None:
    """A side that players do not know of cannot be named the winner."""
    fight = draft.fight
    known = [one for one in fight.figures.values() if is_standing(fight, one) and not one.secret]
    sides = {one.side for one in active(fight) or known}
    draft.finish(sides.pop() if len(sides) == 1 else None)


def ambush_prompt(fight: Melee) -> Prompt:
    hidden = lurking_foes(fight)
    answers = [Choice("join", Text("They join the fight")), Choice("end", Text("End the fight"))]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        if values.text("answer") == "end":
            finish(draft)
            return
        for one in hidden:
            draft.reveal(one)

    return Prompt(
        "hidden_foes",
        GM,
        Text("Only hidden foes are left"),
        resolve,
        lambda: [ChoiceField("answer", hidden, "join", lambda: answers)],
        about=str(fight.clock),
        rule="M31",
        basis=[one.id for one in hidden],
    )


def overtime_prompt(fight: Melee) -> Prompt:
    answers = [Choice("draw", Text("Call it a draw")), Choice("go_on", Text("Fight on"))]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        fight.state.overtime = False
        if values.text("answer") == "draw":
            draft.finish(None)

    return Prompt(
        "overtime",
        GM,
        Text("No decision after {seconds} seconds", seconds=fight.clock - 1),
        resolve,
        lambda: [ChoiceField("answer", Text("What now"), "draw", lambda: answers)],
        about=str(fight.clock),
        rule="M31",
    )
