"""Weapons, and the lines in which people write them down: "Dagger 1d4 piercing" (Z2)."""

import re
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from rules.api import Refusal, Text, dice, folded, grouping, plain

MAX_WEAPONS = 6
MAX_RANGE = 9
THROWN = 1

Poison = Literal["none", "poison", "deadly"]


class Weapon(NamedTuple):
    """A thrown weapon also serves in melee; one with a longer range is always shot."""

    name: str
    damage: str
    range: int = 0
    size: grouping.Weapon = "normal"
    piercing: bool = False
    poison: Poison = "none"
    morale_weapon: bool = False


# The words for a trait, the attribute of `Weapon` that they set, and its value. The first match
# for an attribute wins, so "deadly poison" comes before "poison".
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
_TERM = r"(?:(?:[0-9]*[dw](?:[0-9]+|%)|[0-9]+[dw])!?(?:k[hl]?[0-9]+)?|[0-9]+)"
# A formula such as 2d6+1. It begins with dice, so that a number in a name is not taken for it.
_DAMAGE = re.compile(
    rf"(?<![\w+-])(?=[0-9]+[dw]|[dw][0-9%]){_TERM}(?: ?[-+*] ?{_TERM})*(?!\w)", re.IGNORECASE
)
_WITH_SIDES = re.compile(r"[dw][0-9%]", re.IGNORECASE)


@lru_cache(maxsize=256)
def read_weapons(text: str) -> tuple[Weapon, ...]:
    """Read a weapon from each line, or from each part between semicolons."""
    parts = [plain(part) for part in re.split(r"[\n;]", text)]
    lines = [part for part in parts if part]
    if len(lines) > MAX_WEAPONS:
        raise Refusal(Text("List at most {limit} further weapons.", limit=MAX_WEAPONS), "Z2")
    return tuple(_read_weapon(line) for line in lines)


def checked_weapons(text: str) -> str:
    """Return the text as it is, or raise a `Refusal` if it is not a list of weapons."""
    read_weapons(text)
    return text


def _read_weapon(line: str) -> Weapon:
    damage = _find_damage(line)
    name = line[: damage.start()].strip(" ,:(") if damage else ""
    if not damage or not name:
        raise Refusal(
            Text("“{line}” needs a name and then dice, like “Dagger 1d4 piercing”.", line=line),
            "Z2",
        )
    traits = _read_traits(name, line[damage.end() :])
    return Weapon(name, dice.parse(damage[0]).notation, **traits)


def _find_damage(line: str) -> re.Match[str] | None:
    """Dice that name their sides come first, since a `3D` before them is part of the name."""
    formulas = list(_DAMAGE.finditer(line))
    for formula in formulas:
        if _WITH_SIDES.search(formula[0]):
            return formula
    return formulas[0] if formulas else None


def _read_traits(name: str, text: str) -> dict[str, Any]:
    """Read the words after a weapon's dice as arguments for `Weapon`."""
    traits: dict[str, Any] = {}
    # Each trait that is found is cut out, so that only unknown words remain.
    rest = folded(text)
    stated_range = _RANGE.search(rest)
    if stated_range:
        traits["range"] = int(stated_range[1])
        rest = _RANGE.sub(" ", rest)
    for words, trait, value in _TRAITS:
        rest, found = re.subn(rf"\b(?:{words})\b", " ", rest)
        if found:
            traits.setdefault(trait, value)
    unknown = re.sub(r"\b(?:and|und)\b|[,.:()/]", " ", rest).split()
    if unknown:
        raise Refusal(
            Text(
                "{weapon}: “{word}” is not a trait. Use piercing, poisoned, deadly, morale, "
                "two-handed, polearm, thrown or range 2.",
                weapon=name,
                word=unknown[0],
            ),
            "Z2",
        )
    return traits
