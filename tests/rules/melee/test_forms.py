"""The GM's forms open with the present values, so saving one untouched does nothing."""

import random

import pytest
from hypothesis import given

from rules.melee.ruleset import MELEE
from rules.testing.random_play import random_step
from tests.properties import seeded
from tests.rules.melee.field import HIT, MISS, Field, example_of_the_source, pair
from tests.rules.melee.test_random_play import SEEDS, crowd


def check_untouched_forms(table, pick=lambda prompts: prompts):
    """Save melee's optional forms as a browser would: with every field at its default."""
    keys = {prompt.key for prompt in MELEE.optional(table.fight)}
    prompts = [prompt for prompt in table.prompts() if prompt.key in keys and prompt.fields()]
    for prompt in pick(prompts):
        before = table.fight
        table.send(prompt, {field.name: field.default for field in prompt.fields()})
        assert (table.fight, table.outcome.events) == (before, []), prompt.kind


def in_a_parry():
    field = example_of_the_source()
    field.type("blows", {1: HIT, 2: HIT, 3: MISS, 4: HIT})
    return field


def with_a_position_and_a_move():
    field = pair().one_group("Trantor", "Gloron")
    field.answer("set_position", position="open_front")
    field.answer("move_fighter", 1, where=f"against:{field.id('Gloron')}")
    return field


def in_a_roll_off():
    return Field(1).begin()


@pytest.mark.parametrize("scene", [Field, in_a_roll_off, in_a_parry, with_a_position_and_a_move])
def test_no_untouched_form_changes_or_logs_anything(scene):
    check_untouched_forms(scene())


@pytest.mark.slow
@seeded(6)
@given(SEEDS)
def test_no_untouched_form_does_anything_at_any_moment(seed):
    table, chance = crowd(seed), random.Random(seed)
    for _ in range(30):
        random_step(table, chance)
        if table.fight.phase == "finished":
            break
        check_untouched_forms(table, lambda prompts: chance.sample(prompts, min(4, len(prompts))))


def test_a_move_to_another_fight_can_be_taken_back():
    field = with_a_position_and_a_move()
    field.answer("move_fighter", 1, where="here")
    field.strike("Trantor", 1, MISS)
    field.strike("Gloron", 4, MISS)
    assert field.opponents("Gloron") == [4, 5]


def test_the_gm_can_dissolve_a_position():
    field = with_a_position_and_a_move()
    field.answer("set_position", position="none")
    assert field.positions() == []
    assert field.log()[-1] == "The position of Trantor, Gloron dissolves."


def test_picking_members_but_no_kind_of_position_is_refused():
    field = Field(2)
    assert field.refusal("set_position", members=field.ids(1, 2)) == "M27"
