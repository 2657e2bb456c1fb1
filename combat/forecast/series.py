"""A repeatable series of fights."""

import random
from collections.abc import Iterator

from rules.dice import Die
from rules.engine.contract import AnyRuleSet
from rules.engine.fight import AnyFight
from rules.engine.tools import forecast
from rules.engine.tools.forecast import Tally

FIGHTS = 1000


def seeded_die(seed: str) -> Die:
    draw = random.Random(seed).random
    return lambda sides: int(draw() * sides) + 1


def play_next(rules: AnyRuleSet, fight: AnyFight, seed: int, tally: Tally) -> None:
    """Adds one fight to the tally. Fight number n has the same dice in every series."""
    die = seeded_die(f"{seed}:{tally.fights}")
    tally.add(rules, fight, forecast.play_out(rules, fight, die))


def tallies(rules: AnyRuleSet, fight: AnyFight, fights: int, seed: int) -> Iterator[Tally]:
    """The growing tally after each fight."""
    tally = Tally.of(fight)
    for _ in range(fights):
        play_next(rules, fight, seed, tally)
        yield tally
