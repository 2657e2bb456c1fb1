"""Guesses what each column of a file means, and says what a person should check."""

import re
from collections.abc import Sequence

from combat.files.rosters import cells, columns, conversions, stat_blocks
from combat.files.rosters.tables import Layout
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet

ColumnKeys = Sequence[str | None]
"""For each column of a file, the key of what it holds. None leaves it unread.

Any number of columns can go into the stat block.
"""

# In some German games TP are hit points, in others damage.
_AMBIGUOUS = {"tp": ("Hit points", "Health", "Damage", "Weapon damage")}
_DICE = re.compile(r"[dw] ?[0-9%]|[0-9][dw]\b", re.IGNORECASE)
_SAMPLE = 300
_HEADINGS_NAMED = 12


def offered(rules: AnyRuleSet) -> dict[str, object]:
    """The label of everything that a column can mean, by its key."""
    labels = {key: column.field.label for key, column in columns.of(rules).items()}
    return labels | {key: one.label for key, one in conversions.of(rules).items()}


def guessed(found: Layout, rules: AnyRuleSet) -> list[str | None]:
    """For one table: by heading, as far as the cells bear it out."""
    keys = [columns.named(rules, heading) for heading in found.headings]
    _settle_ambiguous(found, keys, rules)
    misfits = {place: key for place, key in enumerate(keys) if _misfits(found, place, key, rules)}
    for place in misfits:
        keys[place] = None
    _drop_rivals(found, keys, rules)
    _add_conversions(found, keys, rules)
    if not has_values(keys, rules):
        # Nothing can be read, and the rows of these columns will say why.
        return [misfits.get(place, key) for place, key in enumerate(keys)]
    if "name" not in keys:
        _find_names(found, keys)
    if stat_block := rules.import_places.stat_block:
        for place, heading in enumerate(found.headings):
            if keys[place] is None and not stat_blocks.is_technical(heading):
                keys[place] = stat_block
    return keys


def has_values(keys: ColumnKeys, rules: AnyRuleSet) -> bool:
    known = columns.of(rules)
    return any(key not in known or known[key].on_sheet for key in keys if key)


def remarks(found: Layout, keys: ColumnKeys, rules: AnyRuleSet) -> list[Text]:
    """What a person should check before trusting the result."""
    stat_block = rules.import_places.stat_block
    made: list[Text | None] = list(found.remarks)
    unread: list[str | Text] = []
    kept: list[str | Text] = []
    for place, (heading, key) in enumerate(zip(found.headings, keys, strict=True)):
        if key is None or (key == stat_block and columns.named(rules, heading) != key):
            (kept if key else unread).append(found.title(place))
            made.append(_why_unread(found, place, keys, rules))
        else:
            made.append(_how_read(found, place, key, rules))
    if kept:
        made.append(Text("Kept in the stat block: {headings}.", headings=_first_of(kept)))
    if unread:
        made.append(Text("Columns that are not read: {headings}.", headings=_first_of(unread)))
    return [remark for remark in made if remark]


def _why_unread(found: Layout, place: int, keys: ColumnKeys, rules: AnyRuleSet) -> Text | None:
    """For a column whose heading promises a value."""
    heading, title, labels = found.headings[place], found.title(place), offered(rules)
    usual = columns.named(rules, heading)
    if usual and _misfits(found, place, usual, rules):
        return Text(
            "“{heading}” is not read as “{meaning}”, since most of its cells do not fit.",
            heading=title,
            meaning=labels[usual],
        )
    if usual and usual in keys and columns.is_vague(heading):
        return Text(
            "“{heading}” is not read as “{meaning}”, since “{other}” is.",
            heading=title,
            meaning=labels[usual],
            other=found.title(keys.index(usual)),
        )
    # Such as `initiative.proficiency`, where the initiative comes from the Dexterity score.
    parent = columns.named(rules, heading.rpartition(".")[0])
    for key, conversion in conversions.of(rules).items():
        if parent and parent in conversion.gives and key in keys:
            return Text(
                "“{heading}” is not read, though it may change “{meaning}”.",
                heading=title,
                meaning=labels[parent],
            )
    return None


