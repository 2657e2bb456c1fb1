"""Which of a figure's values a list shows: a few columns, and whatever else is out of the usual."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec

from rules.basics.figures import Blueprint
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.editable import fields_of
from rules.engine.extras import Edition
from rules.engine.fields import Field, with_app_names
from rules.engine.mechanics import roster

_USUAL_COLUMNS = 4


def columns(rules: AnyRuleSet, edition: Edition | None = None) -> Mapping[str, Text]:
    """Attributes of the sheet, with their headings."""
    labels = edition.labels if edition else {}
    return {name: labels.get(name, heading) for name, heading in _columns(rules).items()}


@cache
def _columns(rules: AnyRuleSet) -> Mapping[str, Text]:
    if rules.columns:
        return rules.columns
    blank = rules.sheet_type()
    numbers = []
    for name, editable in rules.sheet_editables.items():
        is_number = editable.notation or type(getattr(blank, name)) is int
        if is_number and not editable.section and not editable.private:
            numbers.append((name, editable.label))
    return dict(numbers[:_USUAL_COLUMNS])


def sheet_of(rules: AnyRuleSet, blueprint: Blueprint) -> Any:
    return msgspec.convert(blueprint.sheet, rules.sheet_type)


def telling_fields(rules: AnyRuleSet, sheet: Any) -> list[Field]:
    """The columns, then the game's other main numbers, then all that is not at its default."""
    blank = rules.sheet_type()
    fields = {field.name: field for field in fields_of(sheet)}
    telling = [fields.pop(name) for name in columns(rules)]
    for name, field in fields.items():
        is_main_number = field.type == "number" and field.default and not field.section
        if is_main_number or field.default != getattr(blank, name):
            telling.append(field)
    return telling


def is_worth_a_mark(rules: AnyRuleSet, name: str) -> bool:
    """Whether a list mentions it beside the columns. A number that all figures have is no news."""
    editable, usual = rules.sheet_editables[name], getattr(rules.sheet_type(), name)
    is_main_number = type(usual) is int and usual != 0 and not editable.section
    return not editable.private and not is_main_number


def main_health(rules: AnyRuleSet, blueprint: Blueprint) -> tuple[int, int] | None:
    """The first value of its health, and that of an unhurt figure. None if that is no number."""
    sheet, health = roster.sheet_and_health(rules, blueprint)
    fields = fields_of(health)
    if not fields:
        return None
    value, full = fields[0].default, getattr(rules.fresh_health(sheet), fields[0].name)
    return (value, full) if type(value) is int and type(full) is int else None


def wounds(rules: AnyRuleSet, blueprint: Blueprint) -> list[Field]:
    """The further values of its health, where they differ from those of an unhurt figure."""
    sheet, health = roster.sheet_and_health(rules, blueprint)
    fresh = rules.fresh_health(sheet)
    further = fields_of(health)[1:] if main_health(rules, blueprint) else fields_of(health)
    differing = [field for field in further if field.default != getattr(fresh, field.name)]
    return with_app_names(differing, blueprint.app_names)
