"""I11 and I15: attack rolls, damage, and what conditions do to both."""

from fractions import Fraction
from itertools import product

import pytest

from rules.basics.figures import GM_VIEWER
from rules.basics.text import Refusal
from rules.initiative.fifth import d20
from rules.initiative.fifth.block import Attack
from rules.testing.table import ANNA
from tests.rules.initiative.lair import THUG, Lair


def test_a_total_that_reaches_the_ac_hits_and_one_less_misses():
    lair = Lair(Drake=20, Ada=10)
    lair.use("Drake", "Claw", "Ada", dice=[6])
    assert lair.last() == "Drake misses Ada: Claw. [6 (rolled 6) + 9 bonus = 15 against AC 16]"
    lair.use("Drake", "Claw", "Ada", dice=[7, 3, 4])
    assert lair.last() == (
        "Drake hits Ada for 12 damage: Claw. [7 (rolled 7) + 9 bonus = 16 against AC 16."
        " Damage: 7 (rolled 3, 4) + 5 bonus Slashing]"
    )
    assert lair.hit_points("Ada") == 28


def test_a_1_always_misses_and_a_20_always_hits_with_twice_the_dice():
    lair = Lair(Drake=20, Ada=10)
    lair.answer("edit_figure", "Ada", defence=2)
    lair.use("Drake", "Claw", "Ada", dice=[1])
    lair.answer("edit_figure", "Ada", defence=50)
    lair.use("Drake", "Claw", "Ada", dice=[20, 1, 2, 3, 4])
    assert lair.hit_points("Ada") == 40 - (10 + 5)
    assert "critically" in lair.last()


def test_each_part_goes_through_the_guards_of_its_own_type():
    lair = Lair(Drake=20, Ada=15, Bo=10)
    lair.use("Drake", "Bite", "Bo", dice=[15, 1, 1, 7])
    assert lair.hit_points("Bo") == 30 - 7 - 3
    lair.use("Ada", "Frost knife", "Drake", dice=[15, 2, 5])
    assert lair.hit_points("Drake") == 150 - 6 - 2
    lair.use("Bo", "Clap", "Drake", dice=[3, 3, 1])
    lair.answer("legendary_resistance", answer="fail")
    assert lair.hit_points("Drake") == 142 - 12


@pytest.mark.parametrize(("tag", "damage"), [("", 3), (" (Magical)", 7)])
def test_a_guard_against_mundane_attacks_gives_way_to_a_magic_weapon(tag, damage):
    shade = THUG + "Damage Resistances bludgeoning, piercing, and slashing from nonmagical attacks"
    hero = f"AC 10\nHP 9\nPike{tag}. Melee Attack Roll: +5. Hit: 1d10+2 Piercing damage."
    lair = Lair(texts={"Thug": shade, "Ada": hero}, Ada=20, Thug=10)
    lair.use("Ada", "Pike", "Thug", dice=[15, 5])
    assert lair.hit_points("Thug") == 20 - damage


@pytest.mark.parametrize(
    ("typed", "server", "damage"),
    [
        ({"attack": "12", "damage": "3 4 5"}, [], 3 + 4 + 5 + 5),
        ({"attack": {"total": 12}, "damage": {"faces": [3, 4, 5]}}, [], 17),
        ({"attack": "12", "damage": "7 5"}, [], 17),
        ({"attack": "12", "damage": "12"}, [], 17),
        ({"attack": "20", "damage": "1 1 1 1 2 2"}, [], 8 + 5),
        ({"attack": "20", "damage": "1 1 2"}, [3, 3, 4], 14 + 5),
        ({"damage": "1 1 2"}, [20, 3, 3, 4], 14 + 5),
        ({"attack": "2 12", "mode": "advantage"}, [1, 1, 1], 8),
        ({"attack": "12", "mode": "disadvantage"}, [1, 1, 1], 8),
        ({"attack": "2 12", "mode": "disadvantage", "damage": "3 4 5"}, [], 0),
    ],
)
def test_real_dice_are_typed_in_any_of_the_usual_ways(typed, server, damage):
    lair = Lair(Drake=20, Ada=10)
    before = lair.dice_rolled
    lair.use("Drake", "Bite", "Ada", dice=server, **typed)
    assert (40 - lair.hit_points("Ada"), lair.dice_rolled - before) == (damage, len(server))


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"attack": "21"}, "attack", "only 1 to 20"),
        ({"damage": "3 4 9"}, "damage", "A d8 cannot show 9"),
        ({"damage": "12"}, "damage", "several types"),
        ({"damage": "lots"}, "damage", "Type the total"),
    ],
)
def test_dice_that_cannot_be_right_are_refused_before_anything_is_rolled(typed, field, message):
    lair = Lair(Drake=20, Bo=10)
    before = lair.dice_rolled
    with pytest.raises(Refusal, match=message) as refused:
        lair.use("Drake", "Bite", "Bo", **typed)
    assert (refused.value.field, lair.dice_rolled) == (field, before)


def test_a_multiattack_is_counted_along_and_then_only_the_end_of_the_turn_is_asked():
    lair = Lair(Drake=20, Ada=10)
    lair.use("Drake", "Claw", "Ada", dice=[2])
    assert lair.form("use_action", "Drake")["notes"] == ["Attacks made: 1 of 3."]
    lair.faces = [2, 2]
    lair.answer("use_action")
    lair.answer("use_action")
    assert sorted(line.split(": ")[1][:4] for line in lair.last(3)) == ["Bite", "Claw", "Claw"]
    assert lair.required_kinds() == [("end_turn", "gm")]
    lair.use("Drake", "Claw", "Ada", dice=[2])
    assert lair.last().startswith("Drake misses")


