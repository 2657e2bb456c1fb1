"""Finds the headings in a file, and lines its rows up under them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, filterfalse, groupby, islice

from combat.files.rosters import (
    cells,
    columns,
    delimited,
    encodings,
    grid,
    improved_initiative,
    json_tables,
    obsidian,
)
from combat.files.rosters.grid import Row
from combat.files.rosters.saved import SavedEncounter
from combat.files.rosters.workbooks import reader as workbooks
from rules.engine.contract import AnyRuleSet
from rules.text import Refusal, Text
from rules.typed import plain

_JSON = re.compile(r'\s*(?://.*\n\s*)?(?:\{\s*["}/]|\[\s*[\[{\]])')
# What a chat or a wiki puts round a table that is copied from it.
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_HEADINGS_IN_HINT = 6
_FIRST_CELLS = 8
_LONGEST_FIRST_LINE = 2000


@dataclass
class Layout:
    """Several sheets, or tables one below the other, share the columns whose headings are equal."""

    headings: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    encounters: list[SavedEncounter] = field(default_factory=list)
    remarks: list[Text] = field(default_factory=list)
    _places: dict[tuple[str, int], int] = field(default_factory=dict)

    def column(self, place: int, most: int | None = None) -> list[str]:
        """The cells of a column that hold something, or the first so many."""
        column = (row.cells[place] for row in self.rows if place < len(row.cells))
        return list(islice(filterfalse(cells.is_blank, column), most))

    def pairs(self, first: int, second: int) -> list[tuple[str, str]]:
        """The cells of two columns, from the rows in which both hold something."""
        rows = (row.cells for row in self.rows if max(first, second) < len(row.cells))
        both = ((row[first], row[second]) for row in rows)
        return [pair for pair in both if not any(map(cells.is_blank, pair))]

    def add(self, headings: Row, rows: Sequence[Row]) -> None:
        places = self._place_columns(headings, rows)
        if len(self.headings) > grid.MAX_COLUMNS:
            raise grid.too_many_columns()
        for row in rows:
            lined_up = [""] * len(self.headings)
            for at, cell in enumerate(row.cells):
                if at in places:
                    lined_up[places[at]] = cell
            beyond_headings = "".join(row.cells[len(headings.cells) :]).strip()
            fault = _too_many_cells() if beyond_headings else row.fault
            self.rows.append(row._replace(cells=lined_up, fault=fault))

    def _place_columns(self, headings: Row, rows: Sequence[Row]) -> dict[int, int]:
        """For each of a table's columns, its place among ours. A new heading gets a new place."""
        filled = {at for row in rows for at, cell in enumerate(row.cells) if cell}
        seen: Counter[str] = Counter()
        places = {}
        for at, heading in enumerate(headings.cells):
            spelt = columns.spelling(heading)
            seen[spelt] += 1
            if not spelt and at not in filled:
                continue
            # A heading may occur twice in one table, and then stands for two columns.
            key = (spelt, seen[spelt])
            if key not in self._places:
                self._places[key] = len(self.headings)
                self.headings.append(plain(heading[:100]))
            places[at] = self._places[key]
        return places


def of(data: bytes, rules: AnyRuleSet) -> Layout:
    """The kind of file is told from its content, since names mislead and pasted cells have none."""
    if len(data) > grid.MAX_BYTES:
        raise grid.too_large()
    if data.startswith(workbooks.SIGNATURES):
        return _of_rows(workbooks.rows(data), rules)
    text = encodings.decoded(data)
    if _is_note(text, rules):
        encounters = obsidian.encounters(text)
        if not encounters:
            raise _no_table(rules)
        return Layout(encounters=encounters)
    text = _CODE_FENCE.sub("", text)
    if _JSON.match(text):
        return _of_json(json_tables.parsed(text), rules)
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
    first_line = text[:_LONGEST_FIRST_LINE].partition("\n")[0]
    first_row = Row(1, re.split(f"[{delimited.SEPARATORS}]", first_line))
    return obsidian.is_note(text) and not _is_headings(first_row, rules)


def _of_json(file: object, rules: AnyRuleSet) -> Layout:
    if isinstance(file, dict) and "kampftisch" in file:
        raise Refusal(
            Text(
                "This is an export of Kampftisch, not a roster. Import a table on the home page,"
                " and an encounter under “Encounters”."
            )
        )
    layout = Layout()
    if improved_initiative.is_export(file):
        rows = improved_initiative.rows(file, rules)
        layout.encounters = improved_initiative.encounters(file)
    else:
        rows, layout.remarks = json_tables.rows(file, rules)
    if rows:
        layout.add(rows[0], rows[1:])
    return layout


def _of_rows(rows: Sequence[Row], rules: AnyRuleSet) -> Layout:
    layout = Layout()
    sheets = [list(sheet) for _, sheet in groupby(rows, lambda row: row.sheet)]
    tables = [table for sheet in sheets for table in _tables(sheet, rules)]
    # A sheet of notes beside the roster may well have a heading that we know.
    rosters = [(headings, below) for headings, below in tables if _is_headings(headings, rules)]
    for headings, below in rosters or tables[:1] or _unknown_table(sheets):
        layout.add(headings, below)
    if not layout.headings:
        raise _no_table(rules)
    if len(layout.rows) > grid.MAX_ROWS:
        raise grid.too_many_rows()
    return layout


def _no_table(rules: AnyRuleSet) -> Refusal:
    return Refusal(
        Text(
            "No headings were found. Expected: a table with headings such as {headings}, a JSON"
            " list, an export of Improved Initiative, or a note with an encounter block.",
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


def _too_many_cells() -> Text:
    return Text(
        "It has more cells than there are headings. Put quotation marks round a cell that holds"
        " the separator."
    )
