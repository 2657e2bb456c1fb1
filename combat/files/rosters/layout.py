"""Finds the tables of a file, each with its headings, or its encounters."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, groupby, islice

from combat.files.rosters import (
    cells,
    columns,
    creature_rows,
    d20,
    delimited,
    encodings,
    grid,
    improved_initiative,
    json_tables,
    meanings,
    obsidian,
)
from combat.files.rosters.grid import Row
from combat.files.rosters.monsters import fight_club, formats, pasted
from combat.files.rosters.saved import Creature
from combat.files.rosters.tables import Layout
from combat.files.rosters.workbooks import reader as workbooks
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet

_JSON = re.compile(r'\s*(?://.*\n\s*)?(?:\{\s*["}/]|\[\s*[\[{\]])')
# What a chat or a wiki puts round a table that is copied from it.
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_HEADINGS_IN_HINT = 6
_FIRST_CELLS = 8
_TOP = 10_000


def of(data: bytes, rules: AnyRuleSet) -> Layout:
    """The kind of file is told from its content, since names mislead and pasted cells have none."""
    if len(data) > grid.MAX_BYTES:
        raise grid.too_large()
    if data.startswith(workbooks.SIGNATURES):
        return _of_rows(workbooks.rows(data), rules)
    text = encodings.decoded(data)
    if _is_note(text, rules):
        return _of_note(text, rules)
    text = _CODE_FENCE.sub("", text)
    if _JSON.match(text):
        return _of_json(json_tables.parsed(text), rules)
    if fight_club.is_xml(text):
        records = fight_club.records(text)
        return _of_creatures([formats.creature(fight_club.read, one) for one in records], rules)
    if not _starts_with_headings(text, rules) and (creatures := pasted.creatures(text, rules)):
        return _of_creatures(creatures, rules)
    return _of_rows(delimited.rows(text, lambda row: len(_known(row, rules))), rules)


def is_from_a_tracker(data: bytes) -> bool:
    """Whether it is a file of Improved Initiative or Obsidian, which may hold encounters."""
    if len(data) > grid.MAX_BYTES or b'"kampftisch"' in data:
        return False
    text = encodings.decoded(data)
    if obsidian.is_note(text):
        return True
    try:
        return improved_initiative.is_export(json_tables.parsed(text))
    except Refusal:
        return False


def expected_headings(rules: AnyRuleSet) -> list[object]:
    known = columns.of(rules)
    wanted = [known["name"], *(column for column in known.values() if column.on_sheet)]
    return [column.field.label for column in wanted[:_HEADINGS_IN_HINT]]


def _is_note(text: str, rules: AnyRuleSet) -> bool:
    """A roster's notes may quote one."""
    if not obsidian.is_note(text) or _JSON.match(text):
        return False
    # A block makes a note even below a table, but an encounter within a line may be a cell of it.
    return not _starts_with_headings(text, rules, 1 if obsidian.has_blocks(text) else None)


def _starts_with_headings(text: str, rules: AnyRuleSet, within: int | None = None) -> bool:
    lines = text[:_TOP].splitlines()[: within or grid.MAX_PREAMBLE]
    rows = [Row(1, re.split(f"[{delimited.SEPARATORS}]", line)) for line in lines]
    return any(_is_headings(row, rules) for row in rows)


def _of_note(text: str, rules: AnyRuleSet) -> Layout:
    creatures = obsidian.creatures(text)
    encounters = obsidian.encounters(text, creatures)
    if not creatures and not encounters:
        raise _no_table(rules)
    # Where their numbers have no place, the encounters still give names and counts.
    if not creatures or (encounters and not d20.carries_over(rules)):
        return Layout(encounters=encounters)
    return replace(_of_creatures(creatures, rules), encounters=encounters)


def _of_json(file: object, rules: AnyRuleSet) -> Layout:
    if isinstance(file, dict) and "kampftisch" in file:
        raise Refusal(
            Text(
                "This is an export of Kampftisch, not a roster. Import a table on the home page,"
                " and an encounter under “Evening”."
            )
        )
    if improved_initiative.is_export(file):
        return replace(
            _of_creatures(improved_initiative.creatures(file), rules),
            encounters=improved_initiative.encounters(file),
            remarks=improved_initiative.unread(file),
            is_from_a_tracker=True,
        )
    for objects in json_tables.lists_in(file):
        if creatures := formats.creatures(objects):
            return _of_creatures(creatures, rules)
    (headings, *rows), remarks = json_tables.rows(file, rules)
    return replace(_of_tables([(headings, rows)], rules), remarks=remarks)


