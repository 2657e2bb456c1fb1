"""What a game other than 5E has of checks with a bonus, hit points below 0, and counters."""

import pytest

from rules.basics.figures import GM
from rules.engine.mechanics.abilities import form
from tests.rules.initiative.scene import Scene


def blast_on(stat_block, check_name):
    scene = Scene(begin=False, Ada=20)
    scene.enter("Orc", 10, hit_points="50", stat_block=stat_block)
    values = {"health": "-10", "check": "halves", "needs": 18, "check_name": check_name}
    scene.answer("add_ability", "Ada", name="Blast", **values)
    scene.answer("begin")
    scene.faces = [15]
    scene.answer("end_turn", action="ability:0")
    return scene


@pytest.mark.parametrize(
    ("stat_block", "name"),
    [
        ("Saves: Dex +9, Wis -1", "Dex"),
        ("Rettungswürfe Ges +9", "dexterity"),
        ("Axe. +1 to hit, 1d6 damage.\nSaves: Nerve +1, Dodge +9", "dodge"),
    ],
)
def test_a_check_against_an_ability_adds_the_bonus_that_it_names(stat_block, name):
    assert blast_on(stat_block, name).hit_points("Orc") == 45


@pytest.mark.parametrize("name", ["", "Reflex"])
def test_without_a_bonus_it_is_never_rolled_unasked_and_takes_a_whole_result(name):
    scene = blast_on("Saves: Dex +9", name)
    prompt = scene.prompt("ability_check")
    assert (prompt.seat, prompt.is_only_a_roll, len(prompt.notes())) == (GM, False, 1)
    asked = scene.fight
    scene.answer("ability_check", **{scene.id("Orc"): "24"})
    assert scene.hit_points("Orc") == 45
    scene.fight = asked
    scene.answer("ability_check")
    assert scene.log()[-2].endswith("[15 (rolled 15) = 15, needs 18; no bonus is known]")


def test_the_name_of_a_check_travels_in_a_rosters_line():
    abilities = blast_on("", "Dodge").figure("Ada").abilities
    assert form.from_lines(form.as_lines(abilities))[0].check_name == "Dodge"


@pytest.mark.parametrize(("below_zero", "values"), [(False, [0, 3, 8]), (True, [-6, -3, 2])])
def test_an_option_lets_hit_points_go_below_0(below_zero, values):
    scene = Scene({"below_zero": below_zero}, Ada=20, Orc=10)
    for amount, value in zip(["16", "+3", "+5"], values, strict=True):
        scene.adjust(amount, "Ada")
        ada = scene.view()["figures"][0]
        assert (ada["meters"][0]["value"], ada["out"]) == (value, value <= 0)


def test_a_counter_can_refill_at_the_figures_own_turn():
    scene = Scene(begin=False, Ada=20)
    scene.enter("Orc", 10, counters="Reaction 1 turn")
    scene.answer("begin")
    scene.turns(1)
    scene.answer("count", "Orc")
    scene.turns(1)
    assert scene.figure("Orc").health.spent == {"Reaction": 1}
    scene.turns(1)
    assert scene.figure("Orc").health.spent == {}


def test_nothing_of_5e_is_asked_or_offered():
    scene = Scene(begin=False, Ada=20)
    scene.enter("Orc", 30, stat_block="Axe. Melee Attack Roll: +5. Hit: 1d8 Slashing damage.")
    scene.answer("begin")
    scene.adjust("99", "Ada")
    assert not {"use_action", "call_for_save", "play_on"} & {one.kind for one in scene.prompts()}
    assert scene.turns(2) == "Orc Ada |"
