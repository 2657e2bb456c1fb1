"""M7: an overrule reaches the second under way, and a fighter whom the GM has moved stays."""

from rules.testing.table import ANNA
from tests.rules.melee.field import HIT, MISS, Field, example_of_the_source, pair, three_groups

ATTACKS = {1: 1300, 2: 1500, 3: 1400, 4: 1200}


def attacked(**options):
    """Orcs 1 and 2 have struck from the first group, 3 and 4 from the second. Orc 5 waits."""
    field = example_of_the_source(**options)
    field.type("blows", ATTACKS)
    return field


def test_whoever_loses_his_place_loses_his_blow():
    field = attacked()
    field.answer("set_result", "Trantor", result=7000)
    assert (field.needed(), field.asked("parry")) == ({1: 1300, 2: 1500}, [1, 2])
    assert field.log(ANNA)[-1] == "The blow of Orc 4 at Trantor no longer counts."
    field.type("parry", {1: 0, 2: 0})
    assert field.condition("Trantor") == 5000 - 2 * 400


def test_a_moved_fighter_takes_his_blow_into_his_new_group():
    field = attacked()
    field.answer("set_group", 2, group="2")
    assert field.needed() == {1: 1300, 2: 2800, 3: 2700}


def test_whoever_gains_a_place_strikes_before_the_parries():
    field = attacked()
    field.answer("set_group", 5, group="new")
    assert (field.waiting(), field.asked("blows")) == (["blows"], [5])
    field.type("blows", {5: 1250})
    assert field.needed() == {1: 1300, 2: 1500, 3: 2900, 5: 4150}


def test_one_who_gets_his_place_back_strikes_anew():
    field = attacked()
    field.answer("set_places", places=field.ids(1))
    field.answer("set_places", places=field.ids(1, 3))
    assert (field.needed(), field.asked("blows")) == ({1: 1300}, [3])


def test_one_who_waited_strikes_for_one_whom_the_gm_fells():
    field = attacked()
    field.fell(3)
    assert field.asked("blows") == [5]


def test_new_checks_reach_the_blows_under_way():
    field = attacked()
    field.answer("regroup")
    blows = field.view(ANNA)["board"]["engagements"][0]["blows"]
    assert [blow["needed"] for blow in blows] == [None] * 4
    field.form("Trantor", 9000, 100, 100, 500, 500, 100)
    assert field.needed() == {3: 1400, 4: 1200}


def test_a_new_position_and_its_end_change_who_strikes_at_once():
    field = attacked()
    field.answer("set_position", position="wall")
    assert field.asked("parry") == [1, 2, 3]
    field.answer("leave_position")
    assert field.asked("blows") == [4]


def test_a_changed_weapon_changes_who_strikes_at_once():
    field = attacked()
    field.answer("edit_figure", 1, weapon="two_handed")
    assert field.asked("parry") == [1, 2, 3]


def test_a_partner_whom_the_gm_fells_opens_a_place_at_once():
    field = pair(first=None)
    field.answer("set_position", position="confined_front")
    field.form("Trantor", 100, 700, 600, 500).type("blows", {1: HIT, 2: HIT})
    field.fell("Gloron")
    assert field.asked("blows") == [3]


def test_the_gm_judges_only_the_blows_that_are_new():
    field = attacked(typed_hits=True)
    field.answer("judge_blows", on_target=field.ids(1, 3))
    field.answer("set_group", 5, group="new")
    field.type("blows", {5: 1250})
    assert field.names(field.offered("judge_blows", None, "on_target")) == [5]
    field.answer("judge_blows")
    assert field.needed() == {1: 1300, 3: 2700, 5: 3950}


def test_a_parry_that_is_rolled_stands_and_is_held_against_the_new_need():
    field = attacked(typed_harm=True)
    field.type("parry", {1: 0, 2: 1500, 3: 1900, 4: 0})
    field.answer("set_result", "Trantor", result=7000)
    assert field.log(ANNA)[-1] == "Trantor parries Orc 3. [Parry 1900 against 1400]"
    field.answer("verdict")
    assert field.condition("Trantor") == 5000 - 2 * 400


