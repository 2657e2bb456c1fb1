"""A figure's health outside the rules: set by the GM, or fitted to an edited sheet."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import structs

from rules.basics.figures import AnyFigure
from rules.basics.typed import plain, whole_number
from rules.engine.contract import AnyRuleSet
from rules.engine.editable import fields_of
from rules.engine.fields import Field, NumberField, with_app_names


def signed_change(sent: object) -> int | None:
    if isinstance(sent, str) and plain(sent).startswith(("+", "-")):
        return whole_number(sent)
    return None


@dataclass(slots=True)
class HealthField(NumberField):
    """`7` sets the value, and `+5` or `-3` changes it. It never passes `full`."""

    full: int = 0

    def read(self, sent: object) -> int:
        change = signed_change(sent)
        if change is not None:
            return min(max(self.default + change, self.minimum), self.full)
        return min(NumberField.read(self, sent), self.full)


def health_fields(rules: AnyRuleSet, figure: AnyFigure) -> list[Field]:
    fresh = rules.fresh_health(figure.sheet)
    fields = []
    for field in fields_of(figure.health):
        if isinstance(field, NumberField):
            # What starts at 0, such as wounds, counts up, and only its field limits it.
            full = getattr(fresh, field.name) or field.maximum
            field = HealthField(
                field.name,
                field.label,
                field.default,
                field.minimum,
                field.maximum,
                # Older fights may hold more, which an untouched form must not take away.
                full=max(full, field.default),
                help=field.help,
                rule=field.rule,
                section=field.section,
            )
        fields.append(field)
    return with_app_names(fields, figure.app_names)


def refit_harm(
    rules: AnyRuleSet, health: Any, excess: Mapping[str, int], old_sheet: Any, new_sheet: Any
) -> tuple[Any, dict[str, int]]:
    """Health under another sheet, and the harm that it has no room for.

    At 2 of 12, a maximum that is mistyped as 1 shows 1 of 1. Its excess of 10 is remembered, so
    that correcting it to 13 gives 3 of 13.
    """
    excess = dict(excess)
    if old_sheet == new_sheet:
        return health, excess
    fitted = rules.refitted(health, old_sheet, new_sheet)
    old_full, new_full = rules.fresh_health(old_sheet), rules.fresh_health(new_sheet)
    for name in health.__struct_fields__:
        value = getattr(health, name)
        if not isinstance(value, int) or getattr(old_full, name) == getattr(new_full, name):
            continue
        harm = getattr(old_full, name) - value + excess.pop(name, 0)
        left = getattr(new_full, name) - harm
        if value > 0 and left < getattr(fitted, name):
            fitted = structs.replace(fitted, **{name: min(getattr(fitted, name), max(1, left))})
            if left < 1:
                excess[name] = getattr(fitted, name) - left
    return fitted, excess


def excess_after(figure: AnyFigure, health: Any) -> dict[str, int]:
    """The figure's excess harm once it has this health. Only healing a value clears that one's."""
    excess = {}
    for name, harm in figure.excess_harm.items():
        if getattr(health, name, 0) <= getattr(figure.health, name, 0):
            excess[name] = harm
    return excess
