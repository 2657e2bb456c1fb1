"""After any overrule at any moment, the board, the prompts' chances and the harm agree."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from rules.basics.figures import GM
from rules.basics.text import Refusal
from rules.testing.random_play import random_value
from tests.rules.zones.agreement import FELLING, check_agreement
from tests.rules.zones.scene import Scene

SEEDS = range(18)
STEPS = 60
NO_OVERRULES = {"action", "end_fight", "notes", "add_ability", "reserve", "play_on"}
# With someone on automatic, one answer deals several blows, whose harm cannot be told apart.
NO_OVERRULES |= {"absent_seats", "absent_figure"}
MANY_IN_ONE = ("situation", "situation", "set_health", "edit_figure", "settings")
"""Forms that hold many overrules, and so get most of the tries."""
KIT = "Dagger 1d4 piercing poisoned\nTorch 1d4 morale\nAxe 1d6 thrown\nSling 1d4 range 2"


def brawl(chance):
    """The GM's figures wait for their rolls, so that an overrule can come in between."""
    options = {flag: chance.random() < 0.4 for flag in ("outnumbered", "partial_results")}
    hero = {"stamina": 6, "weapons": KIT}
    scene = Scene(ada=hero, bo={"armour": 1}, auto_rolls=False, morale_rolls="ask", **options)
    scene.random.seed(chance.random())
    scene.foe(count=3, stamina=5, piercing=True, poison="poison")
    scene.foe("Chief", "Hall", armour=2, weapons=KIT)
    scene.begin()
    # Play alone seldom comes to a roll that several figures share.
    scene.answer("call_morale", figures=[scene.id(f"Orc {number}") for number in (1, 2, 3)])
    return scene


def overrule(scene, chance, made):
    """Make one overrule, most often about a figure that is being asked. `made` counts the kinds."""
    prompts = [one for one in scene.prompts(seat=GM) if not one.required]
    kinds = sorted({one.kind for one in prompts} - NO_OVERRULES)
    made.update(dict.fromkeys(kinds, 0))
    kind = min(chance.sample(kinds, 5), key=made.get)
    if chance.random() < 0.7:
        kind = chance.choice([one for one in MANY_IN_ONE if one in kinds])
    prompts = [one for one in prompts if one.kind == kind]
    asked = {one for due in scene.fight.state.dues for one in due.figures}
    prompt = chance.choice([one for one in prompts if one.figure in asked] or prompts)
    fields = [one for one in prompt.fields() if one.type == "choices" or chance.random() < 0.4]
    values = {one.name: random_value(one, chance) for one in fields}
    # Marks name other figures, so each needs a name of its own.
    values.pop("name", None)
    values.pop("shown_name", None)
    # The chances of effects are held against the real rule in `table_play`.
    values.pop("modifies", None)
    if kind == "add_figures":
        values |= {"name": "Wolf of " + "".join(chance.sample("abcdefghij", 6)), "count": 1}
    elif kind == "edit_figure" and scene.prompts("morale_roll"):
        values["morale"] = chance.randint(2, 12)
    elif kind == "death_table":
        # Random bounds would leave gaps, and be refused.
        values = {f"effect_{chance.randint(1, 6)}": chance.choice(["graze", *FELLING])}
    scene.send(prompt, values)
    made[kind] += 1


def play_on(scene, chance):
    prompt = chance.choice([one for one in scene.required() if one.kind != "order_many"])
    values = {}
    if prompt.kind in ("action", "preempt") and chance.random() < 0.5:
        field = prompt.fields()[0]
        offered = [one.value for one in field.offered() if one.value != "surrender"]
        actions = sorted({value.split(":")[0] for value in offered}) or [field.default]
        action = "delay" if "delay" in actions and chance.random() < 0.3 else chance.choice(actions)
        aimed = [value for value in offered if value.split(":")[0] == action]
        values = {field.name: chance.choice(aimed or [field.default])}
    scene.send(prompt, values)


def play_and_check(seed, made, seen):
    chance = random.Random(seed)
    scene = brawl(chance)
    for _ in range(STEPS):
        if chance.random() < 0.6:
            with suppress(Refusal):
                overrule(scene, chance, made)
        else:
            play_on(scene, chance)
        if scene.fight.phase == "finished":
            break
        check_agreement(scene, chance, seen)


@pytest.mark.slow
def test_board_prompts_and_harm_agree_after_any_overrule():
    made, seen = Counter(), Counter()
    for seed in SEEDS:
        play_and_check(seed, made, seen)
    assert [kind for kind, count in made.items() if not count] == [], "never made"
    for check in ("chance to hit", "blow", "declared blow", "poison", "death roll", "morale"):
        assert seen[check] >= 10, f"too few moments had a {check} to show anything"
