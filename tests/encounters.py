"""Encounters that are drawn at random from a rule set's samples."""

import random

from rules.basics.figures import GM
from rules.engine import play
from rules.engine.draft import Draft
from rules.engine.fight import FightSeat
from rules.engine.mechanics import roster
from rules.engine.tools import kinds
from rules.registry import RULESETS

PLAYING_THEMSELVES = [rules for rules in RULESETS.values() if rules.plays_itself]


def generated(number):
    """Two to four heroes against up to three kinds of foe, of which the last may come late."""
    draw = random.Random(f"encounter {number}")
    rules = PLAYING_THEMSELVES[number % len(PLAYING_THEMSELVES)]
    fight = play.start(rules, [FightSeat(GM, "")], "generated")
    draft = Draft(rules, fight, die=None, silent=True)
    heroes = [sample for sample in rules.samples if sample.player]
    for sample in draw.choices(heroes, k=draw.randint(2, 4)):
        roster.add_sample(rules, draft, sample)
    foes = draw.sample([one for one in rules.samples if not one.player], draw.randint(1, 3))
    for sample in foes:
        count = 1 if sample.is_boss else draw.randint(1, 6 // len(foes))
        first, *_ = roster.add_sample(rules, draft, sample, count=count)
    if len(foes) > 1 and draw.random() < 0.4:
        kinds.change(rules, draft, (), first.id, {"arrives": draw.randint(2, 5)})
    return rules, fight
