"""What the holder of a delay can do with it, and whom he waits for (Z16)."""

import pytest

from rules.basics.figures import GM
from tests.rules.zones.scene import Scene


def answers(scene):
    return [choice.value for choice in scene.prompt("preempt").fields()[0].offered()]


def test_z16_a_holder_stops_an_action_without_a_roll_or_damage():
    scene = Scene().foe().begin(GM)
    scene.mark("Ada", holds_delay=True)
    scene.act("Orc", "attack", "Bo")
    scene.answer("preempt", answer="stop")
    assert (scene.health("Orc").stamina, scene.health("Bo").stamina) == (20, 20)
    assert (scene.dice_rolled, scene.stance("Orc").spent, scene.actors()) == (0, 1, ["Ada"])
    assert not scene.stance("Ada").holds_delay


@pytest.mark.parametrize(
    ("at", "reach", "wall", "stops"),
    [("Hall", 0, 1, True), ("Hall", 0, 2, False), ("Cellar", 0, 1, False), ("Cellar", 2, 2, True)],
)
def test_z16_stopping_reaches_as_far_as_one_move_or_a_weapon(at, reach, wall, stops):
    scene = Scene(ada={"range": reach}).foe(at=at)
    scene.answer("set_border", start=scene.zone("Yard"), end=scene.zone("Hall"), actions=wall)
    scene.begin(GM).mark("Ada", holds_delay=True)
    scene.answer("watch", watch="foes")
    scene.act("Orc", "parry")
    assert ("stop" in answers(scene)) == stops


def test_z16_a_holder_is_asked_about_a_foe_that_he_can_only_stop():
    scene = Scene().foe(at="Hall").begin(GM)
    scene.mark("Ada", holds_delay=True)
    scene.act("Orc", "parry")
    assert "strike" not in answers(scene)
    assert scene.prompt("preempt").fields()[0].default == "pass"


def test_z16_whoever_pre_empts_cannot_delay_in_that_round():
    scene = Scene().foe().begin(GM)
    scene.mark("Ada", holds_delay=True)
    scene.act("Orc", "parry")
    scene.answer("preempt", roll=2)
    assert scene.refused("Ada", "delay") == "Z16"
    scene.idle()
    scene.idle("Ada")
    assert "delay" in scene.offered("Ada")


def test_z16_whoever_has_delayed_gives_that_up_by_pre_empting():
    scene = Scene().foe().begin()
    scene.mark("Ada", holds_delay=True)
    scene.act("Ada", "delay")
    scene.idle("Orc")
    scene.act("Orc", "parry")
    scene.answer("preempt", roll=2)
    assert (scene.fight.clock, scene.marks("Ada")) == (2, [])
    assert scene.told("Ada gives up")


def test_z16_the_choice_to_let_all_pass_stands_in_the_next_round():
    scene = Scene().foe().begin()
    scene.act("Ada", "delay")
    scene.answer("watch", watch="nobody")
    scene.idle()
    scene.idle("Orc")
    scene.act("Orc", "parry")
    assert "preempt" not in scene.waiting()


def test_z16_letting_one_round_pass_leaves_the_next_delay_alone():
    scene = Scene().foe(at="Crypt", count=2).begin()
    scene.mark("Ada", holds_delay=True)
    scene.act("Ada", "delay", watch="foes")
    for clock in (1, 2):
        scene.idle("Orc 1")
        scene.act("Orc 1", "parry")
        assert (scene.fight.clock, scene.waiting()) == (clock, ["preempt"])
        scene.answer("preempt", answer="pass_all")
        assert scene.stance("Ada").holds_delay

        scene.act("Orc 2", "parry")
        assert "preempt" not in scene.waiting()
        assert scene.fight.clock == clock + 1


def test_z16_a_holder_picks_whom_he_waits_for_as_he_delays():
    scene = Scene().foe(count=2).begin()
    scene.act("Ada", "delay", watch="chosen")
    assert scene.waiting() == ["watch"]
    scene.answer("watch", figures=[scene.id("Orc 2")])
    scene.idle()
    scene.idle("Orc 1")
    scene.act("Orc 1", "parry")
    scene.act("Orc 2", "parry")
    assert scene.waiting() == ["preempt"]