def test_new_groups_keep_his_order_for_the_attacks_that_he_has_seen():
    field = example_of_the_source()
    field.answer("parry_order", order=["2", "1"])
    field.type("blows", ATTACKS)
    field.answer("set_result", 5, result=900)
    assert (field.waiting(), field.needed()) == (["parry"], {3: 1400, 4: 1200, 1: 2700, 2: 2900})
    field.type("parry", dict.fromkeys(ATTACKS, 0))
    assert field.waiting() == ["parry_order"]


def test_a_group_that_is_no_longer_at_his_back_does_not_wound_him():
    field = three_groups("Heroes")
    field.answer("face_groups", groups=["1", "2"])
    field.strike("Trantor", 1)
    field.type("blows", {3: HIT, 4: HIT})
    field.answer("set_result", "Trantor", result=2000)
    field.type("parry", {"Trantor": HIT})
    assert (field.condition("Trantor"), field.targets()) == (5000, [3, 4])


def test_a_group_that_comes_to_be_at_his_back_strikes_and_his_target_stays_in_front():
    field = Field(3).begin("Heroes").form("Trantor", 9000, 700, 600, 500)
    field.strike("Trantor", 3)
    field.answer("set_result", "Trantor", result=100)
    assert (field.groups(), field.asked("blows")) == ([[3], [1], [2]], [2])


def test_a_moved_fighter_stays_when_a_result_is_set():
    field = example_of_the_source()
    field.answer("set_group", 2, group="2")
    field.answer("set_result", 5, result=900)
    assert field.groups() == [[1], [2, 3, 4, 5]]
    assert field.log(ANNA)[-1] == "One group against Trantor: Orc 2, Orc 3, Orc 4, Orc 5."


def test_a_moved_fighter_follows_most_of_his_group_when_it_splits():
    field = example_of_the_source()
    field.answer("set_group", 2, group="2")
    field.answer("set_result", 5, result=2500)
    assert field.groups() == [[5], [1], [2, 3, 4]]


def test_a_group_that_the_gm_has_made_stays_when_a_newcomer_joins():
    field = example_of_the_source()
    field.answer("set_group", 5, group="new")
    field.answer("set_group", 4, group="3")
    field.add("Orc", "Foes")
    field.type("blows", dict.fromkeys(field.places(), HIT))
    field.type("parry", dict.fromkeys(field.places(), HIT))
    field.answer("join")
    field.type("formation", {6: 100})
    assert [4, 5] in field.groups()


def test_new_formation_checks_end_the_move():
    field = example_of_the_source()
    field.answer("set_group", 2, group="2")
    field.type("blows", dict.fromkeys(field.places(), MISS))
    field.form("Trantor", 2400, 1700, 1300, 1100, 1100, 1000)
    assert field.groups() == [[1, 2], [3, 4, 5]]


def test_a_move_is_forgotten_when_the_moved_fighter_becomes_the_lone_one():
    field = Field(2).begin().one_group("Trantor")
    field.answer("set_group", 2, group="new")
    field.add("Gloron", "Heroes", seat=ANNA)
    field.type("blows", {1: HIT, 2: HIT})
    field.type("parry", {1: HIT, 2: 2 * HIT})
    field.fell(1)
    field.answer("join", "Gloron")
    field.type("formation", {"Gloron": 400})
    assert field.groups(2) == [["Trantor"], ["Gloron"]]


def test_a_moved_fighter_who_is_left_alone_does_not_split_a_take_over():
    field = pair().one_group("Trantor", "Gloron")
    field.answer("set_group", 3, group="new")
    field.fell(1, 2)
    field.answer("attack", "Trantor", action="take_over", foes=field.ids(5))
    field.strike("Gloron", 4, parry=HIT)
    assert field.groups() == [[3, 5]]
