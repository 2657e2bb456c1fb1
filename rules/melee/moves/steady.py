"""Fields that show how things stand now, under the token that their prompt opened with.

Engagements roll side by side (M8), so a neighbour's dice can close an option of a form that is
open. The form has to say so, but a blow that is being typed into it must not be turned away.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.api import Choice, ChoiceField, ChoicesField, Field, OptionsField, Refusal, Text


@dataclass(slots=True, kw_only=True)
class _SteadyChoice(ChoiceField):
    opened: Field

    def terms(self) -> object:
        return self.opened.terms()


@dataclass(slots=True, kw_only=True)
class _SteadyChoices(ChoicesField):
    opened: Field

    def terms(self) -> object:
        return self.opened.terms()


def updated(opened: Sequence[Field], present: Sequence[Field]) -> list[Field]:
    """The fields that the form `opened` with, each with its `present` options and default."""
    present_by_name = {field.name: field for field in present}
    fields = []
    for field in opened:
        # A field that is gone belongs to a manoeuvre that is closed, so nobody gets to see it.
        now = present_by_name.get(field.name)
        if isinstance(field, OptionsField) and isinstance(now, OptionsField):
            fields.append(_steady(field, now))
        else:
            fields.append(field)
    return fields


def _steady(opened: OptionsField, present: OptionsField) -> Field:
    def choices() -> list[Choice]:
        present_by_value = {choice.value: choice for choice in present.listed()}
        return [present_by_value.get(choice.value) or _gone(choice) for choice in opened.listed()]

    field_type = _SteadyChoices if isinstance(present, ChoicesField) else _SteadyChoice
    return field_type(
        present.name,
        present.label,
        present.default,
        choices,
        explain=present.explain,
        conditional=present.conditional,
        opened=opened,
    )


def _gone(choice: Choice) -> Choice:
    """Close the option of a fighter who has fallen or fled since the form opened."""
    reason = Text("{figure} has just left the fight.", figure=choice.label)
    return replace(choice, closed=Refusal(reason, "M8"))
