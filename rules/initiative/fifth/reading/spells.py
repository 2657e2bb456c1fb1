"""Reads lists of spells. What a spell does is not in the block, so it is the GM's."""

import re
from collections.abc import Iterator

from rules.initiative.fifth.block import Action, Limit
from rules.initiative.fifth.reading.lines import SPELL_GROUP
from rules.initiative.fifth.reading.words import pattern

_GROUP = pattern(rf"(?<![\w/])({SPELL_GROUP}): ?")
_SLOTS = pattern(r"([1-9])\S{1,2}[- ](?:level|grad) \(([0-9]{1,2}) [^()]{0,20}(?:slot|pl[aä]tz)")
_DAILY = pattern(r"([1-9])(?:e? ?/|-mal)")
_EACH = pattern(r"each|^je|[1-9]e")
_AFTER_THE_LIST = re.compile(r"(?<![0-9])\.(?: |$)| (?=(?:The|It|Der|Die|Er|Sie) )")
_SPELL = re.compile(r"(?P<name>[^\W\d][^,()]{0,60})(?P<note>\([^()]{0,120}\))?")


def spells(entry: Action) -> Iterator[Action]:
    section = "action" if entry.section == "trait" else entry.section
    _, *pieces = _GROUP.split(entry.text)
    for group, listing in zip(pieces[::2], pieces[1::2], strict=True):
        limit = _limit(group, shared="," in listing)
        for found in _SPELL.finditer(_AFTER_THE_LIST.split(listing, maxsplit=1)[0]):
            name = found["name"].strip(" -;")
            name = name[0].upper() + name[1:]
            text = found["note"] or ""
            yield Action(name, text, section, limit=limit, is_spell=True, is_magical=True)


def slots(text: str) -> tuple[int, ...]:
    counts = {int(level): int(count) for level, count in _SLOTS.findall(text)}
    return tuple(counts.get(level, 0) for level in range(1, max(counts, default=0) + 1))


def _limit(group: str, shared: bool) -> Limit | None:
    if found := _SLOTS.search(group):
        return Limit("slot", int(found[1]))
    if found := _DAILY.search(group):
        name = group if shared and not _EACH.search(group) else ""
        return Limit("day", int(found[1]), name)
    return None
