"""Is a bow or a sleep spell the answer to everything? Each is held against the same party without.

All figures are samples, in such numbers that the plain party wins about half: either three heroes
against a crowd, or the one hero with helpers against a single foe, where a shooter stays free.
"""

import random

from msgspec import structs

from rules.api import HEROES
from rules.basics.figures import GM
from rules.engine import play
from rules.engine.draft import Draft
from rules.engine.fight import FightSeat
from rules.engine.mechanics import roster
from rules.engine.storage import formats
from rules.registry import RULESETS

FIGHTS = 200
MOST_GAIN = 25
COMPANIONS = {"melee": ("Trantor", "Gloron"), "zones": ("Fighter", "Adventurer")}
CROWDS = {
    "melee": ("Orc", "Guard", "Mercenary", "Knight"),
    "zones": ("Goblin", "Orc", "Skeleton", "Wolf"),
}
HELPERS = {"melee": "Bandit", "zones": "Porter"}
BOSSES = {
    "melee": ("Orc chieftain", "Knight", "Troll", "Young dragon"),
    "zones": ("Ogre", "Cave bear", "High priest", "Young dragon"),
}


def sample(rules, name):
    return next(one for one in rules.samples if str(one.name) == name)


def set_up(rules, hero, allies, foes):
    """`allies` and `foes` count samples by their names."""
    fight = play.start(rules, [FightSeat(GM, "")], "salt", rules.options_type(odds=False))
    draft = Draft(rules, fight, lambda sides: 1, silent=True)
    roster.add_sample(rules, draft, hero)
    for name, count in allies.items():
        roster.add_sample(rules, draft, sample(rules, name)._replace(side=HEROES), count=count)
    for name, count in foes.items():
        roster.add_sample(rules, draft, sample(rules, name), count=count)
    return fight


def wins(rules, start, answer=lambda prompt: {}, fights=FIGHTS):
    """In percent."""
    dice, won = random.Random(1), 0
    for _ in range(fights):
        fight = formats.copy(rules, start)
        draft = Draft(rules, fight, lambda sides: dice.randint(1, sides), silent=True)
        while fight.phase != "finished":
            prompt = next(play.required(rules, fight))
            play.resolve(rules, draft, prompt, answer(prompt))
        won += fight.winner == "Heroes"
    return 100 * won / fights


def fairest(rules, hero, pairings):
    """Of pairings that get ever harder or ever easier, the one closest to even chances."""
    shares = []
    for pairing in pairings:
        shares.append((wins(rules, set_up(rules, hero, *pairing), fights=30), pairing))
        if (shares[0][0] < 50) != (shares[-1][0] < 50):
            break
    return min(shares, key=lambda tried: abs(tried[0] - 50))[1]


def fair_pairings(rules, hero):
    companions = dict.fromkeys(COMPANIONS[rules.key], 1)
    for foe in CROWDS[rules.key]:
        yield fairest(rules, hero, [(companions, {foe: count}) for count in range(2, 16)])
    for foe in BOSSES[rules.key]:
        helped = [({HELPERS[rules.key]: count}, {foe: 1}) for count in range(1, 13)]
        yield fairest(rules, hero, helped)


def never_aiming(prompt):
    if prompt.kind != "join":
        return {}
    aiming = [field for field in prompt.form if str(field.default).startswith("aim:")]
    return {field.name: field.default.replace("aim:", "shoot:") for field in aiming}


def gain_row(rules, name, plain, armed, *answer):
    gains = {}
    for allies, foes in fair_pairings(rules, plain):
        before = wins(rules, set_up(rules, plain, allies, foes))
        after = wins(rules, set_up(rules, armed, allies, foes), *answer)
        ((foe, count),) = foes.items()
        gains[f"{count} × {foe}, from {before:.0f}%"] = after - before
    against = max(gains, key=gains.get)
    mean = sum(gains.values()) / len(gains)
    measure = f"`{rules.key}`: always {name} adds at most {MOST_GAIN} points"
    result = f"{gains[against]:+.0f} at most ({against}), {mean:+.0f} on average"
    return measure, result, gains[against] <= MOST_GAIN


def rows():
    """Defaults shoot whenever they can, and cast the sample's sleep as soon as they can."""
    melee = RULESETS["melee"]
    ranger = sample(melee, "Ranger")
    unarmed = ranger._replace(sheet=structs.replace(ranger.sheet, missile_force=0))
    yield gain_row(melee, "aiming and shooting", unarmed, ranger)
    yield gain_row(melee, "shooting at once", unarmed, ranger, never_aiming)
    for key in COMPANIONS:
        mage = sample(RULESETS[key], "Mage")
        sleep = [one for one in mage.abilities if one.ability.stops]
        plain, armed = mage._replace(abilities=()), mage._replace(abilities=sleep)
        yield gain_row(RULESETS[key], "casting sleep", plain, armed)
