import pytest

from rules.basics.figures import GM
from rules.testing.table import BEN
from tests.rules.zones.scene import Scene


@pytest.mark.parametrize(
    ("skill", "armour", "roll", "left"),
    [(1, 2, 7, 17), (1, 2, 6, 20), (1, 2, 11, 17), (0, 15, 12, 17), (15, 0, 2, 20)],
)
def test_z10_a_partial_success_hits_and_natural_rolls_always_decide(skill, armour, roll, left):
    scene = Scene(ada={"skill": skill}).foe(armour=armour).begin()
    scene.act("Ada", "attack", "Orc", roll=roll, damage=3)
    assert scene.health("Orc").stamina == left


def test_z10_a_hit_does_at_least_one_damage():
    scene = Scene(ada={"damage": "1d4-3"}).foe().begin()
    scene.act("Ada", "attack", "Orc", roll=8, damage={"faces": [1]})
    assert scene.health("Orc").stamina == 19


def test_z10_a_hidden_figure_is_no_target_and_shows_itself_by_attacking():
    scene = Scene().foe().foe("Lurker", hidden=True).begin()
    assert scene.refused("Ada", "attack", "Lurker") == "Z10"
    scene.idle("Lurker")
    scene.act("Lurker", "attack", "Ada", roll=2)
    assert not scene.figure("Lurker").hidden


def test_z11_the_flanker_has_two_and_his_allies_one_until_the_foe_turns():
    scene = Scene(ada={"actions": 2}).foe().begin()
    scene.act("Ada", "flank", "Orc")
    scene.act("Ada", "attack", "Orc", roll=3)
    scene.act("Bo", "attack", "Orc", roll=3)
    assert scene.told("+ 2 flank = 5")
    assert scene.told("+ 1 flank = 4")
    scene.act("Orc", "turn")
    scene.act("Ada", "attack", "Orc", roll=3)
    assert "flank" not in scene.log()[-1]


def test_z11_a_flank_is_lost_when_the_foe_leaves_the_zone():
    scene = Scene().foe().begin()
    scene.act("Ada", "flank", "Orc")
    scene.idle("Orc")
    assert scene.marks("Orc") == ["flanked"]
    scene.act("Orc", "move", "Hall")
    assert scene.marks("Orc") == []


def test_z12_parrying_gives_two_armour_against_melee_until_the_next_action():
    scene = Scene().foe().foe("Archer", range=2).begin()
    scene.act("Ada", "parry")
    scene.idle("Orc")
    for attacker in ("Orc", "Archer"):
        scene.act(attacker, "attack", "Ada", roll=7, damage=1)
    assert scene.kinds()[-2:] == ["zones.misses", "zones.hits"]
    scene.act("Ada", "wait")
    assert "parrying" not in scene.marks("Ada")


def test_z13_attacks_on_a_protected_ally_go_to_the_protector_until_his_next_action():
    scene = Scene(ada={"armour": 1}).foe().begin()
    scene.act("Ada", "protect", "Bo")
    for _ in range(2):
        scene.idle("Orc")
        scene.act("Orc", "attack", "Bo", roll=9, damage=4)
    assert (scene.health("Ada").stamina, scene.health("Bo").stamina) == (16, 16)
    assert len(scene.told("− 1 armour")) == 1


def test_z15_a_delay_serves_in_the_next_round_only():
    scene = Scene().foe().begin()
    scene.act("Ada", "delay")
    offers = []
    for _ in range(3):
        scene.idle("Orc")
        scene.act("Orc", "parry")
        offers.append("preempt" in scene.waiting())
        if offers[-1]:
            scene.answer("preempt", answer="pass")
    assert offers == [False, True, False]


def test_z15_a_delay_catches_a_foe_who_shoots_from_full_cover():
    scene = Scene(ada={"range": 2}).foe(at="Cellar", range=2, actions=2).begin(GM)
    scene.mark("Orc", cover="full")
    scene.mark("Ada", holds_delay=True)
    scene.act("Orc", "parry")
    assert "preempt" not in scene.waiting()
    scene.act("Orc", "attack", "Bo")
    scene.answer("preempt", roll=6, damage=5)
    assert (scene.health("Orc").stamina, scene.stance("Orc").cover) == (15, "full")


