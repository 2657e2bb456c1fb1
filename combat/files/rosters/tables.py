"""The tables of a file, with their rows lined up under one set of columns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import filterfalse, islice

from combat.files.rosters import cells, columns, grid
from combat.files.rosters.grid import Row
from combat.files.rosters.saved import SavedEncounter
from rules.basics.text import Text
from rules.basics.typed import plain


@dataclass
class Layout:
    """Tables share the columns whose headings and `guessed` meanings are equal.

    `sheets` says for each column where it first occurs. A layout `has_our_headings` if a reader
    of a known format has made it, so that nobody needs to check what its columns mean.
    """

    headings: list[str] = field(default_factory=list)
    guessed: list[str | None] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    encounters: list[SavedEncounter] = field(default_factory=list)
    remarks: list[Text] = field(default_factory=list)
    is_from_a_tracker: bool = False
    has_our_headings: bool = False
    _places: dict[tuple[str, int, str | None], int] = field(default_factory=dict)

    def column(self, place: int, most: int | None = None) -> list[str]:
        """The cells of a column that hold something, or the first so many."""
        column = (row.cells[place] for row in self.rows if place < len(row.cells))
        return list(islice(filterfalse(cells.is_blank, column), most))

    def pairs(self, first: int, second: int) -> list[tuple[str, str]]:
        """The cells of two columns, from the rows in which both hold something."""
        rows = (row.cells for row in self.rows if max(first, second) < len(row.cells))
        both = ((row[first], row[second]) for row in rows)
        return [pair for pair in both if not any(map(cells.is_blank, pair))]

    def title(self, place: int) -> str | Text:
        heading, sheet = self.headings[place], self.sheets[place]
        if not heading:
            return Text("Column {number}", number=place + 1)
        return f"{heading} ({sheet})" if sheet and self.headings.count(heading) > 1 else heading

    def add(self, headings: Row, rows: Sequence[Row], guessed: Sequence[str | None] = ()) -> None:
        places = self._place_columns(headings, rows, guessed)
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

    def _place_columns(
        self, headings: Row, rows: Sequence[Row], guessed: Sequence[str | None]
    ) -> dict[int, int]:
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
            meaning = guessed[at] if guessed else None
            key = (spelt, seen[spelt], meaning)
            if key not in self._places:
                self._places[key] = len(self.headings)
                self.headings.append(plain(heading[:100]))
                self.guessed.append(meaning)
                self.sheets.append(headings.sheet)
            places[at] = self._places[key]
        return places


def _too_many_cells() -> Text:
    return Text(
        "It has more cells than there are headings. Put quotation marks round a cell that holds"
        " the separator."
    )
