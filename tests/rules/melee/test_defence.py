"""M8 to M13, and M28 to M30."""

import pytest

from rules.melee.parry import needed_parries
from rules.testing.table import ANNA
from tests.rules.melee.field import HIT, MISS, Field, example_of_the_source, pair, three_groups


def two_orcs(**options):
    return Field(2, **options).begin().one_group("Trantor")


def test_m8_a_second_ends_when_all_engagements_are_done():
    field = pair(first=None).one_group("Trantor", "Gloron")
    field.type("blows", {1: MISS, 2: MISS})
    assert (field.fight.clock, field.asked("blows")) == (1, [4, 5])
    field.type("blows", {4: MISS, 5: MISS})
    assert field.fight.clock == 2


@pytest.mark.parametrize(("first", "role"), [(None, "many"), ("Foes", "many"), ("Heroes", "lone")])
def test_m8_the_many_begin_unless_the_gm_says_otherwise(first, role):
    assert Field(2).begin(first).engagement("Trantor").initiative == role


def test_m8_a_duel_rolls_for_the_initiative_and_again_on_a_tie():
    field = Field(1).begin()
    field.type("initiative", {"Trantor": 900, 1: 900})
    field.type("initiative", {"Trantor": 900, 1: 1000})
    assert field.prompt("attack").figure == field.id(1)


def test_m9_a_blow_is_on_target_from_the_threshold():
    field = two_orcs()
    field.type("blows", {1: 1200, 2: 1199})
    assert field.needed() == {1: 1200}


def test_m10_the_defender_orders_the_groups_before_he_sees_the_attacks():
    field = Field(2, auto_rolls=True, orc={"formation": 3000, "attack": 5000}).begin()
    field.type("formation", {"Trantor": 100})
    assert (field.waiting(), field.engagement("Trantor").blows) == (["parry_order"], [])


def test_m10_his_order_stands_and_a_change_misses_the_blows_that_he_has_seen():
    field = Field(2).begin().form("Trantor", 100, 600, 500)
    field.type("blows", {1: 1300, 2: 1400})
    field.answer("parry_order", order=["2", "1"])
    assert field.needed() == {1: 1300, 2: 2700}
    for _ in range(2):
        field.type("parry", {1: 0, 2: 0})
        field.type("blows", {1: 1300, 2: 1400})
        assert field.needed() == {2: 1400, 1: 2700}


def test_m10_a_change_before_the_gm_has_judged_the_blows_counts_from_the_next_second():
    field = Field(2, typed_hits=True).begin().form("Trantor", 100, 600, 500)
    field.type("blows", {1: 1300, 2: 1400})
    field.answer("parry_order", order=["2", "1"])
    assert "From the next second, Trantor parries in this order" in field.log(ANNA)[-1]
    assert field.field("parry_order", "Trantor", "order").default == ["2", "1"]
    field.answer("judge_blows")
    assert (field.groups(), field.needed()) == ([[1], [2]], {1: 1300, 2: 2700})
    field.type("parry", {1: 0, 2: 0})
    assert field.groups() == [[2], [1]]


def test_m10_a_change_after_the_first_of_the_attacks_counts_from_the_next_second():
    field = Field(2).begin().form("Trantor", 100, 600, 500)
    field.answer("steer_figure", 1)
    field.type("blows", {1: 1300})
    field.answer("parry_order", order=["2", "1"])
    field.type("blows", {2: 1400})
    assert field.needed() == {1: 1300, 2: 2700}


def test_m10_an_overrule_does_not_bring_a_late_change_forward():
    field = Field(2).begin().form("Trantor", 100, 600, 500)
    field.type("blows", {1: 1300, 2: 1400})
    field.answer("parry_order", order=["2", "1"])
    field.answer("set_blow", 1, attack=1500)
    assert field.needed() == {1: 1500, 2: 2900}


def test_m11_each_groups_highest_attack_is_carried_to_the_later_groups():
    assert needed_parries([[1300, 1500], [1400], [1200]]) == [[1300, 1500], [2900], [4100]]


def test_m11_a_miss_is_not_carried():
    assert needed_parries([[1300, None], [1400], [1200]]) == [[1300, None], [2700], [3900]]
    assert needed_parries([[None], [], [1200]]) == [[None], [], [1200]]


def test_m11_all_parries_come_in_one_form_that_shows_why():
    field = three_groups()
    field.answer("parry_order", order=["3", "1", "2"])
    field.type("blows", {3: 1300, 4: 1500, 1: 1400, 2: 1200})
    assert (field.waiting(), field.asked("parry")) == (["parry"], [3, 4, 1, 2])
    blows = field.view(ANNA)["board"]["engagements"][0]["blows"]
    why = [1300, 1500, "1400 + 1500 = 2900", "1200 + 1500 + 1400 = 4100"]
    assert [blow["needed"] for blow in blows] == why


def test_m11_reaching_the_needed_parry_exactly_is_enough():
    field = two_orcs()
    field.type("blows", {1: HIT, 2: HIT})
    field.type("parry", {1: HIT, 2: HIT - 1})
    assert field.condition("Trantor") == 5000 - 400


