"""A repeatable series of fights: fight number n has the same dice wherever it is played."""

import random

from rules.dice import Die
from rules.engine.contract import AnyRuleSet
from rules.engine.danger import forecast
from rules.engine.danger.forecast import Tally
from rules.engine.fight import AnyFight

FIGHTS = 1000


def seeded_die(seed: str) -> Die:
    draw = random.Random(seed).random
    return lambda sides: int(draw() * sides) + 1


def die_for(seed: int | str, number: int) -> Die:
    return seeded_die(f"{seed}:{number}")


def play_next(rules: AnyRuleSet, fight: AnyFight, seed: int | str, tally: Tally) -> None:
    tally.add(rules, fight, forecast.play_out(rules, fight, die_for(seed, tally.fights)))


def tally_of(rules: AnyRuleSet, fight: AnyFight, seed: int, numbers: range) -> Tally:
    tally = Tally.of(fight)
    for number in numbers:
        tally.add(rules, fight, forecast.play_out(rules, fight, die_for(seed, number)))
    return tally
