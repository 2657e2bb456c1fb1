"""An ability that waits for its target's check, while the second goes on around it."""

from tests.rules.melee.field import HIT, MISS, Field


def test_the_second_ends_if_the_target_falls_before_his_check():
    field = Field(2, hero={"condition": 100})
    field.answer("add_ability", 1, name="Net", text="entangled", check="avoids")
    field.begin().one_group("Trantor")
    field.type("blows", {2: HIT})
    assert "ability_check" in field.waiting()
    field.type("parry", {2: MISS})
    assert field.fight.phase == "finished"
