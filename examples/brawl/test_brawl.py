from brawl.ruleset import BRAWL
from rules.testing import Table, check_rule_set


def test_it_keeps_the_rules_of_every_rule_set():
    check_rule_set(BRAWL)


def test_a_punch_that_reaches_four_costs_one_grit():
    table = Table(BRAWL, "last-orders")
    table.answer("begin")
    table.answer("punch", "Smith", target=table.id("Thug 2"), roll={"faces": [2]})
    assert table.figure("Thug 2").health.grit == 1
