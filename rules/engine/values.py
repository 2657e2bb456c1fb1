"""An answer's values, checked against the fields of its prompt."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

from msgspec import structs

from rules.basics.names import AppName, Sources
from rules.basics.text import Refusal, Text
from rules.dice import Formula, Roll
from rules.engine.fields import Field, RollField, TextField

Roller = Callable[[Formula], Roll]


class Values:
    """Everything sent is checked up front; what was left out takes its default.

    Dice that nobody typed are rolled on first use, so a roll that the rule never needs is never
    made.
    """

    __slots__ = ("_fields", "_kept", "_roller", "_secret", "_sent", "_values")

    def __init__(
        self, fields: Sequence[Field], sent: Mapping[str, object], roller: Roller | None = None
    ) -> None:
        self._fields = {field.name: field for field in fields}
        self._kept: set[str] = set()
        self._roller = roller
        self._secret = False
        self._sent = sent
        self._values: dict[str, Any] = {}
        for name, value in sent.items():
            if name not in self._fields:
                raise Refusal(Text("This form has no field {name}.", name=ascii(name[:40])))
            if value is not None:
                self._values[name] = _read(self._fields[name], value)

    def __getitem__(self, name: str) -> Any:
        value = self._values.get(name)
        return self._fields[name].default if value is None else value

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def names(self) -> list[str]:
        return list(self._fields)

    def typed(self, name: str) -> bool:
        """Whether the answer holds this value, as opposed to leaving it to the default."""
        return self._values.get(name) is not None

    def as_sent(self, name: str) -> object:
        """The value before its field has read it, or None."""
        return self._sent.get(name)

    def suggest(self, name: str, value: object) -> None:
        """Take this in place of the default, unless the answer has a value of its own."""
        if not self.typed(name):
            self._values[name] = _read(self._fields[name], value)

    def is_edited(self, name: str) -> bool:
        """Whether the answer differs from the form. Call `keep_app_names` first."""
        if not self.typed(name) or name in self._kept:
            return False
        return self[name] != self._fields[name].default or self._app_name(name) is not None

    def keep_app_names(self, say: Callable[[object], str]) -> None:
        """Take a name of the app's for its default, if it has come back as the form worded it."""
        for name, value in self._values.items():
            shown = self._app_name(name)
            if shown and value == say(shown):
                self._values[name] = self._fields[name].default
                self._kept.add(name)

    def unedited(self, app_names: Sources) -> Sources:
        """Those that are still the app's own after this answer."""
        return tuple(one for one in app_names if not self.is_edited(one.attribute))

    def _app_name(self, name: str) -> AppName | None:
        field = self._fields[name]
        shown = field.shown if isinstance(field, TextField) else None
        return shown if isinstance(shown, AppName) else None

    def roll(self, name: str) -> Roll:
        if not self.typed(name):
            assert self._roller, "only a prompt's answer can roll dice"
            self._values[name] = self._roller(cast(RollField, self._fields[name]).formula)
        roll: Roll = self._values[name]
        return structs.replace(roll, secret=True) if self._secret else roll

    def keep_rolls_secret(self) -> None:
        self._secret = True

    def number(self, name: str) -> int:
        return int(self[name])

    def flag(self, name: str) -> bool:
        return bool(self[name])

    def text(self, name: str) -> str:
        """The value of a text or choice field."""
        return str(self[name])

    def picks(self, name: str) -> list[str]:
        """The value of a choices or order field."""
        return list(self[name])


def _read(field: Field, sent: object) -> object:
    try:
        return field.read(sent)
    except Refusal as refusal:
        reason = Text("{field}: {reason}", field=field.label, reason=refusal.reason)
        raise Refusal(reason, refusal.rule, field.name) from None