def _of_creatures(creatures: Sequence[Creature | Text], rules: AnyRuleSet) -> Layout:
    table = creature_rows.table(creatures, rules)
    layout = _of_tables([table] if creatures else [], rules)
    layout.has_our_headings = True
    for creature in creatures:
        if isinstance(creature, Creature):
            layout.remarks += creature.remarks
    return layout


def _of_tables(tables: Iterable[tuple[Row, Sequence[Row]]], rules: AnyRuleSet) -> Layout:
    """Each is guessed by its own headings and cells. Repeated headings start no new table."""
    layout = Layout()
    for (sheet, _), parts in groupby(tables, lambda table: (table[0].sheet, table[0].cells)):
        alone = Layout()
        for headings, rows in parts:
            alone.add(headings, rows)
        layout.add(Row(0, alone.headings, sheet), alone.rows, meanings.guessed(alone, rules))
    return layout


def _of_rows(rows: Sequence[Row], rules: AnyRuleSet) -> Layout:
    sheets = [list(sheet) for _, sheet in groupby(rows, lambda row: row.sheet)]
    tables = [table for sheet in sheets for table in _tables(sheet, rules)]
    # A sheet of notes beside the roster may well have a heading that we know.
    rosters = [(headings, below) for headings, below in tables if _is_headings(headings, rules)]
    layout = _of_tables(rosters or tables[:1] or _unknown_table(sheets), rules)
    if not layout.headings:
        raise _no_table(rules)
    if len(layout.rows) > grid.MAX_ROWS:
        raise grid.too_many_rows()
    return layout


def _no_table(rules: AnyRuleSet) -> Refusal:
    return Refusal(
        Text(
            "No headings were found. Expected: a table with headings such as {headings}, a stat"
            " block with its armour class and hit points, or another program's export.",
            headings=expected_headings(rules),
        )
    )


def _unknown_table(sheets: Sequence[Sequence[Row]]) -> list[tuple[Row, Sequence[Row]]]:
    """The longest sheet, for a person to say what its columns mean. It may have no headings."""
    rows = [row for row in max(sheets, key=len, default=[]) if not _is_empty(row)]
    rows = list(dropwhile(lambda row: sum(map(bool, row.cells)) < 2, rows))
    if len(rows) < 2 and not (rows and _has_numbers(rows[0].cells)):
        return []
    if _has_numbers(rows[0].cells):
        return [(Row(0, [""] * max(len(row.cells) for row in rows)), rows)]
    return [(rows[0], rows[1:])]


def _has_numbers(row: Sequence[str]) -> bool:
    return any(cells.number(cell) is not None for cell in row)


def _known(row: Sequence[str], rules: AnyRuleSet) -> set[str]:
    """The keys of the columns that this row would name, if it were the headings."""
    keys = {columns.named(rules, cell) for cell in row if cell}
    return {key for key in keys if key}


def _is_headings(row: Row, rules: AnyRuleSet) -> bool:
    """A figure may be called Monster, but it has numbers beside its name."""
    # Every row is asked, so its first cells settle most cases.
    first = list(islice(filter(None, row.cells), _FIRST_CELLS))
    if _has_numbers(first) or not _known(first, rules):
        return False
    keys = _known(row.cells, rules)
    return "name" in keys and any(columns.of(rules)[key].on_sheet for key in keys)


def _tables(rows: Sequence[Row], rules: AnyRuleSet) -> Iterator[tuple[Row, Sequence[Row]]]:
    """Each table on a sheet, as its headings and the rows below them."""
    known_headings = [len(_known(row.cells, rules)) for row in rows[: grid.MAX_PREAMBLE + 1]]
    if not any(known_headings):
        return
    best = known_headings.index(max(known_headings))
    # In a table without headings, a figure may happen to be called Monster.
    if known_headings[best] == 1 and _has_numbers(rows[best].cells):
        return
    starts = [at for at, row in enumerate(rows) if at == best or _is_headings(row, rules)]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        below = rows[start + 1 : end]
        yield rows[start], [row for row in below if row.fault or not _is_empty(row)]


def _is_empty(row: Row) -> bool:
    return all(map(cells.is_blank, row.cells))
