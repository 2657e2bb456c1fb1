"""Dice formulas in German or English notation, and rolls that keep their faces."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

from msgspec import Struct

from rules.basics.text import Refusal, Text
from rules.basics.typed import plain

__all__ = ["MAX_RESULT", "DiceError", "parse"]

MAX_LENGTH = 100
MAX_DICE = 100
MAX_SIDES = 1000
MAX_RESULT = 1_000_000
MAX_EXPLOSIONS = 5
"""How often one exploding die is thrown again. Its last throw counts whatever it shows."""
D66 = 66
"""These sides stand for two six-sided dice, read as tens and ones."""

Die = Callable[[int], int]
"""The caller's randomness: given a number of sides, it returns a face."""

_WORD = re.compile(
    r" ?(?:(?P<count>[0-9]*) ?[dw](?: ?(?P<sides>[0-9]+|%))?(?P<explodes> ?!)?"
    r"(?: ?k(?P<end>[hl]?) ?(?P<keep>[0-9]+))?"
    r"|(?P<number>[0-9]+)|(?P<sign>[-+*()]))"
)
_TIMES = str.maketrans(dict.fromkeys("x\u00d7\u00b7\u22c5\u2217", "*"))


class DiceError(Refusal):
    """A formula that cannot be read, or faces that its dice cannot show."""


@dataclass(frozen=True, slots=True)
class Pool:
    """Equal dice, of which the highest or lowest `keep` count, each `factor` times."""

    count: int
    sides: int
    keep: int
    lowest: bool = False
    factor: int = 1
    explodes: bool = False

    @property
    def dice(self) -> tuple[int, ...]:
        if self.sides == D66:
            return (6, 6) * self.count
        return (self.sides,) * self.count

    def throw_one(self, die: Die) -> int:
        """What one of the dice comes to. A d66 or an explosion takes several faces."""
        if self.sides == D66:
            return 10 * die(6) + die(6)
        value = face = die(self.sides)
        if self.explodes:
            for _ in range(MAX_EXPLOSIONS):
                if face < self.sides:
                    break
                face = die(self.sides)
                value += face
        return value

    def total(self, faces: Sequence[int]) -> int:
        """`faces` has one number for each die: all that `throw_one` gave for it."""
        if self.keep < self.count:
            faces = sorted(faces, reverse=not self.lowest)[: self.keep]
        return sum(faces) * self.factor

    @property
    def extremes(self) -> tuple[int, int]:
        least = 11 if self.sides == D66 else 1
        most = self.sides * (1 + MAX_EXPLOSIONS) if self.explodes else self.sides
        return self.keep * least * self.factor, self.keep * most * self.factor

    def __str__(self) -> str:
        keep = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.count else ""
        times = f"*{abs(self.factor)}" if abs(self.factor) != 1 else ""
        sign = "-" if self.factor < 0 else "+"
        explodes = "!" if self.explodes else ""
        return f"{sign}{self.count}d{self.sides}{explodes}{keep}{times}"