def _how_read(found: Layout, place: int, key: str, rules: AnyRuleSet) -> Text | None:
    """For a column whose heading does not say it plainly."""
    heading = found.headings[place]
    facts = {"heading": found.title(place), "meaning": offered(rules)[key]}
    if columns.readings(heading)[-1] in _AMBIGUOUS:
        return Text("“{heading}” can mean hit points or damage. It is read as: {meaning}.", **facts)
    is_inferred = key in ("name", *conversions.of(rules)) and key != columns.named(rules, heading)
    if is_inferred or columns.has_many_meanings(heading):
        return Text("“{heading}” is read as: {meaning}.", **facts)
    return None


def _first_of(titles: Sequence[str | Text]) -> list[str | Text]:
    if len(titles) <= _HEADINGS_NAMED + 1:
        return list(titles)
    return [*titles[:_HEADINGS_NAMED], Text("{count} more", count=len(titles) - _HEADINGS_NAMED)]


def _settle_ambiguous(found: Layout, keys: list[str | None], rules: AnyRuleSet) -> None:
    """A heading with two meanings is settled by its cells, if they leave only one."""
    for place, heading in enumerate(found.headings):
        meanings = _AMBIGUOUS.get(columns.readings(heading)[-1])
        if keys[place] is not None or not meanings:
            continue
        holds_dice = any(map(_DICE.search, map(cells.without_remark, found.column(place))))
        hit_points = columns.named(rules, meanings[0])
        free = {columns.named(rules, meaning) for meaning in meanings} - set(keys)
        fitting = []
        for key in filter(None, free):
            # Hit points may be dice too, but dice under this heading are damage.
            is_for_dice = key != hit_points and cells.takes_dice(columns.of(rules)[key])
            if is_for_dice == holds_dice:
                fitting.append(key)
        if len(fitting) == 1:
            keys[place] = fitting[0]


def _value(rules: AnyRuleSet, key: str, cell: str) -> object:
    """None if the cell does not fit."""
    try:
        return cells.read(columns.of(rules)[key], cell)
    except Refusal:
        return None


def _misfits(found: Layout, place: int, key: str | None, rules: AnyRuleSet) -> bool:
    if key is None or key in ("name", rules.import_places.stat_block):
        return False
    column = columns.of(rules)[key]
    filled = []
    for cell in found.column(place, _SAMPLE):
        # A formula that has failed says nothing against its heading.
        if not cells.says_nothing(column, cell) and not cells.is_error(cell):
            filled.append(cell)
    return 2 * sum(_value(rules, key, cell) is None for cell in filled) > len(filled)


def _drop_rivals(found: Layout, keys: list[str | None], rules: AnyRuleSet) -> None:
    """Of two columns with one meaning that mostly differ, the one with the better heading stays."""
    for key in set(keys) - {rules.import_places.stat_block}:
        if key is None:
            continue
        places = [place for place, other in enumerate(keys) if other == key]
        places.sort(key=lambda place: columns.rank(rules, key, found.headings[place]))
        best, *rivals = places
        # Beside a maximum, the other column is what is left of it.
        is_maximum = columns.is_maximum(found.headings[best])
        for rival in rivals:
            pairs = found.pairs(best, rival)[:_SAMPLE]
            differing = sum(_value(rules, key, a) != _value(rules, key, b) for a, b in pairs)
            must_agree = is_maximum or key == "name" or columns.is_vague(found.headings[rival])
            if 2 * differing > len(pairs) or (differing and must_agree):
                keys[rival] = None


def _add_conversions(found: Layout, keys: list[str | None], rules: AnyRuleSet) -> None:
    for key, conversion in conversions.of(rules).items():
        # Where a row has the value itself, that counts.
        direct = (found.column(at) for at, other in enumerate(keys) if other in conversion.gives)
        if 2 * sum(map(len, direct)) > len(found.rows):
            continue
        for place, heading in enumerate(found.headings):
            if keys[place] is None and conversion.is_headed(heading):
                filled = found.column(place, _SAMPLE)
                if filled and conversion.suits(filled):
                    keys[place] = key
                    break


def _find_names(found: Layout, keys: list[str | None]) -> None:
    """The first column without a meaning that holds words, and mostly different ones."""
    for place, key in enumerate(keys):
        filled = found.column(place, _SAMPLE)
        words = {cell for cell in filled if any(map(str.isalpha, cell[:20]))}
        if key is None and 2 * len(words) > len(filled):
            keys[place] = "name"
            return