@pytest.mark.parametrize(
    ("own", "other", "action", "formula"),
    [
        ("", "", "Rapier", "1d20"),
        ("poisoned", "", "Rapier", "2d20kl1"),
        ("Invisible", "", "Rapier", "2d20kh1"),
        ("", "restrained", "Bow", "2d20kh1"),
        ("", "prone", "Rapier", "2d20kh1"),
        ("", "prone", "Bow", "2d20kl1"),
        ("blinded", "stunned", "Rapier", "1d20"),
        ("grappled", "charmed", "Rapier", "1d20"),
    ],
)
def test_conditions_give_advantage_and_disadvantage(own, other, action, formula):
    lair = Lair(Ada=20, Drake=10)
    for name, text in (("Ada", own), ("Drake", other)):
        if text:
            lair.mark(name, text)
    lair.use("Ada", action, "Drake", dice=[2, 2])
    working = lair.events[-1].working
    rolled = working.facts.get("working", working).facts["sum"].terms[0].value
    assert rolled.formula == formula


def test_the_gm_overrules_the_conditions_and_a_melee_hit_on_the_paralysed_is_critical():
    lair = Lair(Ada=20, Thug=10, Drake=5)
    lair.mark("Drake", "Paralyzed")
    lair.use("Ada", "Rapier", "Drake", dice=[2, 11, 1, 1])
    assert lair.last().startswith("Ada hits Drake critically, for 6 damage")
    lair.use("Ada", "Rapier", "Drake", dice=[11, 1], mode="plain")
    assert lair.last().startswith("Ada hits Drake for 5 damage")


def test_a_hidden_attacker_has_advantage_once_and_is_then_seen():
    lair = Lair(hidden=["Thug"], Thug=20, Ada=15, Drake=10)
    lair.use("Thug", "Club", "Ada", dice=[2, 3])
    assert "advantage (hidden)" in lair.last()
    assert lair.last(2, ANNA) == ["Thug appears.", "Thug misses Ada: Club."]


def test_a_player_reads_her_own_dice_but_not_the_ac():
    lair = Lair(Ada=20, Drake=10)
    lair.use("Ada", "Rapier", "Drake", dice=[3])
    assert lair.last(seat=ANNA).endswith("[3 (rolled 3) + 7 bonus = 10 against AC ?]")


def test_a_setting_has_the_gm_accept_a_players_damage():
    lair = Lair({"proposes_harm": True}, Ada=20, Thug=10)
    lair.use("Ada", "Rapier", "Thug", dice=[15, 4])
    assert lair.hit_points("Thug") == 20
    lair.answer("proposed_harm", answer="halve")
    assert lair.hit_points("Thug") == 16


@pytest.mark.parametrize("mode", ["plain", "advantage", "disadvantage"])
@pytest.mark.parametrize("armour_class", [1, 9, 17, 25, 40])
def test_the_chance_to_hit_is_that_of_playing_every_throw(mode, armour_class):
    lair = Lair(Ada=20, Thug=10)
    lair.answer("edit_figure", "Thug", defence=armour_class, hit_points="99")
    lair.mark("Ada", "blessed", modifies="checks", amount="+1d4")
    lair.mark("Ada", "exhausted")
    lair.mark("Thug", "shielded", modifies="defence", amount="+2")
    plan = d20.attack_roll(lair.figure("Ada"), lair.figure("Thug"), Attack(7), mode)
    # Of two dice, only the one that counts has to be played.
    kept = {"plain": lambda first, _: first, "advantage": max, "disadvantage": min}[mode]
    start, hits = lair.fight, {}
    for face, blessing in product(range(1, 21), range(1, 5)):
        lair.fight = start
        lair.use("Ada", "Rapier", "Thug", dice=[blessing], attack=str(face), mode=mode)
        hits[face, blessing] = lair.hit_points("Thug") < 99
    throws = list(product(range(1, 21), range(1, 21), range(1, 5)))
    hitting = sum(hits[kept(first, second), blessing] for first, second, blessing in throws)
    assert plan.chance(GM_VIEWER).value == Fraction(hitting, len(throws))


def test_the_chance_shows_to_a_player_only_if_she_may_know_the_ac():
    for foe_values, detail in (("words", None), ("exact", "hits 50%")):
        lair = Lair({"foe_values": foe_values}, Ada=20, Drake=10)
        assert lair.form("use_action", "Ada")["aim_0"]["choices"][0]["detail"] == detail


def test_whoever_rolls_real_dice_is_told_beforehand_to_roll_two():
    lair = Lair(Ada=20, Thug=10, Drake=5)
    assert lair.form("use_action", "Ada")["notes"] == []
    lair.mark("Thug", "prone")
    assert lair.form("use_action", "Ada")["notes"] == [
        "Rapier, Frost knife: advantage against Thug.",
        "Bow: disadvantage against Thug.",
    ]
    lair.mark("Ada", "poisoned")
    assert lair.form("use_action", "Ada")["notes"][1] == "Bow: disadvantage against everyone."
