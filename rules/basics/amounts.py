"""Signed amounts, such as `+2` or `-2d6+3`. The first sign is the direction of the whole."""

from functools import lru_cache

from rules import dice
from rules.basics.text import Refusal, Text
from rules.basics.typed import plain
from rules.dice import Formula

__all__ = ["direction", "size", "worded"]

MAX_LENGTH = 30


def checked(text: str, unsigned: str | None) -> str:
    """The amount as it is stored. One without a sign gets `unsigned`, or is refused if None."""
    typed = plain(text)
    if not typed:
        return ""
    sign = unsigned
    if typed[0] in "+-":
        sign, typed = typed[0], typed[1:]
    formula = dice.parse(typed)
    if sign is None:
        raise Refusal(Text("Start with - for harm, or with + for healing."))
    if typed.lstrip().startswith(("+", "-")) or formula.notation.startswith("-"):
        raise Refusal(Text("Write one sign, and then a number or dice."))
    stored = sign + formula.notation
    if len(stored) > MAX_LENGTH:
        raise Refusal(Text("Use at most {limit} characters.", limit=MAX_LENGTH))
    return stored


@lru_cache(maxsize=256)
def is_stored(amount: str) -> bool:
    """Whether this is an amount as `checked` returns it."""
    try:
        return bool(amount) and checked(amount, None) == amount
    except Refusal:
        return False


def direction(amount: str) -> int:
    return -1 if amount.startswith("-") else 1


def size(amount: str) -> Formula:
    """The dice of a stored amount, without its sign."""
    return dice.parse(amount[1:])


@lru_cache(maxsize=256)
def as_term(amount: str) -> Formula:
    """A stored amount as something to add to a roll."""
    return dice.parse(f"{amount[0]}({amount[1:]})")


def worded(amount: str) -> tuple[str, Formula]:
    """The sign as it is printed, and the dice, which each language writes in its own way."""
    return "+" if direction(amount) > 0 else "\u2212", size(amount)


def opposite(amount: str) -> str:
    return ("+" if direction(amount) < 0 else "-") + amount[1:]
