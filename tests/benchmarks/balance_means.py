"""Is a bow or a sleep spell the answer to everything? Each is held against the same party without.

The foes are of a fair strength, so that the plain party wins about half: either a crowd of one
sample, or two of it with raised values. Only against the two does a shooter stay free all along.
"""

import random
from itertools import product

from msgspec import structs

from rules.basics.figures import GM
from rules.engine import play
from rules.engine.draft import Draft
from rules.engine.fight import FightSeat
from rules.engine.mechanics import roster
from rules.engine.storage import formats
from rules.registry import RULESETS

FIGHTS = 200
MOST_GAIN = 25
PARTIES = {"melee": ("Trantor", "Gloron"), "zones": ("Fighter", "Adventurer")}
FOES = {
    "melee": ("Orc", "Guard", "Mercenary", "Knight", "Troll"),
    "zones": ("Goblin", "Orc", "Skeleton", "Wolf", "Ogre"),
}


def sample(rules, name):
    return next(one for one in rules.samples if str(one.name) == name)


def crowd(rules, name, level):
    return sample(rules, name), level


def champions(rules, name, level):
    foe = sample(rules, name)
    sheet = foe.sheet
    if rules.key == "melee":
        more = {"attack": sheet.attack + 100 * level, "parry": sheet.parry + 50 * level}
        more["condition"] = sheet.condition + 500 * level
    else:
        more = {"stamina": sheet.stamina + 3 * level, "skill": sheet.skill + level // 3}
    return foe._replace(sheet=structs.replace(sheet, **more)), 2


def set_up(rules, third_hero, foe, count):
    fight = play.start(rules, [FightSeat(GM, "")], "salt", rules.options_type(odds=False))
    draft = Draft(rules, fight, lambda sides: 1, silent=True)
    for hero in (*(sample(rules, name) for name in PARTIES[rules.key]), third_hero):
        roster.add_sample(rules, draft, hero)
    roster.add_sample(rules, draft, foe, count=count)
    return fight


def wins(rules, start, answer=lambda fight, prompt: {}, fights=FIGHTS):
    """In percent."""
    dice, won = random.Random(1), 0
    for _ in range(fights):
        fight = formats.copy(rules, start)
        draft = Draft(rules, fight, lambda sides: dice.randint(1, sides), silent=True)
        while fight.phase != "finished":
            prompt = next(play.required(rules, fight))
            play.resolve(rules, draft, prompt, answer(fight, prompt))
        won += fight.winner == "Heroes"
    return 100 * won / fights


def fair_foes(rules, hero, make, name):
    """The foe and its count against which the party comes closest to even chances."""
    shares = {}
    for level in range(1, 25):
        shares[level] = wins(rules, set_up(rules, hero, *make(rules, name, level)), fights=30)
        if shares[level] < 50:
            break
    return make(rules, name, min(shares, key=lambda level: abs(shares[level] - 50)))


def never_aiming(fight, prompt):
    if prompt.kind != "join":
        return {}
    aiming = [field for field in prompt.form if str(field.default).startswith("aim:")]
    return {field.name: field.default.replace("aim:", "shoot:") for field in aiming}


def gain_row(rules, name, plain, armed, *answer):
    gains = {}
    for make, foe_name in product((crowd, champions), FOES[rules.key]):
        foe, count = fair_foes(rules, plain, make, foe_name)
        before = wins(rules, set_up(rules, plain, foe, count))
        after = wins(rules, set_up(rules, armed, foe, count), *answer)
        gains[f"{foe_name}, {make.__name__}, from {before:.0f}%"] = after - before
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
    for key in PARTIES:
        mage = sample(RULESETS[key], "Mage")
        sleep = [one for one in mage.abilities if one.ability.stops]
        plain, armed = mage._replace(abilities=()), mage._replace(abilities=sleep)
        yield gain_row(RULESETS[key], "casting sleep", plain, armed)