@dataclass(frozen=True)
class Formula:
    """Pools of dice plus a constant. `str` gives the English notation that is stored."""

    pools: tuple[Pool, ...] = ()
    constant: int = 0

    @property
    def minimum(self) -> int:
        return self.constant + sum(min(pool.extremes) for pool in self.pools)

    @property
    def maximum(self) -> int:
        return self.constant + sum(max(pool.extremes) for pool in self.pools)

    @property
    def midpoint(self) -> float:
        """Halfway between minimum and maximum. For plain dice, that is their average."""
        return (self.minimum + self.maximum) / 2

    @cached_property
    def dice(self) -> tuple[int, ...]:
        """The sides of every die, in the order in which faces are given, less any explosions."""
        return tuple(sides for pool in self.pools for sides in pool.dice)

    @cached_property
    def notation(self) -> str:
        constant = f"{self.constant:+}" if self.constant or not self.pools else ""
        return ("".join(map(str, self.pools)) + constant).removeprefix("+")

    def __str__(self) -> str:
        return self.notation

    def __add__(self, other: "Formula") -> "Formula":
        return Formula(self.pools + other.pools, self.constant + other.constant)

    def best_of_two(self, *, lowest: bool = False) -> "Formula":
        """Advantage on a single die, or with `lowest` disadvantage."""
        [pool] = self.pools
        return Formula((replace(pool, count=2, lowest=lowest),), self.constant)

    def doubled(self) -> "Formula":
        """Twice the dice, and the same constant."""
        pools = [replace(pool, count=2 * pool.count, keep=2 * pool.keep) for pool in self.pools]
        return Formula(tuple(pools), self.constant)

    def total(self, faces: Sequence[int]) -> int:
        return self.with_faces(faces).total

    def roll(self, die: Die) -> "Roll":
        if self._is_plain:
            faces = tuple(map(die, self.dice))
            total = self.constant + sum(faces) * self.pools[0].factor
        else:
            total, faces = self._throw(die)
        return Roll(self.notation, total, faces, "server")

    @cached_property
    def _is_plain(self) -> bool:
        """Whether it adds up one kind of ordinary dice. Forecasts roll millions of those."""
        if len(self.pools) != 1:
            return False
        [pool] = self.pools
        return pool.keep == pool.count and pool.sides != D66 and not pool.explodes

    def with_faces(self, faces: Sequence[int]) -> "Roll":
        """The roll that someone made with real dice. Each explosion follows its own die."""
        explodes = any(pool.explodes for pool in self.pools)
        if not explodes and len(faces) != len(self.dice):
            raise self._wrong_count(len(self.dice), len(faces))
        unread = iter(faces)

        def next_face(sides: int) -> int:
            face = next(unread, None)
            if face is None:
                reason = Text(
                    "A face is missing. In {formula}, a die that shows its highest face is thrown"
                    " again: type that face next.",
                    formula=self,
                )
                raise DiceError(reason)
            return _checked_face(face, sides)

        total, shown = self._throw(next_face)
        if len(shown) < len(faces):
            raise self._wrong_count(len(shown), len(faces))
        return Roll(self.notation, total, shown, "faces")

    def _throw(self, die: Die) -> tuple[int, tuple[int, ...]]:
        """The total, and every face that went into it."""
        faces: list[int] = []

        def noting_die(sides: int) -> int:
            faces.append(die(sides))
            return faces[-1]

        total = self.constant
        for pool in self.pools:
            total += pool.total([pool.throw_one(noting_die) for _ in range(pool.count)])
        return total, tuple(faces)

    def _wrong_count(self, needed: int, given: int) -> DiceError:
        if needed == 1:
            return DiceError(Text("Type one whole number."))
        return DiceError(
            Text(
                "For {formula}, type {needed} dice, not {given}.",
                formula=self,
                needed=needed,
                given=given,
            )
        )


def _checked_face(face: int, sides: int) -> int:
    # Most ten-sided dice print their 10 as 0.
    if (face, sides) == (0, 10):
        return 10
    if not 1 <= face <= sides:
        raise DiceError(Text("A d{sides} cannot show {face}.", sides=sides, face=face))
    return face


class Roll(Struct, frozen=True, omit_defaults=True, tag="roll"):
    """What was rolled, and where it came from.

    The origin is the `server`, typed `faces`, a typed `total` of the dice, or a typed `result`
    that already holds the figure's value.
    """

    formula: str
    total: int
    faces: tuple[int, ...]
    origin: Literal["server", "faces", "total", "result"]
    secret: bool = False

    def plus(self, value: int) -> int:
        return self.total if self.origin == "result" else self.total + value


