"""What the import page shows of a file before anything is saved."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from combat.files.rosters import cells, columns, defaults, meanings, reader, updates
from combat.files.rosters.columns import Column
from combat.files.rosters.defaults import Reading
from combat.files.rosters.encounters import Encounter, Participant
from combat.files.rosters.meanings import ColumnKeys
from combat.files.rosters.tables import Layout
from rules.basics.figures import Blueprint
from rules.basics.text import Text, counted
from rules.engine.contract import AnyRuleSet
from rules.engine.views.voice import Voice

PREVIEWED_FIGURES = 50
_DETAILED_UPDATES = 200
"""Of further figures, the preview names the values that change, but does not quote them."""
_NAMED = 8
_LONGEST_CELL = 80
_LONGEST_EXAMPLE = 30


def mapping(found: Layout, keys: ColumnKeys, rules: AnyRuleSet) -> dict[str, object]:
    listed = []
    for place, key in enumerate(keys):
        example = cells.cleaned("".join(found.column(place, 1))[:_LONGEST_EXAMPLE])
        listed.append({"heading": found.title(place), "key": key, "example": example})
    return {
        "meanings": meanings.offered(rules),
        "columns": listed,
        "remarks": meanings.remarks(found, keys, rules),
    }


def result(
    roster: reader.Roster,
    library: Sequence[Blueprint],
    party: Sequence[Blueprint],
    rules: AnyRuleSet,
    say: Voice,
) -> dict[str, object]:
    stated = {key for reading in roster.readings for key in reading.stated}
    if updates.SOME_LINES in stated:
        stated.add(rules.import_places.stat_block)
    shown = {key: column for key, column in columns.of(rules).items() if key in stated}
    ready, left_out = len(roster.readings), len(roster.skipped)
    heroes = []
    for hero in filter(reader.is_single_hero, roster.figures):
        if not updates.member_named(hero, party):
            heroes.append(hero)
    stat_blocks = [one.sheet.get(rules.import_places.stat_block) for one in roster.figures[:1]]
    return {
        "count": ready,
        "ready": counted("{count} row is ready", "{count} rows are ready", ready),
        "left_out": counted("{count} row is skipped", "{count} rows are skipped", left_out),
        "labels": [column.field.label for column in shown.values()],
        "rows": [_row(one, shown, rules, say) for one in roster.readings[:PREVIEWED_FIGURES]],
        "skipped": [reader.worded(skipped) for skipped in roster.skipped],
        "remarks": reader.remarks(roster, rules, say) + _remarks_on_members(roster, party),
        "stat_block": next(iter(stat_blocks), None),
        "understood": _understood(roster.figures[:PREVIEWED_FIGURES], rules),
        "updates": _updates(roster, library, rules, say),
        "new_heroes": _names(heroes),
    }


def encounter(saved: Encounter, taken_names: Collection[str]) -> dict[str, object]:
    groups: Counter[str] = Counter()
    rolled = []
    for participant in saved.participants:
        if participant.how_many.pools:
            rolled.append(
                Text("{count} × {name}", count=participant.how_many, name=_name(participant))
            )
        else:
            groups[_name(participant)] += participant.how_many.constant
    figures: list[object] = []
    for name, count in groups.items():
        figures.append(Text("{count} × {name}", count=count, name=name) if count > 1 else name)
    remarks = list(saved.remarks)
    is_there = saved.name in taken_names
    if is_there:
        remarks.append(Text("You have an encounter of this name. Tick this one to get a second."))
    return {
        "name": saved.name,
        "figures": figures + rolled,
        "remarks": remarks,
        "is_wanted": not is_there,
    }


def _row(
    reading: Reading, shown: Mapping[str, Column], rules: AnyRuleSet, say: Voice
) -> list[dict[str, object]]:
    values = columns.cells_of(rules, reading.figure)
    row = []
    for key, column in shown.items():
        text = cells.worded(column, values[key], say)[:_LONGEST_CELL].replace("\n", " · ")
        is_default = key in defaults.main_values(rules) and key not in reading.stated
        row.append({"text": text, "is_default": is_default})
    return row


def _understood(figures: Sequence[Blueprint], rules: AnyRuleSet) -> list[dict[str, object]]:
    """What play will use of the stat blocks, besides the values in the table."""
    listed: list[dict[str, object]] = []
    for figure in figures:
        text = figure.sheet.get(rules.import_places.stat_block, "")
        if rules.read_stat_blocks(text) and (parts := rules.understood(text)):
            listed.append({"name": figure.name, "parts": parts})
    return listed


def _remarks_on_members(roster: reader.Roster, party: Sequence[Blueprint]) -> list[Text]:
    members, others = {}, {}
    for reading in roster.readings:
        member = updates.member_named(reading.figure, party)
        if member and updates.stands_for(member, reading):
            members[member.name] = member.name_label
        elif member:
            others[member.name] = member.name_label
    remarks = []
    if members:
        remark = Text(
            "In your party already, and not changed by this file: {names}. An encounter gets the"
            " member in place of the row.",
            names=list(members.values()),
        )
        remarks.append(remark)
    if others:
        remark = Text(
            "Your party has this name too. The member stays as it is, and the row is another"
            " figure: {names}.",
            names=list(others.values()),
        )
        remarks.append(remark)
    return remarks


def _updates(
    roster: reader.Roster, library: Sequence[Blueprint], rules: AnyRuleSet, say: Voice
) -> dict[str, object] | None:
    """What the import would change of the library's figures. None if it has no namesake."""
    namesakes = updates.namesakes(roster.figures, library)
    if not namesakes:
        return None
    changed: list[dict[str, object]] = []
    own_stat_blocks = []
    for new, old in namesakes.items():
        after = updates.updated(library[old], roster.readings[new], rules)
        if updates.keeps_its_stat_block(library[old], roster.readings[new], rules):
            own_stat_blocks.append(after)
        changes = []
        for key, values in updates.differences(library[old], after, rules).items():
            column = columns.of(rules)[key]
            quoted = _old_and_new(column, values, say) if len(changed) < _DETAILED_UPDATES else None
            changes.append({"label": column.field.label, "quoted": quoted})
        if changes:
            changed.append({"name": library[old].name_label, "changes": changes})
    summary = counted(
        "The library has {count} figure of the same name, which will be updated: {names}.",
        "The library has {count} figures of the same names, which will be updated: {names}.",
        len(namesakes),
        names=_names([roster.readings[place].figure for place in namesakes]),
    )
    return {"summary": summary, "changed": changed, "own_stat_blocks": _names(own_stat_blocks)}


def _old_and_new(column: Column, values: tuple[object, object], say: Voice) -> list[str]:
    """Of a text with several lines, only those that differ."""
    old, new = (cells.worded(column, value, say).splitlines() for value in values)
    kept = set(old) & set(new)
    return [" · ".join(line for line in lines if line not in kept) for lines in (old, new)]


def _name(participant: Participant) -> str:
    figure = participant.figure
    return f"{figure.name} ({figure.shown_name})" if figure.shown_name else figure.name


def _names(figures: Sequence[Blueprint]) -> list[object]:
    named: list[object] = [figure.name for figure in figures[:_NAMED]]
    if len(figures) > _NAMED:
        named.append(Text("{count} more", count=len(figures) - _NAMED))
    return named
