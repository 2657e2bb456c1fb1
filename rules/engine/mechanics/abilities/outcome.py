"""What an ability does to its targets, and the fields in which the GM describes that."""

from collections.abc import Sequence

from msgspec import structs

from rules.basics import amounts
from rules.basics.abilities import Ability
from rules.basics.figures import GM, AnyFigure
from rules.basics.text import Refusal, Text
from rules.engine.draft import AnyDraft
from rules.engine.editable import amount_field
from rules.engine.fields import ChoicesField, Field, TextField, choices_of
from rules.engine.fight import ANY_UNIT, AnyFight
from rules.engine.mechanics import conditions, harm
from rules.engine.mechanics.abilities.wording import condition_of
from rules.engine.values import Values

GIVE_VERDICT = Text("Give the verdict")
_NOTHING = Ability(name="")


def fields(shown: Ability, unit: Text = ANY_UNIT) -> list[Field]:
    health = amount_field("health", Text("Harm or healing"), shown.health, unsigned="-")
    health.help = Text("7 or -2d6 harms, and +5 heals. Armour does not count.")
    text = TextField("text", Text("Condition that it leaves"), shown.text)
    return [health, text, *conditions.modifier_fields(shown, unit)]


def answered(ability: Ability, values: Values) -> Ability:
    condition = conditions.read(values.text("text"), values)
    if condition.amount and not condition.text:
        raise Refusal(Text("Give the condition a name."), field="text")
    return structs.replace(
        ability,
        health=values.text("health"),
        text=condition.text,
        modifies=condition.modifies,
        amount=condition.amount,
        duration=condition.remaining or 0,
    )


def strike(
    draft: AnyDraft, user: AnyFigure | None, ability: Ability, target: AnyFigure, change: int
) -> None:
    """Give a target the whole of it. `change` is the roll of the ability's `health`."""
    if ability.health:
        harm.apply(draft, target, change, by=user)
    if ability.text:
        conditions.put_on(draft, target, condition_of(ability))


def verdict_fields(fight: AnyFight, targets: Sequence[str] = ()) -> list[Field]:
    """With these, a verdict on something improvised can change the fight at once."""
    figures = list(fight.figures.values())
    asked = [
        ChoicesField("figures", Text("Figures"), list(targets), lambda: choices_of(figures)),
        *fields(_NOTHING, fight.options.time_unit),
    ]
    for field in asked:
        field.section = Text("Harm, healing or a condition")
    return asked


def read_verdict(values: Values) -> Ability:
    """Call it before anything is rolled or logged, since it may refuse."""
    ruled = answered(_NOTHING, values)
    if not ruled.is_words_alone and not values.picks("figures"):
        raise Refusal(Text("Pick at least one figure."), field="figures")
    return ruled


def apply_verdict(
    draft: AnyDraft, ruled: Ability, values: Values, by: AnyFigure | None = None
) -> None:
    targets = draft.fight.named(values.picks("figures"))
    if ruled.health:
        roll = draft.roll_for(amounts.size(ruled.health), by=GM)
        change, working = harm.change_of(ruled.health, roll), harm.working_of(ruled.health, roll)
        for target in targets:
            harm.apply(draft, target, change, working, by=by)
    if ruled.text:
        for target in targets:
            conditions.put_on(draft, target, condition_of(ruled))
