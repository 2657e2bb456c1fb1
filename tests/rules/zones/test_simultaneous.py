"""A round is one instant (Z7): who moves first must not decide who gets to act."""

import pytest

from rules.basics.figures import GM
from tests.rules.zones.scene import Scene


def held_orc():
    """It is the orc's turn, in the round after Ada has seized it."""
    scene = Scene().foe().begin()
    scene.act("Ada", "strangle", "Orc", roll=6)
    scene.idle()
    scene.act("Ada", "strangle", "Orc", damage_strangle=1)
    scene.idle("Orc")
    return scene


def test_z7_a_hold_leaves_its_victim_the_action_of_that_round():
    scene = Scene(bo={"piercing": True}).foe().begin()
    scene.act("Ada", "strangle", "Orc", roll=6)
    assert scene.marks("Orc") == ["held from next round"]
    assert scene.refused("Bo", "heart_stab", "Orc") == "Z18"
    scene.idle("Orc")
    scene.act("Orc", "attack", "Bo", roll=9, damage=2)
    assert (scene.health("Bo").stamina, scene.marks("Orc")) == (18, ["held fast"])


def test_z7_a_hit_cannot_break_a_hold_that_has_not_begun():
    scene = Scene().foe().begin()
    scene.act("Ada", "strangle", "Orc", roll=6)
    scene.idle("Orc")
    scene.act("Orc", "attack", "Ada", roll=9, damage=2)
    assert scene.marks("Orc") == ["held fast"]


def test_z7_two_who_seize_each_other_both_lose_their_grip():
    scene = Scene().foe().begin()
    scene.act("Ada", "strangle", "Orc", roll=6)
    scene.idle("Orc")
    scene.act("Orc", "strangle", "Ada", roll=6)
    assert scene.fight.state.holds == {}


def test_z7_who_walks_out_is_in_reach_of_those_he_left_for_that_round():
    scene = Scene().foe().begin(GM)
    scene.act("Orc", "move", "Hall")
    assert scene.default("Ada") == scene.value("attack", "Orc")
    assert scene.refused("Ada", "flank", "Orc") == "Z3"
    scene.act("Ada", "attack", "Orc", roll=9, damage=2)
    assert scene.health("Orc").stamina == 18
    scene.idle()
    scene.idle("Ada")
    assert scene.refused("Ada", "attack", "Orc") == "Z3"


def test_z7_a_newcomer_does_not_reach_one_who_has_left():
    scene = Scene(ada={"actions": 2}).foe(at="Hall").begin(GM)
    scene.act("Orc", "move", "Cellar")
    scene.act("Ada", "move", "Hall")
    assert scene.refused("Ada", "attack", "Orc") == "Z3"


def test_z7_a_figure_that_the_gm_moves_is_out_of_reach_at_once():
    scene = Scene().foe().begin(GM)
    scene.act("Orc", "move", "Hall")
    scene.mark("Orc", zone=scene.zone("Cellar"))
    assert scene.refused("Ada", "attack", "Orc") == "Z3"


def test_z7_no_hold_or_engagement_lasts_on_one_who_has_walked_out():
    scene = Scene(outnumbered=True).foe().begin(GM)
    scene.act("Orc", "move", "Hall")
    scene.act("Ada", "strangle", "Orc", roll=8, damage_strangle=2)
    scene.act("Bo", "attack", "Orc", roll=8, damage=1)
    state = scene.fight.state
    assert (scene.health("Orc").stamina, state.holds, state.engaged) == (17, {}, {})


@pytest.mark.parametrize(("roll", "marks"), [(9, []), (3, ["held fast"])])
def test_z19_a_held_figure_attacks_its_holder_and_a_hit_frees_it(roll, marks):
    scene = held_orc()
    assert scene.default("Orc") == scene.value("attack", "Ada")
    assert scene.refused("Orc", "attack", "Bo") == "Z19"
    assert scene.refused("Orc", "move", "Hall") == "Z19"
    scene.act("Orc", "attack", "Ada", roll=roll, damage=1)
    assert scene.marks("Orc") == marks


def test_z19_an_allys_hit_on_the_holder_frees_the_victim_too():
    scene = held_orc().foe("Ogre")
    scene.act("Ogre", "attack", "Ada", roll=9, damage=1)
    assert (scene.marks("Orc"), scene.log()[-1]) == ([], "Ada lets go of Orc.")


def test_z19_strangling_ignores_armour_but_not_cover():
    scene = Scene().foe(armour=3).foe("Ogre").begin()
    scene.mark("Orc", cover="partial")
    scene.mark("Ogre", cover="full")
    assert scene.refused("Ada", "strangle", "Ogre") == "Z14"
    scene.act("Ada", "strangle", "Orc", roll=6)
    assert "6 (typed) − 1 cover = 5" in scene.log()[-1]


def test_z19_neither_side_of_a_hold_keeps_its_cover():
    scene = Scene().foe().begin()
    scene.mark("Ada", cover="full")
    scene.act("Ada", "strangle", "Orc", roll=6)
    scene.mark("Orc", cover="full")
    scene.idle()
    assert (scene.stance("Ada").cover, scene.stance("Orc").cover) == ("none", "none")
