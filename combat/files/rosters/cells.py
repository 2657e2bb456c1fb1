"""One cell: from what people type to what a form's field takes, and back."""

import re
from decimal import Decimal

from combat.files.rosters.columns import Column, spelling
from rules.engine.fields import ChoiceField, FlagField, NumberField, TextField
from rules.engine.voice import Voice
from rules.text import Refusal, Text
from rules.typed import folded, plain, whole_number

_YES = {"yes", "y", "ja", "j", "true", "wahr", "x", "on", "an", "✓", "✔", "☑", "✅"}
_NO = {"no", "n", "nein", "false", "falsch", "off", "aus", "☐"}
_DASHES_ONLY = re.compile(r":?-*:?")
_NO_DECIMALS = re.compile(r"[.,](?:00?|0{4,}|-)$")
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]{1,15})?[eE]\+0?[0-9]")
_TIMES = re.compile(r"^[x×] ?| ?[x×]$", re.IGNORECASE)
_AS_TEXT = re.compile(r"""^(?:'|="(?=.*"$))|(?<=.)"$""")

# A spreadsheet that expects another separator starts new cells in the middle of ours.
_CELL_START = r"(?:^|(?<=[,;\t\n]))"
_FORMULA_AHEAD = r"""(?=['"]*[-=+@＝＋－＠])"""
_TO_DISARM = re.compile(_CELL_START + _FORMULA_AHEAD)
_DISARMED = re.compile(f"{_CELL_START}'{_FORMULA_AHEAD}")
_LONGEST_CELL = 10_000


def is_blank(cell: str) -> bool:
    """Empty, or a dash that stands for nothing."""
    return not cell or bool(_DASHES_ONLY.fullmatch(plain(cell[:_LONGEST_CELL])))


def number(cell: str) -> int | None:
    """Also as a spreadsheet formats it, `3,00` or `3E+00`, and as a count is written, `4x`."""
    typed = _TIMES.sub("", plain(cell[:_LONGEST_CELL]))
    if _SCIENTIFIC.fullmatch(typed):
        value = Decimal(typed.replace(",", "."))
        return int(value) if value == int(value) else None
    return whole_number(_NO_DECIMALS.sub("", typed))


def read(column: Column, cell: str) -> object:
    field = column.field
    if len(cell) > _LONGEST_CELL:
        raise Refusal(Text("This cell is far too long."))
    if isinstance(field, TextField) and not field.notation:
        return field.read(_DISARMED.sub("", cell.rstrip("\0")))
    bare = _AS_TEXT.sub("", plain(cell))
    if isinstance(field, NumberField):
        return field.read(number(bare))
    if isinstance(field, FlagField):
        return _flag(bare)
    if isinstance(field, ChoiceField):
        if spelling(bare) not in column.choices:
            options = [choice.label for choice in field.offered()]
            raise Refusal(Text("Write one of: {options}.", options=options))
        return column.choices[spelling(bare)]
    return field.read(bare)


def worded(column: Column, value: object, voice: Voice) -> str:
    field = column.field
    if isinstance(value, bool):
        return voice(Text("yes") if value else Text("no"))
    if isinstance(field, ChoiceField):
        return next(voice(choice.label) for choice in field.offered() if choice.value == value)
    if isinstance(field, TextField) and field.notation:
        return voice.notation(str(value))
    return str(value)


def written(column: Column, value: object, voice: Voice) -> str:
    """Text that a spreadsheet would take for a formula gets an apostrophe, which `read` drops."""
    text = worded(column, value, voice)
    return _TO_DISARM.sub("'", text) if isinstance(value, str) else text


def _flag(cell: str) -> bool:
    word = folded(cell).rstrip(".")
    if word in _YES or number(cell) == 1:
        return True
    if word in _NO or number(cell) == 0:
        return False
    raise Refusal(Text("Write yes or no."))
