"""Names the figures that get a value of a new figure, because their file does not give it."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from combat.files.rosters import cells, columns
from combat.files.rosters.columns import Column
from rules.basics.figures import Blueprint
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.views.voice import Voice


class Reading(NamedTuple):
    """`stated` are the keys of the columns for which the file gives this figure a value."""

    figure: Blueprint
    stated: Collection[str]


@cache
def main_values(rules: AnyRuleSet) -> dict[str, Column]:
    """The numbers and dice of the sheet that its form does not fold away, by their keys."""
    found = {}
    for key, column in columns.of(rules).items():
        if column.on_sheet and cells.takes_numbers(column) and not column.field.section:
            found[key] = column
    return found


def remarks(
    readings: Sequence[Reading], rules: AnyRuleSet, voice: Voice, *, are_rows: bool
) -> list[Text]:
    """Values that the same figures lack share a remark."""
    lacked_by: dict[tuple[int, ...], list[str]] = {}
    for key, column in main_values(rules).items():
        places = tuple(at for at, reading in enumerate(readings) if key not in reading.stated)
        if places:
            default = cells.worded(column, column.field.default, voice)
            lacked_by.setdefault(places, []).append(f"{voice(column.field.label)} {default}")
    made = []
    for places, values in lacked_by.items():
        if are_rows and len(places) == len(readings):
            remark = Text(
                "Not found in the file, and so as for a new figure, in every row: {values}.",
                values=values,
            )
        else:
            remark = Text(
                "Not found in the file, and so as for a new figure, for {names}: {values}.",
                names=list(dict.fromkeys(readings[at].figure.name for at in places)),
                values=values,
            )
        made.append(remark)
    return made
