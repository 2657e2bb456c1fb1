"""The GM's form for harming and healing a figure by hand."""

from dataclasses import dataclass

from rules.engine.contract import AnyRuleSet
from rules.engine.entries import fields_of
from rules.engine.fields import Field, NumberField
from rules.figures import AnyFigure
from rules.typed import plain, whole_number


@dataclass(slots=True)
class HealthField(NumberField):
    """`7` sets the value, and `+5` or `-3` changes it. It never passes `full`."""

    full: int = 0

    def read(self, sent: object) -> int:
        if isinstance(sent, str) and plain(sent).startswith(("+", "-")):
            change = whole_number(sent)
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
    return fields
