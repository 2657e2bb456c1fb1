"""Reads the fields above the entries."""

import re

from rules.initiative.fifth.block import MEDIUM, Block, Stat
from rules.initiative.fifth.reading import lines as kinds
from rules.initiative.fifth.reading.challenge import XP
from rules.initiative.fifth.reading.guards import read_guards
from rules.initiative.fifth.reading.scores import modifier
from rules.initiative.fifth.reading.words import SIGNED, STAT, number, pattern

_THOUSANDS = r"[0-9]{1,3}(?:[,. ][0-9]{3})(?![0-9])|[0-9]{1,6}(?![0-9])"
_WHOLE = pattern(
    r"([+-]? ?(?:[0-9]{1,3}[,.][0-9]{3}|[0-9]{1,6}))(?![0-9]| ?[dw][0-9]| ?\+|[,.][0-9])"
)
_DEPENDS = pattern(r"[0-9 ]{1,7}(?:plus|per|times|x|×|pro|mal)\b")
_SCORE = pattern(rf"\b({STAT}) ([0-9]{{1,3}})")
_SAVE = pattern(rf"\b({STAT})\.?:? ?({SIGNED})")
_CHALLENGE = re.compile(r"1/[248]|0?[.,](?:125|25|5)|[0-9]{1,2}(?![0-9/])")
_DECIMALS = {"125": "1/8", "25": "1/4", "5": "1/2"}
_XP = pattern(rf"\b(?:xp|ep) ({_THOUSANDS})|\(({_THOUSANDS})(?: or [0-9,]{{1,7}})? ?(?:xp|ep)\b")
_SLOTS = re.compile(r"[0-9]{1,2}(?: ?[/,] ?[0-9]{1,2}){0,8}")


def read_head(lines: list[str]) -> Block:
    fields: dict[str, list[str]] = {}
    sizes = []
    for line in lines:
        if field := kinds.field(line):
            fields.setdefault(field.label, []).append(field.value)
        elif (size := kinds.size(line)) is not None:
            sizes.append(size)
    first = {label: values[0] for label, values in fields.items()}
    modifiers = _modifiers(fields.get("scores", []))
    initiative = _whole(first.get("initiative", ""))
    challenge = _challenge(first.get("challenge", ""))
    guards, immune_to, unread_guards = read_guards(lines)
    return Block(
        name=_name(lines),
        size=sizes[-1] if sizes else MEDIUM,
        armour_class=_whole(first.get("armour_class", "")),
        hit_points=_whole(first.get("hit_points", "")),
        initiative=modifiers.get("dex") if initiative is None else initiative,
        saves=modifiers | _saves(fields.get("saves", [])),
        guards=guards,
        immune_to=immune_to,
        unread_guards=unread_guards,
        challenge=challenge,
        xp=_xp(first.get("challenge", ""), challenge),
        level=_whole(first.get("level", "")),
        slots=_slots(first.get("slots", "")),
    )


def _name(lines: list[str]) -> str:
    if not lines or not kinds.is_name(lines[0]):
        return ""
    # `Giant Rat` is a name, and `Large beast, unaligned` is none.
    is_kind = kinds.size(lines[0]) is not None and "," in lines[0]
    return "" if is_kind else lines[0]


def _whole(value: str) -> int | None:
    """The leading number, unless it is only a part of dice or of a sum."""
    found = _WHOLE.match(value)
    if not found or _DEPENDS.match(value):
        return None
    return int(re.sub("[,. ]", "", found[1]))


def _modifiers(rows: list[str]) -> dict[Stat, int]:
    modifiers: dict[Stat, int] = {}
    for stat, score in _SCORE.findall(" ".join(rows)):
        modifiers.setdefault(STAT[stat], modifier(int(score)))
    return modifiers


def _saves(rows: list[str]) -> dict[Stat, int]:
    saves: dict[Stat, int] = {}
    for stat, bonus in _SAVE.findall(" ".join(rows)):
        saves.setdefault(STAT[stat], number(bonus))
    return saves


def _challenge(value: str) -> str | None:
    found = _CHALLENGE.match(value)
    if not found:
        return None
    _, _, decimals = found[0].replace(",", ".").partition(".")
    rating = _DECIMALS.get(decimals, found[0])
    return rating if rating in XP else None


def _xp(value: str, challenge: str | None) -> int | None:
    if found := _XP.search(value):
        return int(re.sub("[,. ]", "", found[1] or found[2]))
    return XP.get(challenge or "")


def _slots(value: str) -> tuple[int, ...]:
    if not _SLOTS.fullmatch(value):
        return ()
    return tuple(map(int, re.split("[/,]", value)))
