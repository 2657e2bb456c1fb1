"""The two games that this rule set plays."""

from rules.api import Edition, Text
from rules.initiative.fifth.sheet_lines import LINES
from rules.initiative.options import GAMES

EDITIONS = {
    "5e": Edition(
        GAMES["5e"],
        Text("Paste a stat block, and attacks, saving throws and dying go by the book."),
        {"game": "5e"},
        rests=("short", "full"),
        examples=("ash-wyrm",),
        labels={"defence": Text("AC")},
        sheet_lines=LINES,
        lines_go_above=(
            *("bonus actions", "reactions", "legendary actions", "lair actions"),
            *("bonusaktionen", "reaktionen", "legendäre aktionen", "hortaktionen"),
        ),
        defaults=(
            Text(
                "Everyone uses the understood action that promises the most damage, limited or not."
            ),
            Text("Nobody has a position. An area takes in half the foes, and at least two."),
            Text("Heroes go for one foe, and monsters spread out. Nobody attacks the dying."),
            Text("Healing goes to the dying. Legendary actions and resistances are all used."),
        ),
    ),
    "": Edition(
        GAMES["any"],
        Text(
            "For Pathfinder, DSA and the like: turn order, hit points, conditions and stat blocks."
        ),
        {"game": "any"},
        plays_itself=False,
        rests=("full", "counters"),
        examples=("goblin-ambush",),
    ),
}
