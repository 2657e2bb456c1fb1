"""Is the melee a good game? Seeded simulations of its examples and of its manoeuvres.

Everyone takes default answers, except a side that makes one choice at every chance.
"""

import random
from collections import Counter
from itertools import product
from typing import NamedTuple

from rules.basics.figures import GM
from rules.engine import play
from rules.engine.draft import Draft
from rules.engine.fight import FightSeat
from rules.engine.mechanics import roster
from rules.engine.storage import formats
from rules.melee.options import Options
from rules.melee.ruleset import MELEE

FIGHTS = 200
SEED = 1
FEWEST_WINS, MOST_WINS = 0.65, 0.85
POSITION_WORTH = 0.2
"""By this share of the fights, the heroes must win more often in their position than without."""

SIGHTS = {"a carry": 0.9, "three groups": 0.25, "a blow in the back": 0.25}
"""What an example is there to show, and the share of its fights that must show it."""

MOST_GAIN = 25
SAMPLES = {str(sample.name): sample for sample in MELEE.samples}
HEROES = ("Trantor", "Gloron")
FOES = (("Knight", 1), ("Orc chieftain", 1), ("Troll", 1), ("Mercenary", 2), ("Orc", 4))


class Stance(NamedTuple):
    """What a side's fighters keep to. `force` is the part of their attack base put into force."""

    force: float | None = None
    standing_fast: bool = False


STANCES = {
    "putting nothing into force": Stance(force=0),
    "putting half into force": Stance(force=0.5),
    "putting everything into force": Stance(force=1),
    "standing fast": Stance(standing_fast=True),
}
MANOEUVRES = {
    "putting the back to a wall": "wall",
    "going back to back": "back_to_back",
    "forming a front": "front",
    "taking over opponents": "take_over",
    "striking backs": "back_strike",
}
"""These need a wall, an ally or a crowd, so the heroes of `five-orcs` make them."""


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


def answer(fight, prompt, manoeuvre):
    """A hero makes the manoeuvre wherever it is open to him, and the GM provides the wall."""
    if prompt.kind == "begin" and manoeuvre == "wall":
        return {"wall": True}
    if manoeuvre and prompt.kind == "attack" and fight.figures[prompt.figure].side == "Heroes":
        offered = prompt.fields()[0].offered()
        if any(choice.value == manoeuvre for choice in offered):
            return {"action": manoeuvre}
    return {}


def simulate(start, fights=FIGHTS, seed=SEED, manoeuvre=None):
    """Count the fights that each side wins, and those that show the manoeuvre or a sight."""
    dice, counts = random.Random(seed), Counter()
    for _ in range(fights):
        fight = formats.copy(MELEE, start)
        draft = Draft(MELEE, fight, lambda sides: dice.randint(1, sides), silent=True)
        seen = set()
        while fight.phase != "finished":
            prompt = next(play.required(MELEE, fight))
            values = answer(fight, prompt, manoeuvre)
            play.resolve(MELEE, draft, prompt, values)
            seen.update(values.values())
            seen.update(sights(fight))
        counts.update(seen)
        counts["wins"] += fight.winner == "Heroes"
        counts["losses"] += fight.winner == "Foes"
    return counts


def pairing(hero, foe, count):
    """Set up one sample hero against `count` of a sample foe."""
    fight = example(None)
    draft = Draft(MELEE, fight, lambda sides: 1, silent=True)
    roster.add_sample(MELEE, draft, SAMPLES[hero])
    roster.add_sample(MELEE, draft, SAMPLES[foe], count=count)
    return fight


def in_stance(start, side, stance):
    """Return a copy of the fight in which all of one side have taken the stance."""
    fight = formats.copy(MELEE, start)
    draft = Draft(MELEE, fight, lambda sides: 1, silent=True)
    for prompt in list(play.prompts(MELEE, fight)):
        if prompt.kind == "stance" and fight.figures[prompt.figure].side == side:
            values = {"standing_fast": stance.standing_fast}
            if stance.force is not None:
                attack = fight.figures[prompt.figure].sheet.attack
                values["force_share"] = round(attack * stance.force)
            play.resolve(MELEE, draft, prompt, values)
    return fight


def stance_rows():
    """Give each stance to either side of every pairing, and report where it gains most."""
    gains = {name: {} for name in STANCES}
    for hero, (foe, count) in product(HEROES, FOES):
        start = pairing(hero, foe, count)
        plain = simulate(start)
        foes = foe if count == 1 else f"{count} × {foe}"
        for name, stance in STANCES.items():
            for side, outcome, users in (
                ("Heroes", "wins", f"{hero} against {foes}"),
                ("Foes", "losses", f"{foes} against {hero}"),
            ):
                won = simulate(in_stance(start, side, stance))[outcome]
                gains[name][users] = 100 * (won - plain[outcome]) / FIGHTS
    for name, by_users in gains.items():
        users = max(by_users, key=by_users.get)
        most, mean = by_users[users], sum(by_users.values()) / len(by_users)
        yield gain_row(name, most, f" at most ({users}), {mean:+.0f} on average")


def manoeuvre_rows():
    start = example("five-orcs")
    plain = simulate(start)["wins"]
    for name, manoeuvre in MANOEUVRES.items():
        counts = simulate(start, manoeuvre=manoeuvre)
        gain = 100 * (counts["wins"] - plain) / FIGHTS
        yield gain_row(name, gain, f" in five-orcs, made in {counts[manoeuvre]} of {FIGHTS}")


def gain_row(name, gain, where):
    measure = f"`melee`: always {name} adds at most {MOST_GAIN} points"
    return measure, f"{gain:+.0f}{where}", gain <= MOST_GAIN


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
    yield from stance_rows()
    yield from manoeuvre_rows()
