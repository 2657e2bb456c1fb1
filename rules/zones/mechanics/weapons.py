"""Weapons, and the lines in which people write them down: "Dagger 1d4 piercing" (Z2)."""

import re
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from rules import dice
from rules.grouping import Weapon as Size
from rules.text import Refusal, Text
from rules.typed import folded, plain

MAX_WEAPONS = 6
MAX_RANGE = 9
THROWN = 1

Poison = Literal["none", "poison", "deadly"]


class Weapon(NamedTuple):
    """A thrown weapon also serves in melee; one with a longer range is always shot."""

    name: str
    damage: str
    range: int = 0
    size: Size = "normal"
    piercing: bool = False
    poison: Poison = "none"
    morale_weapon: bool = False


_TRAITS: tuple[tuple[str, str, object], ...] = (
    (r"deadly( poison)?|todlich(es gift)?", "poison", "deadly"),
    (r"poison(ed)?|gift(ig)?|vergiftet", "poison", "poison"),
    (r"piercing|stich(waffe)?|spitz", "piercing", True),
    (r"morale?( ?weapon| ?waffe)?", "morale_weapon", True),
    (r"two[- _]?handed|zweihand(ig|er|waffe)?", "size", "two_handed"),
    (r"polearm|stangenwaffe", "size", "polearm"),
    (r"normal", "size", "normal"),
    (r"melee|nahkampf", "range", 0),
    (r"thrown|wurf(waffe)?|geworfen", "range", 1),
    (r"bow|ranged|bogen|fernkampf", "range", 2),
)
_RANGE = re.compile(r"\b(?:range|reichweite):? ?([0-9])\b")
_TERM = r"(?:[0-9]*[dw](?:[0-9]+|%)(?:k[hl]?[0-9]+)?|[0-9]+)"
_DAMAGE = re.compile(
    rf"(?<![\w+-])(?=[0-9]*[dw][0-9%]){_TERM}(?: ?[-+*] ?{_TERM})*(?!\w)", re.IGNORECASE
)


@lru_cache(maxsize=256)
def read_weapons(text: str) -> tuple[Weapon, ...]:
    """A weapon for each line, or for each part between semicolons."""
    lines = [line for part in re.split(r"[\n;]", text) if (line := plain(part))]
    if len(lines) > MAX_WEAPONS:
        raise Refusal(Text("List at most {limit} further weapons.", limit=MAX_WEAPONS), "Z2")
    return tuple(map(_read_weapon, lines))


def checked_weapons(text: str) -> str:
    read_weapons(text)
    return text


def _read_weapon(line: str) -> Weapon:
    damage = _DAMAGE.search(line)
    name = line[: damage.start()].strip(" ,:(") if damage else ""
    if not damage or not name:
        raise Refusal(
            Text("“{line}” needs a name and then dice, like “Dagger 1d4 piercing”.", line=line),
            "Z2",
        )
    traits: dict[str, Any] = {}
    rest = folded(line[damage.end() :])
    if reach := _RANGE.search(rest):
        traits["range"] = int(reach[1])
        rest = _RANGE.sub(" ", rest)
    for words, trait, value in _TRAITS:
        rest, found = re.subn(rf"\b(?:{words})\b", " ", rest)
        if found:
            traits.setdefault(trait, value)
    if unknown := re.sub(r"\b(?:and|und)\b|[,.:()/]", " ", rest).split():
        raise Refusal(
            Text(
                "{weapon}: “{word}” is not a trait. Use piercing, poisoned, deadly, morale, "
                "two-handed, polearm, thrown or range 2.",
                weapon=name,
                word=unknown[0],
            ),
            "Z2",
        )
    return Weapon(name, dice.parse(damage[0]).notation, **traits)
