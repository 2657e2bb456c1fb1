"""The GM's forms open with the present values, so one that comes back as it was does nothing."""

from collections.abc import Sequence

from rules.api import ChoicesField, Field, Values


def is_untouched(fields: Sequence[Field], values: Values) -> bool:
    """Whether every field has come back with its default. A bare button is never untouched."""
    for field in fields:
        if isinstance(field, ChoicesField):
            is_default = set(values.picks(field.name)) == set(field.default)
        else:
            is_default = values[field.name] == field.default
        if not is_default:
            return False
    return bool(fields)
