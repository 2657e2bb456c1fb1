"""The phrases of a printed stat block, for values that files keep as data."""

from collections.abc import Mapping
from math import floor

from combat.files.rosters import cells
from combat.files.rosters.monsters.records import joined
from rules import dice

SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
SPEEDS = ("walk", "burrow", "climb", "fly", "swim")
SIZES = {"T": "Tiny", "S": "Small", "M": "Medium", "L": "Large", "H": "Huge", "G": "Gargantuan"}
AFTER_SHORT_REST = "Recharges after a Short or Long Rest"
AFTER_LONG_REST = "Recharges after a Long Rest"

_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}


def kind(size: str, creature_type: str, subtype: str, alignment: str) -> str:
    """`Small humanoid (goblinoid), neutral evil`."""
    size = size.title().replace(" Or ", " or ")
    return joined(joined(size, creature_type, subtype and f"({subtype})", by=" "), alignment)


def distances(by_name: Mapping[str, str], unit: str = "ft.") -> str:
    """`30 ft., fly 60 ft.` for speeds, and `darkvision 60 ft.` for senses."""
    parts: list[str] = []
    for name, distance in by_name.items():
        if (number := cells.number(distance)) is not None:
            distance = f"{number} {unit}"
        if name == "walk":
            parts.insert(0, distance)
        elif distance[:1].isdecimal() and not distance.startswith("0"):
            parts.append(f"{name} {distance}")
    return joined(*parts)


def speed(by_name: Mapping[str, str], *, hovers: bool, unit: str = "ft.") -> str:
    return distances(by_name, unit) + (" (hover)" if hovers else "")


def senses(text: str, passive_perception: str) -> str:
    return joined(text, passive_perception and f"passive Perception {passive_perception}")


def saves(by_ability: Mapping[str, object]) -> str:
    return bonuses({ability[:3]: bonus for ability, bonus in by_ability.items()})


def bonuses(by_name: Mapping[str, object]) -> str:
    """`Animal Handling +2, Stealth -1`."""
    parts = []
    for name, bonus in by_name.items():
        if bonus != "":
            title = name.replace("_", " ").title().replace(" Of ", " of ")
            parts.append(f"{title} {signed(str(bonus))}")
    return joined(*parts)


def signed(bonus: str) -> str:
    return f"+{bonus}" if bonus[:1].isdecimal() else bonus


def challenge(rating: str, xp: str) -> str:
    if "." in rating:
        rating = rating.rstrip("0").rstrip(".")
    rating = _FRACTIONS.get(rating, rating)
    points = cells.number(xp)
    return f"{rating} ({points:,} XP)" if rating and points is not None else rating


def proficiency_bonus(rating: str) -> int:
    """That of a challenge rating, or of a level. A fraction has the lowest."""
    return 2 + max(0, (cells.number(rating) or 0) - 1) // 4


def recharge(lowest_face: str) -> str:
    return "Recharge 6" if lowest_face == "6" else f"Recharge {lowest_face}–6"


def cost(legendary_actions: int | None) -> str:
    return f"Costs {legendary_actions} Actions" if (legendary_actions or 0) > 1 else ""


def legendary_uses(count: int | None) -> str:
    return f"Legendary Action Uses: {count}." if count else ""


def average(formula: dice.Formula) -> int:
    return max(1, floor(formula.midpoint))


def spaced(formula: dice.Formula) -> str:
    return formula.notation.replace("+", " + ").replace("-", " - ")


def rolled(formula: dice.Formula) -> str:
    """`12 (2d6 + 5)`."""
    return f"{average(formula)} ({spaced(formula)})" if formula.pools else formula.notation
