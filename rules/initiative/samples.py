"""Our own sample figures, and the example. Their words and numbers come from no game."""

from rules.api import FOES, HEROES, AnyRuleSet, Sample, Text, add_sample
from rules.initiative.sheet import Sheet
from rules.initiative.state import Draft

# Cards and the log look a counter's name up by itself.
_COUNTER_NAMES = (Text("Spell slots"), Text("Arrows"), Text("Orders"))
# So does the log with what is rolled from a stat block.
_ROLL_NAMES = (
    *(Text("Broadsword"), Text("Shove"), Text("Yew bow"), Text("Tracking"), Text("Stealth")),
    *(Text("Spark"), Text("Fireball"), Text("Staff"), Text("Mending"), Text("Focus")),
    *(Text("Rusty knife"), Text("Sling"), Text("Dodge"), Text("Spiked club"), Text("Nerve")),
    *(Text("Bite"), Text("Scent"), Text("Tree trunk"), Text("Flames")),
)


def _sample(
    name: Text,
    side: Text,
    values: tuple[str, int, str],
    stat_block: Text,
    counters: Text | None = None,
) -> Sample:
    """`values` are its hit points, defence and initiative."""
    hit_points, defence, initiative = values
    texts = {"stat_block": stat_block} | ({"counters": counters} if counters else {})
    sheet = Sheet(
        hit_points=hit_points,
        defence=defence,
        initiative=initiative,
        stat_block=stat_block.template,
        counters=counters.template if counters else "",
    )
    return Sample(name, side, sheet, player=side is HEROES, sheet_texts=texts)


FIGHTER = _sample(
    Text("Fighter"),
    HEROES,
    ("31", 17, "1"),
    Text("Broadsword. +6 to hit, 1d10 + 4 damage.\nShove. +5 against the foe's strength."),
)
RANGER = _sample(
    Text("Ranger"),
    HEROES,
    ("25", 14, "3"),
    Text("Yew bow. +6 to hit, 1d8 + 3 damage.\nSkills: Tracking +5, Stealth +4"),
    Text("Arrows 16 never"),
)
MAGE = _sample(
    Text("Mage"),
    HEROES,
    ("17", 11, "2"),
    Text("Spark. +5 to hit, 2d4 damage.\nFireball. 5d6 damage, or half for those who dodge."),
    Text("Spell slots 3 rest"),
)
HEALER = _sample(
    Text("Healer"),
    HEROES,
    ("23", 15, "0"),
    Text("Staff. +3 to hit, 1d6 + 1 damage.\nMending. Heals 2d4 + 3.\nFocus +4"),
    Text("Spell slots 3 rest"),
)
GOBLIN = _sample(
    Text("Goblin"),
    FOES,
    ("9", 13, "2"),
    Text("Rusty knife. +3 to hit, 1d4 + 2 damage.\nSling. +3 to hit, 1d4 damage.\nDodge +2"),
)
CHIEF = _sample(
    Text("Goblin chief"),
    FOES,
    ("34", 15, "1"),
    Text(
        "Spiked club. +5 to hit, 2d6 + 3 damage.\nBellow. Spends an order: one goblin moves at"
        " once.\nSaves: Dodge +1, Nerve +3"
    ),
    Text("Orders 2 round"),
)._replace(is_boss=True)

SAMPLES = (
    FIGHTER,
    RANGER,
    MAGE,
    HEALER,
    GOBLIN,
    CHIEF,
    _sample(
        Text("Wolf"), FOES, ("3d6+2", 12, "3"), Text("Bite. +4 to hit, 1d6 + 2 damage.\nScent +5")
    ),
    _sample(
        Text("Ogre"),
        FOES,
        ("6d12+12", 12, "-2"),
        Text("Tree trunk. +7 to hit, 3d6 + 5 damage.\nSaves: Dodge -2, Nerve +1"),
    ),
    _sample(
        Text("Spreading fire"), FOES, ("0", 0, "0"), Text("Flames. 1d8 damage to all who are near.")
    ),
)


def goblin_ambush(rules: AnyRuleSet, draft: Draft) -> None:
    for hero in (FIGHTER, RANGER, MAGE, HEALER):
        add_sample(rules, draft, hero)
    add_sample(rules, draft, GOBLIN, count=3)
    add_sample(rules, draft, GOBLIN, hidden=True)
    add_sample(rules, draft, CHIEF)
