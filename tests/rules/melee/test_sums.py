"""The sum beside a group is of those who stand in it."""

import pytest

from rules.testing.table import ANNA
from tests.rules.melee.field import HIT, Field, example_of_the_source


def sums(field, seat):
    groups = field.view(seat)["board"]["engagements"][0]["drawing"]["groups"]
    return [group["sum"] for group in groups]


@pytest.mark.parametrize("seat", ["gm", ANNA])
def test_after_two_are_drawn_off_and_one_has_fallen(seat):
    field = Field().begin().form("Trantor", 9000, 1700, 1300, 1100, 1050, 1000)
    field.add("Gloron", "Heroes", seat=ANNA)
    field.type("blows", dict.fromkeys((1, 2), HIT))
    field.type("parry", dict.fromkeys((1, 2), HIT))
    field.answer("join")
    field.fell(2)
    assert field.groups() == [[1, 3]]
    assert sums(field, seat) == ["1700 + 1100 = 2800 ≤ 9000"]


def test_a_group_that_is_whole_keeps_its_sum():
    field = example_of_the_source()
    field.fell(4)
    assert sums(field, ANNA) == ["1700 + 1300 = 3000 > 2400", "1100 + 1000 = 2100 ≤ 2400"]


def test_secret_results_stay_secret():
    field = example_of_the_source(secret_rolls=True)
    field.fell(4)
    assert sums(field, ANNA) == ["", ""]
