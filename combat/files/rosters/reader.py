"""From a file's rows to figures. A row is read whole, or skipped with its reason."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from combat.files.rosters import cells, columns, layout
from combat.files.rosters.grid import Row
from combat.files.rosters.layout import Layout
from rules.engine import figure_form
from rules.engine.abilities import form as ability_form
from rules.engine.contract import AnyRuleSet
from rules.engine.fields import TextField
from rules.engine.values import Values
from rules.engine.voice import Voice
from rules.figures import Blueprint
from rules.text import Refusal, Text
from rules.typed import folded

ColumnKeys = Sequence[str | None]
"""For each column of a file, the key of what it holds. None leaves it unread."""

# In some German games TP are hit points, in others damage.
_AMBIGUOUS = {"tp": ("Hit points", "Health", "Damage", "Weapon damage")}
_DICE = re.compile(r"[dw] ?[0-9%]|[0-9][dw]\b", re.IGNORECASE)
_SUMS = {"total", "totals", "grandtotal", "sum", "summe", "gesamt", "gesamtsumme", "ergebnis"}
_QUOTED = 40
_REASONS_NAMED = 3


class Skipped(NamedTuple):
    row: int
    reason: Text


class Roster(NamedTuple):
    figures: list[Blueprint]
    skipped: list[Skipped]


def guessed_keys(found: Layout, rules: AnyRuleSet) -> list[str | None]:
    """By heading. One with two meanings is settled by its cells, if they leave only one."""
    keys = [columns.named(rules, heading) for heading in found.headings]
    for place, heading in enumerate(found.headings):
        meanings = _AMBIGUOUS.get(columns.spelling(heading))
        if keys[place] is None and meanings:
            holds_dice = any(_DICE.search(cell) for cell in found.column(place))
            free = {columns.named(rules, meaning) for meaning in meanings} - set(keys)
            fitting = [key for key in free if key and _takes_dice(rules, key) == holds_dice]
            if len(fitting) == 1:
                keys[place] = fitting[0]
    return keys


def remarks(found: Layout, keys: ColumnKeys, rules: AnyRuleSet) -> list[Text]:
    """What a person should check before trusting the result."""
    made = []
    for heading, key in zip(found.headings, keys, strict=True):
        if key and columns.spelling(heading) in _AMBIGUOUS:
            made.append(
                Text(
                    "“{heading}” can mean hit points or damage. It is read as: {meaning}.",
                    heading=heading,
                    meaning=columns.of(rules)[key].field.label,
                )
            )
    unread = [column_title(found, place) for place, key in enumerate(keys) if key is None]
    if unread:
        made.append(Text("Columns that are not read: {headings}.", headings=unread))
    return made


def column_title(found: Layout, place: int) -> str | Text:
    return found.headings[place] or Text("(no heading)")


def read(
    found: Layout,
    keys: ColumnKeys,
    rules: AnyRuleSet,
    voice: Voice,
    sides: tuple[str, str] = ("", ""),
) -> Roster:
    """At least one figure, or a `Refusal`. `sides` are for foes and heroes that name none."""
    known = columns.of(rules)
    if "name" not in keys or not any(key and known[key].on_sheet for key in keys):
        raise Refusal(
            Text(
                "A roster needs a column of names and at least one of values. Expected: headings"
                " such as {headings}.",
                headings=layout.expected_headings(rules),
            )
        )
    if not found.rows:
        raise Refusal(Text("There are headings, but no rows below them."))
    fields = [column.field for column in known.values()]
    fields.append(figure_form.seat_field((), None))
    foes_side, heroes_side = sides
    roster = Roster([], [])
    for row in found.rows:
        try:
            sent = _values(row, found, keys, rules)
            sent.setdefault("side", heroes_side if sent.get("player") else foes_side)
            values = Values(fields, sent)
            figure = figure_form.answered(rules, figure_form.BLANK, values, voice)
        except Refusal as refusal:
            reason = refusal.reason
            if row.sheet:
                reason = Text("On the sheet “{sheet}”. {reason}", sheet=row.sheet, reason=reason)
            roster.skipped.append(Skipped(row.number, reason))
        else:
            count = values.number("count")
            abilities = ability_form.from_lines(values.text(columns.ABILITIES.name))
            roster.figures.append(msgspec.structs.replace(figure, count=count, abilities=abilities))
    if not roster.figures:
        first = " ".join(voice(worded(one)) for one in roster.skipped[:_REASONS_NAMED])
        raise Refusal(Text("No row could be read. {reasons}", reasons=first))
    return roster._replace(figures=_with_sides_spelt_alike(roster.figures))


def worded(skipped: Skipped) -> Text:
    return Text("Row {row}: {reason}", row=skipped.row, reason=skipped.reason)


def _with_sides_spelt_alike(figures: Sequence[Blueprint]) -> list[Blueprint]:
    """Cult and “cult.” would fight each other. The most frequent spelling wins."""
    winners: dict[str, str] = {}
    corrected = {}
    for side, _ in Counter(figure.side for figure in figures).most_common():
        corrected[side] = winners.setdefault(folded(side).rstrip("."), side)
    return [msgspec.structs.replace(figure, side=corrected[figure.side]) for figure in figures]


def _takes_dice(rules: AnyRuleSet, key: str) -> bool:
    field = columns.of(rules)[key].field
    return isinstance(field, TextField) and field.notation


def _values(row: Row, found: Layout, keys: ColumnKeys, rules: AnyRuleSet) -> dict[str, object]:
    if row.fault:
        raise Refusal(row.fault)
    known = columns.of(rules)
    values: dict[str, object] = {}
    places: dict[str, int] = {}
    for place, (key, cell) in enumerate(zip(keys, row.cells, strict=False)):
        if key is None or cells.is_blank(cell):
            continue
        try:
            value = cells.read(known[key], cell)
        except Refusal as refusal:
            raise Refusal(
                Text(
                    "Column “{heading}” holds “{cell}”. {reason}",
                    heading=column_title(found, place),
                    cell=_shortened(cell),
                    reason=refusal.reason,
                )
            ) from None
        if values.setdefault(key, value) != value:
            raise Refusal(
                Text(
                    "The columns “{first}” and “{second}” differ, but both mean: {meaning}.",
                    first=column_title(found, places[key]),
                    second=column_title(found, place),
                    meaning=known[key].field.label,
                )
            )
        places[key] = place
    name = str(values.get("name", ""))
    if not name:
        raise Refusal(Text("It has no name."))
    if not any(known[key].on_sheet for key in values):
        raise Refusal(Text("“{name}” has no values.", name=name))
    if columns.spelling(name) in _SUMS and "side" not in values:
        raise Refusal(Text("“{name}” looks like a row of sums.", name=name))
    return values


def _shortened(cell: str) -> str:
    shown = "".join(one if one.isprintable() else " " for one in cell[:_QUOTED]).strip()
    return f"{shown}…" if len(cell) > _QUOTED else shown
