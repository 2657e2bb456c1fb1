"""Allies come and go while questions about them are left open."""

from contextlib import suppress
from random import Random

import pytest

from rules.basics.text import Refusal
from rules.registry import RULESETS
from rules.testing.random_play import check_invariants, random_step
from rules.testing.table import Table

EXAMPLES = {"melee": "five-orcs", "zones": "high-priest", "initiative": "goblin-ambush"}


def involve_an_ally(table, random):
    """Summon one for a round, with abilities that wait for someone, and use what it offers."""
    hero = next(figure for figure in table.fight.figures.values() if figure.player)
    table.answer("add_figures", name="Wolf", ally_of=hero.id, stays=1)
    wolf = list(table.fight.figures.values())[-1]

    def offered(kind):
        return [one for one in table.prompts(kind) if one.figure == wolf.id]

    ability = random.choice([{"words": "It howls."}, {"check": "halves", "health": "-1"}])
    table.send(offered("add_ability")[0], {"name": "Howl", "affects": "everyone", **ability})
    for prompt in offered("use_ability"):
        table.send(prompt)
    for prompt in table.prompts("propose_harm")[:1]:
        table.send(prompt, {"figures": [wolf.id], "amount": "+3"})


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("key", EXAMPLES)
def test_no_open_question_outlives_its_figure(key, seed):
    random = Random(seed)
    table = Table(RULESETS[key], EXAMPLES[key], seed=seed)
    table.answer("begin")
    for step in range(60):
        if table.fight.phase != "running":
            break
        if step % 12 == 0:
            with suppress(Refusal):
                involve_an_ally(table, random)
        elif random.random() < 0.15:
            random_step(table, random, optional=1)
        else:
            # The last question is the one that moves the fight on.
            table.send(table.required()[-1])
        check_invariants(table)
        assert {one.figure for one in table.prompts()} <= {"", *table.fight.figures}
    assert "ally.departs" in table.kinds()
