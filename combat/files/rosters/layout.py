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
_EXPECTED = 6
_GLANCE = 8


@dataclass
class Layout:
    """Several sheets, or tables one below the other, share the columns whose headings are equal."""

    headings: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    _places: dict[tuple[str, int], int] = field(default_factory=dict)

    def column(self, place: int) -> list[str]:
        """The cells of a column that hold something."""
        held = (row.cells[place] for row in self.rows if place < len(row.cells))
        return [cell for cell in held if not cells.is_blank(cell)]

    def add(self, headings: Row, rows: Sequence[Row]) -> None:
        width = len(headings.cells)
        filled = {at for row in rows for at, cell in enumerate(row.cells[:width]) if cell}
        seen: Counter[str] = Counter()
        places = {}
        for at, heading in enumerate(headings.cells):
            spelt = columns.spelling(heading)
            seen[spelt] += 1
            if spelt or at in filled:
                places[at] = self._places.setdefault((spelt, seen[spelt]), len(self.headings))
                if places[at] == len(self.headings):
                    self.headings.append(plain(heading[:100]))
        if len(self.headings) > grid.MAX_COLUMNS:
            raise grid.too_many_columns()
        for row in rows:
            lined_up = [""] * len(self.headings)
            for at, cell in enumerate(row.cells):
                if at in places:
                    lined_up[places[at]] = cell
            fault = _overhang() if "".join(row.cells[width:]).strip() else row.fault
            self.rows.append(row._replace(cells=lined_up, fault=fault))


def of(data: bytes, rules: AnyRuleSet) -> Layout:
    """The kind of file is told from its content, since names mislead and pasted cells have none."""
    layout = Layout()
    sheets = [list(rows) for _, rows in groupby(_rows(data, rules), lambda row: row.sheet)]
    tables = [table for rows in sheets for table in _tables(rows, rules)]
    # A sheet of notes beside the roster may well have a heading that we know.
    for headings, rows in [one for one in tables if _is_headings(one[0], rules)] or tables[:1]:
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
    return [column.field.label for column in wanted[:_EXPECTED]]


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
    return {key for cell in row if cell and (key := columns.named(rules, cell))}


def _is_headings(row: Row, rules: AnyRuleSet) -> bool:
    """A figure may be called Monster, but it has numbers beside its name."""
    # Every row is asked, so its first cells settle most cases.
    first = list(islice(filter(None, row.cells), _GLANCE))
    if any(cells.number(cell) is not None for cell in first) or not _known(first, rules):
        return False
    keys = _known(row.cells, rules)
    return "name" in keys and any(columns.of(rules)[key].on_sheet for key in keys)


def _tables(rows: Sequence[Row], rules: AnyRuleSet) -> Iterator[tuple[Row, Sequence[Row]]]:
    merits = [len(_known(row.cells, rules)) for row in rows[: grid.MAX_PREAMBLE + 1]]
    if not any(merits):
        return
    best = merits.index(max(merits))
    starts = [at for at, row in enumerate(rows) if at == best or _is_headings(row, rules)]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        below = rows[start + 1 : end]
        yield rows[start], [one for one in below if one.fault or not _is_empty(one)]


def _is_empty(row: Row) -> bool:
    return all(map(cells.is_blank, row.cells))


def _overhang() -> Text:
    return Text(
        "It has more cells than there are headings. Put quotation marks round a cell that holds"
        " the separator."
    )
