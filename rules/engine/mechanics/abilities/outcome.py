"""What an ability does to its targets, and the fields in which the GM describes that."""

from msgspec import structs

from rules.basics.abilities import Ability
from rules.basics.figures import AnyFigure
from rules.basics.text import Refusal, Text
from rules.engine.draft import AnyDraft
from rules.engine.editable import amount_field
from rules.engine.fields import Field, TextField
from rules.engine.fight import ANY_UNIT
from rules.engine.mechanics import conditions
from rules.engine.mechanics.abilities.wording import condition_of
from rules.engine.values import Values


def fields(shown: Ability, unit: Text = ANY_UNIT) -> list[Field]:
    health = amount_field("health", Text("Harm or healing"), shown.health, unsigned="-")
    health.help = Text("7 or 2d6 harms, and +5 heals. Armour does not count.")
    text = TextField("text", Text("Condition that it leaves"), shown.text)
    return [health, text, *conditions.effect_fields(shown, unit)]


def answered(ability: Ability, values: Values) -> Ability:
    condition = conditions.read(values.text("text"), values)
    does_something = condition.amount or condition.stops or condition.pins
    if (does_something or condition.ends_on != "time") and not condition.text:
        raise Refusal(Text("Give the condition a name."), field="text")
    return structs.replace(
        ability,
        health=values.text("health"),
        text=condition.text,
        modifies=condition.modifies,
        amount=condition.amount,
        stops=condition.stops,
        pins=condition.pins,
        duration=condition.remaining or 0,
        ends_on=condition.ends_on,
        harm_too=condition.harm_too,
        needs=values.number("needs"),
        check_name=conditions.check_name_in(values),
    )


def strike(
    draft: AnyDraft, user: AnyFigure | None, ability: Ability, target: AnyFigure, change: int
) -> None:
    """Give a target the whole of it. `change` is the roll of the ability's `health`."""
    if ability.health:
        draft.change_health(target, change, by=user)
    if ability.text:
        conditions.inflict(draft, target, condition_of(ability))
