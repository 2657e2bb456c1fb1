"""Foes fight each other only where the GM has made them two sides."""

from itertools import permutations

import pytest

from rules.basics.figures import GM, GM_VIEWER
from rules.engine.views.voice import Voice
from rules.registry import RULESETS
from rules.testing.table import ANNA, Table

each_ruleset = pytest.mark.parametrize("key", RULESETS)


def with_a_hero(key):
    table = Table(RULESETS[key])
    table.answer("add_figures", name="Ada", seat=ANNA)
    return table


def sides(table, seat=GM):
    return {one["name"]: one["side"] for one in table.view(seat)["figures"]}


def begin_notes(table):
    return [Voice(GM_VIEWER)(note) for note in table.prompt("begin").notes()]


@each_ruleset
@pytest.mark.parametrize("foes", list(permutations([("Orc", ""), ("Imp", ""), ("Wolf", "Wald")])))
def test_foes_without_a_side_and_one_of_a_side_are_one_side_in_any_order(key, foes):
    table = with_a_hero(key)
    for name, side in foes:
        table.answer("add_figures", name=name, side=side)
    assert sides(table) == {"Ada": "Heroes", "Orc": "Wald", "Imp": "Wald", "Wolf": "Wald"}
    assert begin_notes(table) == ["Players see this encounter once it has begun."]


@pytest.mark.parametrize(("late", "foes"), [("Orc", "Wald"), ("Wolf", "Foes")])
def test_so_are_reserves(late, foes):
    table = with_a_hero("zones")
    for name, side in [("Orc", ""), ("Wolf", "Wald")]:
        table.answer("add_figures", name=name, side=side, arrives=2 if name == late else 0)
    assert table.fight.all_sides() == ["Heroes", foes]


@each_ruleset
@pytest.mark.parametrize("hidden", [False, True], ids=["late", "hidden"])
def test_a_late_or_a_hidden_newcomer_joins_the_foes_and_the_gm_is_told(key, hidden):
    table = with_a_hero(key)
    table.answer("add_figures", name="Orc")
    if not hidden:
        table.answer("begin")
    table.answer("add_figures", name="Wolf", side="Wald", hidden=hidden)
    assert table.fight.all_sides() == ["Heroes", "Foes"]
    assert any("Wolf joins the other foes" in line for line in table.log())
    assert "Wald" not in str([table.log(ANNA), table.view(ANNA)])


def test_a_foe_whose_side_is_emptied_joins_the_other_foes():
    table = with_a_hero("zones")
    table.answer("add_figures", name="Orc", side="Wald")
    table.answer("add_figures", name="Wolf", side="Berg")
    table.answer("edit_figure", "Wolf", side="")
    assert sides(table)["Wolf"] == "Wald"


@pytest.mark.parametrize("figures", list(permutations([("Orc", ""), ("Guard", "Heroes")])))
def test_the_heroes_are_never_taken_for_the_foes_though_none_has_a_player(figures):
    table = Table(RULESETS["zones"])
    for name, side in figures:
        table.answer("add_figures", name=name, side=side)
    assert sides(table) == {"Orc": "Foes", "Guard": "Heroes"}


@each_ruleset
def test_with_a_third_side_begin_says_who_fights_whom(key):
    table = with_a_hero(key)
    table.answer("add_figures", name="Orc", count=2)
    table.answer("add_figures", name="Wolf", side="Wald")
    table.answer("add_figures", name="Troll", side="Berg", arrives=3)
    assert begin_notes(table)[0] == (
        "There are 3 sides, and each fights all the others: Heroes (Ada), Wald (Orc, Wolf),"
        " Berg (Troll)."
    )
