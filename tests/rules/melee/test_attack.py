"""M14 to M18."""

import pytest

from rules.testing.table import ANNA, BEN
from tests.rules.melee.field import HIT, MISS, Field, example_of_the_source, pair, three_groups


def facing(*groups, **options):
    field = three_groups("Heroes", **options)
    field.answer("face_groups", groups=list(groups))
    return field


def test_m14_his_blows_alternate_between_two_groups():
    field = example_of_the_source("Heroes")
    field.strike("Trantor", 4, parry=HIT)
    assert field.targets() == [1, 2]
    assert field.refusal("attack", action=field.blow_at(4)) == "M14"
    field.strike("Trantor", 1, parry=HIT)
    assert field.targets() == [3, 4, 5]


def test_m14_he_picks_two_of_more_groups_and_the_next_follows_one_that_is_wiped_out():
    field = facing("1", "3")
    assert field.targets() == [1, 3, 4]
    field.fell(1)
    assert field.targets() == [2, 3, 4]


def test_m15_a_group_at_his_back_strikes_unparried_can_miss_and_leaves_his_series():
    field = facing("1", "2")
    field.strike("Trantor", 1)
    field.type("blows", {3: HIT, 4: MISS})
    assert field.needed() == {"Trantor": HIT}
    field.type("parry", {"Trantor": HIT})
    assert (field.condition("Trantor"), field.series("Trantor")) == (4600, 7)
    field.strike("Trantor", 2)
    assert field.asked("blows") == [3, 4]


def struck_at_the_wall(**options):
    field = facing("1", "2", **options)
    field.answer("set_position", position="wall")
    field.strike("Trantor", 1)
    assert field.asked("blows") == [3]
    field.type("blows", {3: 1400})
    return field


def test_m15_a_position_lowers_the_limit_and_gives_no_parry_against_the_back():
    field = struck_at_the_wall()
    assert field.needed() == {"Trantor": HIT}
    assert field.view(ANNA)["board"]["engagements"][0]["behind"] == [2]
    field.type("parry", {"Trantor": HIT})
    assert field.condition("Trantor") == 5000 - 400


def test_m15_by_an_option_he_parries_the_place_holders_at_his_back_in_a_position():
    field = struck_at_the_wall(positions_cover_back=True)
    assert field.needed() == {"Trantor": HIT, 3: 1400}
    assert field.view(ANNA)["board"]["engagements"][0]["behind"] == []


@pytest.mark.parametrize(("kind", "parries"), [("confined_front", True), ("back_to_back", False)])
def test_m15_nobody_gets_behind_a_confined_front(kind, parries):
    field = pair(orc={"weapon": "polearm"})
    field.answer("set_position", position=kind)
    field.form("Trantor", 100, 700, 600, 500).answer("face_groups", groups=["1", "2"])
    field.strike("Trantor", 1)
    field.type("blows", {3: HIT})
    assert (3 in field.needed()) == parries


def test_m15_his_blow_and_one_in_his_back_land_together():
    field = facing("1", "2", hero={"condition": 400})
    field.strike("Trantor", 1)
    field.type("blows", {3: HIT, 4: MISS})
    field.type("parry", {"Trantor": 0})
    assert (field.condition("Trantor"), field.condition(1), field.fight.winner) == (0, 350, "Foes")


def test_m16_he_can_strike_only_those_who_struck_at_him():
    field = Field(4).begin().one_group("Trantor")
    field.type("blows", {1: MISS, 2: MISS})
    field.form("Trantor", 9000, 100, 200, 300, 400)
    assert field.targets() == [1, 2]
    assert field.refusal("attack", action=field.blow_at(4)) == "M16"


def test_m16_in_a_group_where_none_struck_any_member_will_do():
    field = Field(5).begin().one_group("Trantor")
    field.type("blows", {1: MISS, 2: MISS})
    field.form("Trantor", 2000, 900, 800, 700, 600, 500)
    assert field.targets() == [1, 2, 4, 5]


def test_the_default_target_is_the_one_who_looks_weakest():
    field = Field(3).begin("Heroes").one_group("Trantor")
    field.answer("set_health", 2, condition=900)
    assert field.field("attack", "Trantor", "action").default == field.blow_at(2)


def test_m17_when_his_series_ends_the_many_have_the_initiative():
    field = example_of_the_source("Heroes")
    field.strike("Trantor", 1, parry=HIT + 500)
    assert field.engagement("Trantor").initiative == "many"
    assert field.waiting() == ["formation", "formation"]


def test_m18_a_fugitive_takes_an_unparryable_blow_from_each_place_holder():
    field = example_of_the_source("Heroes")
    field.answer("attack", action="flee")
    assert field.asked("blows") == [1, 2, 3, 4]
    field.type("blows", {1: HIT, 2: HIT, 3: HIT, 4: MISS})
    assert (field.condition("Trantor"), field.fight.winner) == (5000 - 3 * 400, "Foes")
    hero = field.view()["figures"][0]
    assert (hero["out"], hero["marks"]) == (False, ["has left"])


def test_m18_a_fighting_retreat_gives_up_the_initiative_and_leaves_when_it_returns():
    field = Field(2).begin("Heroes").one_group("Trantor")
    field.answer("attack", action="retreat")
    field.one_group("Trantor")
    assert field.fight.phase == "running"
    field.type("blows", {1: MISS, 2: MISS})
    assert (field.condition("Trantor"), field.fight.winner) == (5000, "Foes")


def test_m18_a_fighting_retreat_works_from_a_duel():
    field = Field(1).begin("Heroes")
    field.answer("attack", action="retreat")
    field.strike(1, "Trantor", MISS)
    assert field.fight.winner == "Foes"


def test_m18_after_something_else_the_gm_says_who_backs_off():
    field = facing("1", "2")
    field.answer("attack", action="other", attempt="a roar", check={"total": 2000})
    field.answer("who_backs_off", backing_off=field.ids(1, 2))
    assert "Trantor tries something: a roar. [2000 (typed)]" in field.log(ANNA)
    assert (field.opponents("Trantor"), field.condition("Trantor")) == ([3, 4], 5000)


def test_m18_one_of_the_many_can_flee_unharmed():
    field = Field(1, heroes=("Trantor", "Gloron")).begin().one_group(1)
    field.send(field.prompt("blows", seat=BEN), {"action": "flee"})
    field.type("blows", {"Trantor": HIT})
    field.type("parry", {"Trantor": HIT})
    assert (field.opponents(1), field.condition("Gloron")) == (["Trantor"], 5000)
