"""Fights that differ only in their secrets look the same to a player."""

import random

import pytest

from rules.basics.figures import Viewer
from rules.engine.views.prompt_views import prompt_view
from rules.engine.views.voice import Voice
from rules.testing.table import ANNA
from tests.rules.melee.field import HIT, Field


def seen_by_anna(field):
    voice = Voice(Viewer(ANNA))
    prompts = field.prompts(seat=ANNA)
    asked = [(prompt_view(one, "", voice), one.key, one.basis) for one in prompts]
    return field.view(ANNA), asked, field.log(ANNA)


def play_side_by_side(first, second, seed):
    """With the same dice, and now and then a manoeuvre. Returns how many steps were compared."""
    chance, steps = random.Random(seed), 0
    while first.fight.phase != "finished" and steps < 60:
        prompt, values = first.required()[0], {}
        if prompt.kind == "attack" and chance.random() < 0.4:
            open_moves = {one.value for one in prompt.fields()[0].offered()} - {"flee", "retreat"}
            values = {"action": chance.choice(sorted(open_moves - {"front", "back_to_back"}))}
        for field in (first, second):
            field.send(field.required()[0], values)
        assert seen_by_anna(first) == seen_by_anna(second)
        steps += 1
    return steps


def orcs_with(more, seed, **options):
    """Dice come in hundreds, so these values change every sum and no outcome."""
    orc = {
        "formation": 201 + more,
        "attack": 910 + more,
        "parry": 520 + more,
        "armour": 150 + more,
        "stamina": 9000 + more,
        "condition": 1000 + more,
    }
    heroes = ("Trantor", "Gloron")
    options |= {"stamina_per_blow": 400, "auto_rolls": True}
    return Field(5, heroes, orc, {"formation": 1300}, seed=seed, **options)


@pytest.mark.slow
@pytest.mark.parametrize("foe_values", ["words", "none"])
@pytest.mark.parametrize("seed", range(3))
def test_secret_values_move_no_view_prompt_chance_or_log_line(foe_values, seed):
    first, second = (orcs_with(more, seed, foe_values=foe_values) for more in (0, 7))
    assert play_side_by_side(first, second, seed) > 10
    assert first.log() != second.log()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_hidden_figures_count_for_nothing_that_players_see(seed):
    first, second = orcs_with(0, seed), orcs_with(0, seed)
    first.add("Spy", "Foes", hidden=True)
    second.add("Ghost", "Heroes", hidden=True, count=9)
    second.add("Shade", "Foes", hidden=True, count=2)
    for field in (first, second):
        field.answer("settings", hit_threshold=1200)
        for orc in range(1, 6):
            field.answer("edit_figure", orc, condition=9000)
    assert play_side_by_side(first, second, seed) > 10


def test_secret_rolls_show_as_their_outcome_only():
    def played(more):
        field = Field(3, secret_rolls=True).begin()
        seen = []
        field.type("formation", {1: 900 + more, 2: 950 - 20 * more, 3: 500 + more})
        seen.append(seen_by_anna(field))
        field.type("formation", {"Trantor": 1000})
        seen.append(seen_by_anna(field))
        field.answer("parry_order")
        field.type("blows", {1: HIT + more, 2: HIT + more, 3: HIT + more})
        seen.append(seen_by_anna(field))
        field.type("parry", {1: 1500, 2: 0, 3: 1500})
        return [*seen, seen_by_anna(field)]

    assert played(0) == played(7)


def test_a_side_that_players_do_not_know_of_is_never_named_the_winner():
    field = Field(1)
    field.add("Lurker", "Night", hidden=True)
    field.begin("Heroes").fell(1, "Trantor")
    assert (field.fight.phase, field.fight.winner) == ("finished", None)
