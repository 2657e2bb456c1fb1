"""Finds the headings in a file, and lines its rows up under them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice

from combat.files.rosters import (
    cells,
    columns,
    delimited,
    encodings,
    grid,
    improved_initiative,
    workbook,
)
from combat.files.rosters.grid import Row
from rules.engine.contract import AnyRuleSet
from rules.text import Refusal, Text
from rules.typed import plain

_JSON = re.compile(r'\s*(?://.*\n\s*)?(?:\{\s*["}/]|\[\s*[\[{\]])')
# What a chat or a wiki puts round a table that is copied from it.
_CODE_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)
_HEADINGS_IN_HINT = 6
_FIRST_CELLS = 8


@dataclass
class Layout:
    """Several sheets, or tables one below the other, share the columns whose headings are equal."""

    headings: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    _places: dict[tuple[str, int], int] = field(default_factory=dict)

    def column(self, place: int) -> list[str]:
        """The cells of a column that hold something."""
        filled = []
        for row in self.rows:
            if place < len(row.cells) and not cells.is_blank(row.cells[place]):
                filled.append(row.cells[place])
        return filled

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
    layout = Layout()
    tables: list[tuple[Row, Sequence[Row]]] = []
    for _, sheet in groupby(_rows(data, rules), lambda row: row.sheet):
        tables += _tables(list(sheet), rules)
    # A sheet of notes beside the roster may well have a heading that we know.
    rosters = [(headings, rows) for headings, rows in tables if _is_headings(headings, rules)]
    for headings, rows in rosters or tables[:1]:
        layout.add(headings, rows)
    if not layout.headings:
        raise Refusal(
            Text(
                "No headings were found. Expected: a table (CSV, TSV, xlsx or pasted cells) with"
                " headings such as {headings}, or a JSON export of Improved Initiative.",
                headings=expected_headings(rules),
            )
        )
    if len(layout.rows) > grid.MAX_ROWS:
        raise grid.too_many_rows()
    return layout


def expected_headings(rules: AnyRuleSet) -> list[object]:
    known = columns.of(rules)
    wanted = [known["name"], *(column for column in known.values() if column.on_sheet)]
    return [column.field.label for column in wanted[:_HEADINGS_IN_HINT]]


def _rows(data: bytes, rules: AnyRuleSet) -> list[Row]:
    if len(data) > grid.MAX_BYTES:
        raise grid.too_large()
    if data.startswith(workbook.SIGNATURES):
        return workbook.rows(data)
    text = _CODE_FENCE.sub("", encodings.decoded(data))
    if _JSON.match(text):
        return improved_initiative.rows(text, rules)
    return delimited.rows(text, lambda row: len(_known(row, rules)))


def _known(row: Sequence[str], rules: AnyRuleSet) -> set[str]:
    """The keys of the columns that this row would name, if it were the headings."""
    keys = {columns.named(rules, cell) for cell in row if cell}
    return {key for key in keys if key}


def _is_headings(row: Row, rules: AnyRuleSet) -> bool:
    """A figure may be called Monster, but it has numbers beside its name."""
    # Every row is asked, so its first cells settle most cases.
    first = list(islice(filter(None, row.cells), _FIRST_CELLS))
    if any(cells.number(cell) is not None for cell in first) or not _known(first, rules):
        return False
    keys = _known(row.cells, rules)
    return "name" in keys and any(columns.of(rules)[key].on_sheet for key in keys)


def _tables(rows: Sequence[Row], rules: AnyRuleSet) -> Iterator[tuple[Row, Sequence[Row]]]:
    """Each table on a sheet, as its headings and the rows below them."""
    known_headings = [len(_known(row.cells, rules)) for row in rows[: grid.MAX_PREAMBLE + 1]]
    if not any(known_headings):
        return
    best = known_headings.index(max(known_headings))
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
