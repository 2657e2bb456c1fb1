"""The summary counts every harm as a hit, alike in all rule sets."""

import pytest

from rules.basics.figures import GM
from rules.registry import RULESETS
from rules.testing.table import ANNA, Table

SHEETS = {
    "melee": {"condition": 20},
    "zones": {"stamina": 20},
    "initiative": {"hit_points": "20"},
}


@pytest.fixture(params=SHEETS)
def table(request):
    table = Table(RULESETS[request.param], auto_rolls=False)
    table.add("Ada", "Heroes", seat=ANNA, sheet=SHEETS[request.param])
    table.add("Orc", "Foes", count=2, sheet=SHEETS[request.param])
    return table


def hits(table, name, seat=GM):
    figure = next(one for one in table.view(seat)["figures"] if one["name"] == name)
    return figure["hits_dealt"], figure["hits_taken"]


def test_two_fireballs_that_are_halved_are_two_hits(table):
    spell = {"name": "Fireball", "targets": "one", "health": "-20", "check": "halves"}
    table.answer("add_ability", "Ada", **spell)
    table.answer("begin")
    orc = table.id("Orc 1")
    table.answer("add_condition", "Orc 1", text="lucky", modifies="checks", amount="+5000")
    for _ in range(2):
        table.answer("use_ability", "Ada", action="ability:0", ability_0_aim=orc)
        table.answer("ability_check")
    assert table.kinds().count("ability.resisted") == 2
    assert table.rules.health_meter(table.fight, table.figure("Orc 1")).value == 0
    assert (hits(table, "Ada"), hits(table, "Orc 1")) == ((2, 0), (0, 2))


def test_harm_by_hand_is_a_hit_that_nobody_has_dealt_and_healing_is_none(table):
    table.answer("begin")
    for amount in ("3", "+2"):
        table.answer("adjust", figures=[table.id("Orc 1")], amount=amount)
    assert (hits(table, "Ada"), hits(table, "Orc 1")) == ((0, 0), (0, 1))


@pytest.mark.parametrize("secret", [False, True])
def test_poison_is_a_hit_unless_it_is_secret(table, secret):
    table.answer("begin")
    poison = {"text": "poison", "modifies": "health", "amount": "-1", "secret": secret}
    table.answer("add_condition", "Orc 1", **poison)
    table.amend(lambda draft: draft.wind_up())
    assert "harm.taken" in table.kinds()
    assert hits(table, "Orc 1", ANNA) == (0, 0 if secret else 1)


def test_harm_that_players_have_not_seen_is_no_hit(table):
    table.answer("adjust", figures=[table.id("Orc 1")], amount="3")
    table.add("Spy", "Foes", hidden=True, sheet=SHEETS[table.rules.key])
    table.answer("begin")
    table.answer("adjust", figures=[table.id("Spy")], amount="3")
    assert (hits(table, "Orc 1"), hits(table, "Spy")) == ((0, 0), (0, 0))


def test_damage_and_poison_from_the_tool_of_zones_are_hits():
    table = Table(RULESETS["zones"], auto_rolls=False)
    table.add("Ada", "Heroes", seat=ANNA, sheet={"stamina": 90})
    table.add("Orc", "Foes")
    table.answer("begin")
    table.answer("adjust", figures=[table.id("Ada")], amount="2")
    table.answer("deal_harm", figures=[table.id("Ada")], harm="deadly")
    table.answer("poison_check", roll=2)
    assert hits(table, "Ada") == (0, 2)
