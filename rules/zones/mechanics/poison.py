"""Poison goes past stamina, straight to the death dice (Z29, Z31)."""

from rules.engine.checks import Modifier
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.text import Saying, Text
from rules.zones.mechanics import checks, harm
from rules.zones.mechanics.weapons import Poison
from rules.zones.state import Draft, Due, Fight, Figure

RESISTS = Saying("zones.poison.resists", "{figure} shakes off the poison.", "Z29")
SICKENS = Saying("zones.poison.sickens", "The poison weakens {figure} for this fight.", "Z31")
TAKES_HOLD = Saying("zones.poison.takes_hold", "The poison takes hold of {figure}.", "Z29")
_SAVE = Saying("zones.term.save", "save")()


def expose(fight: Fight, figure: Figure, poison: Poison) -> None:
    if poison != "none":
        options = fight.options
        gained = options.deadly_poison_dice if poison == "deadly" else options.poison_dice
        fight.state.add_due(Due("poison", [figure.id], dice=gained))


def poison_check_prompt(fight: Fight, due: Due) -> Prompt:
    figure = fight.figures[due.figures[0]]
    modifiers = [Modifier(figure.sheet.save, _SAVE)]

    def resolve(draft: Draft, values: Values) -> None:
        result = checks.make(fight, figure, values.roll("roll"), modifiers)
        working = result.working(fight)
        if result.grade == "success":
            draft.log(RESISTS(figure=figure), working, uses=[figure])
        elif result.grade == "partial" and fight.options.partial_results:
            fight.state.stances[figure.id].sickened = True
            draft.log(SICKENS(figure=figure), working, uses=[figure])
        else:
            draft.log(TAKES_HOLD(figure=figure), working, uses=[figure])
            harm.injure(draft, figure, due.dice)

    return Prompt(
        "poison_check",
        figure.mover,
        Text("{figure} is poisoned: make a check", figure=figure),
        resolve,
        lambda: [checks.check_field()],
        figure=figure.id,
        notes=lambda: list(filter(None, [checks.odds(fight, figure, modifiers)])),
        rule="Z29",
        auto=figure.mover == GM,
    )
