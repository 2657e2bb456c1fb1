"""I12 and I13: saving throws, what they leave, and all that runs out."""

from fractions import Fraction
from itertools import product

import pytest

from rules.basics.figures import GM, GM_VIEWER
from rules.basics.text import Refusal
from rules.initiative.fifth import turn_options
from rules.testing.table import ANNA, BEN
from tests.rules.initiative.lair import Lair

EIGHT_THREES = [3] * 8


def test_all_targets_are_asked_at_once_and_each_adds_its_own_bonus():
    lair = Lair(Drake=20, Ada=15, Bo=10, Thug=5)
    lair.use("Drake", "Cinders", "Ada", "Bo", "Thug", dice=[*EIGHT_THREES, 16])
    assert lair.hit_points("Thug") == 20 - 12
    assert lair.required_kinds()[:2] == [("save", ANNA), ("save", BEN)]
    assert lair.form("save", "Ada")["notes"] == ["Ada: Dex, needs 16, with 1d20+9 (70%)"]
    lair.answer("save", "Bo", roll="15")
    lair.answer("save", "Ada", roll="7")
    # The rogue halves it, and the priest fails but resists fire.
    assert (lair.hit_points("Ada"), lair.hit_points("Bo")) == (40 - 12, 30 - 12)


def test_a_figure_without_the_bonus_is_asked_for_its_whole_result():
    lair = Lair(texts={"Thug": "AC 12\nHP 50"}, Drake=20, Ada=15, Thug=5)
    lair.use("Drake", "Cinders", "Thug", dice=EIGHT_THREES)
    assert "No bonus is known" in lair.form("save", "Thug")["notes"][0]
    lair.answer("save", "Thug", roll="23")
    assert lair.hit_points("Thug") == 50 - 12


def test_a_legendary_resistance_is_offered_until_it_is_used_up():
    lair = Lair(Bo=20, Drake=10)
    for _ in range(2):
        lair.use("Bo", "Clap", "Drake", dice=[1, 1, 1])
        lair.answer("legendary_resistance")
    assert lair.hit_points("Drake") == 150
    lair.use("Bo", "Clap", "Drake", dice=[1, 1, 1])
    assert lair.hit_points("Drake") == 146


def test_no_legendary_resistance_is_offered_against_what_does_nothing():
    lair = Lair(Bo=20, Drake=10)
    lair.faces = [1, 1]
    values = {"damage": "1d6", "type": "fire", "condition": "frightened"}
    lair.answer("call_for_save", targets=[lair.id("Drake")], **values)
    assert "Drake fails the saving throw: Str." in lair.last(3)[0]
    assert not lair.prompts("legendary_resistance")


def test_a_held_figure_loses_its_turns_until_it_saves_at_the_end_of_one():
    lair = Lair(Bo=20, Thug=15, Ada=10)
    lair.use("Bo", "Hold", "Thug", dice=[2])
    lair.faces = [14]
    lair.answer("end_turn")
    assert (lair.up(), lair.conditions("Thug")) == (["Ada"], ["paralysed"])
    lair.answer("end_turn")
    lair.faces = [15]
    lair.answer("end_turn")
    assert (lair.up(), lair.conditions("Thug")) == (["Ada"], [])


def test_the_helpless_fail_a_dexterity_save_unasked():
    lair = Lair(Drake=20, Ada=15, Bo=10)
    lair.mark("Ada", "stunned")
    lair.use("Drake", "Cinders", "Ada", dice=[*EIGHT_THREES, 20])
    assert lair.hit_points("Ada") == 40 - 24


def test_a_condition_lasts_until_the_end_of_its_users_next_turn():
    lair = Lair(Drake=20, Ada=15, Bo=10)
    lair.use("Drake", "Glare", "Ada")
    lair.answer("save", roll="2")
    assert lair.turns(2) == "Drake Bo |"
    assert lair.conditions("Ada") == ["stunned"]
    assert lair.turns(2) == "Drake Ada"


def test_the_gm_calls_for_a_save_which_the_immune_need_not_fear():
    lair = Lair(Drake=20, Thug=15, Ada=10)
    lair.faces = [4, 4, 1, 1]
    targets = [lair.id("Thug"), lair.id("Drake")]
    values = {"stat": "wis", "dc": 12, "damage": "2d6", "type": "cold", "condition": "frightened"}
    lair.answer("call_for_save", targets=targets, **values)
    lair.answer("legendary_resistance", answer="fail")
    assert (lair.hit_points("Thug"), lair.conditions("Thug")) == (12, ["frightened"])
    assert (lair.hit_points("Drake"), lair.conditions("Drake")) == (146, [])


