"""A roster as CSV, in a form that spreadsheets open and `reader` reads back."""

import csv
import io
from collections.abc import Iterable

from combat.files.rosters import cells, columns
from rules.basics.figures import Blueprint
from rules.engine.contract import AnyRuleSet
from rules.engine.views.voice import Voice


def roster_csv(
    rules: AnyRuleSet, figures: Iterable[Blueprint], voice: Voice, separator: str
) -> bytes:
    """Excel needs the byte-order mark to read UTF-8, and the list separator of its own locale."""
    known = columns.of(rules)
    text = io.StringIO()
    table = csv.writer(text, delimiter=separator)
    table.writerow(voice(column.field.label) for column in known.values())
    for figure in figures:
        values = columns.cells_of(rules, figure)
        table.writerow(cells.written(known[key], value, voice) for key, value in values.items())
    return text.getvalue().encode("utf-8-sig")
