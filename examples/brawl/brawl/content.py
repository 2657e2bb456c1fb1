"""What the game comes with: figures, an example, and its rules in words."""

from brawl.state import Draft, Sheet
from rules.api import (
    FOES,
    HEROES,
    AnyRuleSet,
    Chapter,
    Rulebook,
    Sample,
    Text,
    add_sample,
    own_rule,
)

SMITH = Sample(Text("Smith"), HEROES, Sheet(punch=2, grit=5), player=True)
BARD = Sample(Text("Bard"), HEROES, Sheet(punch=1, grit=4), player=True)
THUG = Sample(Text("Thug"), FOES, Sheet(punch=0, grit=2))


def last_orders(rules: AnyRuleSet, draft: Draft) -> None:
    add_sample(rules, draft, SMITH)
    add_sample(rules, draft, BARD)
    add_sample(rules, draft, THUG, count=3)


PUNCHES = own_rule(
    "B1",
    Text("Punches"),
    Text("Roll 1d6 and add your punch. With 4 or more, your target loses 1 grit."),
    Text("A figure without grit is out. The last side standing wins."),
)
RULEBOOK = Rulebook(
    credit=Text("A game that was made up for Kampftisch's tutorial."),
    address="",
    chapters=[Chapter(Text("The brawl"), [PUNCHES])],
)
