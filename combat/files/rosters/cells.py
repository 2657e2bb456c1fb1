"""One cell: from what people type to what a form's field takes, and back."""

import re
from decimal import Decimal

from combat.files.rosters.columns import Column, spelling
from rules.basics.text import Refusal, Text
from rules.basics.typed import folded, plain, whole_number
from rules.engine.fields import ChoiceField, FlagField, NumberField, TextField
from rules.engine.views.voice import Voice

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
_LONGEST_WITH_REMARK = 300
# A bracket that the formula goes on after, as in "2 (1d6) + 3", is no remark.
_REMARK = re.compile(r"(?<=[\w%]) ?(?:\(.*\)|\[.*\])(?:[,;].*)?$|; .*|, [^\W\d].*")
_IN_BRACKETS = re.compile(r"\( ?[0-9]+ ?\)")
_UNKNOWN = {"n/a", "na", "n.a.", "k.a.", "?", "null", "none"}
_ERROR = re.compile(r"#[A-ZÄÖÜ/0]{2,12}[!?]?")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def is_blank(cell: str) -> bool:
    """Empty, or a dash that stands for nothing."""
    if cell[:1].isalnum():
        return False
    return not cell or bool(_DASHES_ONLY.fullmatch(plain(cell[:_LONGEST_CELL])))


def is_unknown(cell: str) -> bool:
    return cell.strip().lower() in _UNKNOWN


def is_error(cell: str) -> bool:
    """Such as `#REF!`, in any language."""
    return bool(_ERROR.fullmatch(cell))


def says_nothing(column: Column, cell: str) -> bool:
    """Where a number belongs, “N/A” is like an empty cell."""
    return takes_numbers(column) and is_unknown(cell)


def without_remark(cell: str) -> str:
    """`2 (shield)` is 2, `13 (3d8)` is 13, and `18, touch 12` is 18."""
    if len(cell) > _LONGEST_WITH_REMARK:
        return cell
    return _REMARK.sub("", plain(cell), count=1)


def has_remark(column: Column, cell: str) -> bool:
    return takes_numbers(column) and bool(_REMARK.search(plain(cell[:_LONGEST_WITH_REMARK])))


def as_typed(cell: str) -> str:
    """Without the apostrophes that `written` adds."""
    return _DISARMED.sub("", cell.rstrip("\0"))


def cleaned(text: str) -> str:
    """With spaces for what no form takes and no page can show."""
    return _UNPRINTABLE.sub(" ", text)


def number(cell: str) -> int | None:
    """Also as a spreadsheet formats it, `3,00` or `3E+00`, and as a count is written, `4x`."""
    typed = _TIMES.sub("", plain(cell[:_LONGEST_CELL]))
    if _SCIENTIFIC.fullmatch(typed):
        value = Decimal(typed.replace(",", "."))
        return int(value) if value == int(value) else None
    return whole_number(_NO_DECIMALS.sub("", typed))


def leading_number(cell: str) -> int | None:
    """`14 (hide)` is 14."""
    return number(without_remark(cell))


def read(column: Column, cell: str) -> object:
    field = column.field
    if len(cell) > _LONGEST_CELL:
        raise Refusal(Text("This cell is far too long."))
    if isinstance(field, TextField) and not field.notation:
        return field.read(as_typed(cell))
    bare = _AS_TEXT.sub("", plain(cell))
    if isinstance(field, NumberField):
        return field.read(leading_number(bare))
    if isinstance(field, FlagField):
        return _flag(bare)
    if isinstance(field, ChoiceField):
        if spelling(bare) not in column.choices:
            options = [choice.label for choice in field.offered()]
            raise Refusal(Text("Write one of: {options}.", options=options))
        return column.choices[spelling(bare)]
    bare = without_remark(bare)
    if _IN_BRACKETS.fullmatch(bare):
        raise Refusal(Text("A number in brackets may be meant as negative. Write it without them."))
    # Where dice can stand, so can a number as a spreadsheet formats it.
    whole = number(bare)
    return field.read(bare if whole is None else str(whole))


def worded(column: Column, value: object, voice: Voice) -> str:
    field = column.field
    if isinstance(value, bool):
        return voice(Text("yes") if value else Text("no"))
    if isinstance(field, ChoiceField):
        return next(voice(choice.label) for choice in field.offered() if choice.value == value)
    if takes_dice(column):
        return voice.notation(str(value))
    return str(value)


def written(column: Column, value: object, voice: Voice) -> str:
    """Text that a spreadsheet would take for a formula gets an apostrophe, which `read` drops."""
    text = worded(column, value, voice)
    return _TO_DISARM.sub("'", text) if isinstance(value, str) else text


def takes_numbers(column: Column) -> bool:
    return isinstance(column.field, NumberField) or takes_dice(column)


def takes_dice(column: Column) -> bool:
    return isinstance(column.field, TextField) and column.field.notation


def _flag(cell: str) -> bool:
    word = folded(cell).rstrip(".")
    if word in _YES or number(cell) == 1:
        return True
    if word in _NO or number(cell) == 0:
        return False
    raise Refusal(Text("Write yes or no."))
