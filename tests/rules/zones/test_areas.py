"""Whom an ability reaches that fills a zone."""

import pytest

from tests.rules.zones.scene import Scene

BURST = {"name": "Burst", "targets": "area", "health": "5"}


@pytest.mark.parametrize(
    ("at", "range_", "is_harmed"),
    [("Yard", 0, False), ("Yard", 1, True), ("Hall", 1, False), ("Hall", 2, True)],
)
def test_z25_a_fleeing_foe_is_one_zone_further_off_than_his_zone(at, range_, is_harmed):
    scene = Scene().foe("Runner", at).foe("Orc", at).begin("gm")
    scene.answer("add_ability", "Ada", **BURST, range=range_)
    scene.act("Runner", "flee")
    scene.idle(until="Ada")
    scene.act("Ada", "ability:0", ability_0_aim=scene.zone(at))
    assert scene.health("Orc").stamina == 15
    assert scene.health("Runner").stamina == (15 if is_harmed else 20)


def test_z4_a_guard_fills_the_zone_on_either_side_of_its_border():
    scene = Scene().foe(at="Hall").begin()
    scene.answer("add_ability", "Ada", **BURST)
    scene.act("Ada", "guard", "Hall")
    scene.idle()
    scene.act("Ada", "ability:0", ability_0_aim=scene.zone("Hall"))
    assert scene.health("Orc").stamina == 15
