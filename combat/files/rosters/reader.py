"""From a file's rows to figures. A row is read whole, or skipped with its reason."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from msgspec import structs

from combat.files.rosters import (
    cells,
    columns,
    conversions,
    d20,
    defaults,
    layout,
    meanings,
    stat_blocks,
    updates,
)
from combat.files.rosters.defaults import Reading
from combat.files.rosters.grid import Row
from combat.files.rosters.meanings import ColumnKeys
from combat.files.rosters.tables import Layout
from rules.basics.figures import Blueprint
from rules.basics.text import Refusal, Text
from rules.basics.typed import folded
from rules.engine.contract import AnyRuleSet
from rules.engine.fields import Field
from rules.engine.mechanics.abilities import form as ability_form
from rules.engine.tools import figure_form
from rules.engine.values import Values
from rules.engine.views.voice import Voice

_SUMS = {"total", "totals", "grandtotal", "sum", "summe", "gesamt", "gesamtsumme", "ergebnis"}
_QUOTED = 40
_REASONS_NAMED = 3


class Skipped(NamedTuple):
    row: int
    reason: Text


class Roster(NamedTuple):
    readings: list[Reading]
    skipped: list[Skipped]

    @property
    def figures(self) -> list[Blueprint]:
        return [reading.figure for reading in self.readings]


def read(found: Layout, keys: ColumnKeys, rules: AnyRuleSet, voice: Voice) -> Roster:
    """At least one figure, or a `Refusal`, unless the file has encounters."""
    roster = Roster([], [])
    if found.encounters and not found.rows:
        return roster
    if "name" not in keys or not meanings.has_values(keys, rules):
        raise Refusal(
            Text(
                "A roster needs a column of names and at least one of values. Expected: headings"
                " such as {headings}.",
                headings=layout.expected_headings(rules),
            )
        )
    if not found.rows:
        raise Refusal(Text("There are headings, but no rows below them."))
    row_reader = _RowReader(found, keys, rules)
    for row in found.rows:
        try:
            sent = row_reader.values(row)
            figure = figure_from(sent, rules, voice)
        except Refusal as refusal:
            reason = refusal.reason
            if row.sheet:
                reason = Text("On the sheet “{sheet}”. {reason}", sheet=row.sheet, reason=reason)
            roster.skipped.append(Skipped(row.number, reason))
            continue
        if row.hit_points_left is not None:
            figure = d20.wounded(rules, figure, row.hit_points_left)
        roster.readings.append(Reading(figure, row_reader.stated(row, sent)))
    if not roster.readings and not found.encounters:
        first = " ".join(voice(worded(one)) for one in roster.skipped[:_REASONS_NAMED])
        raise Refusal(Text("No row could be read. {reasons}", reasons=first))
    return roster._replace(readings=_with_sides_spelt_alike(roster.readings))


def remarks(roster: Roster, rules: AnyRuleSet, voice: Voice) -> list[Text]:
    made = defaults.remarks(roster.readings, rules, voice, are_rows=True)
    limit = columns.longest_stat_block(rules)
    texts = (figure.sheet.get(rules.import_places.stat_block, "") for figure in roster.figures)
    if any(stat_blocks.is_cut(text, limit) for text in texts):
        made.append(stat_blocks.cut_off(limit))
    return made


def figure_from(sent: Mapping[str, object], rules: AnyRuleSet, voice: Voice) -> Blueprint:
    """`sent` has values by the keys of their columns, and is checked like a form."""
    values = Values(_fields(rules), {"side": "", **sent})
    figure = figure_form.answered(rules, figure_form.BLANK, values, voice)
    abilities = ability_form.from_lines(values.text(columns.ABILITIES.name))
    return structs.replace(figure, count=values.number("count"), abilities=abilities)


def is_single_hero(figure: Blueprint) -> bool:
    return figure.player and figure.count == 1


def worded(skipped: Skipped) -> Text:
    return Text("Row {row}: {reason}", row=skipped.row, reason=skipped.reason)


@cache
def _fields(rules: AnyRuleSet) -> list[Field]:
    return [
        *(column.field for column in columns.of(rules).values()),
        figure_form.seat_field((), None),
    ]


def _with_sides_spelt_alike(readings: Sequence[Reading]) -> list[Reading]:
    """Cult and “cult.” would fight each other. The most frequent spelling wins."""
    winners: dict[str, str] = {}
    corrected = {}
    for side, _ in Counter(figure.side for figure, _ in readings).most_common():
        corrected[side] = winners.setdefault(folded(side).rstrip("."), side)
    return [
        Reading(structs.replace(figure, side=corrected[figure.side]), stated)
        for figure, stated in readings
    ]


class _RowReader:
    def __init__(self, found: Layout, keys: ColumnKeys, rules: AnyRuleSet) -> None:
        self.found = found
        self.keys = keys
        self.rules = rules
        self.columns = columns.of(rules)
        self.conversions = conversions.of(rules)
        self.stat_block = rules.import_places.stat_block
        usual = [columns.named(rules, heading) for heading in found.headings]
        self.whole_stat_blocks = {
            at for at, key in enumerate(keys) if key == usual[at] == self.stat_block
        }
        self.heroes = {at for at, one in enumerate(found.headings) if columns.lists_heroes(one)}
        # A row with nothing in any of these is a remark or a subheading. A column that has been
        # left out still counts, or it would cost the rows that have nothing else.
        meant = [
            usual[at] if key in (None, self.stat_block) else key for at, key in enumerate(keys)
        ]
        of_values = {at for at, key in enumerate(meant) if meanings.has_values([key], rules)}
        self.of_values = of_values or {at for at, key in enumerate(keys) if key == self.stat_block}

    def values(self, row: Row) -> dict[str, object]:
        """By the keys of their columns."""
        if row.fault:
            raise Refusal(row.fault)
        filled = []
        for place, (key, cell) in enumerate(zip(self.keys, row.cells, strict=False)):
            if key and not cells.is_blank(cell):
                filled.append((place, key, cell))
        values = self._converted(filled) | self._as_they_stand(filled)
        name = str(values.get("name", ""))
        if not name:
            raise Refusal(Text("It has no name."))
        if all(cells.is_blank(cell) for at, cell in enumerate(row.cells) if at in self.of_values):
            raise Refusal(Text("“{name}” has no values.", name=name))
        if columns.spelling(name) in _SUMS and "side" not in values:
            raise Refusal(Text("“{name}” looks like a row of sums.", name=name))
        if text := self._stat_block(filled):
            values[self.stat_block] = text
        if any(key == "name" and at in self.heroes for at, key, _ in filled):
            values.setdefault("player", True)
        return values

    def stated(self, row: Row, values: Mapping[str, object]) -> set[str]:
        """Only a cell under the heading "Stat block" gives a whole one. We word all others."""
        keys = set(values)
        whole = [cell for at, cell in enumerate(row.cells) if at in self.whole_stat_blocks]
        if self.stat_block in keys and (
            self.found.is_from_a_tracker or all(map(cells.is_blank, whole))
        ):
            return keys - {self.stat_block} | {updates.SOME_LINES}
        return keys

    def _as_they_stand(self, filled: Sequence[tuple[int, str, str]]) -> dict[str, object]:
        values: dict[str, object] = {}
        places: dict[str, int] = {}
        for place, key, cell in filled:
            column = self.columns.get(key)
            if not column or key == self.stat_block or cells.says_nothing(column, cell):
                continue
            with self._naming(place, cell):
                value = cells.read(column, cell)
            if values.setdefault(key, value) != value:
                raise Refusal(
                    Text(
                        "The columns “{first}” and “{second}” differ, but both mean: {meaning}.",
                        first=self.found.title(places[key]),
                        second=self.found.title(place),
                        meaning=column.field.label,
                    )
                )
            places[key] = place
        return values

    def _converted(self, filled: Sequence[tuple[int, str, str]]) -> dict[str, object]:
        values: dict[str, object] = {}
        for place, key, cell in filled:
            if key in self.conversions and not cells.is_unknown(cell):
                with self._naming(place, cell):
                    values |= self.conversions[key].values(cell)
        return values

    def _stat_block(self, filled: Sequence[tuple[int, str, str]]) -> str:
        """It also keeps what reading a value would lose: its remark, or what it was made from."""
        if not self.stat_block:
            return ""
        limit = columns.longest_stat_block(self.rules)
        whole, kept = [], []
        for place, key, cell in filled:
            text = cells.as_typed(cell[: 2 * limit]).strip()
            if key == self.stat_block and place in self.whole_stat_blocks:
                whole.append(text)
            elif key == self.stat_block or key in self.conversions or self._has_remark(key, cell):
                kept.append((self.found.headings[place], text))
        return stat_blocks.fitted("\n".join([*whole, stat_blocks.from_cells(kept)]), limit)

    def _has_remark(self, key: str, cell: str) -> bool:
        column = self.columns[key]
        return column.on_sheet and cells.has_remark(column, cell)

    @contextmanager
    def _naming(self, place: int, cell: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise Refusal(
                Text(
                    "Column “{heading}” holds “{cell}”. {reason}",
                    heading=self.found.title(place),
                    cell=_shortened(cell),
                    reason=refusal.reason,
                )
            ) from None


def _shortened(cell: str) -> str:
    shown = "".join(one if one.isprintable() else " " for one in cell[:_QUOTED]).strip()
    return f"{shown}…" if len(cell) > _QUOTED else shown
