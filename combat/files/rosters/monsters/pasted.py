"""Stat blocks as text: from a book, a web page, Homebrewery or GM Binder."""

from combat.files.rosters import d20
from combat.files.rosters.saved import Creature
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.extras import PastedBlock
from rules.registry import RULESETS


def creatures(text: str, rules: AnyRuleSet) -> list[Creature | Text]:
    """A rule set that reads no blocks itself may still have a use for their numbers."""
    for reading in dict.fromkeys([rules, *RULESETS.values()]):
        if blocks := reading.read_stat_blocks(text):
            return [_creature(block) for block in blocks]
    return []


def _creature(block: PastedBlock) -> Creature | Text:
    if not block.name:
        return Text("This stat block has no name. Write one in the line above it.")
    return Creature(
        name=block.name,
        hit_points=block.hit_points,
        armour_class=block.armour_class,
        initiative_bonus=block.initiative_bonus,
        damage=d20.damage_of_hit(block.text),
        stat_block=block.text,
    )
