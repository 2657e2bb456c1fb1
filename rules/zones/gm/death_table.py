"""The GM's form for the death table: its bands, their effects and their wording (Z27)."""

from collections.abc import Sequence
from typing import cast

from msgspec import structs

from rules.api import (
    GM,
    Choice,
    ChoiceField,
    Field,
    NumberField,
    Prompt,
    Refusal,
    Saying,
    Text,
    TextField,
    Values,
    changes,
)
from rules.zones.options import Band, Effect
from rules.zones.sheet import MAX_DEATH_DICE
from rules.zones.state import Draft, Fight

MAX_BANDS = 16
MAX_TOTAL = MAX_DEATH_DICE * 6
MAX_WORDING = 120
SPARE_ROWS = 2

EDITED = Saying("zones.death_table_edited", "The GM changes the death table.", "Z27")

_UNUSED = "unused"
_EFFECTS = {
    "graze": Text("A graze"),
    "staggered": Text("Staggered next round"),
    "wound": Text("A serious wound"),
    "maimed": Text("Maimed and out"),
    "dying": Text("Out and dying"),
    "dead": Text("Killed"),
    _UNUSED: Text("Leave this row out"),
}


def prompt(fight: Fight) -> Prompt:
    table = fight.options.death_table
    rows = range(1, min(len(table) + SPARE_ROWS, MAX_BANDS) + 1)

    def fields() -> list[Field]:
        all_fields = []
        for row in rows:
            all_fields += _row_fields(row, table)
        return all_fields

    def resolve(draft: Draft, values: Values) -> None:
        edited = _read_table(rows, values)
        if edited != table:
            fight.options = structs.replace(fight.options, death_table=edited)
            made = changes.between(fields(), prompt(fight).fields())
            # Players learn the GM's own wording only when it befalls someone.
            changes.log(draft, EDITED(), made, secret=made)

    return Prompt(
        "death_table",
        GM,
        Text("Edit the death table"),
        resolve,
        fields,
        notes=lambda: [Text("The rows must cover every total from 1 upwards, each total once.")],
        submit=Text("Save"),
        rule="Z27",
    )


def _row_fields(row: int, table: Sequence[Band]) -> list[Field]:
    """Build the fields of one row, counted from 1. The rows beyond the table are spare."""
    # A band ends where the next begins. The last has no end, which the form writes as 0.
    highest = table[row].lowest - 1 if row < len(table) else 0
    if row <= len(table):
        band = table[row - 1]
        lowest = band.lowest
        effect: str = band.effect
        wording = band.wording
        span = f"{lowest}–{highest}" if highest else f"{lowest}+"
        title = Text("{span}: {effect}", span=span, effect=wording or _EFFECTS[effect])
    else:
        lowest = 1
        effect = _UNUSED
        wording = ""
        title = Text("Further row {number}", number=row - len(table))
    effects = [Choice(value, label) for value, label in _EFFECTS.items()]
    fields: list[Field] = [
        NumberField(f"from_{row}", Text("From a total of"), lowest, 1, MAX_TOTAL),
        NumberField(f"to_{row}", Text("Up to (0: no end)"), highest, 0, MAX_TOTAL),
        ChoiceField(f"effect_{row}", Text("Effect"), effect, lambda: effects, style="menu"),
        TextField(f"wording_{row}", Text("Your wording"), wording, MAX_WORDING),
    ]
    for field in fields:
        field.section = title
    return fields


def _read_table(rows: range, values: Values) -> tuple[Band, ...]:
    """Read the bands from the form, and refuse gaps and overlaps (Z27)."""
    used = [row for row in rows if values.text(f"effect_{row}") != _UNUSED]
    bands = []
    expected = 1
    for row in sorted(used, key=lambda row: values.number(f"from_{row}")):
        lowest = values.number(f"from_{row}")
        # An end of 0 means that the row has none.
        highest = values.number(f"to_{row}") or MAX_TOTAL
        if highest < lowest:
            raise Refusal(Text("A row cannot end before it begins."), "Z27", f"to_{row}")
        if lowest < expected:
            twice = Text("A total of {total} is in two rows.", total=lowest)
            raise Refusal(twice, "Z27", f"from_{row}")
        if lowest > expected:
            raise _gap(expected, f"from_{row}")
        effect = cast(Effect, values.text(f"effect_{row}"))
        bands.append(Band(lowest, effect, values.text(f"wording_{row}")))
        expected = highest + 1
    if expected <= MAX_TOTAL:
        raise _gap(expected)
    return tuple(bands)


def _gap(total: int, field: str = "") -> Refusal:
    return Refusal(Text("No row covers a total of {total}.", total=total), "Z27", field)
