"""The chances of one, two and more groups, held against a count of every throw."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from rules import dice
from rules.basics.chance import ways
from rules.basics.figures import GM_VIEWER
from rules.grouping import form_groups
from rules.melee.display import chances
from tests.rules.melee.field import Field


def shown(formula, lone, many):
    field = Field(0, dice=formula, hero={"formation": lone})
    for value in many:
        field.add("Orc", "Foes", sheet={"formation": value})
    return chances.group_counts(field.begin().fight, GM_VIEWER, field.engagement("Trantor"))


def counted(formula, lone, many):
    totals = ways(dice.parse(formula))
    counts = Counter()
    for throw in product(totals, repeat=len(many) + 1):
        results = [value + total for value, total in zip([lone, *many], throw, strict=True)]
        groups = form_groups(results[1:], results[0])
        counts[min(len(groups), 3)] += prod(totals[total] for total in throw)
    return [Fraction(counts[size], counts.total()) for size in (1, 2, 3)]


@pytest.mark.parametrize(("many", "one_group"), [((900, 900), "37%"), ((500, 1300), "26%")])
def test_one_against_two_is_counted(many, one_group):
    found = shown("2d10*100", 900, many)
    assert [chance.value for chance in found] == counted("2d10*100", 900, many)
    assert str(found[0]) == one_group


@pytest.mark.slow
@pytest.mark.parametrize(
    ("formula", "lone", "many"),
    [
        ("2d10*100", 900, (900, 900, 900)),
        ("2d10*100", 2500, (500, 900, 1300)),
        ("2d6*100", 2400, (500, 500, 500, 500)),
        ("1d6*300", 3000, (100, 200, 300, 400, 500)),
        ("1d20*100", 1300, (900, 900, 100)),
        ("1d4*400", 3500, (100,) * 7),
    ],
)
def test_a_chance_that_is_sampled_states_a_margin_that_holds_it(formula, lone, many):
    found = shown(formula, lone, many)
    assert all(chance.sampled for chance in found)
    for chance, truth in zip(found, counted(formula, lone, many), strict=True):
        percent, margin = str(chance).split("%\N{NO-BREAK SPACE}±")
        assert abs(int(percent) - truth * 100) <= int(margin)
