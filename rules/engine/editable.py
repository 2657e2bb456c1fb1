"""Forms derived from annotated structs: a sheet, a figure's health, an encounter's options."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from typing import Any, TypeVar, get_type_hints

import msgspec
from msgspec import Struct

from rules import dice
from rules.basics import amounts
from rules.basics.text import Text
from rules.engine.fields import Choice, ChoiceField, Field, FlagField, NumberField, TextField
from rules.engine.values import Values

StructT = TypeVar("StructT", bound=Struct)

HIT_POINT_HEADERS = (
    "HP",
    "Hit points",
    "Health",
    "LeP",
    "LP",
    "LE",
    "Lebenspunkte",
    "Lebensenergie",
    "Lebenskraft",
    "Trefferpunkte",
)
"""What GMs' tables call it. `TP` is missing, since in some games that is damage."""


@dataclass(frozen=True, eq=False)
class Editable:
    """Put in `Annotated[...]`, it makes an attribute editable; its value's type picks the field.

    `headers` are further column names for it in a roster, and `synonyms` further words for its
    choices. `maximum` is a text's length. A `notation` is a dice formula. What is `private`
    on a foe's sheet stays the GM's, even where players see its values. A hero's form leaves out
    what is not `for_heroes`.
    """

    label: Text
    minimum: int = 0
    maximum: int = 99_999
    _: KW_ONLY
    help: Text | None = None
    rule: str = ""
    section: Text | None = None
    choices: Mapping[str, Text] = field(default_factory=dict)
    notation: bool = False
    multiline: bool = False
    private: bool = False
    for_heroes: bool = True
    check: Callable[[str], str] | None = None
    headers: tuple[str, ...] = ()
    synonyms: Mapping[str, str] = field(default_factory=dict)

    def as_field(self, name: str, value: Any) -> Field:
        made = self._bare_field(name, value)
        made.help, made.rule, made.section = self.help, self.rule, self.section
        return made

    def _bare_field(self, name: str, value: Any) -> Field:
        if self.choices:
            options = [Choice(key, label) for key, label in self.choices.items()]
            return ChoiceField(name, self.label, value, lambda: options)
        if isinstance(value, bool):
            return FlagField(name, self.label, value)
        if isinstance(value, int):
            return NumberField(name, self.label, value, self.minimum, self.maximum)
        if self.notation:
            return notation_field(name, self.label, value, self.check)
        return TextField(
            name, self.label, value, self.maximum, multiline=self.multiline, check=self.check
        )


def notation_field(
    name: str, label: Text, default: str, check: Callable[[str], str] | None = None
) -> TextField:
    """A text field for a dice formula, which is stored in English notation."""

    def as_notation(text: str) -> str:
        notation = dice.parse(text).notation
        return check(notation) if check else notation

    return TextField(name, label, default, dice.MAX_LENGTH, notation=True, check=as_notation)


def amount_field(name: str, label: Text, default: str = "", *, unsigned: str) -> TextField:
    """A text field for a signed amount. One that is typed without a sign gets `unsigned`."""
    return TextField(
        name,
        label,
        default,
        amounts.MAX_LENGTH,
        notation=True,
        suggestions=("-1", "+2", "-1d6", "+1d4"),
        check=lambda text: amounts.checked(text, unsigned),
    )


@cache
def editables_of(struct: type[Struct]) -> dict[str, Editable]:
    """The struct's editable attributes, by name."""
    entries = {}
    for name, hint in get_type_hints(struct, include_extras=True).items():
        for annotation in getattr(hint, "__metadata__", ()):
            if isinstance(annotation, Editable):
                entries[name] = annotation
    return entries


def fields_of(struct: Struct) -> list[Field]:
    """A field for each entry, with the struct's present values as defaults."""
    entries = editables_of(type(struct))
    return [entry.as_field(name, getattr(struct, name)) for name, entry in entries.items()]


def private_names(struct: type[Struct]) -> set[str]:
    return {name for name, entry in editables_of(struct).items() if entry.private}


def filled(struct: StructT, values: Values) -> StructT:
    """A copy with the answered entries. `__post_init__` may refuse how they combine."""
    answered = {name: values[name] for name in editables_of(type(struct))}
    return type(struct)(**msgspec.structs.asdict(struct) | answered)


def revised(struct: StructT, sent: Mapping[str, object]) -> StructT:
    """A copy with the entries in `sent`, checked like a form."""
    return filled(struct, Values(fields_of(struct), sent))
