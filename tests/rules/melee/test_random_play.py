import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.melee.mechanics.fighters import can_act, is_active, sheltered
from rules.melee.ruleset import MELEE
from rules.testing.random_play import play_randomly
from rules.testing.table import ANNA, BEN, Table
from tests.properties import seeded

SEEDS = st.integers(0, 10**6)


def check_melee(table):
    fight, state = table.fight, table.fight.state
    fighting = [one for engagement in state.engagements for one in engagement.fighters]
    assert len(set(fighting)) == len(fighting), "somebody fights in two engagements"
    assert not sheltered(state) & set(fighting), "somebody in shelter is attacked"
    posted = [one for position in state.positions for one in position.members + position.sheltered]
    assert len(set(posted)) == len(posted), "somebody holds two positions"
    for engagement in state.engagements:
        lone = fight.figures[engagement.lone]
        assert all(fight.figures[one].side != lone.side for one in engagement.many)
        assert not any(fight.figures[one].hidden for one in engagement.fighters)
        if engagement.step != "done" and not state.back_strikes and not engagement.acted:
            assert all(is_active(fight, fight.figures[one]) for one in engagement.places)
        is_done = engagement.step == "done"
        if engagement.groups:
            grouped = [one for group in engagement.groups for one in group.members]
            assert sorted(grouped) == sorted(engagement.many)
            assert bool(engagement.places) == can_act(fight, engagement.many) or is_done
            assert is_done or not any(one.is_stopped for one in fight.named(engagement.places))
            assert set(engagement.places) <= set(engagement.many)


def crowd(seed):
    chance = random.Random(seed)
    flags = ("auto_rolls", "secret_rolls", "typed_hits", "typed_harm", "typed_breaks")
    options = {flag: chance.random() < 0.4 for flag in flags}
    table = Table(MELEE, seed=seed, foe_values=chance.choice(["exact", "none"]), **options)
    hero = {"formation": 3000, "parry": 2000, "condition": 1500}
    table.add("Anna", "Heroes", seat=ANNA, sheet=hero)
    table.add("Ben", "Heroes", seat=BEN, sheet=hero, count=chance.randint(1, 3))
    table.add("Orc", "Foes", count=chance.randint(1, 6), sheet={"condition": 900})
    table.add("Pike", chance.choice(["Foes", "Town"]), count=2, sheet={"weapon": "polearm"})
    table.add("Lurker", chance.choice(["Foes", "Night"]), hidden=True)
    table.answer("begin", wall=True, initiative=chance.choice(["many", "side:Heroes"]))
    return table


@pytest.mark.slow
@seeded(8)
@given(SEEDS)
def test_the_example_survives_random_play_with_every_tool(seed):
    play_randomly(Table(MELEE, "five-orcs", seed=seed), random.Random(seed), also=check_melee)


@pytest.mark.slow
@seeded(16)
@given(SEEDS, st.sampled_from([0.05, 0.4]))
def test_a_crowd_of_several_sides_survives_random_manoeuvres(seed, optional):
    play_randomly(crowd(seed), random.Random(seed), optional=optional, also=check_melee)


def questions(table):
    """What the token of each required prompt rests on."""
    return {
        one.key: repr(([(field.name, field.terms()) for field in one.fields()], one.basis))
        for one in table.required()
    }


@pytest.mark.slow
@seeded(25)
@given(SEEDS)
def test_an_answer_leaves_the_open_questions_of_other_figures_as_they_are(seed):
    table, chance = crowd(seed), random.Random(seed)
    for _ in range(80):
        if table.fight.phase == "finished":
            break
        before, prompt = questions(table), chance.choice(table.required())
        others = {one.key for one in table.required() if one.seat != prompt.seat and not one.auto}
        table.send(prompt)
        after = questions(table)
        assert {key: after.get(key) for key in others} == {key: before[key] for key in others}