@pytest.mark.parametrize(("stamina", "blows"), [(399, 3), (400, 4), (0, 1)])
def test_m12_a_series_has_a_blow_for_each_hundred_stamina_at_its_start(stamina, blows):
    field = Field(1, orc={"stamina": stamina}).begin("Foes")
    for _ in range(blows):
        field.strike(1, "Trantor", HIT, parry=HIT)
    assert field.prompt("attack").figure == field.id("Trantor")


def test_m12_a_miss_ends_a_series_and_a_parry_500_above_breaks_it():
    field = example_of_the_source()
    field.type("blows", {1: HIT, 2: HIT, 3: MISS, 4: HIT})
    field.type("parry", {1: HIT + 500, 2: HIT + 499, 4: HIT + 500})
    assert [field.series(orc) for orc in (1, 2, 3, 4)] == [0, 3, 0, 3]


def test_m13_the_initiative_passes_only_when_no_series_is_running():
    field = Field(3).begin().one_group("Trantor")
    field.type("blows", {1: HIT, 2: MISS})
    field.type("parry", {1: HIT})
    assert (field.places(), field.asked("blows")) == ([1, 2], [1])
    field.type("blows", {1: MISS})
    assert field.engagement("Trantor").initiative == "lone"


def test_m13_whoever_newly_gains_a_place_starts_a_series():
    field = Field(3).begin().one_group("Trantor")
    assert field.series(3) is None
    field.fell(1)
    assert (field.series(3), field.asked("blows")) == (4, [2, 3])


@pytest.mark.parametrize(("armour", "left"), [(150, 4600), (900, 5000)])
def test_m28_a_hit_takes_force_less_armour_and_never_heals(armour, left):
    field = Field(1, hero={"armour": armour}).begin("Foes")
    field.strike(1, "Trantor", parry=0)
    assert field.condition("Trantor") == left


def test_m28_at_zero_condition_a_fighter_is_out():
    field = Field(2, orc={"condition": 650}).begin("Heroes").one_group("Trantor")
    field.strike("Trantor", 1, parry=0)
    assert (field.opponents("Trantor"), field.view()["figures"][1]["out"]) == ([2], True)


def test_m28_the_gm_can_type_the_harm_of_each_hit():
    field = two_orcs(typed_harm=True)
    field.type("blows", {1: HIT, 2: HIT})
    field.type("parry", {1: 0, 2: 0})
    field.answer("verdict", **{field.id(1): 7})
    assert field.condition("Trantor") == 5000 - 7 - 400


def test_m29_a_second_of_striking_or_parrying_costs_stamina_once():
    field = Field(3).begin().one_group("Trantor")
    field.type("blows", {1: HIT, 2: HIT})
    field.type("parry", {1: HIT, 2: HIT})
    stamina = [field.figure(one).health.stamina for one in ("Trantor", 1, 3)]
    assert stamina == [790, 390, 400]


def test_m29_without_stamina_the_cost_comes_off_condition():
    field = Field(1, hero={"stamina": 0}).begin("Heroes")
    field.strike("Trantor", 1, MISS)
    assert field.condition("Trantor") == 4990


def parry_of_snake_eyes(field):
    field.type("blows", {1: 5000, 2: MISS})
    field.answer("parry", **{field.id(1): {"faces": [1, 1]}})
    return field.engagement("Trantor").last_blows[0].parry.total


def test_m30_one_who_stands_fast_parries_at_minus_500():
    field = two_orcs()
    field.answer("stance", "Trantor", standing_fast=True)
    assert parry_of_snake_eyes(field) == 1500 - 500 + 200


@pytest.mark.parametrize(("option", "parry"), [(False, 1700), (True, 1200)])
def test_m30_a_position_means_standing_fast_only_by_an_option(option, parry):
    field = two_orcs(positions_stand_fast=option)
    field.answer("set_position", position="wall")
    assert parry_of_snake_eyes(field) == parry


def test_by_the_book_the_gm_judges_hits_breaks_and_harm_and_the_app_does_the_carry():
    field = Field(3)
    field.answer("preset", preset="by_the_book")
    field.begin().form("Trantor", 100, 700, 600, 500)
    field.type("blows", {1: 3000, 2: 300, 3: 400})
    field.answer("judge_blows", on_target=field.ids(2, 3))
    assert field.needed() == {2: 300, 3: 700}
    field.type("parry", {2: 300, 3: 699})
    field.answer("verdict", broken=field.ids(2), **{field.id(3): 55})
    assert [field.series(orc) for orc in (1, 2, 3)] == [0, 0, 3]
    assert (field.figure("Trantor").health.stamina, field.condition("Trantor")) == (800, 4945)
    assert field.dice_rolled == 0


def test_the_house_preset_restores_the_numbers_and_keeps_the_secrets():
    field = Field(hit_threshold=5, typed_harm=True, secret_rolls=True)
    field.answer("preset", preset="house_rules")
    assert field.fight.options == type(field.fight.options)(secret_rolls=True)


def test_changing_an_order_of_parries_rolls_nothing_for_the_gms_figures():
    field = Field(2, heroes=(), auto_rolls=True, orc={"formation": 5000, "attack": 5000})
    field.add("Troll", "Wild", sheet={"armour": 9999})
    field.begin()
    rolled = field.dice_rolled
    field.answer("parry_order", order=["2", "1"])
    assert field.dice_rolled == rolled
