"""Checks for a rule set, for its author's tests. `check_rule_set` runs all of them.

    def test_snowballs():
        check_rule_set(SNOWBALLS)

`Table` plays a fight with dice of your choice, to test a single rule.
"""

from random import Random

from rules import registry
from rules.api import AnyRuleSet
from rules.testing.package import check_german, check_imports
from rules.testing.random_play import play_randomly
from rules.testing.table import ANNA, BEN, Table

__all__ = ["ANNA", "BEN", "Table", "check_rule_set", "play_randomly"]


def check_rule_set(rules: AnyRuleSet, fights: int = 10) -> None:
    """Raise an error at the first fault. Each example is played at random, `fights` times."""
    registry.check_usable(rules, rules.key)
    package = registry.assets_of(rules).parent
    check_imports(package)
    assert rules.examples, "random play needs at least one example"
    for example in rules.examples:
        for seed in range(fights):
            table = Table(rules, example, seed=seed)
            if seed % 2:
                # Random play seldom hides anyone, and a leak is the worst of all faults.
                table.answer("hide_figures", figures=list(table.fight.figures)[-1:])
            play_randomly(table, Random(seed))
    check_german(package)