def ambushed(**options):
    scene = Scene(**options).foe().begin(GM)
    for holder in ("Bo", "Ada"):
        scene.mark(holder, holds_delay=True)
    scene.act("Orc", "attack", "Bo", roll=9, damage=6)
    return scene


def test_z16_a_hit_cancels_the_action_and_leaves_the_holder_his_own():
    scene = ambushed()
    scene.answer("preempt", "Ada", roll=8, damage=2)
    assert (scene.health("Bo").stamina, scene.health("Orc").stamina) == (20, 18)
    assert (scene.actors(), scene.stance("Orc").spent) == (["Ada"], 1)
    assert not scene.stance("Ada").holds_delay
    assert scene.stance("Bo").holds_delay


def test_z16_holders_are_asked_in_seat_order_and_then_the_typed_dice_count():
    scene = ambushed()
    scene.answer("preempt", "Ada", roll=3)
    scene.answer("preempt", "Bo", answer="pass")
    assert (scene.health("Bo").stamina, scene.dice_rolled) == (14, 0)


@pytest.mark.parametrize(("roll", "asked"), [(8, ["action"]), (7, ["preempt"])])
def test_z16_only_a_full_success_stops_an_action_by_other_means(roll, asked):
    scene = ambushed()
    scene.answer("preempt", "Ada", answer="check", roll=roll)
    assert scene.waiting() == asked


def test_z16_by_option_even_a_miss_cancels():
    scene = ambushed(preempt_always_cancels=True)
    scene.answer("preempt", "Ada", roll=2)
    assert (scene.health("Bo").stamina, scene.actors()) == (20, ["Ada"])


def test_z16_a_pre_empt_cannot_be_pre_empted():
    scene = ambushed()
    scene.mark("Orc", holds_delay=True)
    scene.answer("preempt", "Ada", roll=8, damage=2)
    assert scene.waiting() == ["action"]


def test_z16_a_holder_can_narrow_the_offers_or_let_all_pass():
    scene = Scene().foe(count=3).begin(GM)
    scene.mark("Ada", holds_delay=True)
    scene.answer("watch", watch="chosen", figures=[scene.id("Orc 2"), scene.id("Orc 3")])
    scene.act("Orc 1", "parry")
    scene.act("Orc 2", "parry")
    scene.send(scene.prompt("preempt"), {"answer": "pass_all"}, by=GM)
    scene.act("Orc 3", "parry")
    assert scene.actors() == ["Ada"]


def test_z17_an_attack_from_hiding_has_two_more_and_double_damage():
    scene = Scene().foe().foe("Lurker", hidden=True).begin(GM)
    scene.act("Lurker", "attack", "Ada", roll=4, damage=3)
    assert scene.health("Ada").stamina == 14


def test_z17_a_foe_marked_unaware_is_backstabbed_once():
    scene = Scene().foe().begin()
    assert scene.refused("Ada", "backstab") == "Z17"
    scene.mark("Orc", unaware=True)
    for attacker in ("Ada", "Bo"):
        scene.act(attacker, "attack", "Orc", roll=8, damage=3)
    assert scene.health("Orc").stamina == 11


def test_z18_the_helpless_are_stabbed_without_a_check_and_roll_four_dice_once():
    scene = Scene(ada={"piercing": True}, auto_rolls=False).foe().begin()
    assert scene.refused("Ada", "heart_stab", "Orc") == "Z18"
    scene.mark("Orc", helpless=True)
    scene.act("Ada", "heart_stab", "Orc")
    assert (scene.health("Orc").stamina, scene.health("Orc").death_dice) == (0, 4)
    scene.answer("death_roll", roll=15)
    assert scene.health("Orc").fate == "dead"
    assert scene.refused("Bo", "heart_stab", "Orc") == "Z18"


def test_z18_a_foe_who_has_surrendered_is_helpless_but_no_other_target():
    scene = Scene(ada={"piercing": True}).foe(count=2).begin(GM)
    scene.act("Orc 1", "surrender")
    scene.idle("Ada")
    assert scene.refused("Ada", "attack", "Orc 1") == "Z30"
    assert scene.value("heart_stab", "Orc 1") in scene.offered("Ada")


