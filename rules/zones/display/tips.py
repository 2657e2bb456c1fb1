"""What the examples tell a newcomer, by the kind of prompt or event that brings an idea up."""

from rules.api import Text

TIPS: dict[str, Text] = {
    "fight.begins": Text(
        "The field is made of zones. You can fight anyone in your zone, and one action takes you"
        " into the next."
    ),
    "roll_off": Text(
        "Every seat rolls two dice, and the highest begins. From there, turns go round the table"
        " for the whole fight."
    ),
    "action": Text(
        "A figure has one action a round: attack, move, parry or something else. A sensible one"
        " is already picked."
    ),
    "order_many": Text(
        "You can move all your figures with one order. Or leave it as proposed, and each does the"
        " obvious thing."
    ),
    "zones.hits": Text(
        "An attack is two dice plus skill, less the foe's armour. A hit rolls damage, which comes"
        " off stamina."
    ),
    "zones.stumbles": Text(
        "Crossing an obstacle needs a check. A partial success gets you through, but makes your"
        " next check harder."
    ),
    "zones.held_back": Text(
        "Terrain or guards can make a border an obstacle. A failed check costs the action; try"
        " again next round."
    ),
    "zones.delays": Text(
        "Whoever delays gives up this round's action. Next round, that figure may step in and"
        " stop someone else's."
    ),
    "preempt": Text(
        "Your figure has delayed, so it may step in before this action is rolled. It keeps its"
        " own action either way."
    ),
    "zones.beaten": Text(
        "Everything in a round happens at once. A beaten figure still gets this round's action,"
        " and is out when the round ends."
    ),
    "death_roll": Text(
        "With no stamina left, each hit adds a death die, and you roll them all. A low total is a"
        " graze; a high one can kill."
    ),
    "zones.death.dying": Text(
        "The dying last a few rounds. An ally in the same zone can save them with an action and a"
        " check."
    ),
    "zones.morale.holds": Text(
        "After losses, the GM's figures roll for morale. Player figures never do."
    ),
    "zones.morale.breaks": Text(
        "A figure whose morale breaks must flee or surrender next round. A hero or a leader can"
        " rally allies who run."
    ),
    "figure.appears": Text(
        "The GM can hide figures, and nobody can attack them until they show themselves. An"
        " attack from hiding is a backstab."
    ),
    "zones.flanks": Text(
        "A figure in full cover cannot be attacked. Flanking ends its cover, and makes it easier"
        " to hit in melee."
    ),
    "zones.takes_cover": Text(
        "Some zones offer cover. Partial cover counts as armour, and full cover keeps off attacks"
        " until you are flanked."
    ),
    "pursuit": Text(
        "A whole side is running. If you give chase, one check decides whether they all get away."
    ),
}
