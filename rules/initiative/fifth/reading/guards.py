"""Reads resistances, immunities and vulnerabilities."""

import re

from rules.initiative.fifth.block import ConditionName, Guard
from rules.initiative.fifth.reading.lines import GUARDS, field
from rules.initiative.fifth.reading.words import CONDITION, DAMAGE_TYPE, pattern

_ITEM = pattern(
    rf"(?:(?:and|und|or) )?({DAMAGE_TYPE}|{CONDITION})(?:-| damage| ?schaden)?(?:, ?| |$)"
)
_NONMAGICAL = pattern(
    r"from non-?magical (?:attacks|weapons)|(?:that is )?non-?magical"
    r"|(?:durch|von|aus) nicht-?magischen? (?:angriffen?|waffen)"
)
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_NOTHING = pattern(r"none|keine|[-–—]*")


def read_guards(lines: list[str]) -> tuple[tuple[Guard, ...], frozenset[ConditionName], str]:
    """The guards, the conditions that it is immune to, and what was not understood."""
    guards = []
    immune_to = set()
    unread = []
    for line in lines:
        found = field(line)
        if not found or found.label not in GUARDS:
            continue
        effect = GUARDS[found.label]
        unread_groups = []
        for group in re.split("; ?", found.value):
            plain, restricted, proviso = _items(group.removesuffix("."))
            if _NONMAGICAL.fullmatch(proviso):
                for word in restricted:
                    guards += [Guard(kind, effect, True) for kind in DAMAGE_TYPE.within(word)]
            elif not _NOTHING.fullmatch(proviso):
                unread_groups.append(group)
            for word in plain:
                guards += [Guard(kind, effect) for kind in DAMAGE_TYPE.within(word)]
                if effect == "immune":
                    immune_to.update(CONDITION.within(word))
        if unread_groups:
            unread.append(line.removesuffix(found.value) + "; ".join(unread_groups))
    return tuple(dict.fromkeys(guards)), frozenset(immune_to), ". ".join(unread)


def _items(group: str) -> tuple[list[str], list[str], str]:
    """The words that hold as they stand, those under the proviso that ends the group, and that."""
    words = []
    position = 0
    while found := _ITEM.match(group, position):
        words.append(found[1])
        position = found.end()
    proviso = group[position:]
    if not proviso:
        return words, [], proviso
    if CONDITION.get(words[-1] if words else ""):
        return words[:-1], words[-1:], proviso
    # Some lists have a comma for the semicolon: `cold, bludgeoning and piercing from ...`.
    first = len(words)
    while first and DAMAGE_TYPE.get(words[first - 1]) in _PHYSICAL:
        first -= 1
    if first == len(words) and not group[:position].rstrip().endswith(","):
        first = 0
    return words[:first], words[first:], proviso
