"""What the import page shows of a file before anything is saved."""

from collections import Counter
from collections.abc import Collection, Sequence

from combat.files.rosters import cells, columns, meanings, reader
from combat.files.rosters.encounters import Encounter, Participant
from combat.files.rosters.layout import Layout
from combat.files.rosters.meanings import ColumnKeys
from rules.engine.contract import AnyRuleSet
from rules.engine.voice import Voice
from rules.figures import Blueprint
from rules.text import Text, counted

PREVIEWED_FIGURES = 50
_NAMED = 8
_LONGEST_CELL = 80
_LONGEST_EXAMPLE = 30


def mapping(found: Layout, keys: ColumnKeys, rules: AnyRuleSet) -> dict[str, object]:
    listed = []
    for place, key in enumerate(keys):
        example = cells.cleaned("".join(found.column(place, 1))[:_LONGEST_EXAMPLE])
        listed.append(
            {"heading": meanings.column_title(found, place), "key": key, "example": example}
        )
    return {
        "meanings": meanings.offered(rules),
        "columns": listed,
        "remarks": meanings.remarks(found, keys, rules),
    }


def result(
    roster: reader.Roster,
    stated: Collection[str],
    library: Sequence[Blueprint],
    party: Sequence[Blueprint],
    rules: AnyRuleSet,
    say: Voice,
) -> dict[str, object]:
    shown = {key: column for key, column in columns.of(rules).items() if key in stated}
    rows = []
    for figure in roster.figures[:PREVIEWED_FIGURES]:
        values = columns.cells_of(rules, figure)
        worded = [cells.worded(column, values[key], say) for key, column in shown.items()]
        rows.append([text[:_LONGEST_CELL].replace("\n", " · ") for text in worded])
    ready, left_out = len(roster.figures), len(roster.skipped)
    namesakes = [roster.figures[place] for place in reader.namesakes(roster.figures, library)]
    heroes = []
    for hero in filter(reader.is_single_hero, roster.figures):
        if not any(member.is_namesake(hero) for member in party):
            heroes.append(hero)
    updates = counted(
        "The library has {count} figure of the same name, which will be updated: {names}.",
        "The library has {count} figures of the same names, which will be updated: {names}.",
        len(namesakes),
        names=_names(namesakes),
    )
    stat_blocks = [one.sheet.get(rules.import_places.stat_block) for one in roster.figures[:1]]
    return {
        "count": ready,
        "ready": counted("{count} row is ready", "{count} rows are ready", ready),
        "left_out": counted("{count} row is skipped", "{count} rows are skipped", left_out),
        "labels": [column.field.label for column in shown.values()],
        "rows": rows,
        "skipped": [reader.worded(skipped) for skipped in roster.skipped],
        "remarks": reader.remarks(roster, rules),
        "stat_block": next(iter(stat_blocks), None),
        "updates": updates if namesakes else None,
        "new_heroes": _names(heroes),
    }


def encounter(
    saved: Encounter, taken_names: Collection[str], party: Sequence[Blueprint]
) -> dict[str, object]:
    groups: Counter[str] = Counter()
    rolled, members = [], []
    for participant in saved.participants:
        figure = participant.figure
        if participant.how_many.pools:
            rolled.append(
                Text("{count} × {name}", count=participant.how_many, name=_name(participant))
            )
        else:
            groups[_name(participant)] += participant.how_many.constant
        if figure.player and any(member.is_namesake(figure) for member in party):
            members.append(figure)
    figures: list[object] = []
    for name, count in groups.items():
        figures.append(Text("{count} × {name}", count=count, name=name) if count > 1 else name)
    remarks = list(saved.remarks)
    if members:
        remarks.append(
            Text("Taken from your party, as they are now: {names}.", names=_names(members))
        )
    is_there = saved.name in taken_names
    if is_there:
        remarks.append(Text("You have an encounter of this name. Tick this one to get a second."))
    return {
        "name": saved.name,
        "figures": figures + rolled,
        "remarks": remarks,
        "is_wanted": not is_there,
    }


def _name(participant: Participant) -> str:
    figure = participant.figure
    return f"{figure.name} ({figure.shown_name})" if figure.shown_name else figure.name


def _names(figures: Sequence[Blueprint]) -> list[object]:
    named: list[object] = [figure.name for figure in figures[:_NAMED]]
    if len(figures) > _NAMED:
        named.append(Text("{count} more", count=len(figures) - _NAMED))
    return named
