"""Harm to a figure that keeps a condition up brings a reminder, or in `5e` a save (I7, I13)."""

from collections.abc import Iterator

from rules.api import GM, PUBLIC, Prompt, Saying, Text, ending
from rules.initiative.state import Draft, Fight, Figure, OpenSave

MAX_UNANSWERED = 10

REMINDER = Saying(
    "initiative.concentration",
    "Concentration: {figure} is harmed. At stake: {conditions}.",
    "I7",
)
KEEPS = Saying("initiative.keeps_up", "{figure} keeps up the concentration.", "I7")
LOSES = Saying("initiative.lets_go", "{figure} loses concentration.", "I7")


def note_harm(draft: Draft, figure: Figure, amount: int) -> None:
    fight = draft.fight
    if fight.phase != "running" or not fight.kept_up_by(figure):
        return
    if fight.options.is_fifth:
        dc = min(max(10, amount // 2), 30)
        fight.state.saves.append(OpenSave(draft.new_id(), figure.id, "concentration", "con", dc))
        return
    unanswered = fight.state.harm_while_keeping.setdefault(figure.id, [])
    if len(unanswered) < MAX_UNANSWERED:
        unanswered.append(amount)
    known = fight.kept_up_by(figure, PUBLIC)
    named = known or fight.kept_up_by(figure)
    draft.log(REMINDER(figure=figure, conditions=named), gm_only=not is_open(fight, figure))


def is_open(fight: Fight, figure: Figure) -> bool:
    """Players who do not see a figure's hit points may not know that it was harmed at all."""
    return fight.knows(PUBLIC, figure) and bool(fight.kept_up_by(figure, PUBLIC))


def lose(draft: Draft, figure: Figure) -> None:
    draft.log(LOSES(figure=figure), gm_only=not draft.fight.kept_up_by(figure, PUBLIC))
    end(draft, figure)


def end(draft: Draft, figure: Figure) -> None:
    for other in draft.fight.figures.values():
        draft.end_conditions(other, lambda condition: condition.kept_by == figure.id)


def forget_obsolete(fight: Fight) -> None:
    for figure in fight.named(fight.state.harm_while_keeping):
        if not fight.kept_up_by(figure):
            del fight.state.harm_while_keeping[figure.id]


def prompts(fight: Fight) -> Iterator[Prompt]:
    for figure in fight.named(fight.state.harm_while_keeping):
        # The engine ends a fallen figure's conditions after the rules have settled.
        if fight.kept_up_by(figure):
            yield _prompt(fight, figure)


def _prompt(fight: Fight, figure: Figure) -> Prompt:
    amounts = fight.state.harm_while_keeping[figure.id]
    known = fight.kept_up_by(figure, PUBLIC)

    def keep(draft: Draft) -> None:
        del fight.state.harm_while_keeping[figure.id]
        draft.log(KEEPS(figure=figure), gm_only=not is_open(fight, figure))

    def fail(draft: Draft) -> None:
        del fight.state.harm_while_keeping[figure.id]
        lose(draft, figure)

    rulings = {
        "keep": ending.Ruling(Text("It holds"), keep),
        "lose": ending.Ruling(Text("It breaks"), fail),
    }
    named = known or fight.kept_up_by(figure)
    title = Text("Does the concentration of {figure} hold?", figure=figure)
    prompt = ending.ask_the_gm("concentration", title, "I7", rulings, style="buttons")
    # A player is not asked about a condition that they do not know of.
    prompt.seat = figure.mover if known else GM
    prompt.figure = figure.id
    prompt.unseen = prompt.seat == GM and not is_open(fight, figure)
    prompt.basis = list(amounts)
    prompt.notes = lambda: [
        Text("At stake: {conditions}. Damage taken: {amounts}.", conditions=named, amounts=amounts)
    ]
    return prompt