def _parse(text: str) -> Formula:
    formula = _Parser(text).read()
    if sum(pool.count for pool in formula.pools) > MAX_DICE:
        raise _too_many_dice()
    factors = (abs(pool.factor) for pool in formula.pools)
    if max(-formula.minimum, formula.maximum, abs(formula.constant), *factors) > MAX_RESULT:
        raise DiceError(Text("A roll can come to at most {limit}.", limit=MAX_RESULT))
    # The notation is what gets stored, so it has to be readable again.
    if len(formula.notation) > MAX_LENGTH:
        raise _too_long()
    return formula


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    """Read `2W6+3`, `d%`, `4d6kh3`, `2d10*100`, `3W`, `W66`, `1d8!`: all the text, or nothing."""
    cleaned = plain(text[: MAX_LENGTH * 10])
    if len(cleaned) > MAX_LENGTH or len(text) > MAX_LENGTH * 10:
        raise _too_long()
    return _parse(cleaned)


def _too_long() -> DiceError:
    return DiceError(Text("A dice formula has at most {limit} characters.", limit=MAX_LENGTH))


def _too_many_dice() -> DiceError:
    return DiceError(Text("A roll takes 1 to {limit} dice.", limit=MAX_DICE))


def _scaled(formula: Formula, factor: int) -> Formula:
    pools = tuple(replace(pool, factor=pool.factor * factor) for pool in formula.pools if factor)
    return Formula(pools, formula.constant * factor)


class _Parser:
    """Recursive descent over sums, products and brackets. Dice multiply only with numbers."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.source = text.lower().translate(_TIMES)
        self.position = 0

    def read(self) -> Formula:
        formula = self._sum()
        if self.position < len(self.source):
            raise self._unreadable()
        return formula

    def _sum(self) -> Formula:
        formula = self._product()
        while sign := self._take("+-"):
            formula += _scaled(self._product(), -1 if sign == "-" else 1)
        return formula

    def _product(self) -> Formula:
        formula = self._signed()
        while self._take("*"):
            other = self._signed()
            if formula.pools and other.pools:
                raise self._unreadable()
            dice, number = (formula, other) if formula.pools else (other, formula)
            formula = _scaled(dice, number.constant)
        return formula

    def _signed(self) -> Formula:
        factor = -1 if self._take("+-") == "-" else 1
        return _scaled(self._atom(), factor)

    def _atom(self) -> Formula:
        if self._take("("):
            formula = self._sum()
            if not self._take(")"):
                raise self._unreadable()
            return formula
        found = _WORD.match(self.source, self.position)
        if not found or found["sign"]:
            raise self._unreadable()
        self.position = found.end()
        if found["number"]:
            return Formula((), int(found["number"]))
        # `3W` and `W6` are dice, but a letter alone is not.
        if not found["count"] and not found["sides"]:
            raise self._unreadable()
        return Formula((_pool(found),))

    def _take(self, signs: str) -> str:
        found = _WORD.match(self.source, self.position)
        if not found or not found["sign"] or found["sign"] not in signs:
            return ""
        self.position = found.end()
        return found["sign"]

    def _unreadable(self) -> DiceError:
        return DiceError(
            Text("“{text}” is not a dice formula. Write it like 2d6+3.", text=self.text)
        )


def _pool(found: re.Match[str]) -> Pool:
    count = int(found["count"] or 1)
    sides = 100 if found["sides"] == "%" else int(found["sides"] or 6)
    keep = int(found["keep"] or count)
    if not 1 <= count <= MAX_DICE:
        raise _too_many_dice()
    if not 1 <= sides <= MAX_SIDES:
        raise DiceError(Text("A die has 1 to {limit} sides.", limit=MAX_SIDES))
    if not 1 <= keep <= count:
        raise DiceError(Text("Keep from 1 to {count} of these dice.", count=count))
    explodes = bool(found["explodes"])
    if explodes and sides in (1, D66):
        raise DiceError(Text("A d{sides} cannot explode.", sides=sides))
    return Pool(count, sides, keep, lowest=found["end"] == "l", explodes=explodes)
