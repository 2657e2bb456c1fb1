"""M1 to M7."""

import random
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.grouping import form_groups
from rules.testing.table import ANNA, BEN
from tests.properties import seeded
from tests.rules.melee.field import HIT, MISS, Field, example_of_the_source, pair

RESULTS = st.lists(st.integers(0, 4000), min_size=2, max_size=12)


def test_m1_a_check_is_the_value_plus_the_dice_of_the_table():
    field = Field(2, hero={"formation": 1300}, dice="3W6*10").begin()
    field.answer("formation", "Trantor", **{field.id("Trantor"): {"faces": [1, 2, 6]}})
    assert field.log()[-1] == "Formation check of Trantor: 1390 [1300 + 90 (typed 1, 2, 6) = 1390]"


def test_m1_a_typed_total_replaces_the_whole_sum():
    field = Field(2, hero={"formation": 1300}).begin()
    field.type("formation", {"Trantor": 700})
    assert field.log()[-1] == "Formation check of Trantor: 700 [700 (typed)]"


def test_m2_the_force_share_stands_until_it_is_changed():
    field = Field(1).begin("Heroes")
    field.answer("stance", "Trantor", force_share=100)
    for _ in range(2):
        field.answer("attack", "Trantor", attack={"faces": [1, 1]})
        blow = field.engagement("Trantor").blows[0]
        assert (blow.attack.total, blow.force) == (1400 + 200, 100 + 400)
        field.type("parry", {"Trantor": 1600})


def test_m2_nobody_puts_more_into_force_than_his_attack_base():
    sheet = Field(hero={"attack": 100, "force_share": 900}).figure("Trantor").sheet
    assert (sheet.precision, sheet.force) == (0, 500)


def test_m3_the_example_of_the_source_gives_a_group_of_two_and_one_of_three():
    field = example_of_the_source()
    assert field.groups() == [[1, 2], [3, 4, 5]]
    groups = field.view(ANNA)["board"]["engagements"][0]["drawing"]["groups"]
    sums = ["1700 + 1300 = 3000 > 2400", "1100 + 1100 + 1000 = 3200 > 2400"]
    assert [group["sum"] for group in groups] == sums


def test_m3_a_total_that_only_equals_the_lone_result_does_not_complete_a_group():
    assert Field(3).begin().form("Trantor", 2000, 1000, 1000, 900).groups() == [[1, 2, 3]]


def test_m4_those_left_over_form_a_last_group_and_ties_keep_roster_order():
    assert Field(3).begin().form("Trantor", 1500, 800, 800, 800).groups() == [[1, 2], [3]]


def test_m4_a_duel_needs_no_check():
    assert Field(1).begin("Foes").waiting() == ["attack"]


def test_m5_a_group_has_two_places_for_its_highest_results():
    assert Field(4).begin().form("Trantor", 9000, 100, 400, 200, 300).places() == [2, 4]


def test_m6_places_go_to_each_groups_best_and_one_who_does_not_fit_is_passed_over():
    field = Field(0)
    for weapon in ("two_handed", "two_handed", "normal", "two_handed", "polearm"):
        field.add("Orc", "Foes", sheet={"weapon": weapon})
    field.begin().form("Trantor", 1000, 900, 800, 700, 600, 500)
    assert field.groups() == [[1, 2], [3, 4], [5]]
    assert field.places() == [1, 3, 5]


def test_m6_one_who_waits_gets_the_place_of_one_who_falls():
    field = example_of_the_source()
    assert field.places() == [1, 2, 3, 4]
    field.fell(3)
    assert (field.groups(), field.places()) == ([[1, 2], [4, 5]], [1, 2, 4, 5])


def test_m7_a_change_of_initiative_brings_new_checks_that_take_no_time():
    field = Field(2).begin().one_group("Trantor")
    field.type("blows", {1: MISS, 2: MISS})
    assert (field.asked("formation"), field.fight.clock) == (["Trantor", 1, 2], 2)
    field.one_group("Trantor")
    assert (field.waiting(), field.fight.clock) == (["attack"], 2)


def test_m7_the_gm_can_order_new_checks_and_the_series_go_on():
    field = Field(2).begin().one_group("Trantor")
    field.type("blows", {1: HIT, 2: MISS})
    field.type("parry", {1: HIT})
    field.answer("regroup", "Trantor")
    field.form("Trantor", 100, 500, 600)
    assert (field.groups(), field.series(1), field.series(2)) == ([[2], [1]], 3, 0)


def test_m7_the_gm_can_move_a_fighter_between_groups():
    field = example_of_the_source()
    field.answer("set_group", 5, group="new")
    field.answer("set_group", 1, group="2")
    assert (field.groups(), field.places()) == ([[2], [1, 3, 4], [5]], [1, 2, 3, 5])


@seeded(25)
@given(RESULTS, st.integers(0, 6000), st.sampled_from(["normal", "two_handed", "polearm"]))
def test_everyone_is_in_one_group_and_only_place_holders_strike(results, against, weapon):
    field = Field(len(results), orc={"weapon": weapon}).begin().form("Trantor", against, *results)
    grouped = [orc for group in field.groups() for orc in group]
    assert sorted(grouped) == list(range(1, len(results) + 1))
    assert field.asked("blows") == field.places()
    assert all(len(set(group) & set(field.places())) <= 2 for group in field.groups())


@seeded(200)
@given(RESULTS, st.integers(0, 6000), st.integers(0, 3000))
def test_a_better_result_of_the_lone_fighter_never_makes_more_groups(results, against, more):
    assert len(form_groups(results, against + more)) <= len(form_groups(results, against))


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_answers_never_matters(seed):
    def played(order):
        field = Field(0, heroes=())
        for name, seat in (("Ada", ANNA), ("Bo", BEN), ("Cy", ANNA)):
            field.add(name, "Heroes", seat=seat)
        field.add("Troll", "Foes")
        field.begin()
        dice = random.Random(seed)
        for kind in ("formation", "blows"):
            results = {name: dice.choice([1100, 1300]) for name in ("Ada", "Bo", "Cy", "Troll")}
            for name in order:
                field.type(kind, {name: results[name]})
            if kind == "formation":
                field.answer("parry_order")
        return repr(field.view(ANNA)), tuple(field.needed("Troll").items())

    assert len({played(order) for order in permutations(("Ada", "Bo", "Cy", "Troll"))}) == 1


def test_an_engagement_does_not_wait_for_the_rolls_of_another():
    field = pair(first=None).one_group("Trantor")
    assert (field.asked("blows"), field.asked("formation")) == ([1, 2], ["Gloron", 4, 5])
