"""The GM's verdict on something improvised, which can harm, heal or leave a condition."""

from collections.abc import Sequence

from rules.basics import amounts
from rules.basics.abilities import Ability
from rules.basics.figures import GM, AnyFigure
from rules.basics.text import Refusal, Text
from rules.engine.draft import AnyDraft
from rules.engine.fields import ChoicesField, Field, choices_of
from rules.engine.fight import AnyFight
from rules.engine.mechanics import conditions, harm
from rules.engine.mechanics.abilities import outcome
from rules.engine.mechanics.abilities.wording import condition_of
from rules.engine.values import Values

__all__ = ["GIVE_VERDICT", "apply_verdict", "read_verdict", "verdict_fields"]

GIVE_VERDICT = Text("Give the verdict")
_NOTHING = Ability(name="")


def verdict_fields(fight: AnyFight, targets: Sequence[str] = ()) -> list[Field]:
    """With these, a verdict on something improvised can change the fight at once."""
    figures = list(fight.figures.values())
    asked = [
        ChoicesField("figures", Text("Figures"), list(targets), lambda: choices_of(figures)),
        *outcome.fields(_NOTHING, fight.options.time_unit),
    ]
    for field in asked:
        field.section = Text("Harm, healing or a condition")
    return asked


def read_verdict(values: Values) -> Ability:
    """Call it before anything is rolled or logged, since it may refuse."""
    ruled = outcome.answered(_NOTHING, values)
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
            draft.change_health(target, change, working, by=by)
    if ruled.text:
        for target in targets:
            conditions.inflict(draft, target, condition_of(ruled))
