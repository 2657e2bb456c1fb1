"""Real dice for an action, whose formula is known only once the action has been picked (I11)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.api import Formula, Refusal, Roll, RollField, Text, Values
from rules.initiative.fifth.d20 import D20


@dataclass(slots=True)
class OpenRoll(RollField):
    """It takes whatever is sent, for `d20` or `parts` to check. Its formula is the default's."""

    varies: bool = field(default=True, kw_only=True)

    def read(self, sent: object) -> None:
        return None

    def terms(self) -> object:
        return None


def d20(values: Values, name: str, formula: Formula) -> Roll | None:
    """With advantage or disadvantage, it takes both dice, or the one that counts."""
    sent = values.as_sent(name)
    return _read(name, sent, D20 if len(_numbers(sent)) == 1 else formula)


def parts(values: Values, formulas: Sequence[Formula], *, as_one: bool) -> list[Roll] | None:
    """A roll for each, from every die or from a sum for each part. `as_one` allows a single sum."""
    sent = values.as_sent("damage")
    numbers = _numbers(sent)
    with_dice = [formula for formula in formulas if formula.dice]
    whole = sum(formulas, Formula())
    if len(with_dice) > 1 and len(numbers) == len(with_dice) != len(whole.dice):
        sums = iter(numbers)
        return [_total(formula, next(sums) if formula.dice else 0) for formula in formulas]
    roll = _read("damage", sent, whole)
    if roll is None:
        return None
    if roll.faces:
        faces = iter(roll.faces)
        return [one.with_faces([next(faces) for _ in one.dice]) for one in formulas]
    if len(with_dice) > 1 and not as_one:
        reason = Text(
            "This damage has several types. Type each die, or a sum for each of: {formulas}.",
            formulas=with_dice,
        )
        raise Refusal(reason, "I11", "damage")
    # The first part with dice takes all that the dice came to.
    rolls, rest = [], roll.total - whole.constant
    for formula in formulas:
        share = rest if formula.dice else 0
        rolls.append(Roll(formula.notation, share + formula.constant, (), "total"))
        rest -= share
    return rolls


def number_of_dice(values: Values) -> int:
    return len(_numbers(values.as_sent("damage")))


def _total(formula: Formula, total: int) -> Roll:
    roll = _read("damage", total, formula)
    assert roll
    return roll


def _read(name: str, sent: object, formula: Formula) -> Roll | None:
    try:
        return None if sent is None else RollField(name, "", formula=formula).read(sent)
    except Refusal as refusal:
        raise Refusal(refusal.reason, refusal.rule, name) from None


def _numbers(sent: object) -> list[int]:
    if isinstance(sent, dict):
        sent = sent.get("faces", sent.get("total"))
    if isinstance(sent, str):
        return [int(number) for number in re.findall(r"[0-9]{1,9}", sent)]
    listed = sent if isinstance(sent, list) else [sent]
    return [number for number in listed if type(number) is int]
