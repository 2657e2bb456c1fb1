import pytest

from rules.basics.text import Refusal
from rules.grouping import form_groups, take_places
from rules.melee.calculator import calculate


def test_the_sources_five_results_give_a_group_of_two_and_a_group_of_three():
    assert form_groups([1700, 1300, 1100, 1100, 1000], 2400) == [[0, 1], [2, 3, 4]]


def test_a_total_that_only_equals_the_defenders_does_not_complete_a_group():
    assert form_groups([1200, 1200, 100, 50], 2400) == [[0, 1, 2], [3]]


def test_equal_results_keep_roster_order():
    assert form_groups([1100, 1700, 1100], 1000) == [[1], [0], [2]]


def test_nobody_forms_no_group():
    assert form_groups([], 2400) == []


def test_places_go_to_each_groups_best_first_and_pass_over_whoever_does_not_fit():
    weapons = ["two_handed", "two_handed", "two_handed", "polearm"]
    assert take_places([[0, 1], [2, 3]], weapons, limit=3) == [0, 2]
    assert take_places([[0, 1], [2, 3]], ["normal", "two_handed", "normal", "polearm"], 3) == [
        0,
        2,
        3,
    ]


TYPED = {"defender": "2.400"} | {
    f"result-{row}": result
    for row, result in enumerate(["1700", "1300", "1100", "1100", "1000"], 1)
}


def test_the_calculator_gives_groups_places_and_parries_in_the_order_chosen():
    attacks = {"attack-1": "1300", "attack-2": "1500", "attack-3": "1400", "attack-5": "9000"}
    result = calculate(TYPED | attacks | {"order": "2"})
    assert [group.sum for group in result.drawing.groups] == [
        "1700 + 1300 = 3000 > 2400",
        "1100 + 1100 + 1000 = 3200 > 2400",
    ]
    assert [(one.opponent, one.needed) for one in result.parries] == [
        (3, 1400),
        (1, 2700),
        (2, 2900),
    ]


def test_the_calculator_ignores_a_group_that_has_gone_from_the_order():
    attacks = {"attack-1": "1300", "attack-3": "1400"}
    result = calculate(TYPED | attacks | {"order": "3 2"})
    assert [one.opponent for one in result.parries] == [3, 1]


def test_the_calculator_remarks_on_an_attack_without_a_place():
    assert calculate(TYPED | {"attack-1": "1300", "attack-5": "9000"}).unplaced == [5]


@pytest.mark.parametrize("wrong", [{"result-2": "many"}, {"order": "first"}, {"order": "1 1"}])
def test_the_calculator_names_the_field_that_it_cannot_read(wrong):
    with pytest.raises(Refusal) as refused:
        calculate(TYPED | wrong)
    assert refused.value.field in wrong
