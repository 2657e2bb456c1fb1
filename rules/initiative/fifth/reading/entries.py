"""Sorts the named entries of a block into their sections, and has each one read."""

import re
from collections import Counter
from collections.abc import Iterator

from rules.initiative.fifth.block import Action, Section
from rules.initiative.fifth.reading import lines as kinds
from rules.initiative.fifth.reading import multiattack
from rules.initiative.fifth.reading.actions import understood
from rules.initiative.fifth.reading.rolls import attack_call
from rules.initiative.fifth.reading.spells import spells
from rules.initiative.fifth.reading.tags import tagged
from rules.initiative.fifth.reading.targets import has_trigger
from rules.initiative.fifth.reading.words import HEADING, pattern

_TRIGGER = pattern(r"(?:trigger|auslöser): ")
_OFFERS_A_CHOICE = pattern(r"one of the following|detailed below|der folgenden")
_KIND_OF_CHOICE = pattern(r"breath|odem|roar|brüllen|\bray|strahl")
_NEXT_CHOICE = re.compile(
    r"(?<=[.:]) (?:[-•] )?(?=(?:[A-Z][\w'-]{1,20} ){1,2}(?:Breath|Roar)[.:] |\w{1,20}odem[.:] )"
)


def read_entries(lines: list[str]) -> list[Action]:
    """In the order of the text, each with a name of its own."""
    entries: list[Action] = []
    parent = None
    for title, section in _titles(lines):
        follows_action = bool(entries) and entries[-1].section == "action"
        entry = tagged(title, Action(title.name, title.text, section or "action"))
        if parent and _is_choice_of(parent, entry):
            entry = entry._replace(limit=parent.limit, section=parent.section, cost=parent.cost)
        else:
            parent = None
        if _TRIGGER.match(entry.text):
            entry = entry._replace(section="reaction")
        if _OFFERS_A_CHOICE.search(entry.text) and not parent:
            parent = entry = _with_named_limit(entry)
        else:
            entry = understood(entry)
        if not section and not _looks_like_an_action(entry, follows_action):
            entry = understood(entry._replace(section="trait"))
        entries += [entry, *spells(entry)]
    return [_with_named_limit(entry) for entry in _with_unique_names(entries)]


def _titles(lines: list[str]) -> Iterator[tuple[kinds.Title, Section | None]]:
    """Each entry with its section, or with None where the headings may have been lost."""
    headings = [HEADING.get(line.removesuffix(":")) for line in lines]
    is_lost = "action" not in headings
    section: Section = "trait"
    is_at_top = True
    for line, heading in zip(lines, headings, strict=True):
        if heading or kinds.LEGENDARY_PREFACE.match(line):
            section = heading or "legendary"
            is_at_top = is_at_top and section == "trait"
        elif not kinds.field(line):
            for piece in _NEXT_CHOICE.split(line):
                title = kinds.title(piece)
                if title:
                    is_lost = is_lost or _is_never_a_trait(title)
                    yield title, None if is_at_top and is_lost else section


def _is_never_a_trait(title: kinds.Title) -> bool:
    return bool(multiattack.NAME.fullmatch(title.name) or attack_call(title.text))


def _looks_like_an_action(entry: Action, follows_action: bool) -> bool:
    """Traits come first, so what follows an action is one too, unless it has a trigger."""
    recharges = entry.limit is not None and entry.limit.kind == "recharge"
    if entry.is_understood or entry.is_spell or entry.section != "action" or recharges:
        return True
    if multiattack.NAME.match(entry.name):
        return True
    return follows_action and not has_trigger(entry.text)


def _is_choice_of(parent: Action, entry: Action) -> bool:
    """`Fire Breath` is one of the `Breath Weapons` above it."""
    kind = _KIND_OF_CHOICE.search(parent.name)
    return kind is not None and not entry.limit and kind[0].lower() in entry.name.lower()


def _with_named_limit(entry: Action) -> Action:
    limit = entry.limit
    if not limit or limit.name or limit.kind == "slot":
        return entry
    return entry._replace(limit=limit._replace(name=entry.name))


def _with_unique_names(entries: list[Action]) -> list[Action]:
    """Of two with one name, that which can be played keeps it."""
    named = list(entries)
    taken: set[str] = set()
    copies: Counter[str] = Counter()
    for place, entry in sorted(enumerate(entries), key=lambda pair: not pair[1].is_understood):
        name = entry.name
        while name in taken:
            copies[entry.name] += 1
            name = f"{entry.name} ({copies[entry.name] + 1})"
        taken.add(name)
        named[place] = entry._replace(name=name)
    return named
