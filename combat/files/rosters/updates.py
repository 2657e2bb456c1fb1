"""What a file makes of the figures that a table has already. It changes only what it says."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import structs

from combat.files.rosters import columns
from combat.files.rosters.defaults import Reading
from rules.basics import names
from rules.basics.abilities import Ability
from rules.basics.figures import Blueprint
from rules.basics.typed import folded
from rules.engine.contract import AnyRuleSet
from rules.engine.mechanics.abilities.form import MAX_ABILITIES

SOME_LINES = "lines of the stat block"
"""Stands among the keys that a file states, if it gives lines in place of a whole stat block."""

_Label = tuple[str, int]
"""The words that a line starts with, and how many lines so far have started with them."""
_END_OF_LABEL = re.compile(r"[:.]")
# In a printed block, these are followed by their values without a colon.
_PRINTED_LABEL = re.compile(
    r"(?:Armor Class|Hit Points|Initiative|Speed|STR|Saving Throws|Skills|Senses|Languages"
    r"|Challenge|(?:Damage|Condition) \w+(?:ities|ances))(?= [^:.]*(?:ft\.|$))"
)
_SCORES = re.compile(r"[^0-9,:.]+ [0-9]+(?:, [^0-9,:.]+ [0-9]+)*")


def namesakes(figures: Sequence[Blueprint], held: Sequence[Blueprint]) -> dict[int, int]:
    """Places among `held`, by those among `figures`. The second wolf goes with the second."""
    places: dict[str, list[int]] = {}
    for place, figure in reversed(list(enumerate(held))):
        places.setdefault(folded(figure.name), []).append(place)
    found = {}
    for place, figure in enumerate(figures):
        if left := places.get(folded(figure.name)):
            found[place] = left.pop()
    return found


def updated(old: Blueprint, reading: Reading, rules: AnyRuleSet) -> Blueprint:
    """`old`, with the values that the file states."""
    new, stated = reading
    changes = {key: getattr(new, key) for key in stated if key in new.__struct_fields__}
    if columns.ABILITIES.name in stated:
        changes["abilities"] = _with_abilities(old.abilities, new.abilities)
    if changes.get("player", old.player) != old.player:
        changes["side"] = new.side
    on_sheet = {key: new.sheet[key] for key in stated if key in new.sheet}
    if SOME_LINES in stated and (text := _stat_block(old, new, rules)):
        on_sheet[rules.import_places.stat_block] = text
    app_names = names.copied(old.app_names, new.app_names, [*changes, *on_sheet])
    return structs.replace(old, sheet=old.sheet | on_sheet, app_names=app_names, **changes)


def keeps_its_stat_block(old: Blueprint, reading: Reading, rules: AnyRuleSet) -> bool:
    """Whether the file gives lines for it, and they are not taken."""
    return SOME_LINES in reading.stated and not _stat_block(old, reading.figure, rules)


def differences(
    old: Blueprint, new: Blueprint, rules: AnyRuleSet
) -> dict[str, tuple[object, object]]:
    """The old and the new value, by the keys of the columns in which the two differ."""
    if old == new:
        return {}
    before, after = columns.cells_of(rules, old), columns.cells_of(rules, new)
    return {key: (before[key], after[key]) for key in before if before[key] != after[key]}


def member_named(figure: Blueprint, party: Iterable[Blueprint]) -> Blueprint | None:
    return next((member for member in party if member.is_namesake(figure)), None)


def stands_for(member: Blueprint, reading: Reading) -> bool:
    """A row with a member's name means that member, unless it says otherwise."""
    figure, stated = reading
    if figure.count > 1:
        return False
    if figure.player or "player" in stated:
        return figure.player
    return "side" not in stated or folded(figure.side) == folded(member.side)


def _with_abilities(old: Sequence[Ability], new: Sequence[Ability]) -> tuple[Ability, ...]:
    """Those that the file does not name stay, for as many as there is room."""
    newer = list(new)
    merged = []
    room = MAX_ABILITIES - len(new)
    for ability in old:
        namesake = next((one for one in newer if folded(one.name) == folded(ability.name)), None)
        if namesake:
            newer.remove(namesake)
            merged.append(namesake)
        elif room:
            room -= 1
            merged.append(ability)
    return (*merged, *newer)


def _stat_block(old: Blueprint, new: Blueprint, rules: AnyRuleSet) -> str | None:
    """None if there is no room, or if it has no label in common with the file: someone wrote it."""
    key = rules.import_places.stat_block
    old_lines, new_lines = _by_label(old.sheet.get(key, "")), _by_label(new.sheet[key])
    if old_lines and old_lines.keys().isdisjoint(new_lines):
        return None
    text = _merged(old_lines, new_lines)
    return text if len(text) <= columns.longest_stat_block(rules) else None


def _merged(old_lines: dict[_Label, str], new_lines: dict[_Label, str]) -> str:
    """A line replaces the one with its label, or else follows the file's line before it."""
    added_after: dict[_Label | None, list[str]] = {}
    last = None
    for label, line in new_lines.items():
        if label in old_lines:
            old_lines[label] = _with_scores(old_lines[label], line)
            last = label
        else:
            added_after.setdefault(last, []).append(line)
    lines = added_after.get(None, [])
    for label, line in old_lines.items():
        lines += [line, *added_after.get(label, [])]
    return "\n".join(lines)


def _by_label(stat_block: str) -> dict[_Label, str]:
    seen: Counter[str] = Counter()
    lines = {}
    for line in stat_block.splitlines():
        printed = _PRINTED_LABEL.match(line)
        words = printed[0] if printed else _END_OF_LABEL.split(line)[0]
        # Which score comes first depends on which cells are filled.
        if _SCORES.fullmatch(line):
            words = ","
        seen[words] += 1
        lines[words, seen[words]] = line
    return lines


def _with_scores(old: str, new: str) -> str:
    """Plain numbers share a line, as in `Str 16, Con 12`. Those that the file lacks stay."""
    if not _SCORES.fullmatch(new):
        return new
    scores = {score.rpartition(" ")[0]: score for score in f"{old}, {new}".split(", ")}
    return ", ".join(scores.values())