def test_a_breath_recharges_at_the_start_of_its_turn_and_players_do_not_read_of_it():
    lair = Lair(Drake=20, Ada=15)
    lair.use("Drake", "Cinders", "Ada", dice=[1] * 8)
    lair.answer("save")
    for face, is_back in ((4, False), (5, True)):
        with pytest.raises(Refusal, match="not recharged"):
            lair.use("Drake", "Cinders", "Ada")
        lair.answer("end_turn")
        lair.faces = [face]
        lair.answer("end_turn")
        assert lair.counters("Drake")["Cinders"] == is_back
    assert not any("recharge" in line for line in lair.log(ANNA))


def test_legendary_actions_hold_nobody_up_and_refill_in_the_own_turn():
    lair = Lair(Drake=20, Ada=15)
    with pytest.raises(Refusal, match="another figure's turn"):
        lair.use("Drake", "Swipe", "Ada")
    lair.answer("end_turn")
    for _ in range(3):
        assert {seat for _, seat in lair.required_kinds()} == {ANNA}
        lair.use("Drake", "Swipe", "Ada", dice=[2])
    with pytest.raises(Refusal, match="Too few"):
        lair.use("Drake", "Swipe", "Ada")
    lair.answer("end_turn")
    assert lair.counters("Drake")["Legendary actions"] == 3


def test_a_spell_takes_the_lowest_slot_that_is_left():
    lair = Lair(Bo=20, Thug=10)
    for slots in ((1, 1), (0, 1), (0, 0)):
        lair.use("Bo", "Mend", "Bo")
        counters = lair.counters("Bo")
        assert (counters["Level 1 slots"], counters["Level 2 slots"]) == slots
    with pytest.raises(Refusal, match="No spell slot"):
        lair.use("Bo", "Mend", "Bo")


@pytest.mark.parametrize(("damage", "dc"), [(3, 10), (23, 11), (200, 30)])
def test_damage_calls_for_a_save_to_keep_concentrating(damage, dc):
    lair = Lair({"auto_rolls": False}, Bo=20, Ada=15, Thug=10)
    lair.answer("edit_figure", "Bo", hit_points="300")
    lair.use("Bo", "Blessing", "Ada")
    lair.adjust(str(damage), "Bo")
    assert f"Con, needs {dc}" in lair.form("save", "Bo")["notes"][0]
    before = lair.fight
    lair.answer("save", roll="20")
    assert lair.conditions("Ada") == (["Blessing"] if dc <= 22 else [])
    lair.fight = before
    lair.answer("save", roll="7")
    assert lair.conditions("Ada") == []


def test_a_second_spell_or_being_stopped_ends_concentration():
    lair = Lair(Bo=20, Ada=15, Thug=10)
    lair.use("Bo", "Blessing", "Ada")
    lair.use("Bo", "Hold", "Thug", dice=[1])
    assert (lair.conditions("Ada"), lair.conditions("Thug")) == ([], ["paralysed"])
    lair.mark("Bo", "incapacitated")
    assert lair.conditions("Thug") == []


def test_a_player_marks_her_own_conditions_but_not_a_secret_one():
    lair = Lair(Thug=20, Ada=15)
    lair.mark("Ada", "poisoned", secret=True)
    assert lair.form("mark_conditions", "Ada")["conditions"]["default"] == []
    lair.answer("mark_conditions", conditions=["prone"], concentration="Fog")
    assert lair.conditions("Ada") == ["poisoned", "prone", "Fog"]
    lair.answer("mark_conditions", conditions=[], lets_go=True)
    assert lair.conditions("Ada") == ["poisoned"]


def test_a_hidden_casters_concentration_is_no_business_of_the_players():
    lair = Lair(hidden=["Thug"], Ada=20, Drake=15, Thug=10)
    lair.mark("Drake", "warded", kept_by=lair.id("Thug"))
    seen = lair.log(ANNA)
    lair.faces = [19]
    lair.adjust("4", "Thug")
    assert "makes the saving throw" in lair.last(seat=GM)
    assert lair.log(ANNA) == seen


@pytest.mark.parametrize("condition", ["deafened", "restrained", "paralysed"])
def test_the_chance_of_a_save_is_that_of_playing_every_throw(condition):
    lair = Lair({"auto_rolls": False}, Drake=20, Ada=15, Bo=10)
    lair.mark("Ada", condition)
    drake, ada = lair.figure("Drake"), lair.figure("Ada")
    cinders = next(one for one in turn_options.offered(drake).values() if one.name == "Cinders")
    shown = turn_options.chance(lair.fight, GM_VIEWER, drake, cinders, ada, "auto")
    lair.use("Drake", "Cinders", "Ada", dice=[1] * 8)
    start, failures = lair.fight, 0
    for faces in product(range(1, 21), repeat=2):
        lair.fight, lair.faces = start, list(faces)
        lair.answer("save")
        failures += lair.hit_points("Ada") == 32
    assert shown.value == Fraction(failures, 400)
