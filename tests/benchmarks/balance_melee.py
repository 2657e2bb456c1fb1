"""Plays the melee examples on default answers: are they close, and do they show their rules?"""

import random
from collections import Counter

from rules.engine import formats, play
from rules.engine.draft import Draft
from rules.engine.fight import FightSeat
from rules.figures import GM
from rules.melee.options import Options
from rules.melee.ruleset import MELEE

FIGHTS = 200
SEED = 1
FEWEST_WINS, MOST_WINS = 0.65, 0.85
POSITION_WORTH = 0.2
"""By this share of the fights, the heroes must win more often in their position than without."""

SIGHTS = {"a carry": 0.9, "three groups": 0.25, "a blow in the back": 0.25}
"""What an example is there to show, and the share of its fights that must show it."""


def example(name):
    """Set up as a forecast plays it: with no players, and without working out chances."""
    return play.start(MELEE, [FightSeat(GM, "")], "salt", Options(odds=False), name)


def sights(fight):
    """Which of the `SIGHTS` the board shows at this moment."""
    for engagement in fight.state.engagements:
        if len(engagement.groups) >= 3:
            yield "three groups"
        for blow in engagement.blows + engagement.last_blows:
            if blow.needed and blow.carry:
                yield "a carry"
            # Nobody flees on default answers, so every blow without a parry is one in the back.
            if blow.on_target and not blow.parryable:
                yield "a blow in the back"


def simulate(start, fights=FIGHTS, seed=SEED):
    """Count the fights that the heroes win, and those that show each of the `SIGHTS`."""
    dice, counts = random.Random(seed), Counter()
    for _ in range(fights):
        fight = formats.copy(MELEE, start)
        draft = Draft(fight, lambda sides: dice.randint(1, sides), silent=True)
        seen = set()
        while fight.phase != "finished":
            play.resolve(MELEE, draft, next(play.required(MELEE, fight)), {})
            seen.update(sights(fight))
        counts.update(seen)
        counts["wins"] += fight.winner == "Heroes"
    return counts


def example_rows(name, counts):
    wins = counts["wins"]
    measure = f"{name}: the heroes win {FEWEST_WINS:.0%} to {MOST_WINS:.0%}"
    yield measure, f"{wins} of {FIGHTS}", FEWEST_WINS <= wins / FIGHTS <= MOST_WINS
    for sight, share in SIGHTS.items():
        measure = f"{name}: {sight} in {share:.0%} of fights or more"
        yield measure, f"{counts[sight]} of {FIGHTS}", counts[sight] / FIGHTS >= share


def rows():
    """Yield each measure, its result in words, and whether it meets its target."""
    yield from example_rows("five-orcs", simulate(example("five-orcs")))
    in_position = simulate(example("back-to-back"))
    yield from example_rows("back-to-back", in_position)
    apart = example("back-to-back")
    apart.state.positions.clear()
    wins_apart = simulate(apart)["wins"]
    yield (
        f"back-to-back: the position is worth {POSITION_WORTH * 100:.0f} points or more",
        f"{wins_apart} of {FIGHTS} without it",
        (in_position["wins"] - wins_apart) / FIGHTS >= POSITION_WORTH,
    )
