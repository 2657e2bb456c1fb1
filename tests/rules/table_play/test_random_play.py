"""Random legal play with effects, abilities, reserves, allies and absences never gets stuck."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from rules.basics.text import Refusal
from rules.engine.mechanics import roster
from rules.engine.mechanics.abilities.offer import Offer
from rules.testing.random_play import check_invariants, random_step, random_value
from tests.rules.table_play.fights import Skirmish, each_ruleset

SEEDS = range(8)
STEPS = 70
TOOLS = (
    "adjust",
    "add_condition",
    "add_ability",
    "edit_ability",
    "use_ability",
    "add_figures",
    "reserve",
    "befriend",
    "absent_figure",
    "absent_seats",
    "play_on",
)
SIZES = {"melee": ["300", "2d4*100"], "zones": ["2", "1d4"], "toy": ["1", "1d2"]}


def crowded(key, chance):
    fight = Skirmish(key, seed=chance.random(), auto_rolls=chance.random() < 0.5)
    for sample in fight.rules.samples:
        if sample.abilities:
            fight.amend(lambda draft, sample=sample: roster.add_sample(fight.rules, draft, sample))
    for label in ("Ada", "Bo", "Orc 1", "Orc 2") * 2:
        with suppress(Refusal):
            answer_sensibly(fight, fight.prompt("add_ability", label), chance)
    return fight.begin()


def answer_sensibly(fight, prompt, chance):
    """Wholly random texts and numbers would nearly always be refused."""
    values = {}
    for field in prompt.fields():
        if field.name in ("amount", "health"):
            values[field.name] = chance.choice("+--") + chance.choice(SIZES[fight.rules.key])
        elif field.name in ("name", "text"):
            values[field.name] = f"Word {chance.randrange(1000)}"
        elif field.name == "arrives":
            values[field.name] = max(field.minimum, chance.choice([0, fight.fight.clock + 1]))
        elif field.name in ("stays", "duration", "uses", "range"):
            values[field.name] = max(
                field.minimum, chance.choice([0, 1, fight.fight.clock % 7 + 1])
            )
        elif field.name == "until":
            values[field.name] = "round"
        elif field.name not in ("halved", "delete") and field.type in ("choice", "choices", "flag"):
            with suppress(IndexError):
                values[field.name] = random_value(field, chance)
    if "health" in values and chance.random() < 0.4:
        values |= chance.choice([{"health": ""}, {"health": "", "text": "", "modifies": "nothing"}])
    fight.send(prompt, values)


def use_an_ability(fight, chance):
    for prompt in fight.required():
        for field in prompt.fields():
            offered = field.offered() if field.name == "action" else ()
            abilities = [
                choice.value for choice in offered if choice.value.startswith(Offer.PREFIX)
            ]
            if abilities:
                fight.send(prompt, {"action": chance.choice(abilities)})
                return True
    return False


def step(fight, chance):
    way = chance.random()
    if way < 0.3:
        tools = [prompt for prompt in fight.prompts() if prompt.kind in TOOLS]
        kind = chance.choice(sorted({prompt.kind for prompt in tools}))
        with suppress(Refusal):
            answer_sensibly(
                fight, chance.choice([one for one in tools if one.kind == kind]), chance
            )
    elif way > 0.6 or not use_an_ability(fight, chance):
        random_step(fight, chance, optional=0.15)


def play_and_count(key, seed, kinds):
    chance = random.Random(f"{key} {seed}")
    fight = crowded(key, chance)
    for _ in range(STEPS):
        if fight.fight.phase == "finished":
            break
        step(fight, chance)
        check_invariants(fight)
        fight.reload()
    # Regeneration can outlast any foe, so this may not end the fight. It must not get stuck.
    if fight.fight.phase == "running":
        fight.answer("play_on", until="round")
        check_invariants(fight)
    assert "someone" not in str(fight.log("s1"))
    fight.log()
    kinds.update(fight.kinds())


@pytest.mark.slow
@each_ruleset
def test_random_play_never_gets_stuck_and_saves_at_every_step(key):
    kinds = Counter()
    for seed in SEEDS:
        play_and_count(key, seed, kinds)
    wanted = ["ability.used_on", "harm.taken", "harm.healed", "reserve.waits", "play_on.begins"]
    assert [kind for kind in wanted if not kinds[kind]] == []
