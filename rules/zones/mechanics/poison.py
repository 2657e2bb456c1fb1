"""Poison: a check, and damage unless it is a full success (Z29, Z31)."""

from rules.api import GM, Field, Modifier, Prompt, RollField, Saying, Text, Values, dice
from rules.zones.mechanics import checks, harm
from rules.zones.mechanics.weapons import Poison
from rules.zones.state import Draft, Due, Fight, Figure

RESISTS = Saying("zones.poison.resists", "{figure} shakes off the poison.", "Z29")
SICKENS = Saying("zones.poison.sickens", "The poison weakens {figure} for this fight.", "Z31")
TAKES_HOLD = Saying("zones.poison.takes_hold", "The poison takes hold of {figure}.", "Z29")
HARMS = Saying("zones.poison.harms", "{figure} takes {damage} damage from the poison.", "Z29")
DAMAGE_ROLL = Saying("zones.poison.working", "Damage {formula}: {roll}")
SAVE = Saying("zones.term.save", "save")()


def expose(fight: Fight, figure: Figure, poison: Poison) -> None:
    """Queue the figure's check against the poison, if there is any."""
    if poison == "none":
        return
    options = fight.options
    count = options.deadly_poison_dice if poison == "deadly" else options.poison_dice
    fight.state.add_due(Due("poison", [figure.id], dice=count))


def poison_check_prompt(fight: Fight, due: Due) -> Prompt:
    figure = fight.figures[due.figures[0]]
    modifiers = [Modifier(figure.sheet.save, SAVE)]
    formula = dice.parse(f"{due.dice}d6")

    def fields() -> list[Field]:
        damage = RollField("damage", Text("Damage"), formula=formula, section=harm.IF_NEEDED)
        return [checks.check_field(), damage]

    def notes() -> list[Text]:
        odds = checks.odds(fight, figure, modifiers)
        return [odds] if odds else []

    def resolve(draft: Draft, values: Values) -> None:
        result = checks.make(draft, figure, values.roll("roll"), modifiers)
        working = result.working(fight)
        if result.grade == "success":
            draft.log(RESISTS(figure=figure), working, uses=[figure])
        # Without this option, a partial success is as bad as a failure (Z29, Z31).
        elif result.grade == "partial" and fight.options.partial_results:
            fight.state.stances[figure.id].sickened = True
            draft.log(SICKENS(figure=figure), working, uses=[figure])
        else:
            draft.log(TAKES_HOLD(figure=figure), working, uses=[figure])
            roll = values.roll("damage")
            line = HARMS(figure=figure, damage=roll.total)
            draft.log(line, DAMAGE_ROLL(formula=formula, roll=roll))
            draft.count_hit(None, figure)
            harm.deal_damage(draft, figure, roll.total)

    return Prompt(
        "poison_check",
        figure.mover,
        Text("{figure} is poisoned: make a check", figure=figure),
        resolve,
        fields,
        figure=figure.id,
        notes=notes,
        submit=Text("Resist the poison"),
        rule="Z29",
        auto=figure.mover == GM,
        certain=lambda: checks.is_certain(fight, figure, modifiers),
    )