@pytest.mark.parametrize(("roll", "stamina"), [(8, 0), (7, 19)])
def test_z18_a_held_foe_needs_a_full_success(roll, stamina):
    scene = Scene(bo={"weapons": "Dagger 1d4 piercing"}).foe().begin()
    scene.act("Ada", "strangle", "Orc", roll=6)
    scene.idle()
    scene.act("Ada", "strangle", "Orc", damage_strangle=1)
    scene.act("Bo", "heart_stab", "Orc", roll=roll)
    assert scene.health("Orc").stamina == stamina


def test_z19_strangling_ignores_armour_and_ends_in_unconsciousness_without_a_die():
    scene = Scene().foe(armour=5, stamina=4).foe("Ogre").begin(GM)
    scene.idle("Ada")
    scene.act("Ada", "strangle", "Orc", roll=8, damage_strangle=2)
    scene.idle("Orc")
    on_holder = [scene.value(attack, "Ada") for attack in ("attack", "unarmed")]
    assert set(scene.offered("Orc")) == {"break_free", *on_holder}
    scene.act("Orc", "break_free", roll=7)
    scene.idle("Ada")
    scene.act("Ada", "strangle", "Orc", roll=2, damage_strangle=2)
    health = scene.health("Orc")
    assert (health.stamina, health.death_dice, health.fate) == (0, 0, "unconscious")


def test_z19_a_full_success_breaks_a_hold_and_so_does_any_other_action_of_the_holder():
    scene = Scene().foe(count=2).begin(GM)
    scene.idle("Ada")
    scene.act("Ada", "strangle", "Orc 1", roll=6)
    scene.act("Bo", "strangle", "Orc 2", roll=7)
    scene.act("Orc 1", "break_free", roll=8)
    scene.act("Orc 2", "break_free", roll=2)
    assert (scene.marks("Orc 1"), scene.marks("Orc 2")) == ([], ["held fast"])
    scene.idle("Bo")
    scene.act("Bo", "parry")
    assert (scene.marks("Orc 2"), scene.health("Orc 2").stamina) == ([], 20)


def test_z20_bare_hands_do_1d2_and_only_knock_out():
    scene = Scene(auto_rolls=False).foe(stamina=2).begin()
    scene.answer("set_health", "Orc", death_dice=2)
    scene.act("Ada", "unarmed", "Orc", roll=8, damage_unarmed=2)
    scene.answer("death_roll", roll=18)
    assert scene.health("Orc").fate == "unconscious"


def torched(roll):
    scene = Scene(ada={"morale_weapon": True}, auto_rolls=False).foe(armour=1).begin()
    scene.act("Ada", "attack", "Orc", roll=9)
    scene.answer("morale_roll", roll=roll)
    assert scene.health("Orc").stamina == 20
    scene.idle()
    scene.idle("Orc")
    return scene


def test_z21_a_narrowly_failed_roll_keeps_the_foe_off_the_wielder_for_a_round():
    scene = torched(9)
    assert scene.refused("Orc", "attack", "Ada") == "Z21"
    scene.act("Orc", "attack", "Bo", roll=2)
    scene.idle("Orc")
    assert scene.value("attack", "Ada") in scene.offered("Orc")


def test_z21_a_roll_failed_by_three_routs_the_foe():
    assert torched(10).default("Orc") == "flee"


def test_z21_the_unarmoured_take_1d4_and_player_figures_do_not_roll():
    scene = Scene(bo={"armour": 1}, auto_rolls=False).foe(morale_weapon=True, actions=2).begin(GM)
    scene.faces = [4]
    scene.act("Orc", "attack", "Ada", roll=9)
    scene.act("Orc", "attack", "Bo", roll=9)
    assert scene.told("damage 1d4: 4")
    assert (scene.health("Bo").stamina, scene.waiting()) == (20, ["action"])


def test_z22_something_else_is_described_checked_and_judged_by_the_gm():
    scene = Scene().foe().begin()
    scene.act("Ada", "other_check", words="I cut the rope", roll=7)
    assert scene.prompt("verdict", seat=GM).fields()[0].default == "partial"
    scene.answer("verdict", verdict="success", remark="The bell falls.")
    assert scene.log(BEN)[-1] == "It works for Ada. The bell falls."
    assert scene.told("I cut the rope", BEN)


def test_a_crowd_is_listed_in_full_for_attacks_and_once_for_manoeuvres():
    offered = Scene().foe(count=30).begin().offered("Ada")
    assert sum(value.startswith("attack:") for value in offered) == 30
    assert sum(value.startswith("flank:") for value in offered) == 1
