"""Reads stat blocks. Whatever a pattern has not understood in full is left to the GM.

`tidying` makes a line of each field and each entry, `head` reads the fields, and `entries` has
`actions` read each entry. What concerns several entries at once is settled here.
"""

from functools import lru_cache

from rules.initiative.fifth.block import Action, Attacks, Block
from rules.initiative.fifth.reading import multiattack, spells, tidying
from rules.initiative.fifth.reading.entries import read_entries
from rules.initiative.fifth.reading.head import read_head
from rules.initiative.fifth.reading.lines import LEGENDARY_PREFACE
from rules.initiative.fifth.reading.references import Index, as_a_copy
from rules.initiative.fifth.reading.words import number, pattern

_MOST_TIDYINGS = 4
_USUAL_LEGENDARY_ACTIONS = 3
_LEGENDARY_RESISTANCE = pattern(r"legendary resistances?|legendäre resistenz")
_MAGIC_RESISTANCE = pattern(r"magic resistance|magieresistenz")
_MAGIC_WEAPONS = pattern(
    r"magic(?:al)? weapons\b|magische waffen\b"
    r"|[^.]{1,60}\. [\w' -]{1,50} "
    r"(?:weapon attacks are magical|waffenangriffe [\w ]{0,40}sind magisch)(?:\.| and | und )"
)


@lru_cache(maxsize=512)
def read(text: str) -> Block:
    """The first block of any text, raw or tidied. It needs no armour class or hit points."""
    lines = _first_block(text)
    block = read_head(lines)
    entries = _with_magic_weapons(read_entries(lines))
    index = Index(entries)
    actions = []
    attacks: tuple[Attacks, ...] | None = None
    resistance = 0
    for entry in entries:
        if _LEGENDARY_RESISTANCE.fullmatch(entry.name) and entry.limit:
            resistance = entry.limit.number
            continue
        if attacks is None and multiattack.NAME.match(entry.name):
            attacks, unread = multiattack.read_multiattack(entry, index)
            if attacks and not unread:
                continue
            entry = entry._replace(text=unread)
        elif entry.section == "legendary" and not entry.is_understood:
            entry = as_a_copy(entry, index)
        actions.append(entry)
    return block._replace(
        actions=tuple(actions),
        multiattack=attacks or (),
        legendary_actions=_legendary_actions(lines, entries),
        legendary_resistance=resistance,
        magic_resistance=any(_MAGIC_RESISTANCE.fullmatch(entry.name) for entry in entries),
        slots=block.slots or spells.slots(" ".join(lines)),
    )


def split(text: str) -> list[str]:
    """The blocks of a text, each tidied for storing, with its name on the first line."""
    return ["\n".join(lines) for lines in tidying.blocks(text)]


def _first_block(text: str) -> list[str]:
    """Broken markup may shift again when its stored form is read, and both must read alike."""
    for _ in range(_MOST_TIDYINGS):
        found = split(text)
        if not found:
            return tidying.whole(text)
        if found[0] == text:
            break
        text = found[0]
    return text.split("\n")


def _with_magic_weapons(entries: list[Action]) -> list[Action]:
    traits = [f"{entry.name}. {entry.text}" for entry in entries if not entry.is_understood]
    if not any(map(_MAGIC_WEAPONS.match, traits)):
        return entries
    return [entry._replace(is_magical=True) if entry.attack else entry for entry in entries]


def _legendary_actions(lines: list[str], entries: list[Action]) -> int:
    if all(entry.section != "legendary" for entry in entries):
        return 0
    for line in lines:
        if found := LEGENDARY_PREFACE.match(line):
            return number(found[1] or found[2] or found[3])
    return _USUAL_LEGENDARY_ACTIONS
