"""What the examples tell a newcomer, by the kind of prompt or event that brings an idea up."""

from rules.api import Text

TIPS: dict[str, Text] = {
    "spread": Text(
        "The larger side decides who faces whom. That splits the battle into small fights, which"
        " run side by side."
    ),
    "formation": Text(
        "Everyone in this fight rolls for formation. A high roll lets the lone fighter keep the"
        " many together in few groups."
    ),
    "melee.group.formed": Text(
        "The many form groups: one closes once its results add up to more than the lone"
        " fighter's. Two of each may strike at most."
    ),
    "parry_order": Text(
        "Choose which group you parry first. Each group's best attack makes the parries against"
        " all later groups harder."
    ),
    "melee.blow.strikes": Text(
        "Only those with a place strike. At most 4 normal weapons reach one fighter, or 3 if he"
        " stands back to back with a friend."
    ),
    "parry": Text(
        "Each blow needs a parry that reaches its attack. The best attack of each group that you"
        " parried earlier is added to that."
    ),
    "melee.harm.dealt": Text(
        "A blow that is not parried takes its force, less armour, off the overall condition. At 0"
        " a fighter is out."
    ),
    "melee.series.broken": Text(
        "Attacks come in a series, one blow a second. A miss ends it, and a parry that is far"
        " better than needed breaks it."
    ),
    "melee.initiative.lone": Text(
        "Only the side with the initiative attacks. The defender gains it once no series against"
        " him is running."
    ),
    "melee.initiative.many": Text(
        "When the lone fighter's series ends, the many attack again. Each change of initiative"
        " brings new formation checks."
    ),
    "initiative": Text("This is a duel, with no groups. The higher formation check strikes first."),
    "face_groups": Text(
        "While you attack, you can face only two groups. Any others get behind you."
    ),
    "attack": Text(
        "You have the initiative: strike one of those offered. Or use the second to take a"
        " position, such as back to back, or to flee."
    ),
    "melee.blow.behind": Text(
        "A blow from behind cannot be parried. That is the price of attacking while more than two"
        " groups surround you."
    ),
    "join": Text(
        "A fighter without an opponent joins another fight: he draws foes off an ally, or sets on"
        " a foe who stands alone."
    ),
    "melee.position.taken": Text(
        "In a position, fighters cover each other or use a wall, so that fewer foes can reach"
        " each of them."
    ),
    "melee.position.ends": Text(
        "A position, such as back to back, lasts only while enough fighters hold it. Now up to 4"
        " can reach each of them again."
    ),
}
